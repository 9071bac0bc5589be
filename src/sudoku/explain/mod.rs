//! A solution as steps that a person can follow.

pub(super) mod advanced;
mod attempt;
mod backtracking;
mod classes;
mod pencil;
mod step;

use serde::{Deserialize, Serialize};

pub use self::step::{Link, Step};
use super::solutions::unless_gave_up;
use super::techniques::Strategy;
use super::{Candidate, Puzzle, Status, Technique, words};
use crate::choice::choice;
use crate::{Budget, Error, Result};

/// Backtracking can take billions of steps, and nobody follows so many.
const DEFAULT_STEPS: usize = 100_000;

choice! {
    /// The methods that can [`explain`] themselves.
    #[derive(Default)]
    pub enum ExplainMethod "method of explaining" {
        /// Human techniques, always the simplest that makes progress.
        #[default]
        Logic = "logic",
        /// The markup and its preemptive sets.
        Crook = "crook",
        /// What each cell's units allow, and each retreat.
        Backtracking = "backtracking",
        /// The colour classes, growing one by one.
        Colouring = "colouring",
        /// The techniques of `Logic`, and then the experts' patterns and chains. It never guesses.
        Advanced = "advanced",
    }
}

/// How to [`explain`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ExplainOptions {
    method: Option<ExplainMethod>,
    steps: Option<usize>,
    techniques: Option<Vec<Technique>>,
    attempt: Option<Puzzle>,
}

impl ExplainOptions {
    /// The method to follow.
    pub fn method(mut self, method: ExplainMethod) -> Self {
        self.method = Some(method);
        self
    }

    /// Stops after this many steps, in place of 100,000. One step is a hint.
    pub fn steps(mut self, steps: usize) -> Self {
        self.steps = Some(steps);
        self
    }

    /// Keeps to these techniques, and stops when they run out. The method is then `Advanced`.
    pub fn techniques(mut self, techniques: impl IntoIterator<Item = Technique>) -> Self {
        self.techniques = Some(techniques.into_iter().collect());
        self
    }

    /// Names the mistakes in a solver's grid, and goes on from the rest of its digits and pencil marks.
    pub fn attempt(mut self, attempt: Puzzle) -> Self {
        self.attempt = Some(attempt);
        self
    }

    /// The method that will be followed.
    ///
    /// # Errors
    /// It cannot keep to the techniques.
    pub fn check(&self) -> Result<ExplainMethod> {
        let Some(techniques) = &self.techniques else { return Ok(self.method.unwrap_or_default()) };
        techniques.iter().copied().try_for_each(advanced::check)?;
        match self.method.unwrap_or(ExplainMethod::Advanced) {
            ExplainMethod::Advanced => Ok(ExplainMethod::Advanced),
            method => Err(Error::input(format!(
                "only the advanced method keeps to chosen techniques, not {method}"
            ))),
        }
    }
}

/// What [`explain`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Where the steps start.
    pub puzzle: Puzzle,
    /// The steps in order.
    pub steps: Vec<Step>,
    /// Where they end: [`Status::Unknown`] if the budget or the number of steps cut them short.
    pub status: Status,
    /// Whether the advanced method found no further step, which also leaves the status unknown.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stuck: bool,
    /// If there was an [attempt](ExplainOptions::attempt), its cells whose digit or pencil marks rule out the solution.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mistakes: Option<Vec<usize>>,
}

impl Explanation {
    /// The grid after each step.
    pub fn grids(&self) -> impl Iterator<Item = Puzzle> + '_ {
        let board = self.puzzle.board();
        let mut cells = self.puzzle.cells().to_vec();
        self.steps.iter().map(move |step| {
            let erasure = step.erasure.map(|erased| Candidate { digit: 0, ..erased });
            for Candidate { cell, digit } in erasure.into_iter().chain(step.placement) {
                // The fields are public, so a step may no longer fit the board.
                if cell < cells.len() && usize::from(digit) <= board.side() {
                    cells[cell] = digit;
                }
            }
            Puzzle::trusted(board.clone(), &cells)
        })
    }
}

/// Explains a puzzle step by step. A spent budget gives the steps so far.
///
/// Backtracking shows its wrong turns as they come. The other methods keep theirs inside a
/// [`trial`](Step::trial), so all their steps, and any hint, agree with a solution.
///
/// ```
/// use chromadoku::sudoku::{self, ExplainOptions};
/// use chromadoku::{Board, Budget, Puzzle};
///
/// let puzzle = Puzzle::new(Board::sudoku(4)?, &[1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4])?;
/// let hint = sudoku::explain(&puzzle, &ExplainOptions::default().steps(1), &Budget::default())?;
/// assert_eq!(hint.steps[0].reason, "r1c2 = 2: it is the only place for 2 in box 1, given the 2 in r2c3.");
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The options do not go together, or an attempt has another size or cannot be checked within the budget.
pub fn explain(puzzle: &Puzzle, options: &ExplainOptions, budget: &Budget) -> Result<Explanation> {
    let (method, meter, mut stuck) = (options.check()?, budget.start(), false);
    let reviewed = options.attempt.as_ref().map(|grid| attempt::review(puzzle, grid, &meter));
    let (mistakes, start) = reviewed.transpose()?.unzip();
    let puzzle = start.as_ref().unwrap_or(puzzle);
    let (mut steps, most) = (Vec::new(), options.steps.unwrap_or(DEFAULT_STEPS));
    let ended = if let Some((first, second)) = puzzle.clash() {
        let (cells, digit) = (vec![first, second], puzzle.cells()[first]);
        let names = words::cells(puzzle.board(), &cells);
        let reason = format!("{names} must differ, but both are given {digit}.");
        steps.push(Step::new(Technique::Contradiction, cells, Some(digit), reason));
        Ok(Status::Unsolvable)
    } else {
        let steps = &mut steps;
        match method {
            ExplainMethod::Logic => {
                pencil::explain(puzzle, Strategy::LOGIC, false, steps, most, &meter)
            }
            ExplainMethod::Crook => {
                pencil::explain(puzzle, Strategy::CROOK, true, steps, most, &meter)
            }
            ExplainMethod::Backtracking => backtracking::explain(puzzle, steps, most, &meter),
            ExplainMethod::Colouring => classes::explain(puzzle, steps, &meter),
            ExplainMethod::Advanced => {
                let chosen = |technique| {
                    options.techniques.as_ref().is_none_or(|all| all.contains(&technique))
                };
                advanced::explain(puzzle, chosen, steps, most, &meter).map(|ended| {
                    stuck = ended.is_none();
                    ended.unwrap_or(Status::Unknown)
                })
            }
        }
    };
    let status = unless_gave_up(ended)?.filter(|_| steps.len() <= most).unwrap_or(Status::Unknown);
    steps.truncate(most);
    Ok(Explanation { puzzle: puzzle.clone(), steps, status, stuck, mistakes })
}
