//! A graph with the number of times that each edge and each loop counts.

use rustc_hash::FxHashMap;

use crate::Graph;
use crate::graph::Adjacency;

pub(super) struct Multigraph {
    pub graph: Adjacency,
    /// The edges that come more than once, with the lower end first.
    repeated: FxHashMap<(usize, usize), u32>,
    /// Each vertex that has loops, with how many.
    pub loops: Vec<(usize, u32)>,
}

impl Multigraph {
    pub fn new(graph: &Graph) -> Self {
        let counts = graph.multiplicities().unwrap_or_default();
        let repeated =
            graph.edges().zip(counts.iter().copied()).filter(|edge| edge.1 > 1).collect();
        let of_loop = |at: usize| counts.get(graph.edge_count() + at).copied().unwrap_or(1);
        let loops =
            graph.loops().iter().enumerate().map(|(at, &vertex)| (vertex, of_loop(at))).collect();
        Self { graph: graph.adjacency().clone(), repeated, loops }
    }

    /// How many edges join two vertices that are neighbours.
    pub fn parallel(&self, u: usize, v: usize) -> u32 {
        self.repeated.get(&(u.min(v), u.max(v))).copied().unwrap_or(1)
    }

    pub fn edges(&self) -> impl Iterator<Item = (usize, usize, u32)> {
        self.graph.edges().map(|(u, v)| (u, v, self.parallel(u, v)))
    }

    /// Loops aside.
    pub fn edge_count(&self) -> usize {
        self.edges().map(|edge| edge.2 as usize).sum()
    }

    pub fn loop_count(&self) -> usize {
        self.loops.iter().map(|entry| entry.1 as usize).sum()
    }

    /// The part on some `vertices`, with no loop.
    pub fn induced(&self, vertices: &[usize]) -> Self {
        let graph = self.graph.induced(vertices);
        let counted = graph.edges().map(|(u, v)| ((u, v), self.parallel(vertices[u], vertices[v])));
        Self { repeated: counted.filter(|edge| edge.1 > 1).collect(), graph, loops: Vec::new() }
    }
}
