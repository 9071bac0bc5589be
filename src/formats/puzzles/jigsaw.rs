//! Lines of text that map a jigsaw's regions, above or below its givens.
//!
//! A row of such a map may look like a title or like a row of digits, so it is held back until
//! the lines after it tell. A map with borders or gaps is known only once it is read as a grid.

use std::collections::VecDeque;

use super::cell::{Cell, LONG_WORD, is_square};
use super::regions;
use super::stated::Stated;
use crate::{Result, limits};

/// Where a file has its maps. The first one settles that.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Order {
    #[default]
    Unknown,
    AboveGivens,
    BelowGivens,
}

/// What has become of the first lines that were held.
pub(super) enum Verdict {
    /// A line like any other, with its number.
    Line(String, u64),
    /// A map, with the number of its first line.
    Map(Result<Stated>, u64),
}

struct Held {
    text: String,
    line: u64,
    /// How many cells it would name.
    width: usize,
}

#[derive(Default)]
pub(super) struct Maps {
    held: VecDeque<Held>,
    pub order: Order,
}

impl Maps {
    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn hold(&mut self, text: &str, line: u64) {
        let width = if may_be_row(text) { regions::names(text).len() } else { 0 };
        self.held.push_back(Held { text: text.into(), line, width });
    }

    /// The next verdict, if the lines so far allow one or no more will come.
    /// `may_start` says whether a grid of some side could start here.
    pub fn next(&mut self, ended: bool, may_start: impl Fn(usize) -> bool) -> Option<Verdict> {
        let &Held { ref text, line, width } = self.held.front()?;
        // A long run of digits is more likely a whole puzzle, whose answer should not wait.
        let is_run = width >= LONG_WORD && text.trim().bytes().all(|byte| byte.is_ascii_digit());
        // On a 4×4 board, one line may well be a bad grid.
        if width > LONG_WORD
            && is_square(width)
            && let Some(map) = self.take_map(1)
        {
            return Some(Verdict::Map(map, line));
        } else if (4..=limits::SIDE).contains(&width) && !is_run && may_start(width) {
            let rows = self.held.iter().take_while(|held| held.width == width).count();
            if rows >= width
                && let Some(map) = self.take_map(width)
            {
                return Some(Verdict::Map(map, line));
            } else if rows < width && rows == self.held.len() && !ended {
                return None;
            }
        }
        self.held.pop_front().map(|held| Verdict::Line(held.text, held.line))
    }

    /// Takes so many lines, if they are a map.
    fn take_map(&mut self, lines: usize) -> Option<Result<Stated>> {
        let rows = self.held.iter().take(lines);
        let names = Vec::from_iter(rows.flat_map(|held| regions::names(&held.text)));
        let map = regions::is_map(&names).then(|| stated(&names))?;
        self.held.drain(..lines);
        Some(map)
    }
}

/// Whether a line has nothing but what may name regions.
pub(super) fn may_be_row(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" \t,;|\"".contains(&byte))
}

/// The map that the cells of a grid are, if they are one.
pub(super) fn of_cells(cells: &[Cell]) -> Option<Result<Stated>> {
    // Few puzzles get past this, since a digit seldom ends a row and starts the next.
    if !cells.windows(2).any(|pair| pair[0].is_given() && pair[0] == pair[1]) {
        return None;
    }
    let name = |cell: &Cell| match *cell {
        Cell::Number(number) => number.to_string(),
        Cell::Letter(letter) => char::from(b'@' + letter).into(),
        _ => ".".into(),
    };
    let names = Vec::from_iter(cells.iter().map(name));
    let names = Vec::from_iter(names.iter().map(String::as_str));
    regions::is_map(&names).then(|| stated(&names))
}

pub(super) fn stated(names: &[&str]) -> Result<Stated> {
    let mut stated = Stated::default();
    stated.board.set_regions(names)?;
    Ok(stated)
}
