//! A search for a colouring with a fixed number of colours.

use super::Witness;
use super::instance::Instance;
use crate::Result;
use crate::budget::Meter;
use crate::budget::step::Step;
use crate::certificate::{Argument, Question};

/// A search for a colouring of an [`Instance`].
pub(crate) trait Engine: Sized {
    /// What it proves by being exhausted. `None` for a local search, which never is.
    const PROVES: Option<Witness>;

    /// `hint` is a proper colouring of some vertices, with `NONE` for the others.
    fn start(instance: Instance, hint: Vec<u32>, seed: u64, meter: &Meter) -> Result<Self>;

    /// Works for a short while. A local search makes at most `moves` moves.
    fn advance(&mut self, moves: u64, meter: &Meter) -> Result<Step<Vec<u32>>>;

    fn nodes(&self) -> u64;

    /// Why it is exhausted, if its instance was [logged](Instance::logged) and asks this `question`
    /// of these `vertices`.
    fn argument(
        self,
        _vertices: Vec<usize>,
        _question: Question,
        _: &Meter,
    ) -> Result<Option<Argument>> {
        Ok(None)
    }
}
