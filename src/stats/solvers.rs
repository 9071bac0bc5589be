//! Solving methods timed on a collection of puzzles.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{contenders, mean, overall, quiet, timed};
use crate::choice::choice;
use crate::sudoku::{
    self, Answer, Difficulty, GradeOptions, Level, Method, RateOptions, SolveOptions, Status,
};
use crate::{Budget, Puzzle, Result};

/// The time for a run that nothing else would stop.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(1);

choice! {
    /// What the summary of [`solvers`] is split by.
    #[derive(Default)]
    pub enum SolverBy "grouping" {
        /// A row for each method.
        #[default]
        Method = "method",
        /// A row for each level and method.
        Level = "level",
        /// A row for each number of clues and method.
        Clues = "clues",
        /// A row for each rating on the scale of Sudoku Explainer, and each method.
        Rating = "rating",
    }
}

/// What [`solvers`] compares.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SolverOptions {
    methods: Option<Vec<Method>>,
    trials: Option<usize>,
    by: SolverBy,
    seed: u64,
}

impl SolverOptions {
    /// The methods, in place of all that this build has.
    pub fn methods(mut self, methods: impl IntoIterator<Item = Method>) -> Self {
        self.methods = Some(methods.into_iter().collect());
        self
    }

    /// The runs of each method on each puzzle, in place of one.
    pub fn trials(mut self, trials: usize) -> Self {
        self.trials = Some(trials);
        self
    }

    /// What the summary is split by.
    pub fn by(mut self, by: SolverBy) -> Self {
        self.by = by;
        self
    }

    /// The seed of the first trial. Each later trial has the next.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }
}

/// One method on one puzzle with one seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SolverRun {
    /// The place of the puzzle in the collection, from 0.
    pub index: usize,
    /// Its number of givens.
    pub clues: usize,
    /// Its level, under [`SolverBy::Level`], if it is proper and was rated in time.
    pub level: Option<Level>,
    /// The method.
    pub method: Method,
    /// The seed of the trial.
    pub seed: u64,
    /// How it ended.
    pub status: Status,
    /// Whether its answer was wrong.
    pub failed: bool,
    /// The work done. Each [`Method`] says what it counts.
    pub nodes: u64,
    /// The time that it took.
    pub seconds: f64,
    /// Only under [`SolverBy::Rating`]: its rating, if it is proper and was rated in time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<Option<Difficulty>>,
}

/// The runs of one method, on one group of puzzles if the summary is split.
/// Times and nodes include the runs that gave up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SolverSummary {
    /// The level under [`SolverBy::Level`], except for the puzzles that have none.
    pub level: Option<Level>,
    /// The number of givens, under [`SolverBy::Clues`].
    pub clues: Option<usize>,
    /// The rating under [`SolverBy::Rating`], except for the puzzles that have none.
    #[serde(default)]
    pub rating: Option<Difficulty>,
    /// The method.
    pub method: Method,
    /// The number of runs.
    pub runs: usize,
    /// Those that found a solution.
    pub solved: usize,
    /// Those that proved that there is none.
    pub unsolvable: usize,
    /// Those that gave up.
    pub unknown: usize,
    /// Those whose answer was wrong.
    pub failed: usize,
    /// The time of all runs together.
    pub total_seconds: f64,
    /// The mean time.
    pub mean_seconds: f64,
    /// The time of the fastest run.
    pub min_seconds: f64,
    /// The time of the slowest run.
    pub max_seconds: f64,
    /// The mean of the nodes.
    pub mean_nodes: f64,
}

/// What [`solvers`] measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SolverStats {
    /// Every run, by puzzle, then trial, then method.
    pub runs: Vec<SolverRun>,
    /// What the summary is split by.
    pub by: SolverBy,
    /// The runs summed up.
    pub summary: Vec<SolverSummary>,
    /// Whether every run was made.
    pub complete: bool,
}

