//! Single graphs that have a name.

use super::{classic, cyclic, mycielski, subsets};
use crate::budget::Meter;
use crate::{Graph, Result};

pub(super) fn petersen(meter: &Meter) -> Result<Graph> {
    cyclic::generalised_petersen(5, 2, meter)
}

/// A square whose corners each meet two vertices of a ring of eight, which has chords.
pub(super) fn chvatal(_: &Meter) -> Result<Graph> {
    let ring = |at: usize| 4 + at % 8;
    let square = (0..4).flat_map(|v| [(v, (v + 1) % 4), (v, ring(2 * v)), (v, ring(2 * v + 3))]);
    Graph::from_edges(
        12,
        square.chain((0..8).flat_map(|v| [1, 4].map(|by| (ring(v), ring(v + by))))),
    )
}

pub(super) fn grotzsch(meter: &Meter) -> Result<Graph> {
    mycielski::mycielski(4, meter)
}

/// Two rhombi that share a tip, and whose other tips are joined.
pub(super) fn moser(_: &Meter) -> Result<Graph> {
    let rhombus = |v| [(0, v), (0, v + 1), (v, v + 1), (v, v + 2), (v + 1, v + 2)];
    Graph::from_edges(7, [1, 4].into_iter().flat_map(rhombus).chain([(3, 6)]))
}

/// A wheel of six spokes, with a triangle on every second vertex of its rim.
pub(super) fn golomb(meter: &Meter) -> Result<Graph> {
    let triangle = (0..3).flat_map(|v| [(7 + v, 7 + (v + 1) % 3), (7 + v, 1 + 2 * v)]);
    Graph::from_edges(10, classic::wheel(7, meter)?.edges().chain(triangle))
}

pub(super) fn heawood(_: &Meter) -> Result<Graph> {
    let chords = (0..14).step_by(2).map(|v| (v, (v + 5) % 14));
    Graph::from_edges(14, (0..14).map(|v| (v, (v + 1) % 14)).chain(chords))
}

pub(super) fn clebsch(_: &Meter) -> Result<Graph> {
    Graph::from_edges(16, (0..16).flat_map(|v| [1, 2, 4, 8, 15].map(|flip| (v, v ^ flip))))
}

/// Robertson's five pentagons and five pentagrams.
pub(super) fn hoffman_singleton(_: &Meter) -> Result<Graph> {
    let edges = (0..25).flat_map(|v| {
        let (ring, at) = (v / 5, v % 5);
        let within = [(v, 5 * ring + (at + 1) % 5), (25 + v, 25 + 5 * ring + (at + 2) % 5)];
        (0..5).map(move |star| (v, 25 + 5 * star + (ring * star + at) % 5)).chain(within)
    });
    Graph::from_edges(50, edges)
}

pub(super) fn tetrahedron(meter: &Meter) -> Result<Graph> {
    classic::complete(4, meter)
}

pub(super) fn cube(meter: &Meter) -> Result<Graph> {
    subsets::hypercube(3, meter)
}

pub(super) fn octahedron(meter: &Meter) -> Result<Graph> {
    cyclic::circulant(&[6, 1, 2], meter)
}

pub(super) fn dodecahedron(meter: &Meter) -> Result<Graph> {
    cyclic::generalised_petersen(10, 2, meter)
}

/// An antiprism of ten vertices, with a cap on each side.
pub(super) fn icosahedron(_: &Meter) -> Result<Graph> {
    let from = |v| [(v, (v + 1) % 10), (v, (v + 2) % 10), (v, 10 + v % 2)];
    Graph::from_edges(12, (0..10).flat_map(from))
}

/// Cutting the corners off an icosahedron leaves a vertex near each end of each edge.
pub(super) fn c60(meter: &Meter) -> Result<Graph> {
    let solid = icosahedron(meter)?;
    let ends = Vec::from_iter((0..12).flat_map(|u| solid.neighbours(u).map(move |v| (u, v))));
    let is_edge = |&(a, b): &(usize, usize)| {
        let ((u, v), (x, y)) = (ends[a], ends[b]);
        (u, v) == (y, x) || u == x && solid.has_edge(v, y)
    };
    Graph::from_edges(60, (0..60).flat_map(|a| (0..a).map(move |b| (a, b))).filter(is_edge))
}
