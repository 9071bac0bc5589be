//! The checker's own search for heavy independent sets.
//!
//! The candidates are covered by cliques. A set has at most one vertex of each, so the heaviest
//! vertices of the first few cliques bound what those cliques can add.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use num_traits::Zero;

use crate::Result;
use crate::budget::Meter;
use crate::step::Pace;

struct Level<W> {
    weight: W,
    candidates: FixedBitSet,
    /// A heavy enough set must take one of these.
    branches: Vec<usize>,
}

/// Shows `visit` each independent set that weighs more than `bar`. The graph has a vertex for each
/// weight, and `joins` tells its edges. If `any_will_do`, it may skip a set that lies in a heavier one.
pub(super) fn each_heavier<W: Clone + Ord + Zero>(
    joins: impl Fn(usize, usize) -> bool,
    weights: &[impl Clone + Into<W>],
    bar: W,
    any_will_do: bool,
    meter: &Meter,
    mut visit: impl FnMut(&[usize]) -> Result<()>,
) -> Result<()> {
    let weights = Vec::<W>::from_iter(weights.iter().cloned().map(Into::into));
    let mut order: Vec<usize> = (0..weights.len()).filter(|&at| weights[at] > W::zero()).collect();
    order.sort_by_key(|&at| Reverse(&weights[at]));
    let (size, mut pace) = (order.len(), Pace::new(meter));
    meter.reserve(size as u64 * size as u64 / 8, "the adjacency matrix")?;
    let mut neighbours = vec![FixedBitSet::with_capacity(size); size];
    for (row, &u) in neighbours.iter_mut().zip(&order) {
        pace.spend(10 * size)?;
        row.extend((0..size).filter(|&v| joins(u, order[v])));
    }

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
                branches.extend((reach > bar).then_some(member));
            }
        }
        // A set to which nothing can be added has each candidate or one of its neighbours.
        let around = |pivot: &usize| candidates.intersection_count(&neighbours[*pivot]);
        let pivot = candidates.ones().take_while(|_| any_will_do).min_by_key(around);
        if let Some(pivot) = pivot.filter(|pivot| around(pivot) + 1 < branches.len()) {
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
        if weight > bar {
            visit(&set)?;
        }
        levels.push(level_of(weight, candidates)?);
    }
    Ok(())
}
