//! What to generate.

use super::Symmetry;
use crate::sudoku::Level;

/// What to [`generate`](super::generate).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GenerateOptions {
    pub(super) level: Option<Level>,
    pub(super) symmetry: Symmetry,
    pub(super) minimal: bool,
    pub(super) seed: u64,
}

impl GenerateOptions {
    /// Makes only puzzles that [`rate`](crate::sudoku::rate()) puts at this level.
    pub fn level(mut self, level: Level) -> Self {
        self.level = Some(level);
        self
    }

    /// The symmetry of the givens' pattern.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.symmetry = symmetry;
        self
    }

    /// Makes only puzzles from which no given can be removed. That is slow beyond 16×16.
    pub fn minimal(mut self, minimal: bool) -> Self {
        self.minimal = minimal;
        self
    }

    /// The same seed gives the same puzzles, with any number of threads.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }
}
