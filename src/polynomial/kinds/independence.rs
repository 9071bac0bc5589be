//! The polynomial that counts independent sets.

use super::pivoting::cliques;
use super::problem::{Formula, Found, Problem};
use crate::budget::Meter;
use crate::graph::Adjacency;
use crate::polynomial::engines::{Method, Sweep, Task, out_of_reach};
use crate::{Result, limits};

/// A graph with a greater share of all edges has few enough independent sets to pivot on.
const DENSE: f64 = 0.15;
/// A sweep that looks quicker than this is taken however dense the graph is.
const QUICK_NANOS: f64 = 1e8;

pub(super) fn compute(&Problem { graph, method, meter, .. }: &Problem) -> Result<Found> {
    let loopless = Vec::from_iter((0..graph.vertex_count()).filter(|&v| !graph.has_edge(v, v)));
    independent_sets(&graph.adjacency().induced(&loopless), method, meter)
}

pub(super) fn is_dense(edges: usize, missing: usize) -> bool {
    edges as f64 > DENSE * (edges + missing) as f64
}

pub(super) fn complement(graph: &Adjacency, meter: &Meter) -> Result<Adjacency> {
    let edges =
        limits::check(graph.missing_edges() as u128, limits::EDGES, "edges in the complement")?;
    meter.reserve(40 * edges as u64, "the complement").map(|()| graph.complement())
}

pub(super) fn independent_sets(graph: &Adjacency, method: Method, meter: &Meter) -> Result<Found> {
    let is_dense = is_dense(graph.edge_count(), graph.missing_edges());
    let sweep = if method == Method::Subsets {
        None
    } else {
        Sweep::of(Task::IndependentSets, graph, meter)?
    };
    if let Some(mut sweep) = sweep
        && (method == Method::Sweep || !is_dense || sweep.planner.nanos() < QUICK_NANOS)
    {
        sweep.planner.improve(f64::INFINITY, meter)?;
        let found = sweep.run(&|_, _| 1, f64::INFINITY, meter)?;
        Ok((Formula::OneVariable(found.with_x(true)), vec![Method::Sweep]))
    } else if method == Method::Subsets || method == Method::Auto && is_dense {
        let found = cliques(&complement(graph, meter)?, meter)?;
        Ok((Formula::OneVariable(found), vec![Method::Subsets]))
    } else {
        Err(out_of_reach(graph, method))
    }
}
