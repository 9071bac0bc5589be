//! Measures of a drawing with straight edges.

use crate::Graph;
use crate::plot::canvas::{Point, around, bounding};

pub(super) type Segment = (Point, Point);

/// `n` points on a circle, about `scale` apart.
pub(super) fn ring(n: usize, scale: f64) -> impl Iterator<Item = Point> {
    let radius = scale * 0.5 / (std::f64::consts::PI / n.max(2) as f64).sin();
    (0..n).map(move |v| around(v as f64 / n as f64) * radius)
}

/// The longer side of the box around the points.
pub(super) fn extent(points: &[Point]) -> f64 {
    let (low, high) = bounding(points.iter().copied());
    (high - low).max()
}

/// The distance from `point` to a segment.
pub(super) fn gap(point: Point, (from, to): Segment) -> f64 {
    let along = to - from;
    let share = ((point - from).dot(&along) / along.norm_squared().max(1e-18)).clamp(0.0, 1.0);
    (from + along * share - point).norm()
}

/// Whether each has its ends on both sides of the other.
pub(super) fn cross(first: Segment, second: Segment) -> bool {
    let splits =
        |(a, b): Segment, (c, d): Segment| (b - a).perp(&(c - a)) * (b - a).perp(&(d - a)) < 0.0;
    splits(first, second) && splits(second, first)
}

pub(super) fn crossings(graph: &Graph, points: &[Point]) -> usize {
    let edges = Vec::from_iter(graph.edges().map(|(u, v)| (points[u], points[v])));
    let with_earlier =
        |at: usize| edges[..at].iter().filter(|&&other| cross(edges[at], other)).count();
    (0..edges.len()).map(with_earlier).sum()
}

/// The distance from each point to its nearest, in rising order.
pub(super) fn spacings(points: &[Point]) -> Vec<f64> {
    let nearest = |(v, point): (usize, &Point)| {
        let others = points[..v].iter().chain(&points[v + 1..]);
        others.map(|other| (other - point).norm_squared()).fold(f64::INFINITY, f64::min).sqrt()
    };
    let mut distances: Vec<f64> = points.iter().enumerate().map(nearest).collect();
    distances.sort_by(f64::total_cmp);
    distances
}

/// The radius at which a vertex would first touch an edge or another vertex.
pub(super) fn clearance(graph: &Graph, points: &[Point]) -> f64 {
    let gaps = graph.edges().flat_map(|(u, v)| {
        let others = (0..points.len()).filter(move |&w| w != u && w != v);
        others.map(move |w| gap(points[w], (points[u], points[v])))
    });
    gaps.fold(spacings(points).first().map_or(1.0, |least| least / 2.0), f64::min)
}

/// The clearance as a share of the extent, or 0 if edges cross.
pub(super) fn legibility(graph: &Graph, points: &[Point]) -> f64 {
    if crossings(graph, points) > 0 {
        0.0
    } else {
        clearance(graph, points) / extent(points).max(1e-9)
    }
}

/// Counts crossings, and weighs more heavily the vertices that touch an edge or each other.
pub(super) fn tangle(graph: &Graph, points: &[Point]) -> usize {
    let near = (extent(points) / 30.0).min(0.2);
    let touching = |(u, v): (usize, usize)| {
        points
            .iter()
            .filter(|&&point| gap(point, (points[u], points[v])) < near)
            .count()
            .saturating_sub(2)
    };
    crossings(graph, points)
        + (4 + graph.edge_count() / 4) * graph.edges().map(touching).sum::<usize>()
}

/// The same drawing at the scale where an edge is 1 long on average.
pub(super) fn with_unit_edges(graph: &Graph, points: Vec<Point>) -> Vec<Point> {
    let total: f64 = graph.edges().map(|(u, v)| (points[u] - points[v]).norm()).sum();
    let scale = if total > 0.0 { graph.edge_count() as f64 / total } else { 1.0 };
    points.into_iter().map(|point| point * scale).collect()
}
