//! Exact treewidth, by a search over orders of elimination (after Gogate and Dechter's QuickBB, 2004).
//!
//! What is left after some vertices have gone does not depend on their order, so each set is tried once.
//! A vertex whose neighbours, all but one, form a clique may go first (Bodlaender, Koster and van den
//! Eijkhof). Any one vertex may be kept for last.

use super::effort::Effort;
use super::rows::{SmallGraph, best_of, everyone, is_clique, lowest, size};
use crate::graph::ones;

/// A node costs as much as this many of a colouring search.
const NODE: u32 = 50;

/// An order in which no vertex has more than `width` neighbours when it goes. The last vertex is last.
pub(crate) struct Narrow {
    pub width: usize,
    order: [u8; SmallGraph::VERTICES],
    length: usize,
}

impl Narrow {
    pub fn vertices(&self) -> Vec<usize> {
        self.order[..self.length].iter().map(|&vertex| vertex.into()).collect()
    }
}

pub(crate) fn narrowest_order(graph: &SmallGraph, effort: &mut Effort) -> Option<Narrow> {
    // Forgetting a set only costs time, so a small table will do.
    const REMEMBERED: usize = 251;
    for width in least_width(graph, everyone(graph.rows())).. {
        let mut tried = [0; REMEMBERED];
        let mut is_new = |left: u64| {
            effort.spend(NODE)?;
            Some(std::mem::replace(&mut tried[(left % REMEMBERED as u64) as usize], left) != left)
        };
        if let Some(narrow) = order_within(graph, width, &mut is_new)? {
            return Some(narrow);
        }
    }
    None
}

/// An order of at most a `width`, if there is one. `is_new` is asked about each set of vertices that is
/// left at a branching, and may end the search with `None`.
pub(crate) fn order_within(
    graph: &SmallGraph,
    width: usize,
    is_new: &mut dyn FnMut(u64) -> Option<bool>,
) -> Option<Option<Narrow>> {
    let mut narrow = Narrow { width, order: [0; SmallGraph::VERTICES], length: graph.rows().len() };
    Some(finish(graph.clone(), everyone(graph.rows()), &mut narrow, is_new)?.then_some(narrow))
}

fn finish(
    mut graph: SmallGraph,
    mut left: u64,
    narrow: &mut Narrow,
    is_new: &mut dyn FnMut(u64) -> Option<bool>,
) -> Option<bool> {
    while size(left) > narrow.width + 1 {
        let (rows, width, all) = (graph.rows(), narrow.width, left);
        let mut small = ones(left ^ 1 << left.ilog2()).filter(|&v| size(rows[v] & all) <= width);
        let choices = small.clone();
        if let Some(vertex) = small.find(|&v| is_nearly_clique(rows, rows[v] & left)) {
            eliminate(&mut graph, &mut left, vertex, narrow);
            continue;
        } else if !is_new(left)? || least_width(&graph, left) > narrow.width {
            return Some(false);
        }
        for vertex in choices {
            let (mut graph, mut left) = (graph.clone(), left);
            eliminate(&mut graph, &mut left, vertex, narrow);
            if finish(graph, left, narrow, is_new)? {
                return Some(true);
            }
        }
        return Some(false);
    }
    let places = &mut narrow.order[narrow.length - size(left)..];
    for (place, vertex) in places.iter_mut().zip(ones(left)) {
        *place = vertex as u8;
    }
    Some(true)
}

fn eliminate(graph: &mut SmallGraph, left: &mut u64, vertex: usize, narrow: &mut Narrow) {
    narrow.order[narrow.length - size(*left)] = vertex as u8;
    *left ^= 1 << vertex;
    let around = graph.rows()[vertex] & *left;
    for other in ones(around) {
        graph.rows_mut()[other] |= around ^ 1 << other;
    }
}

/// One end of any missing edge must be the vertex that is left out.
fn is_nearly_clique(rows: &[u64], set: u64) -> bool {
    let apart = |vertex: usize| set & !rows[vertex] & !(1 << vertex);
    ones(set).find(|&vertex| apart(vertex) != 0).is_none_or(|u| {
        is_clique(rows, set ^ 1 << u) || is_clique(rows, set ^ 1 << lowest(apart(u)))
    })
}

/// The highest least degree among some minors of the graph on the vertices that are `left`.
fn least_width(graph: &SmallGraph, mut left: u64) -> usize {
    let (mut graph, mut bound) = (graph.clone(), 0);
    let rows = graph.rows_mut();
    while size(left) > bound + 1 {
        let vertex = best_of(left, |v| 64 - size(rows[v] & left));
        left ^= 1 << vertex;
        let around = rows[vertex] & left;
        bound = bound.max(size(around));
        if around != 0 {
            let host = best_of(around, |v| 64 - size(rows[v] & around));
            rows[host] |= around ^ 1 << host;
            for other in ones(around ^ 1 << host) {
                rows[other] |= 1 << host;
            }
        }
    }
    bound
}
