//! Counting solutions.

mod bands;
mod peeling;
mod rectangles;
mod relabelling;
mod symmetry;

use num_bigint::BigUint;

use super::solve::unless_gave_up;
use super::{Puzzle, SolveOptions, kernel, solutions};
use crate::budget::Meter;
use crate::colouring::Count;
use crate::{Budget, Result};

/// So few solutions are quicker to list than to count by symmetry.
const FEW: u64 = 10_000;
/// How many solutions are listed between reports of progress.
const REPORT_EVERY: u64 = 1 << 18;

/// How to [`count`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CountOptions {
    pub(super) limit: Option<u64>,
}

impl CountOptions {
    /// Stops at this many solutions. A limit of 2 tells a proper puzzle from the rest.
    pub fn limit(mut self, limit: u64) -> Self {
        self.limit = Some(limit);
        self
    }
}

/// Counts the solutions of a puzzle. Givens that clash leave none.
///
/// Solutions are listed one by one, up to a relabelling of the digits that no given uses. Nearly
/// empty boards of side 7 to 9 with no variant are counted by symmetry instead: for the 9×9 board,
/// that takes in any three givens, any givens within one band or stack, and many more.
/// Neither saving applies to a puzzle with candidates.
///
/// ```
/// use chromadoku::sudoku::{self, CountOptions};
/// use chromadoku::{Board, Budget, Puzzle};
///
/// let empty = Puzzle::empty(Board::sudoku(4)?);
/// let counted = sudoku::count(&empty, &CountOptions::default(), &Budget::default())?;
/// assert_eq!((counted.count, counted.complete), (288u32.into(), true));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// None at present: a spent budget gives the count so far, marked as not `complete`.
pub fn count(puzzle: &Puzzle, options: &CountOptions, budget: &Budget) -> Result<Count> {
    let meter = budget.start();
    let limit = options.limit;
    if limit.is_some_and(|limit| limit <= FEW) || puzzle.clash().is_some() {
        return list(puzzle, limit.unwrap_or(u64::MAX), &meter);
    }
    let is_few = relabelling::to_list(puzzle, limit) <= FEW;
    let by_symmetry = if is_few { Ok(None) } else { symmetry::count(puzzle, &meter) };
    let counted = match unless_gave_up(by_symmetry)? {
        Some(Some(counted)) => counted,
        Some(None) if relabelling::helps(puzzle) => relabelling::count(puzzle, limit, &meter)?,
        _ => list(puzzle, limit.unwrap_or(u64::MAX), &meter)?,
    };
    Ok(match limit.map(BigUint::from) {
        Some(limit) if counted.count >= limit => Count { count: limit, complete: false, ..counted },
        _ => counted,
    })
}

/// Counts solutions one by one, up to `limit`.
fn list(puzzle: &Puzzle, limit: u64, meter: &Meter) -> Result<Count> {
    if let Some(cells) = kernel::cells(puzzle).filter(|_| limit > 0) {
        let goal = kernel::Goal { limit, patience: kernel::PATIENCE, keep: false, share: true };
        let search = kernel::search(&[cells], goal, || meter.check());
        let kernel::Tally { count, guesses, settled, .. } =
            search.tallies.first().copied().unwrap_or_default();
        if settled || meter.check().is_err() {
            return Ok(Count {
                count: count.into(),
                complete: settled && count < limit,
                nodes: guesses,
            });
        }
    }
    let mut found = solutions(puzzle, &SolveOptions::default(), &meter.remaining());
    let (mut count, mut complete) = (0, false);
    while count < limit && !complete {
        match unless_gave_up(found.advance())? {
            Some(Some(_)) => count += 1,
            Some(None) => complete = true,
            None => break,
        }
        if count % REPORT_EVERY == REPORT_EVERY - 1 {
            meter.report(None, || format!("{} solutions listed", count + 1));
        }
    }
    Ok(Count { count: count.into(), complete, nodes: found.nodes() })
}
