//! The rules that a person can check by looking.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::budget::step::Pace;
use crate::certificate::format::Coloured;
use crate::certificate::subject::{NEVER, Subject, distinct, require};
use crate::{Error, Result};

/// Its k vertices need k colours, so one has at least the k-th lowest that any of them may take.
pub(super) fn clique(subject: &Subject, labels: &[String]) -> Result<u64> {
    let vertices = subject.vertices(labels)?;
    subject.require_clique(&vertices, &mut Pace::new(subject.meter))?;
    let lists: Option<Vec<&[u32]>> = vertices.iter().map(|&vertex| subject.list(vertex)).collect();
    let Some(lists) = lists.filter(|lists| !lists.is_empty()) else {
        return Ok(labels.len() as u64);
    };
    let offered = BTreeSet::from_iter(lists.into_iter().flatten());
    Ok(offered.into_iter().nth(labels.len() - 1).map_or(NEVER, |&colour| colour.into()))
}

pub(super) fn looped(subject: &Subject, label: &str) -> Result<u64> {
    // A vertex of weight 0 needs no colour, so it takes a copy to rule the colourings out.
    let vertex = match subject.of {
        Coloured::Copies => subject.ends(subject.vertex(label)?).0,
        _ => subject.end(label)?,
    };
    require!(subject.graph.has_edge(vertex, vertex), "{label} has no loop");
    Ok(NEVER)
}

pub(super) fn list(subject: &Subject, label: &str) -> Result<u64> {
    let list = subject.list(subject.vertex(label)?);
    let list = list.ok_or_else(|| Error::input(format!("{label} has no list")))?;
    Ok(list.first().map_or(NEVER, |&least| least.into()))
}

pub(super) fn clash(subject: &Subject, labels: &[String]) -> Result<u64> {
    let [u, v] = subject.vertices(labels)?[..] else {
        return Err(Error::input(format!("it takes two vertices, not {}", labels.len())));
    };
    subject.require_joined(u, v)?;
    let is_given_one = matches!(subject.list(u), Some([_])) && subject.list(u) == subject.list(v);
    require!(is_given_one, "{} are not given one colour", labels.join(" and "));
    Ok(NEVER)
}

/// The edges of one colour are a matching, which has at most half as many edges as vertices.
pub(super) fn overfull(subject: &Subject, labels: &[String]) -> Result<u64> {
    require!(!subject.of.has_vertices(), "it holds only for a colouring of edges");
    require!(labels.len() >= 2, "it takes at least two vertices");
    let inside = FxHashSet::from_iter(distinct(labels, |label| subject.end(label), subject.meter)?);
    let edges = (0..subject.len()).map(|edge| subject.ends(edge));
    let edges = edges.filter(|(u, v)| inside.contains(u) && inside.contains(v));
    Ok(edges.count().div_ceil(labels.len() / 2) as u64)
}
