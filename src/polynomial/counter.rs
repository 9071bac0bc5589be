//! One value of the chromatic polynomial, without the polynomial.

use num_bigint::BigUint;

use super::engines::Sweep;
use super::givens::{Merged, merge};
use crate::budget::Meter;
use crate::{Graph, Precolouring, Result};

/// A count of colourings that is ready to run. It has no sweep if it is plainly 0.
pub(crate) struct Counter {
    sweep: Option<Sweep>,
    /// What the trees that hang from the graph multiply it by.
    factor: BigUint,
}

/// Takes off free vertices of degree 0 or 1 for as long as there are any. Gives those that stay, and how many had each degree.
fn without_trees(graph: &Graph, lists: &Precolouring) -> (Vec<usize>, [u32; 2]) {
    let mut degrees =
        Vec::from_iter((0..graph.vertex_count()).map(|vertex| Some(graph.degree(vertex))));
    let (mut waiting, mut gone) = (Vec::from_iter(0..degrees.len()), [0; 2]);
    while let Some(vertex) = waiting.pop() {
        if let Some(degree) =
            degrees[vertex].take_if(|degree| *degree < 2 && lists.allowed(vertex).is_none())
        {
            gone[degree] += 1;
            for other in graph.neighbours(vertex) {
                if let Some(degree) = &mut degrees[other] {
                    *degree -= 1;
                }
                waiting.push(other);
            }
        }
    }
    ((0..degrees.len()).filter(|&vertex| degrees[vertex].is_some()).collect(), gone)
}

impl Counter {
    /// `None` if the graph is too wide. No list names a colour above `colours`.
    pub fn plan(
        graph: &Graph,
        lists: &Precolouring,
        colours: u32,
        meter: &Meter,
    ) -> Result<Option<Self>> {
        let ((core, [roots, leaves]), mut kept) =
            (without_trees(graph, lists), Precolouring::default());
        for (vertex, list) in lists.lists() {
            kept.allow(core.partition_point(|&other| other < vertex), list.iter().copied());
        }
        let merged =
            merge(&graph.induced(&core), &kept, meter)?.filter(|_| graph.loops().is_empty());
        let Some(Merged { piece, lists }) = merged else {
            return Ok(Some(Self { sweep: None, factor: BigUint::ZERO }));
        };
        let Some(sweep) = Sweep::of_count(&piece, &lists, colours, meter)? else { return Ok(None) };
        let factor = BigUint::from(colours).pow(roots)
            * BigUint::from(colours.saturating_sub(1)).pow(leaves);
        Ok(Some(Self { sweep: Some(sweep), factor }))
    }

    /// A guess at the time on one core.
    pub fn nanos(&self) -> f64 {
        self.sweep.as_ref().map_or(0.0, |sweep| sweep.planner.nanos())
    }

    /// Looks for a better plan for as long as is worthwhile beside so many nanoseconds.
    pub fn improve(&mut self, nanos: f64, meter: &Meter) -> Result<()> {
        match &mut self.sweep {
            Some(sweep) => sweep.planner.improve(nanos, meter),
            None => Ok(()),
        }
    }

    pub fn run(&self, meter: &Meter) -> Result<BigUint> {
        let Some(sweep) = &self.sweep else { return Ok(BigUint::ZERO) };
        Ok(sweep.run(&|_, _| 1, f64::INFINITY, meter)?.with_x(true).evaluate(0).into_parts().1
            * &self.factor)
    }
}
