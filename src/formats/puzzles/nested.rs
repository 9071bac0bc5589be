//! Puzzles in JSON, and in the lists that Python and NumPy print.
//!
//! Each innermost array is a row or a whole puzzle, and so is each line of a longer string. Arrays
//! are scanned and never held whole, so that a list of millions takes constant memory.

use super::block::Row;
use super::cell::{Cell, not_a_puzzle};
use super::objects::add_object;
use super::spec::{Document, Findings, Reader};
use super::stated::Stated;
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
                if let Some((object, line)) = self.objects.next(input)? {
                    add_object(&object, &Stated::default(), line, found);
                }
            }
            b'{' => {
                let object = json::value(input).inspect_err(|_| self.lost = true)?;
                add_object(&object, &Stated::default(), line, found);
            }
            b'"' => {
                let text: String = json::value(input).inspect_err(|_| self.lost = true)?;
                match Cell::of_word(text.trim()).filter(|_| self.depth > 0) {
                    Some(_) => self.row.add_word(text.trim()),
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
                // An array with no cells of its own held the rows of a grid, or whole puzzles.
                if row.cells.is_empty() { found.end_block() } else { found.add_row(row) }
            }
            _ if self.depth > 0 => self.row.add_word(&word(input)?),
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
