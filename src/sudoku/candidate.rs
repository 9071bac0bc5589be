//! A digit in a cell.

use serde::{Deserialize, Serialize};

use super::geometry::{Digits, digits};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The cell.
    pub cell: usize,
    /// The digit.
    pub digit: u8,
}

impl Candidate {
    pub(super) fn each(cell: usize, set: Digits) -> impl Iterator<Item = Self> {
        digits(set).map(move |digit| Self { cell, digit })
    }
}
