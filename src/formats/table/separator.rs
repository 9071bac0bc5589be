//! Tells what parts the fields of a table.

use super::lines::{SPACES, is_comment, is_rule};
use super::row::bracketed;
use crate::Result;
use crate::formats::Input;

/// How much of a table is looked at to tell its separator and its layout.
pub const SAMPLE_ROWS: usize = 1000;
pub const SAMPLE_BYTES: usize = 1 << 22;

/// The separator that a line such as Excel's `sep=;` declares.
pub fn declared(line: &[u8]) -> Option<u8> {
    match line {
        [b's', b'e', b'p', b'=', separator] => Some(*separator).filter(u8::is_ascii),
        _ => None,
    }
}

/// The separator that most rows hold outside quotes, if at least half do, and otherwise spaces.
/// With it comes the margin: the number of empty columns on the left.
pub(super) fn of(input: &mut Input) -> Result<(u8, usize)> {
    // A later one wins a tie: names and decimals hold commas more often than tabs.
    const CANDIDATES: [u8; 4] = *b"|,;\t";
    let (mut votes, mut rows, mut bytes) = ([0; CANDIDATES.len()], 0, 0);
    let (mut in_quotes, mut margins) = (false, [usize::MAX; CANDIDATES.len()]);
    let mut found = [false; CANDIDATES.len()];
    while rows < SAMPLE_ROWS && bytes < SAMPLE_BYTES && input.advance()? {
        let line = input.line();
        bytes += line.len() + 1;
        if let Some(separator) = declared(line) {
            return Ok((separator, 0));
        }
        // A lone `#` heads a column of row numbers.
        let is_note = is_comment(line) && !matches!(line, [b'#', b',' | b';' | b'\t', ..]);
        if !in_quotes && (is_note || is_rule(line) || line.trim_ascii().is_empty()) {
            continue;
        }
        for (margin, candidate) in margins.iter_mut().zip(CANDIDATES).filter(|_| !in_quotes) {
            *margin =
                line.iter().position(|&byte| byte != candidate).unwrap_or(*margin).min(*margin);
        }
        let line = String::from_utf8_lossy(line);
        let end = line.trim_ascii_end().len();
        let (text, mut at, mut words) = (line.as_bytes(), 0, 0);
        while let Some(&byte) = text.get(at) {
            let before = at.checked_sub(1).map_or(b' ', |before| text[before]);
            let starts_field = before == b' ' || CANDIDATES.contains(&before);
            if byte == b'"' && (in_quotes || starts_field || before == b'"') {
                in_quotes = !in_quotes;
            } else if !in_quotes && byte == b'#' && before == b' ' && words > 1 {
                break;
            } else if !in_quotes {
                words += usize::from(before == b' ' && byte != b' ');
                let digit_follows = text.get(at + 1).is_some_and(u8::is_ascii_digit);
                let decimal = byte == b',' && words > 2 && before.is_ascii_digit() && digit_follows;
                let trailing = byte == b'\t' && at >= end;
                if let Some(candidate) = CANDIDATES.iter().position(|&c| c == byte) {
                    found[candidate] |= !(decimal || trailing && words > 1);
                } else if before == b' ' && byte.is_ascii() || starts_field && byte == b'{' {
                    at += bracketed(&line[at..]).saturating_sub(1);
                }
                if trailing {
                    break;
                }
            }
            at += 1;
        }
        if !in_quotes {
            rows += 1;
            for (votes, found) in votes.iter_mut().zip(std::mem::take(&mut found)) {
                *votes += usize::from(found);
            }
        }
    }
    // Titles may hold commas, and no tabs.
    votes[3] += if 10 * votes[3] > 8 * rows { rows } else { 0 };
    let best = (0..CANDIDATES.len()).max_by_key(|&at| votes[at]);
    let best = best.filter(|&at| votes[at] > 0 && 2 * votes[at] >= rows);
    Ok(best.map_or((SPACES, 0), |at| (CANDIDATES[at], margins[at])))
}
