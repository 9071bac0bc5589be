//! The vector kernel for the classic 9×9 board. `docs/methods/kernel.md` explains it.
//!
//! Each of the [`lanes`] holds a different search [`node`], usually of a different puzzle, so that
//! [`propagate`] and [`branch`] need no shuffle. After each round, [`search`](mod@search) attends to
//! the few lanes that died, were solved or got stuck.

mod branch;
mod lanes;
mod node;
mod propagate;
mod search;
mod stack;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

use super::Puzzle;
use crate::Result;
pub(super) use search::{Goal, Search, Tally};

/// Guesses without a solution after which another engine takes over. The hardest known puzzles
/// need fewer; more means a sparse puzzle whose flaw lies where the kernel does not branch.
pub(super) const PATIENCE: u64 = 2000;

/// About a millisecond's worth.
const ROUNDS_BETWEEN_CHECKS: usize = 1024;

/// The cells of a puzzle that the kernel can take: a classic one with no pencil marks.
#[inline]
pub(super) fn cells(puzzle: &Puzzle) -> Option<&[u8; 81]> {
    puzzle
        .cells()
        .try_into()
        .ok()
        .filter(|_| puzzle.board().is_classic() && !puzzle.has_candidates())
}

/// Searches each puzzle until `check` fails. Those that were not begun by then have no tally.
pub(super) fn search(puzzles: &[&[u8; 81]], goal: Goal, check: impl Fn() -> Result<()>) -> Search {
    let mut search = Search::new(goal, Level::new());
    while check().is_ok() && search.run(puzzles, ROUNDS_BETWEEN_CHECKS) {}
    search
}
