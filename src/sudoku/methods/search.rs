//! What every method offers.

use crate::Result;
use crate::budget::Meter;

/// A search that stops at each solution and can go on from there.
pub(in crate::sudoku) trait Search {
    /// The cells of a solution not given before, or `None` when there is no other.
    /// It is not called again after `None` or an error.
    fn next(&mut self, meter: &Meter) -> Result<Option<&[u8]>>;

    /// The work so far.
    fn nodes(&self) -> u64;
}
