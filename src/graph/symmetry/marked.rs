//! Weights and parallel edges as the colours of vertices, which is all that the search knows.
//!
//! Each edge that is repeated or weighed gets a further vertex, which is joined to its ends and is
//! coloured by what the edge carries.

use super::analysis::{Analysis, analyse};
use super::search::Goal;
use crate::budget::Meter;
use crate::{Graph, Result};

/// The vertices of a graph, and then those of its marked edges.
pub(super) struct Marked {
    graph: Graph,
    colours: Vec<u32>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    /// Its colour, and the bits of its weight.
    Vertex(u32, u64),
    /// How often it comes, and the bits of each weight.
    Edge(u32, Vec<u64>),
}

impl Marked {
    /// For a graph whose vertices have `colours`. Its weights count only if it is `weighed`.
    pub fn new(graph: &Graph, colours: &[u32], weighed: bool, meter: &Meter) -> Result<Self> {
        let weight = |vertex| if weighed { graph.vertex_weight(vertex).to_bits() } else { 0 };
        let mut marks =
            Vec::from_iter(colours.iter().zip(0..).map(|(&c, v)| Mark::Vertex(c, weight(v))));
        let mut edges = Vec::from_iter(graph.edges());
        let weighs_edges = weighed && graph.weighs_edges();
        let mut weights = graph.multiedges().filter_map(|(_, _, weight)| weight);
        for (at, (u, v)) in graph.edges_and_loops().enumerate() {
            let count = graph.multiplicity(at);
            let own = weights.by_ref().take(if weighs_edges { count as usize } else { 0 });
            let own = Vec::from_iter(own.map(f64::to_bits));
            if count > 1 || own.iter().any(|&bits| bits != 1f64.to_bits()) {
                edges.extend([(u, marks.len()), (v, marks.len())]);
                marks.push(Mark::Edge(count, own));
            }
        }
        let mut distinct = Vec::from_iter(&marks);
        distinct.sort_unstable();
        distinct.dedup();
        let rank = |mark| distinct.partition_point(|&other| other < mark) as u32;
        let colours = marks.iter().map(rank).collect();
        Ok(Self { graph: Graph::from_edges_within(marks.len(), edges, meter)?, colours })
    }

    pub fn analyse(&self, goal: Goal, meter: &Meter) -> Result<Analysis> {
        analyse(self.graph.adjacency(), &self.colours, goal, meter)
    }
}
