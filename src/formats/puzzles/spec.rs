//! What each format's file tells the table of formats.

use super::block::Row;
use super::cell::Cell;
use super::stated::{Stated, Statement};
use crate::formats::Input;
use crate::{Error, Result};

/// The cells of a line or else what is wrong with it, if it is in the notation at all.
pub(super) type ReadLine = fn(&str) -> Option<Result<Vec<Cell>, String>>;

pub(super) enum Reader {
    /// Cells among titles and borders. These formats look alike, and `text` tells them apart.
    Text,
    /// A line whose look shows it to be a whole puzzle, in text, in a table or in a JSON string.
    Notation {
        cells: ReadLine,
        /// What an error calls such a line.
        title: &'static str,
    },
    /// A syntax of its own, for the whole input.
    Document {
        /// Whether its signature comes next. It consumes nothing, and reads no further than it must.
        opens: fn(&mut Input) -> Result<bool>,
        start: fn(Input) -> Box<dyn Document>,
    },
}

pub(super) trait Document: Send {
    /// Reads a little more, and says whether the input goes on. It is called again after an error.
    fn step(&mut self, found: &mut dyn Findings) -> Result<bool>;
}

/// Takes what a [`Document`] finds, and makes puzzles of it.
pub(super) trait Findings {
    /// Adds the cells of a whole puzzle.
    fn add_cells(&mut self, cells: Vec<Cell>, line: u64);

    /// Adds the cells of a whole puzzle with its rules, or else the reason to refuse it.
    fn add_stated(&mut self, puzzle: Result<(Vec<Cell>, Stated)>, line: u64);

    /// Says what holds for the puzzles from here on, and gives what held before.
    fn state(&mut self, statement: Option<Statement>) -> Option<Statement>;

    /// Adds cells that may be a row of a grid, or a whole puzzle.
    fn add_row(&mut self, row: Row);

    /// Adds text that holds rows or puzzles, and no titles.
    fn add_string(&mut self, text: &str, line: u64);

    /// Settles the rows that are waiting.
    fn end_block(&mut self);

    /// Names the next puzzle.
    fn name(&mut self, name: String);

    /// Reports a fault in its place, after whatever was waiting.
    fn fail(&mut self, error: Error);

    /// How many puzzles and faults wait to be given out.
    fn waiting(&self) -> usize;
}
