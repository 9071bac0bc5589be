//! The graphs of a first course.

use super::room::sized;
use crate::budget::Meter;
use crate::graph::operations::pairs;
use crate::{Error, Graph, Result};

pub(super) fn petersen() -> Result<Graph> {
    let spoke = |v| [(v, (v + 1) % 5), (v, v + 5), (v + 5, (v + 2) % 5 + 5)];
    Graph::from_edges(10, (0..5).flat_map(spoke))
}

pub(super) fn complete(n: usize, meter: &Meter) -> Result<Graph> {
    sized(n as u128, pairs(n), (0..n).flat_map(|u| (u + 1..n).map(move |v| (u, v))), meter)
}

pub(super) fn bipartite(a: usize, b: usize, meter: &Meter) -> Result<Graph> {
    let edges = (0..a).flat_map(|u| (a..a + b).map(move |v| (u, v)));
    sized(a as u128 + b as u128, a as u128 * b as u128, edges, meter)
}

pub(super) fn path(n: usize, meter: &Meter) -> Result<Graph> {
    sized(n as u128, n as u128, (1..n).map(|v| (v - 1, v)), meter)
}

pub(super) fn cycle(n: usize, meter: &Meter) -> Result<Graph> {
    if n < 3 {
        return Err(Error::input("a cycle has at least 3 vertices"));
    }
    sized(n as u128, n as u128, (0..n).map(|v| (v, (v + 1) % n)), meter)
}

pub(super) fn empty(n: usize, meter: &Meter) -> Result<Graph> {
    sized(n as u128, 0, [], meter)
}

pub(super) fn wheel(n: usize, meter: &Meter) -> Result<Graph> {
    if n < 4 {
        return Err(Error::input("a wheel has at least 4 vertices with its hub"));
    }
    let edges = (1..n).flat_map(|v| [(0, v), (v, v % (n - 1) + 1)]);
    sized(n as u128, 2 * n as u128, edges, meter)
}
