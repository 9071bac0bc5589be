//! Checking a grid, as a colouring of its board's graph.

use super::Puzzle;
use crate::Result;
use crate::colouring::{self, Verification};

/// Checks that a grid is full, that the cells of each digit form an independent set, and that
/// it keeps the `givens`. Blanks are reported as `uncoloured`, and as `off_list` a changed given
/// or a digit that is not among its cell's candidates.
///
/// ```
/// use chromadoku::{Board, Puzzle, sudoku};
///
/// // The rows and columns are right, but not the boxes.
/// let grid = Puzzle::new(Board::sudoku(4)?, &[1, 2, 3, 4, 2, 3, 4, 1, 3, 4, 1, 2, 4, 1, 2, 3])?;
/// let check = sudoku::verify(&grid, None)?;
/// assert!(!check.valid && check.conflicts.contains(&(1, 4)));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The grid and the givens are on different boards. The usual board gives way to any other of its side.
pub fn verify(grid: &Puzzle, givens: Option<&Puzzle>) -> Result<Verification> {
    let board = grid.board_beside(givens)?;
    let colours: Vec<u32> = grid.cells().iter().map(|&digit| digit.into()).collect();
    let precolouring = givens.map(Puzzle::precolouring).unwrap_or_default();
    colouring::check_proper(board.graph(), &colours, &precolouring)
}
