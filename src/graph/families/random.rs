//! Random graphs.

use rand::RngExt;

use super::room::sized;
use crate::budget::Meter;
use crate::graph::operations::pairs;
use crate::{Error, Graph, Result, random};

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
