//! A board with digits on it.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Board, Error, Precolouring, Result};

/// A board with digits in some of its cells. A solution is a puzzle with no blank.
///
/// It displays on one line: a character a cell up to 9×9, with `.` for a blank, and numbers
/// between spaces beyond that. The alternate form, `{:#}`, draws the grid.
///
/// ```
/// use chromadoku::{Board, Puzzle};
///
/// let puzzle = Puzzle::new(Board::sudoku(4)?, &[1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4])?;
/// assert_eq!(puzzle.to_string(), "1.....2..3.....4");
/// assert_eq!(puzzle.precolouring().fixed(6), Some(2));
/// # Ok::<(), chromadoku::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Puzzle {
    board: Board,
    cells: SmallVec<[u8; 88]>,
}

impl Puzzle {
    /// Puts `cells` on a board row by row, with 0 for a blank. The givens may [`clash`](Self::clash).
    ///
    /// # Errors
    /// The cells do not fill the board, or a digit is greater than its side.
    #[inline]
    pub fn new(board: Board, cells: &[u8]) -> Result<Self> {
        let highest = cells.iter().copied().fold(0, u8::max);
        if cells.len() != board.cell_count() || usize::from(highest) > board.side() {
            return Err(misfit(&board, cells));
        }
        Ok(Self::trusted(board, cells))
    }

    /// For cells that an engine made.
    #[inline]
    pub(crate) fn trusted(board: Board, cells: &[u8]) -> Self {
        Self { board, cells: SmallVec::from_slice(cells) }
    }

    /// The board with no givens.
    pub fn empty(board: Board) -> Self {
        Self { cells: SmallVec::from_elem(0, board.cell_count()), board }
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The digits row by row, with 0 for a blank.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The number of cells that hold a digit.
    pub fn clues(&self) -> usize {
        self.givens().count()
    }

    /// Each cell that holds a digit, with the digit.
    pub fn givens(&self) -> impl Iterator<Item = (usize, u8)> + '_ {
        self.cells.iter().copied().enumerate().filter(|&(_, digit)| digit != 0)
    }

    /// The reduction to colouring: the solutions are the ways to extend this precolouring of
    /// [`Board::graph`] with as many colours as the board has digits.
    pub fn precolouring(&self) -> Precolouring {
        let mut precolouring = Precolouring::default();
        for (cell, digit) in self.givens() {
            precolouring.fix(cell, digit.into());
        }
        precolouring
    }

    /// The first two cells that must differ but are given the same digit.
    pub fn clash(&self) -> Option<(usize, usize)> {
        self.givens().find_map(|(cell, digit)| {
            let mut peers = self.board.graph().neighbours(cell);
            peers.find(|&peer| self.cells[peer] == digit).map(|peer| (cell, peer))
        })
    }

    fn write_line(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.board.side() > 9 {
            return f.write_str(&Vec::from_iter(self.cells.iter().copied().map(symbol)).join(" "));
        }
        // Formatting a cell at a time would take longer than solving.
        let mut line = [0; 81];
        for (symbol, &digit) in line.iter_mut().zip(&self.cells) {
            *symbol = if digit == 0 { b'.' } else { b'0' + digit };
        }
        f.write_str(str::from_utf8(&line[..self.cells.len()]).map_err(|_| fmt::Error)?)
    }

    fn write_grid(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.board.side();
        let (rows, columns) = self.board.box_shape().unwrap_or((side, side));
        let width = side.to_string().len();
        let rule = format!("+{}", "-".repeat(columns * (width + 1) + 1)).repeat(side / columns);
        for (row, digits) in self.cells.chunks(side).enumerate() {
            if row % rows == 0 {
                writeln!(f, "{rule}+")?;
            }
            for segment in digits.chunks(columns) {
                f.write_str("| ")?;
                segment.iter().try_for_each(|&digit| write!(f, "{:>width$} ", symbol(digit)))?;
            }
            writeln!(f, "|")?;
        }
        write!(f, "{rule}+")
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() { self.write_grid(f) } else { self.write_line(f) }
    }
}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cells.hash(state);
    }
}

fn symbol(digit: u8) -> String {
    if digit == 0 { ".".into() } else { digit.to_string() }
}

#[cold]
fn misfit(board: &Board, cells: &[u8]) -> Error {
    let (side, needed) = (board.side(), board.cell_count());
    let too_high = cells.iter().position(|&digit| usize::from(digit) > side);
    Error::input(match too_high.filter(|_| cells.len() == needed) {
        Some(cell) => {
            format!(
                "{} holds {}, but the digits stop at {side}",
                board.cell_name(cell),
                cells[cell]
            )
        }
        None => format!("found {} cells, but a {side}×{side} board has {needed}", cells.len()),
    })
}

#[derive(Serialize, Deserialize)]
struct Stored {
    board: Board,
    cells: Vec<u8>,
}

impl From<Puzzle> for Stored {
    fn from(puzzle: Puzzle) -> Self {
        Self { board: puzzle.board, cells: puzzle.cells.into_vec() }
    }
}

impl TryFrom<Stored> for Puzzle {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
        Self::new(stored.board, &stored.cells)
    }
}
