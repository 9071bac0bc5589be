//! All the independent sets of one size.

use super::branch::{SetSearch, set_search};
use super::transversal::{Transversals, clique_cover};
use crate::budget::Meter;
use crate::budget::step::{Step, next_find};
use crate::{Graph, Result};

/// Lists the independent sets of one size, each once. Loops play no part.
pub(crate) struct IndependentSets(Lister);

enum Lister {
    Transversals(Transversals),
    Branch(SetSearch, usize),
    None,
}

impl IndependentSets {
    /// `size` is at least 1.
    pub(crate) fn new(graph: &Graph, size: usize, meter: &Meter) -> Result<Self> {
        let adjacency = graph.adjacency();
        let cover = clique_cover(adjacency, meter)?;
        Ok(Self(match cover.len().cmp(&size) {
            std::cmp::Ordering::Less => Lister::None,
            std::cmp::Ordering::Equal => {
                Lister::Transversals(Transversals::new(adjacency, cover, meter)?)
            }
            std::cmp::Ordering::Greater => Lister::Branch(set_search(adjacency, meter)?, size),
        }))
    }

    /// The next set, in rising order, or `None` when there are no more.
    pub(crate) fn next(&mut self, meter: &Meter) -> Result<Option<Vec<usize>>> {
        next_find(meter, || self.advance())
    }

    pub(crate) fn advance(&mut self) -> Step<Vec<usize>> {
        match &mut self.0 {
            Lister::Transversals(search) => search.advance(),
            Lister::Branch(search, size) => search.advance(*size),
            Lister::None => Step::Exhausted,
        }
    }

    pub(crate) fn nodes(&self) -> u64 {
        match &self.0 {
            Lister::Transversals(search) => search.nodes(),
            Lister::Branch(search, _) => search.nodes(),
            Lister::None => 0,
        }
    }
}
