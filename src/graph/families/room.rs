//! Makes sure of the room for a graph before it is built.

use crate::budget::Meter;
use crate::graph::operations::graph_bytes;
use crate::{Graph, Result, limits};

/// Checks the size before any edge is made.
pub(super) fn sized(
    vertices: u128,
    edges: u128,
    list: impl IntoIterator<Item = (usize, usize)>,
    meter: &Meter,
) -> Result<Graph> {
    Graph::from_edges_within(admit(vertices, edges, meter)?, list, meter)
}

/// Refuses a size past the limits or the memory, and gives the number of vertices.
pub(super) fn admit(vertices: u128, edges: u128, meter: &Meter) -> Result<usize> {
    let vertices = limits::check(vertices, limits::VERTICES, "vertices")?;
    let edges = limits::check(edges, limits::EDGES, "edges")?;
    meter.reserve(graph_bytes(vertices, edges), "the graph")?;
    Ok(vertices)
}

pub(super) fn widened((u, v): (u32, u32)) -> (usize, usize) {
    (u as usize, v as usize)
}
