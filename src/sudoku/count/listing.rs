//! Counting by listing.

use crate::Result;
use crate::budget::Meter;
use crate::colouring::Count;
use crate::sudoku::solutions::{SolveOptions, solutions, unless_gave_up};
use crate::sudoku::{Puzzle, kernel};

/// How many solutions are listed between reports of progress.
const REPORT_EVERY: u64 = 1 << 18;

/// Counts solutions one by one, up to `limit`.
pub(super) fn list(puzzle: &Puzzle, limit: u64, meter: &Meter) -> Result<Count> {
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
