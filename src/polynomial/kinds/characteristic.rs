//! The characteristic polynomial of the adjacency matrix.

use super::multigraph::Multigraph;
use super::problem::{Formula, Found, Problem};
use crate::{Result, algebra, limits};

pub(super) fn compute(&Problem { graph, meter, .. }: &Problem) -> Result<Found> {
    let what = "vertices in a characteristic polynomial";
    let side = limits::check(graph.vertex_count() as u128, limits::SPECTRUM_VERTICES, what)?;
    let graph = Multigraph::new(graph);
    let arcs = graph.edges().flat_map(|(u, v, count)| [(u, v, count), (v, u, count)]);
    let entries = Vec::from_iter(arcs.chain(graph.loops.iter().map(|&(v, count)| (v, v, count))));
    Ok((Formula::OneVariable(algebra::characteristic(side, &entries, meter)?), Vec::new()))
}
