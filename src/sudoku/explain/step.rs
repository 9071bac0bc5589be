//! One step of an explanation.

use serde::{Deserialize, Serialize};

use crate::sudoku::geometry::digits;
use crate::sudoku::techniques::{Deduction, Effect, Sheet};
use crate::sudoku::{Candidate, Technique, words};

/// One step of an [`Explanation`](super::Explanation).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The sort of argument.
    pub technique: Technique,
    /// The cells that the argument is about.
    pub cells: Vec<usize>,
    /// The digit that it is about, unless there are several.
    pub digit: Option<u8>,
    /// The pencil marks that it rests on.
    pub candidates: Vec<Candidate>,
    /// The digit that it writes.
    pub placement: Option<Candidate>,
    /// The candidates that it rules out, apart from those that a placement does.
    pub eliminations: Vec<Candidate>,
    /// The digit that a [`Technique::Retreat`] rubs out.
    pub erasure: Option<Candidate>,
    /// The argument in words.
    pub reason: String,
    /// For a [`Technique::Refutation`], the steps from the wrong guess to its contradiction, up to
    /// the first 1,000. Trials within it are laid out flat, each before its refutation.
    pub trial: Vec<Step>,
    /// How many wrong guesses it rests on, which is 0 outside a `trial`.
    pub depth: usize,
}

impl Step {
    pub(super) fn new(
        technique: Technique,
        cells: Vec<usize>,
        digit: Option<u8>,
        reason: String,
    ) -> Self {
        Self {
            technique,
            cells,
            digit,
            candidates: Vec::new(),
            placement: None,
            eliminations: Vec::new(),
            erasure: None,
            reason,
            trial: Vec::new(),
            depth: 0,
        }
    }

    /// Describes a deduction before it is applied to the sheet.
    pub(super) fn of(technique: Technique, deduction: &Deduction, sheet: &Sheet) -> Self {
        let board = sheet.board();
        let Deduction { cells, digits: set, subject, .. } = deduction;
        let mut step = Self::new(technique, cells.to_vec(), *subject, String::new());
        step.candidates =
            cells.iter().flat_map(|&cell| Candidate::each(cell, sheet.marks[cell] & set)).collect();
        let why = technique.argument(sheet, deduction);
        step.reason = match &deduction.effect {
            &Effect::Place(cell, digit) => {
                (step.digit, step.placement) = (Some(digit), Some(Candidate { cell, digit }));
                let verb = if technique == Technique::Guess { "Try " } else { "" };
                format!("{verb}{} = {digit}: {why}.", board.cell_name(cell))
            }
            Effect::Eliminate(lost) => {
                step.eliminations = deduction.effect.eliminations().collect();
                let all = lost.iter().fold(0, |all, &(_, set)| all | set);
                let losses = digits(all).map(|digit| {
                    let losers = step.eliminations.iter().filter(|lost| lost.digit == digit);
                    let losers: Vec<usize> = losers.map(|lost| lost.cell).collect();
                    format!("{digit} from {}", words::cells(board, &losers))
                });
                format!("{why}. Remove {}.", losses.collect::<Vec<_>>().join("; "))
            }
            Effect::Proof => format!("{why}."),
        };
        step
    }
}
