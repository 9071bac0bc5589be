//! Many puzzles in one call. Classic ones go through the vector kernel side by side.

use rayon::prelude::*;

use super::kernel::{self, Goal, PATIENCE, Tally};
use super::solve::solve_by_listing;
use super::{Answer, Count, CountOptions, Method, Puzzle, SolveOptions, Status, count};
use crate::{Board, Budget, Result};

/// Enough puzzles to keep the lanes full, and few enough to stay in a core's cache.
const CHUNK: usize = 2048;
/// A puzzle with more solutions is counted alone, under its own clock.
const MOST_COUNTED: u64 = 100;

/// [`solve`](super::solve) for each puzzle, in order, on all threads. Each has the whole `budget`.
///
/// On classic boards this is the fastest way, since each lane of a vector gets a puzzle.
/// The results, `nodes` aside, are those of solving each puzzle alone.
///
/// ```
/// use chromadoku::sudoku::{self, SolveOptions};
/// use chromadoku::{Board, Budget, Puzzle};
///
/// let puzzles = vec![Puzzle::empty(Board::classic()); 100];
/// for answer in sudoku::solve_batch(&puzzles, &SolveOptions::default(), &Budget::default()) {
///     assert_eq!(answer?.unique, Some(false));
/// }
/// # Ok::<(), chromadoku::Error>(())
/// ```
pub fn solve_batch(
    puzzles: &[Puzzle],
    options: &SolveOptions,
    budget: &Budget,
) -> Vec<Result<Answer>> {
    let limit = if options.first { 1 } else { 2 };
    let goal = Goal { limit, patience: PATIENCE, keep: true, share: !options.first };
    let accept = |puzzle: &Puzzle, tally: Tally, cells: Option<&[u8; 81]>| {
        // Which of several solutions comes first must not depend on the lanes that were free.
        if tally.shared && tally.count > 1 {
            return None;
        }
        let solution =
            cells.filter(|_| tally.count > 0).map(|c| Puzzle::trusted(Board::classic(), c));
        let solved = solution.is_some();
        Some(Answer {
            status: if solved { Status::Solved } else { Status::Unsolvable },
            solution,
            unique: (solved && !options.first).then_some(tally.count == 1),
            nodes: tally.guesses,
            clash: if solved { None } else { puzzle.clash() },
        })
    };
    let goal = Some(goal).filter(|_| options.method == Method::Auto);
    in_chunks(puzzles, goal, budget, accept, |puzzle| solve_by_listing(puzzle, options, budget))
}

/// [`count`] for each puzzle, in order, on all threads. Each has the whole `budget`.
///
/// ```
/// use chromadoku::sudoku::{self, CountOptions};
/// use chromadoku::{Board, Budget, Puzzle};
///
/// let puzzles = [Puzzle::empty(Board::sudoku(4)?), Puzzle::empty(Board::classic())];
/// let counts = sudoku::count_batch(&puzzles, &CountOptions::default().limit(500), &Budget::default());
/// let counts = counts.into_iter().map(|counted| counted.unwrap().count.to_string());
/// assert_eq!(counts.collect::<Vec<_>>(), ["288", "500"]);
/// # Ok::<(), chromadoku::Error>(())
/// ```
pub fn count_batch(
    puzzles: &[Puzzle],
    options: &CountOptions,
    budget: &Budget,
) -> Vec<Result<Count>> {
    let limit = options.limit.unwrap_or(u64::MAX);
    let goal =
        Goal { limit: limit.min(MOST_COUNTED), patience: PATIENCE, keep: false, share: true };
    let accept = |_: &Puzzle, Tally { count, guesses, .. }, _: Option<&[u8; 81]>| {
        let counted = || Count { count: count.into(), complete: count < limit, nodes: guesses };
        (count < goal.limit || count == limit).then(counted)
    };
    let goal = Some(goal).filter(|_| limit > 0);
    in_chunks(puzzles, goal, budget, accept, |puzzle| count(puzzle, options, budget))
}

/// Gives each puzzle the result that `accept` makes of the kernel's findings, or else the one from `alone`.
fn in_chunks<R: Send>(
    puzzles: &[Puzzle],
    goal: Option<Goal>,
    budget: &Budget,
    accept: impl Fn(&Puzzle, Tally, Option<&[u8; 81]>) -> Option<R> + Sync,
    alone: impl Fn(&Puzzle) -> Result<R> + Sync,
) -> Vec<Result<R>> {
    let run = |chunk: &[Puzzle]| -> Vec<Result<R>> {
        let mut classic = Vec::with_capacity(chunk.len());
        classic.extend(chunk.iter().filter_map(kernel::cells));
        let Some(goal) = goal.filter(|_| !classic.is_empty()) else {
            return match chunk {
                [puzzle] => vec![alone(puzzle)],
                _ => chunk.par_iter().map(&alone).collect(),
            };
        };
        // No puzzle stays long, so a fresh clock at each check is as strict as one for each puzzle.
        let search = kernel::search(&classic, goal, || budget.start().check());
        let mut findings = search.tallies.iter().enumerate();
        let result = |puzzle| {
            let found = kernel::cells(puzzle).and_then(|_| findings.next());
            let settled = found.filter(|(_, tally)| tally.settled);
            let accepted =
                settled.and_then(|(at, &tally)| accept(puzzle, tally, search.solutions.get(at)));
            accepted.map(Ok)
        };
        let mut results: Vec<_> = chunk.iter().map(result).collect();
        let open = results.iter_mut().zip(chunk).filter(|(result, _)| result.is_none());
        match Vec::from_iter(open).as_mut_slice() {
            [] => {}
            [(result, puzzle)] => **result = Some(alone(puzzle)),
            open => open.par_iter_mut().for_each(|(result, puzzle)| **result = Some(alone(puzzle))),
        }
        results.into_iter().map(|result| result.expect("every gap is filled")).collect()
    };
    if puzzles.len() <= CHUNK {
        run(puzzles)
    } else {
        puzzles.par_chunks(CHUNK).flat_map_iter(run).collect()
    }
}
