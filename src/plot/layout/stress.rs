//! Stress layout: distances on the page follow distances in the graph.
//!
//! It is minimised by stochastic gradient descent, after Zheng, Pawar and Goodman: take the pairs of
//! vertices in random order, and move each pair towards its ideal distance by a shrinking step.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::plot::canvas::{Point, at};
use crate::{Graph, Meter, Result, random};

const ROUNDS: i32 = 24;
/// The last round moves the ends of an edge by this share of their error.
const LAST_STEP: f64 = 0.03;

/// Positions for a connected graph, in which an edge is about one unit long, lying on its long side.
pub(super) fn layout(graph: &Graph, seed: u64, meter: &Meter) -> Result<Vec<Point>> {
    let mut random = random::seeded(seed);
    let mut points: Vec<Point> =
        (0..graph.vertex_count()).map(|_| at(random.random(), random.random())).collect();
    let mut pairs = distances(graph);
    let first_step = pairs.iter().map(|pair| f64::from(pair.2)).fold(1.0, f64::max).powi(2);
    let decay = (LAST_STEP / first_step).powf(1.0 / f64::from(ROUNDS - 1));
    for round in 0..ROUNDS {
        meter.check()?;
        let step = first_step * decay.powi(round);
        pairs.shuffle(&mut random);
        for &(u, v, distance) in &pairs {
            let (u, v, ideal) = (u as usize, v as usize, f64::from(distance));
            let apart = points[u] - points[v];
            let actual = apart.norm().max(1e-9);
            let shift =
                apart * ((step / (ideal * ideal)).min(1.0) * (actual - ideal) / actual / 2.0);
            points[u] -= shift;
            points[v] += shift;
        }
    }
    level(&mut points);
    Ok(points)
}

/// Each pair of vertices with its distance.
fn distances(graph: &Graph) -> Vec<(u32, u32, u32)> {
    let mut pairs = Vec::new();
    let Ok(()) = graph.adjacency().each_ball(usize::MAX, |source, ball| {
        let later = ball.iter().filter(|entry| entry.0 > source);
        pairs.extend(later.map(|&(vertex, far)| (source as u32, vertex as u32, far as u32)));
        Ok::<_, std::convert::Infallible>(())
    });
    pairs
}

/// Turns the points until their principal axis is horizontal, with the first on the left.
fn level(points: &mut [Point]) {
    let centre = points.iter().sum::<Point>() / points.len() as f64;
    for point in points.iter_mut() {
        *point -= centre;
    }
    let spread: Point = points.iter().map(|p| at(p.x * p.x - p.y * p.y, 2.0 * p.x * p.y)).sum();
    let turn = nalgebra::Rotation2::new(-spread.y.atan2(spread.x) / 2.0);
    let side = if (turn * points[0]).x > 0.0 { -1.0 } else { 1.0 };
    for point in points {
        *point = turn * *point * side;
    }
}
