//! Evens out a drawing with no crossing, after Davidson and Harel: one vertex at a time takes a random
//! step, if that lowers an energy and makes no crossing.

use rand::RngExt;

use super::geometry::{cross, gap, with_unit_edges};
use crate::plot::canvas::{Point, around};
use crate::{Graph, Meter, Result, random};

/// About so many pairs are compared in all.
const WORK: usize = 12_000_000;
const MOST_SWEEPS: usize = 300;

pub(super) fn relaxed(graph: &Graph, points: Vec<Point>, meter: &Meter) -> Result<Vec<Point>> {
    let (n, m) = (graph.vertex_count(), graph.edge_count());
    let (mut points, mut random) = (with_unit_edges(graph, points), random::seeded(0));
    let sweeps = (WORK / ((2 * m + n) * (m + n))).min(MOST_SWEEPS);
    for sweep in 0..sweeps {
        meter.check()?;
        let reach = 1.5 * 0.04f64.powf(sweep as f64 / sweeps as f64);
        for vertex in 0..n {
            let (old, before) = (points[vertex], energy(graph, &points, vertex));
            points[vertex] += around(random.random()) * reach * random.random::<f64>();
            if energy(graph, &points, vertex) >= before {
                points[vertex] = old;
            }
        }
    }
    Ok(points)
}

/// The terms that `vertex` is part of: long edges cost, and so does a vertex near another or near an edge.
fn energy(graph: &Graph, points: &[Point], vertex: usize) -> f64 {
    let own = points[vertex];
    let crowding = |distance: f64| (0.25 / (distance * distance).max(1e-18) - 0.3).max(0.0);
    let others = (0..points.len()).filter(|&other| other != vertex);
    let mut energy: f64 =
        others.clone().map(|other| 0.3 / (points[other] - own).norm_squared()).sum();
    let far_edges = graph.edges().filter(|&(u, v)| u != vertex && v != vertex);
    let far_edges = far_edges.map(|(u, v)| (points[u], points[v]));
    energy += far_edges.clone().map(|edge| crowding(gap(own, edge))).sum::<f64>();
    for end in graph.neighbours(vertex) {
        let edge = (own, points[end]);
        if far_edges.clone().any(|other| cross(edge, other)) {
            return f64::INFINITY;
        }
        let passed = others.clone().filter(|&other| other != end);
        energy += (edge.1 - own).norm_squared()
            + passed.map(|v| crowding(gap(points[v], edge))).sum::<f64>();
    }
    energy
}
