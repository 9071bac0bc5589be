//! Counting solutions or colourings.

use crate::colouring::Count;

/// Whether a count is what was asked for: it is complete, or it stopped at the user's `limit`.
/// Otherwise the budget cut it short, and it is only a lower bound.
#[inline]
pub fn is_answer(count: &Count, limit: Option<u64>) -> bool {
    count.complete || limit.is_some_and(|limit| u64::try_from(&count.count) == Ok(limit))
}
