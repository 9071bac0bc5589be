//! Mycielski's graphs, which need many colours though they have no triangle.

use super::room::{admit, widened};
use crate::budget::Meter;
use crate::budget::step::Pace;
use crate::{Graph, Result, limits};

pub(super) fn mycielski(colours: usize, meter: &Meter) -> Result<Graph> {
    if colours < 2 {
        return Graph::from_edges(colours, []);
    }
    let (mut vertices, mut size) = (2, 1);
    for _ in 2..colours {
        size = limits::check(3 * size as u128 + vertices as u128, limits::EDGES, "edges")?;
        vertices = 2 * vertices + 1;
    }
    admit(vertices as u128, size as u128, meter)?;
    let (mut n, mut edges, mut pace) = (2, Vec::with_capacity(size), Pace::new(meter));
    edges.push((0, 1));
    while (n as usize) < vertices {
        for at in 0..edges.len() {
            pace.spend(1)?;
            let (u, v) = edges[at];
            edges.extend([(u, v + n), (v, u + n)]);
        }
        edges.extend((n..2 * n).map(|shadow| (shadow, 2 * n)));
        n = 2 * n + 1;
    }
    Graph::from_edges_within(vertices, edges.into_iter().map(widened), meter)
}
