//! Checking a grid, as a colouring of its board's graph.

use super::Puzzle;
use crate::colouring::{self, Verification};
use crate::{Error, Result};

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
/// The grid and the givens are on different boards.
pub fn verify(grid: &Puzzle, givens: Option<&Puzzle>) -> Result<Verification> {
    if let Some(givens) = givens.filter(|givens| givens.board() != grid.board()) {
        let (ours, theirs) = (grid.board().side(), givens.board().side());
        return Err(Error::input(if ours == theirs {
            "the grid and the puzzle follow different rules".into()
        } else {
            format!("the grid is {ours}×{ours}, but the puzzle is {theirs}×{theirs}")
        }));
    }
    let colours: Vec<u32> = grid.cells().iter().map(|&digit| digit.into()).collect();
    let precolouring = givens.map(Puzzle::precolouring).unwrap_or_default();
    colouring::check_proper(grid.board().graph(), &colours, &precolouring)
}
