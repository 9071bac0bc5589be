//! Seeded small graphs, and answers by brute force, for the tests of the engines.

use super::{Adjacency, Graph, named};

/// Random graphs of every density, of 1 to `most` vertices.
pub(crate) fn small_graphs(most: u64) -> impl Iterator<Item = Graph> {
    (0..400).map(move |seed| {
        let (vertices, tenths) = (seed % most + 1, seed / most % 9 + 1);
        named(&format!("gnp:{vertices},0.{tenths}"), seed).unwrap()
    })
}

/// Every independent set, with the empty one. Each is in rising order.
pub(crate) fn independent_sets(graph: &Adjacency) -> Vec<Vec<usize>> {
    let mut sets = vec![Vec::new()];
    for vertex in 0..graph.len() {
        let apart = sets.iter().filter(|set| set.iter().all(|&v| !graph.joins(v, vertex)));
        let larger = Vec::from_iter(apart.map(|set| [&set[..], &[vertex]].concat()));
        sets.extend(larger);
    }
    sets
}

pub(crate) fn independence_number(graph: &Adjacency) -> usize {
    independent_sets(graph).iter().map(Vec::len).max().unwrap()
}

pub(crate) fn is_clique(graph: &Adjacency, vertices: &[usize]) -> bool {
    (0..vertices.len()).all(|at| graph.joins_all(vertices[at], &vertices[..at]))
}
