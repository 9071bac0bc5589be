//! Where the vertices of a graph go, and how its edges run between them.
//!
//! Boards, grids and queen graphs keep their rows and columns. Otherwise each component is laid out
//! alone: a small one in several ways, of which the least tangled wins.

use super::canvas::{Point, around, at, bounding};
use super::stress;
use crate::graph::components;
use crate::{Graph, Meter, Result};

const LARGEST_RADIUS: f64 = 14.0;
const SMALLEST_RADIUS: f64 = 3.0;
/// Up to this many edges, it pays to compare layouts and routes.
const FEW_EDGES: usize = 250;

pub(super) struct Layout {
    pub points: Vec<Point>,
    /// The radius of a vertex.
    pub radius: f64,
    /// Whether edges curve around the vertices in their way.
    curved: bool,
}

impl Layout {
    pub fn of(graph: &Graph, meter: &Meter) -> Result<Self> {
        let n = graph.vertex_count();
        let mut points = match graph.columns() {
            Some(columns) => {
                (0..n).map(|v| at((v % columns) as f64, (v / columns) as f64)).collect()
            }
            None => packed(graph, meter)?,
        };
        let (low, high) = bounding(points.iter().copied());
        let (extent, spacing) = ((high - low).max().max(1.0), typical_spacing(&points));
        let wanted = if graph.edge_count() > 2 * n { 76.0 } else { 60.0 };
        let scale = (wanted / spacing).min((90.0 * (n as f64).sqrt()).clamp(420.0, 760.0) / extent);
        // Long paths and grids grow past the usual width, or their vertices would hide the edges.
        let is_lattice = graph.columns().is_some() || high.y == low.y;
        let scale = if is_lattice { scale.max(3.0 * SMALLEST_RADIUS) } else { scale };
        points.iter_mut().for_each(|point| *point *= scale);
        let radius = (0.36 * spacing * scale).clamp(SMALLEST_RADIUS, LARGEST_RADIUS);
        if graph.columns().is_none() {
            separate(&mut points, 2.4 * radius);
        }
        Ok(Self {
            points,
            radius,
            curved: graph.columns().is_some() || graph.edge_count() <= FEW_EDGES,
        })
    }

    /// The path of an edge: straight if that is clear, or else the arc that stays clearest.
    pub fn route(&self, u: usize, v: usize, graph: &Graph) -> Vec<Point> {
        let (from, to) = (self.points[u], self.points[v]);
        let clearance = |path: &[Point]| {
            let others = self.points.iter().enumerate().filter(|&(w, _)| w != u && w != v);
            let gaps = others.flat_map(|(_, &w)| path.windows(2).map(move |s| gap(w, s[0], s[1])));
            gaps.fold(1.3 * self.radius, f64::min)
        };
        let straight = vec![from, to];
        if !self.curved || clearance(&straight) > 1.1 * self.radius {
            return straight;
        }
        let centre = self.points.iter().sum::<Point>() / self.points.len() as f64;
        let outwards = if (to - from).perp(&(centre - from)) < -1e-6 { -1.0 } else { 1.0 };
        let height = outwards * (0.9 * self.radius + 0.075 * (to - from).norm());
        if graph.edge_count() > FEW_EDGES {
            return arc(from, to, height);
        }
        let arcs = [-1.8, 1.8, -1.4, 1.4, -1.0, 1.0].map(|factor| arc(from, to, height * factor));
        arcs.into_iter().max_by(|a, b| clearance(a).total_cmp(&clearance(b))).unwrap_or(straight)
    }
}

/// A parabola whose middle lies `height` to the side.
fn arc(from: Point, to: Point, height: f64) -> Vec<Point> {
    let along = to - from;
    let aside = at(along.y, -along.x) * (height / along.norm().max(1e-9));
    let shares = (0..=20).map(|step| f64::from(step) / 20.0);
    shares.map(|t| from + along * t + aside * (4.0 * t * (1.0 - t))).collect()
}

/// The distance from `point` to a segment.
fn gap(point: Point, from: Point, to: Point) -> f64 {
    let along = to - from;
    let share = ((point - from).dot(&along) / along.norm_squared().max(1e-18)).clamp(0.0, 1.0);
    (from + along * share - point).norm()
}

/// The lower quartile of the distances from a point to its nearest.
fn typical_spacing(points: &[Point]) -> f64 {
    let nearest = |(v, point): (usize, &Point)| {
        let others = points[..v].iter().chain(&points[v + 1..]);
        others.map(|other| (other - point).norm_squared()).fold(1.0, f64::min).sqrt()
    };
    let mut distances: Vec<f64> = points.iter().enumerate().map(nearest).collect();
    distances.sort_by(f64::total_cmp);
    distances.get(points.len() / 4).map_or(1.0, |distance| distance.max(1e-3))
}

/// Pushes apart the points that are nearer than `least`.
fn separate(points: &mut [Point], least: f64) {
    for _ in 0..20 {
        let mut moved = false;
        for u in 0..points.len() {
            for v in 0..u {
                let apart = points[u] - points[v];
                if apart.norm_squared() < 0.95 * least * least {
                    let direction = apart.try_normalize(1e-9).unwrap_or(around(u as f64 * 0.38));
                    let shift = direction * (least - apart.norm()) / 2.0;
                    (points[u], points[v], moved) = (points[u] + shift, points[v] - shift, true);
                }
            }
        }
        if !moved {
            return;
        }
    }
}

