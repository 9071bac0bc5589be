//! Orders that cross a graph in a straight front.
//!
//! A search that grows an order from its start follows circles round a vertex, which on a grid are its
//! diagonals. The difference of the distances to two far vertices gives its rows, which have edges
//! along them and so fewer colourings.

use std::cmp::Reverse;

use crate::Result;
use crate::budget::Meter;
use crate::graph::Adjacency;

const LANDMARKS: usize = 5;
/// How many orders [`fronts`] gives.
pub(super) const FRONTS: usize = LANDMARKS * (LANDMARKS - 1);

/// An order for each pair of some vertices that lie far apart.
pub(super) fn fronts(
    graph: &Adjacency,
    meter: &Meter,
) -> Result<impl Iterator<Item = Vec<usize>> + use<>> {
    let n = graph.len();
    let (mut nearest, mut distances) = (graph.distances(0), Vec::new());
    for _ in 0..LANDMARKS {
        meter.check()?;
        let far = (0..n).max_by_key(|&v| (nearest[v], Reverse(graph.degree(v)))).unwrap_or(0);
        let from_far = graph.distances(far);
        let is_first = distances.is_empty();
        for (least, &new) in nearest.iter_mut().zip(&from_far) {
            *least = if is_first { new } else { new.min(*least) };
        }
        distances.push(from_far);
    }
    let pairs = (0..LANDMARKS).flat_map(|a| (0..LANDMARKS).map(move |b| (a, b)));
    Ok(pairs.filter(|(a, b)| a != b).map(move |(a, b)| {
        let mut order = Vec::from_iter(0..n);
        order.sort_by_key(|&v| {
            (i64::from(distances[a][v]) - i64::from(distances[b][v]), distances[a][v])
        });
        order
    }))
}
