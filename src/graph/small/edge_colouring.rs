//! The chromatic index, which is the highest degree Δ or one more (Vizing).
//!
//! Δ colours are enough if the vertices of degree Δ induce a forest (Fournier), and too few if an odd
//! set of vertices holds more edges than Δ matchings can. Otherwise the search takes away a matching
//! that covers those vertices, and asks the same of what is left.

use super::effort::Effort;
use super::measures::{degrees, is_bipartite};
use super::rows::{SmallGraph, around, best_of, everyone, lowest, size};
use crate::graph::ones;
use crate::instructions::with_best_instructions;

pub(crate) fn chromatic_index(rows: &[u64], effort: &mut Effort) -> Option<usize> {
    with_best_instructions(
        #[inline(always)]
        || {
            let degree = degrees(rows).max().unwrap_or(0);
            if degree == 0 || is_forest(rows, of_degree(rows, degree)) {
                return Some(degree);
            }
            let mut search = Search { graph: SmallGraph::from_rows(rows), effort };
            Some(degree + usize::from(!search.fits(degree)?))
        },
    )
}

#[inline(always)]
fn of_degree(rows: &[u64], degree: usize) -> u64 {
    let mut set = 0;
    for (vertex, &row) in rows.iter().enumerate() {
        set |= u64::from(size(row) == degree) << vertex;
    }
    set
}

#[inline(always)]
fn is_forest(rows: &[u64], mut vertices: u64) -> bool {
    let mut before = 0;
    while vertices != before {
        before = vertices;
        for vertex in ones(before) {
            vertices ^= u64::from(size(rows[vertex] & vertices) < 2) << vertex;
        }
    }
    vertices == 0
}

/// Tries the sets that are left as vertices of least degree go, down to the least that could be.
#[inline(always)]
fn has_overfull_part(rows: &[u64], colours: usize) -> bool {
    let (mut part, mut edges) = (everyone(rows), degrees(rows).sum::<usize>() / 2);
    while size(part) > colours {
        if edges > colours * (size(part) / 2) {
            return true;
        }
        let vertex = best_of(part, |v| 64 - size(rows[v] & part));
        edges -= size(rows[vertex] & part);
        part ^= 1 << vertex;
    }
    false
}

struct Search<'a> {
    /// The edges that have no colour yet.
    graph: SmallGraph,
    effort: &'a mut Effort,
}

impl Search<'_> {
    /// Whether so many `colours` are enough. No degree is higher.
    fn fits(&mut self, colours: usize) -> Option<bool> {
        with_best_instructions(
            #[inline(always)]
            || {
                let rows = self.graph.rows();
                self.effort.spend(rows.len() as u32 / 4)?;
                if colours <= 2 {
                    return Some(is_bipartite(rows));
                }
                let full = of_degree(rows, colours);
                if is_forest(rows, full) {
                    return Some(true);
                } else if colours > 3 && has_overfull_part(rows, colours) {
                    return Some(false);
                }
                // Some colour is on this edge, and it may as well be the first.
                let u = lowest(full);
                let v = lowest(rows[u]);
                self.take((u, v), everyone(rows), full, colours)
            },
        )
    }

    #[inline(always)]
    fn take(
        &mut self,
        (u, v): (usize, usize),
        free: u64,
        due: u64,
        colours: usize,
    ) -> Option<bool> {
        let free = free & !(1 << u | 1 << v);
        self.graph.toggle(u, v);
        let fits = self.grow(free, due & free, colours);
        self.graph.toggle(u, v);
        fits
    }

    /// Tries each maximal matching of the `free` vertices that covers those that are `due`.
    fn grow(&mut self, free: u64, due: u64, colours: usize) -> Option<bool> {
        with_best_instructions(
            #[inline(always)]
            || {
                self.effort.spend(1)?;
                let rows = self.graph.rows();
                let candidates = if due == 0 { around(rows, free) & free } else { due };
                if candidates == 0 {
                    return self.fits(colours - 1);
                }
                let u = best_of(candidates, |v| 64 - size(rows[v] & free));
                let mates = rows[u] & free;
                for v in ones(mates & due).chain(ones(mates & !due)) {
                    if self.take((u, v), free, due, colours)? {
                        return Some(true);
                    }
                }
                Some(due == 0 && self.grow(free ^ 1 << u, mates, colours)?)
            },
        )
    }
}
