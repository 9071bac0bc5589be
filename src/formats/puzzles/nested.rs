//! Puzzles in JSON, and in the lists that Python and NumPy print.
//!
//! Each innermost array is a row or a whole puzzle, and so is each line of a longer string. Arrays
//! are scanned and never held whole, so that a list of millions takes constant memory.

use serde_json::{Map, Value};

use super::block::Row;
use super::cell::{self, Cell, not_a_puzzle};
use super::headings::{NAME_HEADINGS, PUZZLE_HEADINGS};
use super::spec::{Document, Findings, Reader};
use crate::formats::table::plain;
use crate::formats::{Input, json};
use crate::{Error, Result, limits};

pub(super) const READER: Reader = Reader::Document { opens, start };

/// The longest cell, which is a float in full.
const LONGEST_WORD: usize = 32;

/// Whether the input starts with an object or an array, and not with a tag such as `[Puzzle]`.
fn opens(input: &mut Input) -> Result<bool> {
    input.peek(|input| {
        let Some(opening @ (b'[' | b'{')) = input.skip_space()? else { return Ok(false) };
        input.consume(1);
        Ok(match input.skip_space()? {
            // C and Java put their arrays in braces.
            Some(b'{' | b'0'..=b'9') => opening == b'[',
            None | Some(b'[' | b']' | b'"' | b'\'' | b'n' | b'N') => true,
            _ => opening == b'{',
        })
    })
}

fn start(input: Input) -> Box<dyn Document> {
    let (row, objects) = Default::default();
    Box::new(Arrays { input, depth: 0, row, objects, lost: false })
}

struct Arrays {
    input: Input,
    /// How many arrays are open.
    depth: usize,
    /// The cells of the innermost one so far.
    row: Row,
    objects: json::Objects,
    /// After bad JSON within an array, there is no telling where the next item starts.
    lost: bool,
}

impl Document for Arrays {
    /// Reads one mark or value.
    fn step(&mut self, found: &mut dyn Findings) -> Result<bool> {
        let input = &mut self.input;
        let Some(byte) = input.skip_space()?.filter(|_| !self.lost) else {
            let open = std::mem::take(&mut self.depth) > 0 && !self.lost;
            let cut_short =
                || Error::input("the file ends before its closing bracket").at_line(self.row.line);
            return if open { Err(cut_short()) } else { Ok(false) };
        };
        let line = input.number() + 1;
        match byte {
            b'#' => drop(input.advance()?),
            b'{' if self.depth == 0 => {
                let object = self.objects.next(input)?;
                object.into_iter().for_each(|(object, line)| add_object(&object, line, found));
            }
            b'{' => add_object(&json::value(input).inspect_err(|_| self.lost = true)?, line, found),
            b'"' => {
                let text: String = json::value(input).inspect_err(|_| self.lost = true)?;
                match Cell::of_word(text.trim()).filter(|_| self.depth > 0) {
                    Some(_) => add_word(&mut self.row, text.trim()),
                    None => found.add_string(&text, line),
                }
            }
            b',' | b';' | b'\'' => input.consume(1),
            b'[' => {
                input.consume(1);
                self.depth += 1;
                let depth =
                    limits::check(self.depth as u128, limits::NESTING, "levels of brackets");
                depth.map_err(|error| error.at_line(line)).inspect_err(|_| self.lost = true)?;
                if !std::mem::replace(&mut self.row, Row { line, ..Row::default() })
                    .cells
                    .is_empty()
                {
                    return Err(Error::input("an array holds both cells and arrays").at_line(line));
                }
            }
            b']' if self.depth > 0 => {
                input.consume(1);
                self.depth -= 1;
                let row = std::mem::replace(&mut self.row, Row { line, ..Row::default() });
                close_array(row, found);
            }
            _ if self.depth > 0 => add_word(&mut self.row, &word(input)?),
            _ => {
                input.advance()?;
                return Err(not_a_puzzle(&String::from_utf8_lossy(input.line()), line));
            }
        }
        Ok(true)
    }
}

fn word(input: &mut Input) -> Result<String> {
    let mut word = Vec::new();
    while let Some(byte) =
        input.byte()?.filter(|b| !b.is_ascii_whitespace() && !b",;'\"[]{".contains(b))
    {
        word.extend((word.len() <= LONGEST_WORD).then_some(byte));
        input.consume(1);
    }
    Ok(String::from_utf8_lossy(&word).into_owned())
}

fn add_word(row: &mut Row, word: &str) {
    const MOST: usize = limits::SIDE * limits::SIDE;
    if row.cells.len() == MOST {
        row.damage = Some(format!("an array is past the limit of {MOST} cells"));
        return;
    }
    let cell = Cell::of_word(word);
    if cell.is_none() {
        row.damage.get_or_insert_with(|| cell::fault(row.cells.len(), word));
    }
    // Within brackets, a row of blanks cannot be mere spacing.
    row.cells
        .push(cell.filter(|cell| !matches!(cell, Cell::Empty | Cell::Dash)).unwrap_or(Cell::Dot));
}

/// An array with no cells of its own held the rows of a grid, or whole puzzles.
fn close_array(row: Row, found: &mut dyn Findings) {
    if row.cells.is_empty() { found.end_block() } else { found.add_row(row) }
}

fn add_object(object: &Map<String, Value>, line: u64, found: &mut dyn Findings) {
    let under = |names: &[&str], is_wanted: fn(&Value) -> bool| {
        let value = |name: &&str| {
            object.iter().find(|(key, value)| plain(key) == *name && is_wanted(value))
        };
        names.iter().find_map(value).map(|(_, value)| value)
    };
    let holds_cells = |value: &Value| value.is_array() || value.is_object() || value.is_string();
    let value = under(&PUZZLE_HEADINGS, holds_cells)
        .or_else(|| under(&["cells", "value", "solution", "solutions"], holds_cells));
    let wrapped = object.values().next().filter(|only| object.len() == 1 && !only.is_number());
    found.end_block();
    let before = found.waiting();
    if let Some(name) = under(&NAME_HEADINGS, |name| name.is_string() || name.is_number()) {
        found.name(json::text(name));
    }
    value.or(wrapped).into_iter().for_each(|value| add_value(value, line, found));
    found.end_block();
    if found.waiting() == before {
        found.fail(Error::input("the object has no `puzzle` or `solution`").at_line(line));
    }
}

/// The JSON parser has bounded the depth.
fn add_value(value: &Value, line: u64, found: &mut dyn Findings) {
    let is_cell = |value: &Value| match value {
        Value::String(text) => Cell::of_word(text.trim()).is_some(),
        other => !other.is_array() && !other.is_object(),
    };
    match value {
        Value::Object(object) => add_object(object, line, found),
        Value::Array(values) => {
            let mut row = Row { line, ..Row::default() };
            if values.iter().any(is_cell) {
                values.iter().for_each(|value| add_word(&mut row, json::text(value).trim()));
            } else {
                values.iter().for_each(|value| add_value(value, line, found));
            }
            close_array(row, found);
        }
        Value::String(text) => found.add_string(text, line),
        _ => {}
    }
}
