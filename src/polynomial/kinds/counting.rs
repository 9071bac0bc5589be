//! The polynomials that count independent sets, cliques and matchings.

use super::cliques::cliques;
use super::multigraph::Multigraph;
use crate::algebra::Polynomial;
use crate::budget::Meter;
use crate::graph::Adjacency;
use crate::polynomial::engines::{Method, Sweep, Task, out_of_reach};
use crate::{Result, limits};

/// A graph with a greater share of all edges has few enough independent sets to pivot on.
const DENSE: f64 = 0.15;
/// A sweep that looks quicker than this is taken however dense the graph is.
const QUICK_NANOS: f64 = 1e8;

fn is_dense(edges: usize, missing: usize) -> bool {
    edges as f64 > DENSE * (edges + missing) as f64
}

fn complement(graph: &Adjacency, meter: &Meter) -> Result<Adjacency> {
    let edges =
        limits::check(graph.missing_edges() as u128, limits::EDGES, "edges in the complement")?;
    meter.reserve(40 * edges as u64, "the complement").map(|()| graph.complement())
}

fn swept(
    mut sweep: Sweep,
    parallel: &(dyn Fn(usize, usize) -> u32 + Sync),
    meter: &Meter,
) -> Result<(Polynomial, Method)> {
    sweep.planner.improve(f64::INFINITY, meter)?;
    Ok((sweep.run(parallel, f64::INFINITY, meter)?.with_x(true), Method::Sweep))
}

pub(super) fn independence(
    graph: &Adjacency,
    method: Method,
    meter: &Meter,
) -> Result<(Polynomial, Method)> {
    let is_dense = is_dense(graph.edge_count(), graph.missing_edges());
    let sweep = if method == Method::Subsets {
        None
    } else {
        Sweep::of(Task::IndependentSets, graph, meter)?
    };
    match sweep
        .filter(|sweep| method == Method::Sweep || !is_dense || sweep.planner.nanos() < QUICK_NANOS)
    {
        Some(sweep) => swept(sweep, &|_, _| 1, meter),
        None if is_dense && method == Method::Auto || method == Method::Subsets => {
            Ok((cliques(&complement(graph, meter)?, meter)?, Method::Subsets))
        }
        None => Err(out_of_reach(graph, method)),
    }
}

pub(super) fn clique(
    graph: &Adjacency,
    method: Method,
    meter: &Meter,
) -> Result<(Polynomial, Method)> {
    if method == Method::Subsets
        || method == Method::Auto && is_dense(graph.missing_edges(), graph.edge_count())
    {
        return Ok((cliques(graph, meter)?, Method::Subsets));
    }
    independence(&complement(graph, meter)?, method, meter)
}

pub(super) fn matching(
    graph: &Multigraph,
    method: Method,
    meter: &Meter,
) -> Result<(Polynomial, Method)> {
    let sweep = Sweep::of(Task::Matchings, &graph.graph, meter)?
        .ok_or_else(|| out_of_reach(&graph.graph, method))?;
    swept(sweep, &|u, v| graph.parallel(u, v), meter)
}
