//! A line of HoDoKu's library: `:technique:digits:cells:deleted:eliminations:placements:extra`.
//!
//! The cells and the deleted candidates are the position. The other fields describe a step from it.

use super::cell::{self, Cell};
use super::spec::Reader;
use crate::formats::excerpt;

pub(super) const READER: Reader =
    Reader::Notation { cells, title: "a line of HoDoKu's library, like :0000:x:…:::" };

const ALL_DIGITS: u64 = 0x1ff;

/// The candidates of each cell or else what is wrong, if the line is one of these.
fn cells(line: &str) -> Option<Result<Vec<Cell>, String>> {
    let mut fields = line.trim_start_matches([' ', '\t', '"']).strip_prefix(':')?.split(':');
    let technique = fields.next()?.split('-').next()?;
    if technique.len() != 4 || !technique.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return None;
    }
    let cells = fields.nth(1)?;
    Some(position(cells.trim(), fields.next().unwrap_or("")))
}

fn position(cells: &str, deleted: &str) -> Result<Vec<Cell>, String> {
    let set = |(at, c): (usize, char)| match c {
        '.' | '0' => Ok(ALL_DIGITS),
        '1'..='9' => Ok(1 << (c as u8 - b'1')),
        _ => Err(cell::fault(at, &c.to_string())),
    };
    let cells = cells.chars().filter(|&c| c != '+');
    let mut sets = cells.enumerate().map(set).collect::<Result<Vec<u64>, _>>()?;
    if sets.len() != 81 {
        return Err(format!("found {} cells, but a line of HoDoKu's has 81", sets.len()));
    }
    for word in deleted.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word.as_bytes()
        else {
            let word = excerpt(word);
            return Err(format!("the deleted candidate {word} is not a digit, a row and a column"));
        };
        sets[usize::from(9 * (row - b'1') + (column - b'1'))] &= !(1 << (digit - b'1'));
    }
    Ok(sets.into_iter().map(Cell::Marks).collect())
}
