//! One value of the chromatic polynomial, without the polynomial.

use num_bigint::BigUint;

use super::engines::Sweep;
use super::givens::{Merged, merge};
use crate::budget::Meter;
use crate::{Graph, Precolouring, Result};

/// A count of colourings that is ready to run. It has no sweep if it is plainly 0.
pub(crate) struct Counter(Option<Sweep>);

impl Counter {
    /// `None` if the graph is too wide. No list names a colour above `colours`.
    pub fn plan(
        graph: &Graph,
        lists: &Precolouring,
        colours: u32,
        meter: &Meter,
    ) -> Result<Option<Self>> {
        let Some(Merged { piece, lists }) = merge(graph, lists, meter)? else {
            return Ok(Some(Self(None)));
        };
        Ok(Sweep::of_count(&piece, &lists, colours, meter)?.map(|sweep| Self(Some(sweep))))
    }

    /// A guess at the time on one core.
    pub fn nanos(&self) -> f64 {
        self.0.as_ref().map_or(0.0, |sweep| sweep.planner.nanos())
    }

    /// Looks for a better plan for as long as is worthwhile beside so many nanoseconds.
    pub fn improve(&mut self, nanos: f64, meter: &Meter) -> Result<()> {
        self.0.iter_mut().try_for_each(|sweep| sweep.planner.improve(nanos, meter))
    }

    pub fn run(&self, meter: &Meter) -> Result<BigUint> {
        let Some(sweep) = &self.0 else { return Ok(BigUint::ZERO) };
        Ok(sweep.run(&|_, _| 1, f64::INFINITY, meter)?.with_x(true).evaluate(0).into_parts().1)
    }
}
