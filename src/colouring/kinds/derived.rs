//! The kinds that are plain colouring of another graph: `total`, and the edges of a multigraph.

use super::{KindOptions, Outcome};
use crate::budget::Meter;
use crate::certificate::{Argument, Certificate, Coloured};
use crate::colouring::{ColourOptions, colour};
use crate::graph::small::SmallGraph;
use crate::{Graph, Result, limits};

pub(super) fn solve(graph: &Graph, options: &KindOptions, meter: &Meter) -> Result<Outcome> {
    let names = if options.edges { graph.parallel_edge_names() } else { graph.element_names() }?;
    let vertices = if options.edges { 0 } else { graph.vertex_count() };
    let ends = graph.repeated_edges(options.edges);
    let mut cliques = Vec::from_iter(
        (0..graph.vertex_count()).map(|v| Vec::from_iter((v < vertices).then_some(v))),
    );
    (vertices..)
        .zip(ends)
        .for_each(|(edge, (u, v))| [u, v].into_iter().for_each(|end| cliques[end].push(edge)));
    let pairs: u128 = cliques.iter().map(|clique| (clique.len() as u128).pow(2) / 2).sum();
    meter.reserve(
        40 * limits::check(pairs, limits::EDGES, "pairs of edges that meet")? as u64,
        "the edges that meet",
    )?;
    let meetings = cliques.iter().flat_map(|clique| {
        clique.iter().enumerate().flat_map(|(at, &u)| clique[..at].iter().map(move |&v| (u, v)))
    });
    let edges = meetings.chain(graph.edges().filter(|_| !options.edges));
    let derived = Graph::from_edges_within(names.vertex_count(), edges, meter)?.labelled_as(&names);
    let of = if options.edges { Coloured::ParallelEdges } else { Coloured::Total };
    // A search is slow to find the clique around a vertex. A graph that fits in words needs no help.
    let star = cliques
        .into_iter()
        .max_by_key(Vec::len)
        .filter(|_| derived.vertex_count() > SmallGraph::VERTICES);
    let bound = |vertices: Vec<usize>| {
        Certificate::new(
            &derived,
            false,
            None,
            Some(vertices.len() as u32),
            Argument::Clique { vertices },
        )
    };
    let search = star.map(bound).into_iter().fold(options.search.clone(), ColourOptions::start);
    plain(&derived, of, options, &search, meter)
}

/// Colours a `derived` graph, whose vertices a certificate calls by their labels.
pub(super) fn plain(
    derived: &Graph,
    of: Coloured,
    options: &KindOptions,
    search: &ColourOptions,
    meter: &Meter,
) -> Result<Outcome> {
    let mut outcome = Outcome::of_plain(options.kind, colour(derived, search, &meter.remaining())?);
    outcome.certificate_mut().iter_mut().for_each(|certificate| certificate.of = Some(of));
    Ok(outcome)
}