/// Sets the components on shelves, the largest first.
fn packed(graph: &Graph, meter: &Meter) -> Result<Vec<Point>> {
    let mut parts = components(graph);
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    let drawings = parts.iter().map(|part| connected(&graph.induced(part), meter));
    let drawings: Vec<_> = drawings.collect::<Result<_>>()?;
    let boxes: Vec<_> = drawings.iter().map(|points| bounding(points.iter().copied())).collect();
    let sizes = boxes.iter().map(|(low, high)| (high - low).add_scalar(0.8));
    let width = 1.3 * sizes.clone().map(|size| size.product()).sum::<f64>().sqrt();
    let mut points = vec![Point::zeros(); graph.vertex_count()];
    let (mut corner, mut bottom) = (Point::zeros(), 0.0);
    for (index, size) in sizes.enumerate() {
        if corner.x + size.x > width {
            corner = at(0.0, bottom);
        }
        for (&vertex, point) in parts[index].iter().zip(&drawings[index]) {
            points[vertex] = point - boxes[index].0 + corner;
        }
        bottom = (corner.y + size.y).max(bottom);
        corner.x += size.x;
    }
    Ok(points)
}

fn connected(graph: &Graph, meter: &Meter) -> Result<Vec<Point>> {
    let (n, edges) = (graph.vertex_count(), graph.edge_count());
    if edges < n && (0..n).all(|v| graph.degree(v) <= 2) {
        let (mut points, mut previous) = (vec![Point::zeros(); n], None);
        let mut next = (0..n).find(|&v| graph.degree(v) < 2);
        while let Some(vertex) = next {
            points[vertex].x = previous.map_or(0.0, |before: usize| points[before].x + 1.0);
            next = graph.neighbours(vertex).find(|&other| Some(other) != previous);
            previous = Some(vertex);
        }
        return Ok(points);
    }
    if let Some(rows) = complete_bipartite(graph).filter(|_| edges > n && n <= 40) {
        return Ok(rows);
    }
    // When nearly all distances are 1 or 2, stress has nothing to show.
    if n <= 100 && edges * if edges > FEW_EDGES { 5 } else { 3 } > n * n {
        return Ok(ring(n, 1.0).collect());
    }
    if edges > FEW_EDGES {
        return stress::layout(graph, 0, meter);
    }
    let mut candidates = vec![stress::layout(graph, 0, meter)?];
    if edges >= n {
        candidates.insert(0, ring(n, 1.0).collect());
        for seed in 1..6 {
            candidates.push(stress::layout(graph, seed, meter)?);
        }
    }
    if edges > n && n >= 6 {
        let centre = (n % 2 == 1).then(Point::zeros);
        candidates.insert(1, ring(n / 2, 1.5).chain(ring(n / 2, 0.75)).chain(centre).collect());
    }
    let size = |points: &[Point]| points.iter().map(|point| point.norm()).fold(0.0, f64::max);
    // A long cycle's ring is as untangled as its stress layout, but a long ladder's is far larger.
    let score = |points: &Vec<Point>| tangle(graph, points) + 2 * size(points) as usize;
    Ok(candidates.into_iter().min_by_key(score).unwrap_or_default())
}

/// `n` points on a circle, about `scale` apart.
fn ring(n: usize, scale: f64) -> impl Iterator<Item = Point> {
    let radius = scale * 0.5 / (std::f64::consts::PI / n as f64).sin();
    (0..n).map(move |v| around(v as f64 / n as f64) * radius)
}

/// Two rows, if every vertex of one is joined to just those of the other.
fn complete_bipartite(graph: &Graph) -> Option<Vec<Point>> {
    let (n, lower) = (graph.vertex_count(), graph.degree(0));
    let row = |v| usize::from(graph.has_edge(0, v));
    if graph.edge_count() != lower * (n - lower) || graph.edges().any(|(u, v)| row(u) == row(v)) {
        return None;
    }
    let mut next = [n - lower, lower].map(|count| -(count as f64 + 1.0) / 2.0);
    let place = |v| {
        next[row(v)] += 1.0;
        at(next[row(v)], (row(v) as f64 - 0.5) * (n as f64 / 4.0).max(1.5))
    };
    Some((0..n).map(place).collect())
}

/// Counts crossings, and weighs more heavily the vertices that touch an edge or each other.
fn tangle(graph: &Graph, points: &[Point]) -> usize {
    let edges: Vec<_> = graph.edges().map(|(u, v)| (points[u], points[v])).collect();
    let splits = |(a, b): (Point, Point), (c, d): (Point, Point)| {
        (b - a).perp(&(c - a)) * (b - a).perp(&(d - a)) < -1e-12
    };
    let (low, high) = bounding(points.iter().copied());
    let near = ((high - low).max() / 30.0).min(0.2);
    let mut tangle = 0;
    for (index, &edge) in edges.iter().enumerate() {
        tangle += edges[..index].iter().filter(|&&e| splits(edge, e) && splits(e, edge)).count();
        let touching = points.iter().filter(|&&point| gap(point, edge.0, edge.1) < near).count();
        tangle += (4 + edges.len() / 4) * touching.saturating_sub(2);
    }
    tangle
}
