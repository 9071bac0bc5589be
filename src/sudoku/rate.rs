//! How hard a puzzle is for a person.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::techniques::{Effect, Sheet, Strategy};
use super::{Level, Puzzle, SolveOptions, Technique, solutions};
use crate::choice::choice;
use crate::{Budget, Result};

/// How to [`rate`]. There is nothing to choose at present.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[must_use]
pub struct RateOptions {}

choice! {
    /// Whether a puzzle is proper.
    pub enum Multiplicity "number of solutions" {
        /// It has no solution.
        Zero = "none",
        /// It has exactly one.
        One = "one",
        /// It has more than one.
        Several = "several",
    }
}

/// What [`rate`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// The highest stage needed. Only a puzzle with exactly one solution has a level.
    pub level: Option<Level>,
    /// The techniques used, simplest first.
    pub techniques: Vec<Technique>,
    /// How many solutions there are.
    pub solutions: Multiplicity,
    /// The guesses needed by someone who always guesses right.
    pub guesses: u64,
}

/// Rates a puzzle by solving it as [`Method::Logic`](super::Method::Logic) does, always with the
/// simplest technique that makes progress.
///
/// ```
/// use chromadoku::sudoku::{self, Level, RateOptions};
/// use chromadoku::{Board, Budget, Puzzle};
///
/// let puzzle = Puzzle::new(Board::sudoku(4)?, &[1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4])?;
/// let rating = sudoku::rate(&puzzle, &RateOptions::default(), &Budget::default())?;
/// assert_eq!(rating.level, Some(Level::Scanning));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The budget ran out.
pub fn rate(puzzle: &Puzzle, _options: &RateOptions, budget: &Budget) -> Result<Rating> {
    let meter = budget.start();
    let unrated = |solutions| Rating { level: None, techniques: Vec::new(), solutions, guesses: 0 };
    let mut found = solutions(puzzle, &SolveOptions::default(), budget);
    let Some(solution) = found.next().transpose()? else { return Ok(unrated(Multiplicity::Zero)) };
    if found.advance()?.is_some() {
        return Ok(unrated(Multiplicity::Several));
    }

    let (mut sheet, mut used, mut guesses) = (Sheet::new(puzzle), BTreeSet::new(), 0);
    while let Some((technique, mut deduction)) = Strategy::LOGIC.deduce(&sheet) {
        meter.check()?;
        if let (Technique::Guess, Effect::Place(cell, digit)) = (technique, &mut deduction.effect) {
            // The choice is among the places of a digit, or else among the digits of a cell.
            let place = deduction.cells.iter().find(|&&place| solution.cells()[place] == *digit);
            *cell = place.copied().unwrap_or(*cell);
            *digit = solution.cells()[*cell];
            guesses += 1;
        }
        used.insert(technique);
        sheet.apply(&deduction.effect);
    }
    let level = used.iter().map(|technique| technique.level()).max().or(Some(Level::Scanning));
    Ok(Rating { level, techniques: Vec::from_iter(used), solutions: Multiplicity::One, guesses })
}
