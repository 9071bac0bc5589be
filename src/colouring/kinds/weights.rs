//! The weights that a kind of colouring heeds.

use crate::graph::Units;
use crate::{Error, Graph, Result};

/// The weights that a problem heeds. Any others are 1.
pub(crate) struct Weights {
    pub vertices: Units,
    /// For the edges and then the loops. It is empty unless they are weighed.
    pub edges: Units,
    pub capacity: u64,
}

impl Weights {
    pub fn new(
        graph: &Graph,
        by_vertices: bool,
        by_edges: bool,
        capacity: Option<f64>,
    ) -> Result<Self> {
        let vertices = match graph.vertex_weights().filter(|_| by_vertices) {
            Some(weights) => Units::new(weights, |v| format!("vertex {}", graph.label(v)))?,
            None => Units::ones(graph.vertex_count()),
        };
        let name = |at| {
            let (u, v) = graph.edges_and_loops().nth(at).unwrap_or_default();
            format!("the edge {}-{}", graph.label(u), graph.label(v))
        };
        let edges = match (graph.edge_weights(), graph.multiplicities()) {
            _ if !by_edges => Units::ones(0),
            (Some(weights), _) => Units::new(weights, name)?,
            (None, Some(counts)) => {
                Units { each: counts.iter().map(|&count| count.into()).collect(), per_one: 1.0 }
            }
            _ => Units::ones(graph.edge_count() + graph.loops().len()),
        };
        // 0.3 times 10 may fall just short of 3.
        let units = |capacity: f64| (capacity * vertices.per_one * (1.0 + 1e-15)) as u64;
        Ok(Self { capacity: capacity.map_or(u64::MAX, units), vertices, edges })
    }

    /// The colours that each vertex of a multicolouring needs.
    pub fn demands(&self, graph: &Graph) -> Result<&[u64]> {
        let weights = graph.vertex_weights().unwrap_or_default();
        match weights.iter().position(|weight| weight.fract() != 0.0) {
            Some(v) => Err(Error::input(format!(
                "vertex {} needs a whole number of colours, not {}",
                graph.label(v),
                weights[v]
            ))),
            None => Ok(&self.vertices.each),
        }
    }
}
