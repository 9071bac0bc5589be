//! Many puzzles in one call. Classic ones go through the vector kernel side by side.

use rayon::prelude::*;

use super::Puzzle;
use super::kernel::{self, Goal, Tally};
use crate::{Budget, Result};

/// Enough puzzles to keep the lanes full, and few enough to stay in a core's cache.
const CHUNK: usize = 2048;

/// Gives each puzzle the result that `accept` makes of the kernel's findings, or else the one from `alone`.
pub(super) fn in_chunks<R: Send>(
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
