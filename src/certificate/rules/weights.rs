//! Each colour class is an independent set, so the classes together carry only so much weight.

use std::fmt::Display;

use num_traits::Zero;

use super::independent_sets::each_heavier;
use crate::certificate::subject::{Subject, require};
use crate::{Error, Result};

/// The bound for a graph on the positions of `labels`, whose edges `joins` tells.
pub(super) fn bound(
    subject: &Subject,
    labels: &[String],
    joins: impl Fn(usize, usize) -> bool,
    weights: &[u32],
    heaviest: u32,
) -> Result<u64> {
    require!(heaviest > 0, "`heaviest` must be at least 1");
    let weights = Vec::from_iter(weights.iter().copied().map(u64::from));
    require_none_heavier(subject, labels, joins, &weights, heaviest.into(), false)?;
    Ok(weights.iter().sum::<u64>().div_ceil(heaviest.into()))
}

/// The search `pivots` where the solver's did, so that it takes no longer than that one.
pub(super) fn require_none_heavier<W: Clone + Ord + Zero + Display>(
    subject: &Subject,
    labels: &[String],
    joins: impl Fn(usize, usize) -> bool,
    weights: &[W],
    heaviest: W,
    pivots: bool,
) -> Result<()> {
    require!(weights.len() == labels.len(), "it needs one weight for each vertex");
    each_heavier(joins, weights, &heaviest, pivots, subject.meter, |set| {
        let set = Vec::from_iter(set.iter().map(|&at| &*labels[at])).join(", ");
        Err(Error::input(format!("the independent set {set} weighs more than {heaviest}")))
    })
}
