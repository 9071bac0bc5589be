//! The checker's own search for heavy independent sets.
//!
//! The candidates are covered by cliques. A set has at most one vertex of each, so the heaviest
//! vertices of the first few cliques bound what those cliques can add.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use num_traits::Zero;

use crate::Result;
use crate::budget::Meter;
use crate::budget::step::Pace;

struct Level<W> {
    weight: W,
    candidates: FixedBitSet,
    /// A heavy enough set must take one of these.
    branches: Vec<usize>,
}

/// The neighbours of each vertex of a graph whose edges `joins` tells.
pub(super) fn adjacency_matrix(
    size: usize,
    joins: impl Fn(usize, usize) -> bool,
    meter: &Meter,
) -> Result<Vec<FixedBitSet>> {
    meter.reserve(matrix_bytes(size), "the adjacency matrix")?;
    let (mut rows, mut pace) = (vec![FixedBitSet::with_capacity(size); size], Pace::new(meter));
    for (u, row) in rows.iter_mut().enumerate() {
        pace.spend(10 * size)?;
        row.extend((0..size).filter(|&v| joins(u, v)));
    }
    Ok(rows)
}

pub(super) fn matrix_bytes(size: usize) -> u64 {
    size as u64 * (size as u64 / 8 + 50)
}

/// Shows `visit` each independent set that weighs more than `bar`. The graph has a vertex for each
/// weight, and `joins` tells its edges. If it `pivots`, it may skip a set that lies in a heavier one.
pub(super) fn each_heavier<W: Clone + Ord + Zero>(
    joins: impl Fn(usize, usize) -> bool,
    weights: &[W],
    bar: &W,
    pivots: bool,
    meter: &Meter,
    mut visit: impl FnMut(&[usize]) -> Result<()>,
) -> Result<()> {
    let mut order: Vec<usize> = (0..weights.len()).filter(|&at| weights[at] > W::zero()).collect();
    order.sort_by_key(|&at| Reverse(&weights[at]));
    let (size, mut pace) = (order.len(), Pace::new(meter));
    let neighbours = adjacency_matrix(size, |u, v| joins(order[u], order[v]), meter)?;

    let (mut uncovered, mut clique) = (FixedBitSet::new(), FixedBitSet::new());
    let mut level_of = |weight: W, candidates: FixedBitSet| -> Result<Level<W>> {
        let (mut reach, mut branches) = (weight.clone(), Vec::new());
        uncovered.clone_from(&candidates);
        while let Some(heaviest) = uncovered.minimum() {
            reach = reach + weights[order[heaviest]].clone();
            clique.clone_from(&uncovered);
            while let Some(member) = clique.minimum() {
                pace.spend(10 + size / 64)?;
                uncovered.remove(member);
                clique.intersect_with(&neighbours[member]);
                if reach > *bar {
                    branches.push(member);
                }
            }
        }
        // A set to which nothing can be added has each candidate or one of its neighbours.
        let around = |pivot: &usize| candidates.intersection_count(&neighbours[*pivot]);
        if pivots
            && let Some(pivot) = candidates.ones().min_by_key(around)
            && around(&pivot) + 1 < branches.len()
        {
            branches = candidates.intersection(&neighbours[pivot]).chain([pivot]).collect();
        }
        Ok(Level { weight, candidates, branches })
    };
    let mut everything = FixedBitSet::with_capacity(size);
    everything.insert_range(..);
    let (mut levels, mut set) = (vec![level_of(W::zero(), everything)?], Vec::new());
    while let Some(level) = levels.last_mut() {
        let Some(next) = level.branches.pop() else {
            levels.pop();
            set.pop();
            continue;
        };
        level.candidates.remove(next);
        let mut candidates = level.candidates.clone();
        candidates.difference_with(&neighbours[next]);
        let weight = level.weight.clone() + weights[order[next]].clone();
        set.push(order[next]);
        if weight > *bar {
            visit(&set)?;
        }
        levels.push(level_of(weight, candidates)?);
    }
    Ok(())
}
