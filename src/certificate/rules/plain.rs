//! The rules that a person can check by looking.

use rustc_hash::FxHashSet;

use crate::certificate::subject::{NEVER, Subject, distinct, require};
use crate::step::Pace;
use crate::{Error, Result};

pub(super) fn clique(subject: &Subject, labels: &[String]) -> Result<u64> {
    subject.require_clique(&subject.vertices(labels)?, &mut Pace::new(subject.meter))?;
    Ok(labels.len() as u64)
}

pub(super) fn looped(subject: &Subject, label: &str) -> Result<u64> {
    require!(subject.graph.loops().contains(&subject.end(label)?), "{label} has no loop");
    Ok(NEVER)
}

pub(super) fn list(subject: &Subject, label: &str) -> Result<u64> {
    let list = subject.lists.allowed(subject.vertex(label)?);
    let list = list.ok_or_else(|| Error::input(format!("{label} has no list")))?;
    Ok(list.first().map_or(NEVER, |&least| least.into()))
}

pub(super) fn clash(subject: &Subject, labels: &[String]) -> Result<u64> {
    let [u, v] = subject.vertices(labels)?[..] else {
        return Err(Error::input(format!("it takes two vertices, not {}", labels.len())));
    };
    subject.require_joined(u, v)?;
    let [one, other] = [u, v].map(|vertex| subject.lists.fixed(vertex));
    require!(one.is_some() && one == other, "{} are not given one colour", labels.join(" and "));
    Ok(NEVER)
}

/// The edges of one colour are a matching, which has at most half as many edges as vertices.
pub(super) fn overfull(subject: &Subject, labels: &[String]) -> Result<u64> {
    require!(subject.is_of_edges(), "it holds only for a colouring of edges");
    require!(labels.len() >= 2, "it takes at least two vertices");
    let inside = FxHashSet::from_iter(distinct(labels, |label| subject.end(label))?);
    let edges = subject.graph.edges().filter(|(u, v)| inside.contains(u) && inside.contains(v));
    Ok(edges.count().div_ceil(labels.len() / 2) as u64)
}
