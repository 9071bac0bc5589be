//! The steps of `logic` and `crook`, with each wrong guess folded into its refutation.

use std::mem;

use super::Step;
use crate::Result;
use crate::budget::Meter;
use crate::sudoku::methods::Search;
use crate::sudoku::methods::auto::Auto;
use crate::sudoku::methods::pencil::Pencil;
use crate::sudoku::techniques::{Effect, Sheet, Strategy};
use crate::sudoku::{Candidate, Puzzle, Status, Technique, words};

const LONGEST_TRIAL: usize = 1000;

/// Adds to `steps` those that are settled, until there are `most`.
pub(super) fn explain(
    puzzle: &Puzzle,
    strategy: Strategy,
    mut show_markup: bool,
    steps: &mut Vec<Step>,
    most: usize,
    meter: &Meter,
) -> Result<Status> {
    let mut pencil = Pencil::new(puzzle, strategy);
    // For each open guess, the steps from it up to the next.
    let mut trials: Vec<Vec<Step>> = Vec::new();
    while let Some((technique, deduction)) = pencil.look() {
        meter.check()?;
        if steps.len() >= most {
            return Ok(Status::Unknown);
        }
        if technique != Technique::CrossHatching && mem::take(&mut show_markup) {
            steps.push(markup(puzzle, &pencil.sheet));
            continue;
        }
        // A guess that is known to work needs no trial, so a hint need not wait for the end.
        if technique == Technique::Guess
            && !(trials.is_empty() && works(puzzle, &pencil.sheet, &deduction.effect, meter)?)
        {
            trials.push(Vec::new());
        }
        trials.last_mut().unwrap_or(steps).push(Step::of(technique, &deduction, &pencil.sheet));
        pencil.apply(technique, &deduction.effect);
        if technique == Technique::Contradiction {
            let (Some((cell, digit)), Some(trial)) = (pencil.take_back(), trials.pop()) else {
                return Ok(Status::Unsolvable);
            };
            let refutation = refutation(&pencil.sheet, Candidate { cell, digit }, trial);
            trials.last_mut().unwrap_or(steps).push(refutation);
        }
    }
    Ok(Status::Solved)
}

fn works(puzzle: &Puzzle, sheet: &Sheet, guess: &Effect, meter: &Meter) -> Result<bool> {
    let mut after = sheet.clone();
    after.apply(guess);
    Ok(Auto::new(&puzzle.filled(&after.cells), 0).next(meter)?.is_some())
}

fn markup(puzzle: &Puzzle, sheet: &Sheet) -> Step {
    let board = sheet.board();
    let entry = |cell| format!("{} {}", board.cell_name(cell), words::set(sheet.marks[cell]));
    let entries = words::list(sheet.blanks().map(entry), "and");
    let digits = if puzzle.has_candidates() { "those of its candidates" } else { "the digits" };
    let reason = format!("Mark each blank with {digits} that no cell it sees holds: {entries}.");
    let candidates =
        sheet.blanks().flat_map(|cell| Candidate::each(cell, sheet.marks[cell])).collect();
    Step { candidates, ..Step::new(Technique::Markup, sheet.blanks().collect(), None, reason) }
}

fn refutation(sheet: &Sheet, guess: Candidate, steps: Vec<Step>) -> Step {
    let Candidate { cell, digit } = guess;
    let name = sheet.board().cell_name(cell);
    let end = steps.last().map_or("", |contradiction| &contradiction.reason);
    let reason = format!("{name} is not {digit}: follow that guess through, and {end}");
    let flat =
        steps.into_iter().flat_map(|mut step| mem::take(&mut step.trial).into_iter().chain([step]));
    let trial =
        flat.take(LONGEST_TRIAL).map(|step| Step { depth: step.depth + 1, ..step }).collect();
    let step = Step::new(Technique::Refutation, vec![cell], Some(digit), reason);
    Step { eliminations: vec![guess], trial, ..step }
}
