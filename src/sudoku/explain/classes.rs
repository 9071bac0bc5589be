//! A solution built as a colouring: each digit's class grows into an independent set that meets every unit.

use super::Step;
use crate::Result;
use crate::budget::Meter;
use crate::sudoku::geometry::bit;
use crate::sudoku::techniques::Sheet;
use crate::sudoku::{Candidate, Puzzle, SolveOptions, Status, Technique, solutions, words};

/// Adds a step for each blank. Where a class has a choice, a solution found beforehand makes it.
pub(super) fn explain(puzzle: &Puzzle, steps: &mut Vec<Step>, meter: &Meter) -> Result<Status> {
    let (board, side) = (puzzle.board(), puzzle.board().side());
    let mut found = solutions(puzzle, &SolveOptions::default(), &meter.remaining());
    let Some(solution) = found.advance()? else {
        let reason =
            format!("A full search finds no way to extend the givens to {side} independent sets.");
        steps.push(Step::new(Technique::Contradiction, Vec::new(), None, reason));
        return Ok(Status::Unsolvable);
    };
    let mut sheet = Sheet::new(puzzle);
    let marked = if puzzle.has_candidates() { " with that candidate" } else { "" };
    for digit in 1..=side as u8 {
        let mut class: Vec<usize> =
            puzzle.givens().filter(|given| given.1 == digit).map(|given| given.0).collect();
        while let Some((unit, cell)) = next_member(&sheet, digit, solution) {
            meter.check()?;
            let free: Vec<usize> = sheet.places(unit, digit).collect();
            let choice = match free[..] {
                [_] => format!("it is the only uncoloured cell{marked} adjacent to no member"),
                _ => format!(
                    "the uncoloured cells{marked} adjacent to no member are {}, and a search shows that this one leads to a full colouring",
                    words::cells(board, &free)
                ),
            };
            class.push(cell);
            let (name, size, unit) = (board.cell_name(cell), class.len(), &board.units()[unit]);
            let reason = format!(
                "{name} joins class {digit}, making {size} of {side}: in {unit}, {choice}."
            );
            steps.push(Step {
                candidates: free.into_iter().map(|cell| Candidate { cell, digit }).collect(),
                placement: Some(Candidate { cell, digit }),
                ..Step::new(Technique::ColourClass, class.clone(), Some(digit), reason)
            });
            sheet.place(cell, digit);
        }
    }
    Ok(Status::Solved)
}

/// The unit that leaves the class the least choice, and the solution's cell for it there.
fn next_member(sheet: &Sheet, digit: u8, solution: &[u8]) -> Option<(usize, usize)> {
    let lacking = sheet.units().filter(|&unit| sheet.missing[unit] & bit(digit) != 0);
    let unit = lacking.min_by_key(|&unit| sheet.places(unit, digit).count())?;
    Some((unit, sheet.places(unit, digit).find(|&cell| solution[cell] == digit)?))
}
