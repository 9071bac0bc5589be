//! Permutation groups on up to 64 vertices.

use super::search::{Goal, Labeller};
use crate::Result;
use crate::budget::Meter;
use crate::graph::{Adjacency, ones};

/// A group of permutations of the vertices.
#[derive(Clone)]
pub(crate) struct Group {
    pub generators: Vec<Vec<usize>>,
    pub order: f64,
}

impl Group {
    /// The automorphisms that keep the `colours` of the vertices.
    pub fn of(graph: &Adjacency, colours: &[u32], meter: &Meter) -> Result<Self> {
        let mut labeller = Labeller::default();
        labeller.run(graph, colours, Goal::Group, &|| meter.check())?;
        let order = labeller.factors.iter().map(|&factor| f64::from(factor)).product();
        Ok(Self { generators: labeller.generators.maps(graph.len()).collect(), order })
    }

    /// The vertices to which the group can send `vertex`.
    pub fn orbit(&self, vertex: usize) -> u64 {
        let (mut orbit, mut fresh) = (0, 1u64 << vertex);
        while fresh != 0 {
            orbit |= fresh;
            let images = ones(fresh).flat_map(|v| self.generators.iter().map(move |map| map[v]));
            fresh = images.fold(0, |set, v| set | 1 << v) & !orbit;
        }
        orbit
    }
}
