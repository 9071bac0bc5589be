//! The direct encoding of K-colouring: variable v·K + c says that vertex v has colour c.
//!
//! It breaks no symmetry, so its models are exactly the colourings.

use crate::sat::Sink;
use crate::{Graph, Precolouring, Result, limits};

/// How many variables and clauses [`encode`] writes, if each fits in 31 bits.
pub(crate) fn size(graph: &Graph, lists: &Precolouring, colours: u32) -> Result<(usize, usize)> {
    let (vertices, k) = (graph.vertex_count() as u128, u128::from(colours));
    let barred = lists.lists().map(|(_, list)| k - list.partition_point(|&c| c <= colours) as u128);
    let clauses = vertices * (1 + k * k.saturating_sub(1) / 2)
        + barred.sum::<u128>()
        + k * (graph.edge_count() + graph.loops().len()) as u128;
    let variables = limits::check(vertices * k, i32::MAX as usize, "variables")?;
    Ok((variables, limits::check(clauses, i32::MAX as usize, "clauses")?))
}

pub(crate) fn encode(
    graph: &Graph,
    lists: &Precolouring,
    colours: u32,
    sink: &mut impl Sink,
) -> Result<()> {
    for vertex in 0..graph.vertex_count() {
        let has: Vec<i32> = (0..colours).map(|_| sink.variable()).collect();
        sink.clause(has.iter().copied());
        for (colour, &variable) in (1..).zip(&has) {
            for lower in &has[..colour as usize - 1] {
                sink.clause([-lower, -variable]);
            }
            if lists.allowed(vertex).is_some_and(|list| !list.contains(&colour)) {
                sink.clause([-variable]);
            }
            sink.status()?;
        }
    }
    let has = |vertex: usize, colour: u32| (vertex * colours as usize + colour as usize) as i32;
    for (u, v) in graph.edges_and_loops() {
        for colour in 1..=colours {
            sink.clause([-has(u, colour), -has(v, colour)]);
        }
        sink.status()?;
    }
    sink.status()
}
