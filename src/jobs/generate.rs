//! Making puzzles.

use crate::{Board, Error, Puzzle, Result};

/// The board to [generate](crate::sudoku::generate()) on, which a user gives as an empty puzzle.
///
/// # Errors
/// The puzzle has givens or pencil marks.
pub fn empty_board(puzzle: &Puzzle) -> Result<&Board> {
    if puzzle.clues() > 0 || puzzle.has_candidates() {
        return Err(Error::input("generate takes an empty board, such as sudoku:9, not a puzzle"));
    }
    Ok(puzzle.board())
}
