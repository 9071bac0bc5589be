//! Whether a graph needs fewer colours without any one vertex, or without any one edge.

use super::colourings::{chromatic_number, small_chromatic_number};
use super::definition::{Cost, Definition, Small, Subject};
use super::structure::has_parallel_edges;
use crate::census::value::Sort;
use crate::colouring::{self, ColourOptions};
use crate::graph::small::{Effort, colouring_with, degrees, everyone};
use crate::{Graph, Result, Status};

pub const VERTEX_CRITICAL: Definition =
    Definition::new(Sort::Truth, Cost::ManySearches, |it| Ok(is_critical(it, false)?.into()))
        .small(|it| Some(is_small_and_critical(it, false)?.into()));

pub const EDGE_CRITICAL: Definition = Definition::new(Sort::Truth, Cost::ManySearches, |it| {
    // One of two parallel edges can always go.
    Ok((!has_parallel_edges(it.graph) && is_critical(it, true)?).into())
})
.small(|it| Some(is_small_and_critical(it, true)?.into()));

fn is_critical(it: &Subject, by_edges: bool) -> Result<bool> {
    let Some(colours) = chromatic_number(it)? else { return Ok(false) };
    let (graph, n) = (it.graph, it.graph.vertex_count());
    // A vertex that has no list and too few neighbours can always be coloured last.
    if (0..n).any(|v| graph.degree(v) + 1 < colours && it.lists.allowed(v).is_none()) {
        return Ok(false);
    } else if n == 1 {
        return Ok(true);
    }
    let needs_fewer = |stays: &dyn Fn(&(usize, usize)) -> bool, lists| -> Result<bool> {
        // An easy colouring ends before it looks at the clock, and there may be millions.
        it.meter.check()?;
        let less = Graph::from_edges_within(n, graph.edges().filter(stays), it.meter)?;
        let options = ColourOptions::default().seed(it.seed).precolouring(lists);
        let options = options.colours(colours as u32 - 1);
        Ok(colouring::colour(&less, &options, &it.meter.remaining())?.status() == Status::Solved)
    };
    // Where each edge is critical, so is each of its ends.
    for gone in (0..n).filter(|&v| !by_edges || graph.degree(v) == 0) {
        let mut lists = it.lists.clone();
        if lists.allowed(gone).is_some() {
            lists.fix(gone, 1);
        }
        if !needs_fewer(&|&(u, v)| u != gone && v != gone, lists)? {
            return Ok(false);
        }
    }
    if by_edges {
        for gone in graph.edges() {
            if !needs_fewer(&|&edge| edge != gone, it.lists.clone())? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

fn is_small_and_critical(it: &mut Small, by_edges: bool) -> Option<bool> {
    let colours = small_chromatic_number(it)?;
    let (rows, effort) = (it.rows(), &mut Effort::new());
    if degrees(rows).any(|degree| degree + 1 < colours) {
        return Some(false);
    }
    for vertex in 0..rows.len() {
        if !colouring_with(rows, everyone(rows) ^ 1 << vertex, colours - 1, effort)? {
            return Some(false);
        }
    }
    if by_edges {
        let mut less = it.graph.clone();
        for (u, v) in it.graph.edges() {
            less.toggle(u, v);
            if !colouring_with(less.rows(), everyone(rows), colours - 1, effort)? {
                return Some(false);
            }
            less.toggle(u, v);
        }
    }
    Some(true)
}
