//! Random graphs.

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::room::{admit, sized, widened};
use crate::budget::Meter;
use crate::budget::step::Pace;
use crate::graph::operations::pairs;
use crate::{Error, Graph, Result, limits, random};

/// Draws the gaps between edges (Batagelj and Brandes), so a sparse graph costs only its size.
pub(super) fn gnp(n: usize, p: f64, seed: u64, meter: &Meter) -> Result<Graph> {
    if !(0.0..=1.0).contains(&p) {
        return Err(Error::input(format!("a probability runs from 0 to 1, not {p}")));
    }
    let mut random = random::seeded(seed);
    let (mut u, mut v, log_of_miss) = (0usize, 1, (-p).ln_1p());
    let edges = std::iter::from_fn(|| {
        let gap = (p > 0.0).then(|| (1.0 - random.random::<f64>()).ln() / log_of_miss)?;
        u = u.saturating_add(gap as usize);
        while v < n && u >= v {
            (u, v) = (u - v, v + 1);
        }
        (v < n).then(|| {
            u += 1;
            (u - 1, v)
        })
    });
    sized(n as u128, (pairs(n) as f64 * p) as u128, edges, meter)
}

/// Joins random free ends, as Steger and Wormald do, and starts again if it is stuck. That is close to
/// uniform. A dense graph is the complement of a sparse one.
pub(super) fn regular(n: usize, degree: usize, seed: u64, meter: &Meter) -> Result<Graph> {
    const STUCK_AFTER: usize = 200;
    if degree >= n.max(1) || n % 2 == 1 && degree % 2 == 1 {
        return Err(Error::input(format!(
            "no graph has {n} vertices that all have degree {degree}"
        )));
    }
    admit(n as u128, n as u128 * degree as u128 / 2, meter)?;
    if 2 * degree > n {
        return regular(n, n - 1 - degree, seed, meter)?.complement(&meter.remaining());
    }
    let (mut random, mut pace) = (random::seeded(seed), Pace::new(meter));
    loop {
        let mut ends = Vec::from_iter((0..n as u32).flat_map(|v| std::iter::repeat_n(v, degree)));
        let (mut edges, mut misses) = (FxHashSet::default(), 0);
        while !ends.is_empty() && misses < STUCK_AFTER {
            pace.spend(10)?;
            let [a, b] = [(); 2].map(|()| random.random_range(0..ends.len() as u32) as usize);
            misses += 1;
            if ends[a] != ends[b] && edges.insert((ends[a].min(ends[b]), ends[a].max(ends[b]))) {
                ends.swap_remove(a.max(b));
                ends.swap_remove(a.min(b));
                misses = 0;
            }
        }
        if ends.is_empty() {
            return Graph::from_edges_within(n, edges.into_iter().map(widened), meter);
        }
    }
}

/// Only points in the same or neighbouring strips, and near along them, are compared.
pub(super) fn geometric(n: usize, radius: f64, seed: u64, meter: &Meter) -> Result<Graph> {
    if !(radius >= 0.0 && radius.is_finite()) {
        return Err(Error::input(format!("a distance is 0 or more, not {radius}")));
    }
    let share = (std::f64::consts::PI * radius * radius).min(1.0);
    admit(n as u128, (pairs(n) as f64 * share) as u128, meter)?;
    let mut random = random::seeded(seed);
    let mut points = Vec::from_iter((0..n).map(|vertex| {
        let (x, y): (f64, f64) = (random.random(), random.random());
        ((y / radius.max(1e-9)) as u64, x, y, vertex)
    }));
    let drawing =
        (n <= limits::DRAWN_VERTICES).then(|| Vec::from_iter(points.iter().map(|p| (p.1, p.2))));
    points.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let points = &points;
    let edges = points.iter().flat_map(|&(strip, x, y, u)| {
        let place = move |key| points.partition_point(|point| (point.0, point.1) < key);
        let near = move |strip| &points[place((strip, x - radius))..place((strip, x + radius))];
        let near = near(strip).iter().filter(move |point| point.3 > u).chain(near(strip + 1));
        near.filter(move |p| (p.1 - x) * (p.1 - x) + (p.2 - y) * (p.2 - y) <= radius * radius)
            .map(move |point| (u, point.3))
    });
    let graph = Graph::from_edges_within(n, edges, meter)?;
    match drawing {
        Some(positions) => graph.with_positions(positions),
        None => Ok(graph),
    }
}
