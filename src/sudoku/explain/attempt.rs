//! Where a solver has gone wrong, and the position to go on from.

use crate::Result;
use crate::budget::Meter;
use crate::sudoku::geometry::bit;
use crate::sudoku::techniques::Known;
use crate::sudoku::{Puzzle, SolveOptions, solutions};

/// The cells of an `attempt` that no solution agrees with, and the puzzle with all the rest of it.
///
/// If there are several solutions, each cell is held against the sound ones before it.
/// The puzzle must have a solution, and the `known` one becomes one that agrees with the rest.
pub(super) fn review(
    puzzle: &Puzzle,
    attempt: &Puzzle,
    known: &mut Known,
    meter: &Meter,
) -> Result<(Vec<usize>, Puzzle)> {
    let board = puzzle.board();
    let solve = |marks: &[u64]| {
        let puzzle = Puzzle::of_marks(board.clone(), marks.to_vec());
        solutions(&puzzle, &SolveOptions::default(), &meter.remaining()).next().transpose()
    };
    let (mut marks, mut mistakes) = (puzzle.all_allowed(), Vec::new());
    let mut solution = known.solution.clone();
    for cell in 0..marks.len() {
        let (own, tried) = (marks[cell], attempt.allowed(cell));
        marks[cell] &= tried;
        if tried & bit(solution[cell]) == 0 {
            match solve(&marks)? {
                Some(another) => solution = another.cells().to_vec(),
                None => {
                    marks[cell] = own;
                    mistakes.push(cell);
                }
            }
        }
    }
    known.keep_only(solution);
    Ok((mistakes, Puzzle::of_marks(board.clone(), marks)))
}
