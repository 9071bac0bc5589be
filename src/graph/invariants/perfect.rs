//! A graph is perfect if neither it nor its complement has an odd hole: an induced cycle of odd length
//! from 5 (Chudnovsky, Robertson, Seymour and Thomas, 2006). The search takes exponential time.

use super::distances::is_bipartite;
use super::elimination::is_chordal;
use crate::budget::Meter;
use crate::budget::step::WORK;
use crate::graph::Adjacency;
use crate::{Error, Result};

pub(crate) fn is_perfect(graph: &Adjacency, meter: &Meter) -> Result<bool> {
    let (mut holes, check) = (Holes::default(), || meter.check());
    let is_plain =
        |graph: &Adjacency| Ok::<_, Error>(is_bipartite(graph) || is_chordal(graph, meter)?);
    if is_plain(graph)? {
        return Ok(true);
    } else if holes.has_odd(graph, &check)? {
        return Ok(false);
    }
    // The complement of a longer cycle is connected, and each of its vertices has four neighbours or more.
    let graph = graph.induced(&Vec::from_iter((0..graph.len()).filter(|&v| graph.degree(v) >= 4)));
    for part in graph.components().into_iter().filter(|part| part.len() >= 7) {
        meter.reserve(12 * (part.len() as u64).pow(2), "the complement")?;
        let complement = graph.induced(&part).complement();
        if !is_plain(&complement)? && holes.has_odd(&complement, &check)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The search for odd holes. It keeps its memory from one graph to the next.
#[derive(Default)]
pub(crate) struct Holes {
    /// An induced path, with the number of each vertex's neighbours that were tried.
    path: Vec<(usize, usize)>,
    /// How many vertices of the path, the first aside, each vertex is joined to.
    contacts: Vec<u32>,
    closes: Vec<bool>,
    work: usize,
}

impl Holes {
    /// It calls `check` now and then, but never for a brief search.
    pub fn has_odd(&mut self, graph: &Adjacency, check: &dyn Fn() -> Result<()>) -> Result<bool> {
        self.work = 0;
        // Short holes go first, since one start can have endless long paths.
        let mut longest = if graph.len() > 16 { 5 } else { 16 };
        loop {
            self.contacts.clear();
            self.contacts.resize(graph.len(), 0);
            self.closes.clear();
            self.closes.resize(graph.len(), false);
            for first in 0..graph.len().saturating_sub(4) {
                for v in graph.neighbours(first) {
                    self.closes[v] = true;
                }
                for second in graph.neighbours(first).filter(|&second| second > first) {
                    if self.extends(graph, (first, second), longest, check)? {
                        return Ok(true);
                    }
                }
                for v in graph.neighbours(first) {
                    self.closes[v] = false;
                }
            }
            if longest >= graph.len() {
                return Ok(false);
            }
            longest += longest / 2;
        }
    }

    /// Whether an odd hole of up to `longest` vertices starts so, and has no vertex below the first.
    fn extends(
        &mut self,
        graph: &Adjacency,
        (first, second): (usize, usize),
        longest: usize,
        check: &dyn Fn() -> Result<()>,
    ) -> Result<bool> {
        self.path.clear();
        self.enter(graph, second);
        while let Some((end, tried)) = self.path.last_mut() {
            let Some(&next) = graph.of(*end).get(*tried) else {
                for v in graph.neighbours(*end) {
                    self.contacts[v] -= 1;
                }
                self.contacts[*end] -= 2;
                self.path.pop();
                continue;
            };
            *tried += 1;
            let (next, length) = (next as usize, self.path.len() + 2);
            if next <= first || self.contacts[next] > 1 {
                continue;
            } else if self.closes[next] && length >= 5 && length % 2 == 1 {
                return Ok(true);
            } else if !self.closes[next] && length < longest {
                self.enter(graph, next);
            }
            if self.work > WORK {
                self.work = 0;
                check()?;
            }
        }
        Ok(false)
    }

    fn enter(&mut self, graph: &Adjacency, vertex: usize) {
        for v in graph.neighbours(vertex) {
            self.contacts[v] += 1;
        }
        self.contacts[vertex] += 2;
        self.work += graph.degree(vertex);
        self.path.push((vertex, 0));
    }
}
