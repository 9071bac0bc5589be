//! The checker's own search for heavy independent sets.
//!
//! The candidates are covered by cliques. A set has at most one vertex of each, so the heaviest
//! vertices of the first few cliques bound what those cliques can add.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;

use crate::Result;
use crate::budget::Meter;
use crate::step::Pace;

struct Level {
    weight: u64,
    candidates: FixedBitSet,
    /// A heavy enough set must take one of these.
    branches: Vec<usize>,
}

/// Shows `visit` each independent set that weighs more than `bar`. The graph has a vertex for each
/// weight, and `joins` tells its edges.
pub(super) fn each_heavier(
    joins: impl Fn(usize, usize) -> bool,
    weights: &[u32],
    bar: u64,
    meter: &Meter,
    mut visit: impl FnMut(&[usize]) -> Result<()>,
) -> Result<()> {
    let mut order: Vec<usize> = (0..weights.len()).filter(|&at| weights[at] > 0).collect();
    order.sort_by_key(|&at| Reverse(weights[at]));
    let (size, mut pace) = (order.len(), Pace::new(meter));
    meter.reserve(size as u64 * size as u64 / 8, "the adjacency matrix")?;
    let mut neighbours = vec![FixedBitSet::with_capacity(size); size];
    for (row, &u) in neighbours.iter_mut().zip(&order) {
        pace.spend(10 * size)?;
        row.extend((0..size).filter(|&v| joins(u, order[v])));
    }

    let (mut uncovered, mut clique) = (FixedBitSet::new(), FixedBitSet::new());
    let mut level_of = |weight: u64, candidates: FixedBitSet| -> Result<Level> {
        let (mut reach, mut branches) = (weight, Vec::new());
        uncovered.clone_from(&candidates);
        while let Some(heaviest) = uncovered.minimum() {
            reach += u64::from(weights[order[heaviest]]);
            clique.clone_from(&uncovered);
            while let Some(member) = clique.minimum() {
                pace.spend(10 + size / 64)?;
                uncovered.remove(member);
                clique.intersect_with(&neighbours[member]);
                branches.extend((reach > bar).then_some(member));
            }
        }
        Ok(Level { weight, candidates, branches })
    };
    let mut everything = FixedBitSet::with_capacity(size);
    everything.insert_range(..);
    let (mut levels, mut set) = (vec![level_of(0, everything)?], Vec::new());
    while let Some(level) = levels.last_mut() {
        let Some(next) = level.branches.pop() else {
            levels.pop();
            set.pop();
            continue;
        };
        level.candidates.remove(next);
        let mut candidates = level.candidates.clone();
        candidates.difference_with(&neighbours[next]);
        let weight = level.weight + u64::from(weights[order[next]]);
        set.push(order[next]);
        if weight > bar {
            visit(&set)?;
        }
        levels.push(level_of(weight, candidates)?);
    }
    Ok(())
}
