//! The vertices of a clique all need different colours.

use crate::Result;
use crate::budget::Meter;
use crate::budget::step::Step;
use crate::colouring::kinds::chromatic::Chromatic;
use crate::colouring::portfolio::{Bounds, Task, Turn};
use crate::graph::CliqueSearch;

/// Raises the lower bound by ever larger cliques.
pub(crate) struct Cliques<'a>(pub CliqueSearch<'a>);

impl Task<Chromatic<'_>> for Cliques<'_> {
    fn take_turn(&mut self, bounds: &Bounds<Chromatic>, _: u64, meter: &Meter) -> Result<Turn> {
        let mut step = self.0.advance(meter)?;
        while let Step::Found(_) = step {
            bounds.offer_clique(self.0.best());
            step = self.0.advance(meter)?;
        }
        Ok(if matches!(step, Step::Exhausted) { Turn::Finished } else { Turn::More })
    }
}