/// Times each method to its first solution of each puzzle, one run at a time. If the budget has no
/// time limit, a run gets one second.
///
/// Every grid is checked. A run has [failed](SolverRun::failed) if its grid is wrong, or if it calls a
/// puzzle unsolvable that another run solved.
///
/// ```
/// use chromadoku::stats::{self, SolverOptions};
/// use chromadoku::{Board, Budget, Puzzle, sudoku::Method};
///
/// let options = SolverOptions::default().methods([Method::Backtracking, Method::Dlx]);
/// let found = stats::solvers([Puzzle::empty(Board::classic())], &options, &Budget::default())?;
/// assert!(found.summary.iter().all(|row| row.solved == 1));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// There is no method or no trial, or a method needs a feature that this build lacks.
pub fn solvers(
    puzzles: impl IntoIterator<Item = Puzzle>,
    options: &SolverOptions,
    budget: &Budget,
) -> Result<SolverStats> {
    let is_built = |method: &Method| cfg!(has_sat) || method.name() != "sat";
    let usual: Vec<Method> = Method::ALL.iter().copied().filter(is_built).collect();
    let trials = options.trials.unwrap_or(1);
    let methods = contenders(options.methods.as_deref().unwrap_or(&usual), trials)?;
    let (meter, for_rating, mut budget) = (overall(budget), quiet(budget), quiet(budget));
    if budget.start().time_left().is_none() {
        budget = budget.time_limit(DEFAULT_TIME_LIMIT);
    }

    let mut runs = Vec::new();
    let mut complete = true;
    'experiment: for (index, puzzle) in puzzles.into_iter().enumerate() {
        // Otherwise the first method would pay for building it.
        puzzle.board().graph().adjacency();
        let rate = || sudoku::rate(&puzzle, &RateOptions::default(), &budget);
        let rating = if options.by == SolverBy::Level { timed(rate)?.0 } else { None };
        let (clues, level) = (puzzle.clues(), rating.and_then(|rating| rating.level));
        let grade = || timed(|| sudoku::grade(&puzzle, &GradeOptions::default(), &for_rating));
        let grade = (options.by == SolverBy::Rating).then(grade).transpose()?;
        let rating = grade.map(|(grade, _)| grade?.rating);
        for seed in (0..trials as u64).map(|trial| options.seed.wrapping_add(trial)) {
            for &method in &methods {
                meter.report(None, || format!("{method} on puzzle {}", index + 1));
                let settings = SolveOptions::default().method(method).first(true).seed(seed);
                let (answer, seconds) = timed(|| sudoku::solve(&puzzle, &settings, &budget))?;
                if meter.check().is_err() {
                    complete = false;
                    break 'experiment;
                }
                let (status, nodes, failed) = answer.map_or((Status::Unknown, 0, false), |found| {
                    (found.status, found.nodes, is_wrong(&puzzle, &found))
                });
                runs.push(SolverRun {
                    index,
                    clues,
                    level,
                    method,
                    seed,
                    status,
                    failed,
                    nodes,
                    seconds,
                    rating,
                });
            }
        }
    }
    for of_puzzle in runs.chunk_by_mut(|a, b| a.index == b.index) {
        if of_puzzle.iter().any(|run| run.status == Status::Solved && !run.failed) {
            let refuted = of_puzzle.iter_mut().filter(|run| run.status == Status::Unsolvable);
            refuted.for_each(|run| run.failed = true);
        }
    }
    let summary = summarise(&runs, &methods, options.by);
    Ok(SolverStats { runs, by: options.by, summary, complete })
}

fn is_wrong(puzzle: &Puzzle, answer: &Answer) -> bool {
    let is_right = |grid| sudoku::verify(grid, Some(puzzle)).is_ok_and(|check| check.valid);
    answer.status == Status::Solved && !answer.solution.as_ref().is_some_and(is_right)
}

fn summarise(runs: &[SolverRun], methods: &[Method], by: SolverBy) -> Vec<SolverSummary> {
    let mut groups: BTreeMap<_, Vec<&SolverRun>> = BTreeMap::new();
    for run in runs {
        let clues = (by == SolverBy::Clues).then_some(run.clues);
        let place = methods.iter().position(|&method| method == run.method);
        let (level, rating) = (run.level, run.rating.flatten());
        groups
            .entry((level.is_none() && rating.is_none(), level, rating, clues, place))
            .or_default()
            .push(run);
    }
    let row = |((_, level, rating, clues, _), runs): (_, Vec<&SolverRun>)| {
        let seconds = runs.iter().map(|run| run.seconds);
        let ended = |status| runs.iter().filter(|run| run.status == status && !run.failed).count();
        SolverSummary {
            level,
            clues,
            rating,
            method: runs[0].method,
            runs: runs.len(),
            solved: ended(Status::Solved),
            unsolvable: ended(Status::Unsolvable),
            unknown: ended(Status::Unknown),
            failed: runs.iter().filter(|run| run.failed).count(),
            total_seconds: seconds.clone().sum(),
            mean_seconds: mean(seconds.clone()).unwrap_or_default(),
            min_seconds: seconds.clone().fold(f64::INFINITY, f64::min),
            max_seconds: seconds.fold(0.0, f64::max),
            mean_nodes: mean(runs.iter().map(|run| run.nodes as f64)).unwrap_or_default(),
        }
    };
    groups.into_iter().map(row).collect()
}
