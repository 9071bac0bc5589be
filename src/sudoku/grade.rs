//! How hard a puzzle is on the scale of Sudoku Explainer.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::advanced::{Known, Marks, Rules, climb};
use super::{Multiplicity, Puzzle};
use crate::{Budget, Error, Result};

/// A place on the scale of Sudoku Explainer 1.2.1, which goes in tenths from 1.0 to about 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
pub struct Difficulty(pub(super) u8);

impl From<Difficulty> for f64 {
    fn from(difficulty: Difficulty) -> Self {
        f64::from(difficulty.0) / 10.0
    }
}

impl TryFrom<f64> for Difficulty {
    type Error = Error;

    fn try_from(rating: f64) -> Result<Self> {
        let tenths = (10.0 * rating).round();
        if !(0.0..=200.0).contains(&tenths) || (tenths - 10.0 * rating).abs() > 1e-6 {
            return Err(Error::input(format!("a rating is in tenths, from 0 to 20, not {rating}")));
        }
        Ok(Self(tenths as u8))
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let no_number = |_| Error::input(format!("a rating is a number like 7.2, not {text:?}"));
        text.trim().parse::<f64>().map_err(no_number)?.try_into()
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl Difficulty {
    /// Above every puzzle.
    pub(crate) const HIGHEST: Self = Self(200);
}

/// How to [`grade`]. There is nothing to choose at present.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[must_use]
pub struct GradeOptions {}

/// What [`grade`] found. Only a puzzle with exactly one solution has a rating, and that of a full grid is 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grade {
    /// The hardest step.
    pub rating: Option<Difficulty>,
    /// The hardest step up to the first placement.
    pub pearl: Option<Difficulty>,
    /// The first step.
    pub diamond: Option<Difficulty>,
    /// How many solutions there are.
    pub solutions: Multiplicity,
}

/// Rates a puzzle by always taking the easiest step that Sudoku Explainer knows, on any board.
///
/// ```
/// use chromadoku::sudoku::{self, GradeOptions};
/// use chromadoku::{Budget, formats};
///
/// let puzzle = formats::parse_puzzle("1.....2..3.....4", &Default::default())?;
/// let grade = sudoku::grade(&puzzle, &GradeOptions::default(), &Budget::default())?;
/// assert_eq!(grade.rating, Some("1.2".parse()?));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The budget ran out, or the puzzle is beyond the scale.
pub fn grade(puzzle: &Puzzle, _options: &GradeOptions, budget: &Budget) -> Result<Grade> {
    grade_up_to(puzzle, &Rules::of(puzzle.board()), Difficulty::HIGHEST, budget)
}

/// A rating above the `ceiling` may be too low.
pub(super) fn grade_up_to(
    puzzle: &Puzzle,
    rules: &Rules,
    ceiling: Difficulty,
    budget: &Budget,
) -> Result<Grade> {
    let meter = budget.start();
    let known = Known::of(puzzle, &meter)?;
    let [rating, pearl, diamond] = match known.solutions {
        Multiplicity::One => climb(Marks::of(rules, puzzle), &known, ceiling.0, &meter)?
            .map(|tenths| Some(Difficulty(tenths))),
        _ => [None; 3],
    };
    Ok(Grade { rating, pearl, diamond, solutions: known.solutions })
}
