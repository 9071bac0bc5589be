//! The graphs of a first course.

use super::room::{admit, sized};
use crate::budget::Meter;
use crate::graph::operations::pairs;
use crate::{Error, Graph, Result};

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

pub(super) fn multipartite(parts: &[usize], meter: &Meter) -> Result<Graph> {
    let n = admit(parts.iter().map(|&part| part as u128).sum(), 0, meter)?;
    let ends = parts.iter().scan(0, |end, part| {
        *end += part;
        Some((*end - part, *end))
    });
    let from_part = |(start, end)| (start..end).flat_map(move |u| (end..n).map(move |v| (u, v)));
    let count = pairs(n) - parts.iter().map(|&part| pairs(part)).sum::<u128>();
    sized(n as u128, count, ends.flat_map(from_part), meter)
}

/// The vertices 2i and 2i + 1 are the pair that is not joined, so that first fit needs n colours.
pub(super) fn crown(n: usize, meter: &Meter) -> Result<Graph> {
    let from = |u| (0..n).filter(move |&v| v != u).map(move |v| (2 * u, 2 * v + 1));
    sized(2 * n as u128, 2 * pairs(n), (0..n).flat_map(from), meter)
}
