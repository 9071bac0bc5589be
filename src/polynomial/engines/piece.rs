//! A working graph, with the colours of a precolouring among its vertices.

use crate::graph::Adjacency;

pub(crate) struct Piece {
    pub graph: Adjacency,
    /// The first this many vertices are a clique that stands for the colours of a precolouring.
    pub given: usize,
}

impl From<Adjacency> for Piece {
    fn from(graph: Adjacency) -> Self {
        Self { graph, given: 0 }
    }
}

impl Piece {
    /// The subgraph on `vertices`, which keep their order.
    pub fn induced(&self, mut vertices: Vec<usize>) -> Self {
        vertices.sort_unstable();
        let given = vertices.partition_point(|&v| v < self.given);
        Self { graph: self.graph.induced(&vertices), given }
    }
}
