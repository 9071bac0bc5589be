//! Where a solver has gone wrong, and the position to go on from.

use crate::budget::Meter;
use crate::sudoku::geometry::bit;
use crate::sudoku::{Puzzle, SolveOptions, solutions};
use crate::{Error, Result};

/// The cells of an `attempt` that no solution agrees with, and the puzzle with all the rest of it.
///
/// If there are several solutions, each cell is held against the sound ones before it.
pub(super) fn review(
    puzzle: &Puzzle,
    attempt: &Puzzle,
    meter: &Meter,
) -> Result<(Vec<usize>, Puzzle)> {
    let board = puzzle.board();
    if attempt.board().side() != board.side() {
        let (own, theirs) = (board.cell_count(), attempt.cells().len());
        return Err(Error::input(format!(
            "the attempt has {theirs} cells, but the puzzle has {own}"
        )));
    }
    let solve = |marks: &[u64]| {
        let puzzle = Puzzle::of_marks(board.clone(), marks.to_vec());
        solutions(&puzzle, &SolveOptions::default(), &meter.remaining()).next().transpose()
    };
    let (mut marks, mut mistakes) = (puzzle.all_allowed(), Vec::new());
    let Some(mut solution) = solve(&marks)? else { return Ok((mistakes, puzzle.clone())) };
    for cell in 0..marks.len() {
        let (own, tried) = (marks[cell], attempt.allowed(cell));
        marks[cell] &= tried;
        if tried & bit(solution.cells()[cell]) == 0 {
            match solve(&marks)? {
                Some(another) => solution = another,
                None => {
                    marks[cell] = own;
                    mistakes.push(cell);
                }
            }
        }
    }
    Ok((mistakes, Puzzle::of_marks(board.clone(), marks)))
}
