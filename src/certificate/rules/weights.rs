//! Each colour class is an independent set, so the classes together carry only so much weight.

use super::independent_sets::each_heavier;
use crate::certificate::subject::{Subject, require};
use crate::{Error, Result};

pub(super) fn check(
    subject: &Subject,
    labels: &[String],
    weights: &[u32],
    heaviest: u32,
) -> Result<u64> {
    let vertices = subject.vertices(labels)?;
    bound(subject, labels, |u, v| subject.joins(vertices[u], vertices[v]), weights, heaviest)
}

/// The bound for a graph on the positions of `labels`, whose edges `joins` tells.
pub(super) fn bound(
    subject: &Subject,
    labels: &[String],
    joins: impl Fn(usize, usize) -> bool,
    weights: &[u32],
    heaviest: u32,
) -> Result<u64> {
    require!(weights.len() == labels.len(), "it needs one weight for each vertex");
    require!(heaviest > 0, "`heaviest` must be at least 1");
    each_heavier(joins, weights, u64::from(heaviest), false, subject.meter, |set| {
        let set = Vec::from_iter(set.iter().map(|&at| &*labels[at])).join(", ");
        Err(Error::input(format!("the independent set {set} weighs more than {heaviest}")))
    })?;
    Ok(weights.iter().copied().map(u64::from).sum::<u64>().div_ceil(heaviest.into()))
}
