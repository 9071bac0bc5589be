//! A drawing with no crossing: the most legible of several, one of which always succeeds.

use super::geometry::{legibility, ring, with_unit_edges};
use super::relax::relaxed;
use super::{rows, shift, stress};
use crate::graph::invariants::Planarity;
use crate::plot::canvas::{Point, around};
use crate::{Graph, Meter, Result};

/// How much more legible a drawing must be, to be preferred to one that shows symmetry or distance.
const SYMMETRIC: f64 = 1.7;
const METRIC: f64 = 1.4;
/// Above this many vertices there is one try at a stress layout, and not several.
const FEW_VERTICES: usize = 150;

/// `None` if the connected graph is not planar.
pub(super) fn layout(graph: &Graph, meter: &Meter) -> Result<Option<Vec<Point>>> {
    let n = graph.vertex_count();
    let is_tree = graph.edge_count() < n;
    if is_tree && (0..n).all(|v| graph.degree(v) <= 2) {
        return Ok(Some(rows::tree(graph)));
    }
    let Some(mut faces) = Planarity::default().faces(graph.adjacency()) else { return Ok(None) };
    faces.sort_by_key(|face| std::cmp::Reverse(face.len()));
    let mut drawings = vec![(SYMMETRIC, Vec::from_iter(ring(n, 1.0)))];
    if is_tree {
        drawings.push((1.0, rows::tree(graph)));
    } else {
        let springs = barycentric(graph, &faces[0], meter)?;
        // The springs crowd the middle, which a lens spreads.
        let spread =
            |power: f64| springs.iter().map(move |p| p * p.norm().max(1e-9).powf(power - 1.0));
        drawings
            .extend([1.0, 0.85, 0.7, 0.55, 0.4].map(|power| (SYMMETRIC, spread(power).collect())));
        drawings.push((1.0, relaxed(graph, shift::layout(n, &faces), meter)?));
    }
    for seed in 0..if n <= FEW_VERTICES { 4 } else { 1 } {
        drawings.push((METRIC, stress::layout(graph, seed, meter)?));
    }
    let mut best = (0.0, Vec::new());
    for (favour, points) in drawings {
        meter.check()?;
        let score = favour * legibility(graph, &points);
        if score > best.0 * 1.001 || best.1.is_empty() {
            best = (score, points);
        }
    }
    let evened = relaxed(graph, best.1.clone(), meter)?;
    Ok(Some(with_unit_edges(
        graph,
        if legibility(graph, &evened) > best.0 { evened } else { best.1 },
    )))
}

/// Tutte's drawing: the `outer` face on a circle, and each other vertex at the mean of its neighbours.
/// It has no crossing if the graph is 3-connected.
fn barycentric(graph: &Graph, outer: &[usize], meter: &Meter) -> Result<Vec<Point>> {
    let n = graph.vertex_count();
    let mut points = vec![Point::zeros(); n];
    let turn = if outer.len().is_multiple_of(2) { 0.5 } else { 0.0 };
    for (at, &v) in (0..).zip(outer) {
        points[v] = around((f64::from(at) + turn) / outer.len() as f64);
    }
    let inner = Vec::from_iter((0..n).filter(|&vertex| points[vertex] == Point::zeros()));
    for _ in 0..(20 * n).min(3_000) {
        meter.check()?;
        for &v in &inner {
            points[v] =
                graph.neighbours(v).map(|u| points[u]).sum::<Point>() / graph.degree(v) as f64;
        }
    }
    Ok(points)
}
