//! Solving a puzzle, and listing its solutions.

use std::fmt;
use std::iter::FusedIterator;

use serde::{Deserialize, Serialize};

use super::Puzzle;
use super::methods::{self, Method, Search};
use crate::budget::Meter;
use crate::{Budget, Result, Status};

/// How to [`solve`], or to list [`solutions`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SolveOptions {
    pub(super) method: Method,
    pub(super) first: bool,
    pub(super) seed: u64,
}

impl SolveOptions {
    /// The method to use.
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Stops at the first solution, without checking that it is the only one.
    pub fn first(mut self, first: bool) -> Self {
        self.first = first;
        self
    }

    /// Seeds the methods that use chance.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }
}

/// What [`solve`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    /// How it ended.
    pub status: Status,
    /// The full grid, if one was found.
    pub solution: Option<Puzzle>,
    /// Whether the solution is the only one, if that was settled.
    pub unique: Option<bool>,
    /// The work done. Each [`Method`] says what it counts.
    pub nodes: u64,
    /// Two cells that must differ but are given the same digit.
    pub clash: Option<(usize, usize)>,
}

/// Solves a puzzle, and says whether the solution is unique.
///
/// A spent budget gives [`Status::Unknown`], or a solution whose `unique` is `None`.
///
/// ```
/// use chromadoku::sudoku::{self, Method, SolveOptions};
/// use chromadoku::{Board, Budget, Puzzle};
///
/// let puzzle = Puzzle::new(Board::sudoku(4)?, &[1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4])?;
/// let answer = sudoku::solve(&puzzle, &SolveOptions::default().method(Method::Dlx), &Budget::default())?;
/// assert_eq!(answer.solution.unwrap().to_string(), "1243342143122134");
/// assert_eq!(answer.unique, Some(true));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The method needs a feature that this build lacks.
pub fn solve(puzzle: &Puzzle, options: &SolveOptions, budget: &Budget) -> Result<Answer> {
    super::solve_batch(std::slice::from_ref(puzzle), options, budget).remove(0)
}

/// Solves by asking the method for one solution, and then for another.
pub(super) fn solve_by_listing(
    puzzle: &Puzzle,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Answer> {
    let mut found = solutions(puzzle, options, budget);
    let (status, solution) = match unless_gave_up(found.next().transpose())? {
        Some(Some(solution)) => (Status::Solved, Some(solution)),
        Some(None) => (Status::Unsolvable, None),
        None => (Status::Unknown, None),
    };
    let unique = if solution.is_some() && !options.first {
        unless_gave_up(found.advance().map(|other| other.is_none()))?
    } else {
        None
    };
    let clash = if solution.is_none() { puzzle.clash() } else { None };
    Ok(Answer { status, solution, unique, nodes: found.nodes(), clash })
}

/// Turns giving up into `None`, and lets other errors through.
pub(super) fn unless_gave_up<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.gave_up() => Ok(None),
        result => result.map(Some),
    }
}

/// Lists every solution once, finding each only when it is asked for.
///
/// The budget's clock starts here. If it runs out, the last item is the error.
///
/// ```
/// use chromadoku::sudoku::{self, SolveOptions};
/// use chromadoku::{Board, Budget, Puzzle};
///
/// let empty = Puzzle::empty(Board::sudoku(4)?);
/// let grids = sudoku::solutions(&empty, &SolveOptions::default(), &Budget::default());
/// assert_eq!(grids.collect::<Result<Vec<_>, _>>()?.len(), 288);
/// # Ok::<(), chromadoku::Error>(())
/// ```
pub fn solutions(puzzle: &Puzzle, options: &SolveOptions, budget: &Budget) -> Solutions {
    Solutions {
        puzzle: puzzle.clone(),
        options: options.clone(),
        meter: budget.start(),
        search: None,
        ended: puzzle.clash().is_some(),
    }
}

/// The iterator of [`solutions`].
#[must_use = "iterators are lazy"]
pub struct Solutions {
    puzzle: Puzzle,
    options: SolveOptions,
    meter: Meter,
    search: Option<Box<dyn Search>>,
    ended: bool,
}

impl Solutions {
    /// The work done so far. Each [`Method`] says what it counts.
    pub fn nodes(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.nodes())
    }

    /// The cells of the next solution.
    pub(super) fn advance(&mut self) -> Result<Option<&[u8]>> {
        if std::mem::replace(&mut self.ended, true) {
            return Ok(None);
        }
        let search = match self.search.take() {
            Some(search) => search,
            None => {
                methods::start(&self.puzzle, self.options.method, self.options.seed, &self.meter)?
            }
        };
        let cells = self.search.insert(search).next(&self.meter)?;
        self.ended = cells.is_none();
        Ok(cells)
    }
}

impl Iterator for Solutions {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Self::Item> {
        let board = self.puzzle.board().clone();
        self.advance().map(|cells| cells.map(|cells| Puzzle::trusted(board, cells))).transpose()
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}
