//! A puzzle as it was read.

use serde::{Deserialize, Serialize};

use super::format::PuzzleFormat;
use crate::Puzzle;

/// A puzzle, with what else its file says about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PuzzleRecord {
    /// The puzzle. Its givens may clash.
    pub puzzle: Puzzle,
    /// Its title, or its entry in a column of names.
    pub name: Option<String>,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// How it was read. A record from release 0.1 does not say, and opens as a line.
    #[serde(default)]
    pub format: PuzzleFormat,
}
