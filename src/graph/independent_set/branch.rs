//! Branch and bound for independent sets, on rows of bits.
//!
//! An independent set takes at most one vertex from a clique. If a node needs r more vertices,
//! then candidates covered by r − 1 cliques cannot supply them, so only the others are branched
//! on (Tomita's bound). Unit propagation spares more (Li and Quan's MaxSAT bound): if taking a
//! vertex forces choices that leave some clique empty, that vertex and the cliques involved
//! supply one vertex fewer than their number.

use crate::Result;
use crate::budget::Meter;
use crate::budget::step::{Pace, Step, WORK};
use crate::graph::{Adjacency, BitMatrix, BitRow, ones, row_ones};

pub(crate) struct SetSearch {
    /// The graph, renumbered so that vertices with many neighbours come last.
    matrix: BitMatrix,
    original: Vec<usize>,
    chosen: Vec<usize>,
    /// Two rows for each node on the path: its candidates, and those still to be branched on.
    path: Vec<u64>,
    /// Whether the deepest node has had its branches worked out.
    bounded: bool,
    /// A row for each clique of the cover.
    cliques: Vec<u64>,
    /// The cliques that no propagation has used up.
    unspent: Vec<usize>,
    scratch: Vec<u64>,
    work: usize,
    nodes: u64,
}

/// Branch and bound on the whole of a graph.
pub(crate) fn set_search(adjacency: &Adjacency, meter: &Meter) -> Result<SetSearch> {
    let matrix = BitMatrix::new(adjacency, meter)?;
    SetSearch::new(matrix.len(), |u, v| matrix.joins(u, v), meter)
}

impl SetSearch {
    /// `joins` tells the edges between distinct vertices.
    pub(crate) fn new(
        vertices: usize,
        joins: impl Fn(usize, usize) -> bool,
        meter: &Meter,
    ) -> Result<Self> {
        let mut matrix = BitMatrix::empty(vertices, meter)?;
        let original = busiest_last(vertices, &joins, meter)?;
        let mut pace = Pace::new(meter);
        for (i, &u) in original.iter().enumerate() {
            pace.spend(i)?;
            for j in (0..i).filter(|&j| joins(u, original[j])) {
                matrix.join(i, j);
            }
        }
        let words = matrix.words();
        let path = [matrix.full_row(), vec![0; words]].concat();
        Ok(Self {
            matrix,
            original,
            chosen: Vec::new(),
            path,
            bounded: false,
            cliques: Vec::new(),
            unspent: Vec::new(),
            scratch: vec![0; words],
            work: 0,
            nodes: 0,
        })
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Finds the next set of `size` vertices, which is at least 1. Keeping `size` the same
    /// gives each such set once. It may rise between calls, but never fall.
    pub(crate) fn advance(&mut self, size: usize) -> Step<Vec<usize>> {
        let words = self.matrix.words();
        self.work = 0;
        while self.work < WORK {
            let node = self.path.len() - 2 * words;
            if !std::mem::replace(&mut self.bounded, true) && self.chosen.len() < size {
                self.find_branches(node, size - self.chosen.len());
            }
            let branches = &self.path[node + words..];
            let Some(word) = branches.iter().rposition(|&word| word != 0) else {
                if self.chosen.pop().is_none() {
                    return Step::Exhausted;
                }
                self.path.truncate(node);
                continue;
            };
            let bit = branches[word].ilog2() as usize;
            let vertex = 64 * word + bit;
            self.path[node + word] ^= 1 << bit;
            self.path[node + words + word] ^= 1 << bit;
            for (at, neighbours) in self.matrix.row(vertex).iter().enumerate() {
                self.path.push(self.path[node + at] & !neighbours);
            }
            self.path.resize(node + 4 * words, 0);
            self.chosen.push(vertex);
            self.bounded = false;
            self.nodes += 1;
            self.work += 20;
            if self.chosen.len() == size {
                let mut set: Vec<usize> = self.chosen.iter().map(|&v| self.original[v]).collect();
                set.sort_unstable();
                return Step::Found(set);
            }
        }
        Step::Paused
    }

    /// Marks candidates of which any `needed` independent ones must include one.
    fn find_branches(&mut self, node: usize, needed: usize) {
        let words = self.matrix.words();
        let (candidates, uncovered) = self.path[node..].split_at_mut(words);
        uncovered.copy_from_slice(candidates);
        self.cliques.clear();
        for _ in 1..needed {
            if uncovered.is_clear() {
                return;
            }
            // Each member strikes out its non-neighbours, and what is left is the clique.
            let start = self.cliques.len();
            self.cliques.extend_from_slice(uncovered);
            let clique = &mut self.cliques[start..];
            for word in 0..words {
                let mut members = 0;
                while clique[word] != 0 {
                    let bit = clique[word].trailing_zeros() as usize;
                    members |= 1 << bit;
                    let neighbours = &self.matrix.row(64 * word + bit)[word..];
                    clique[word..].intersect(neighbours);
                    self.work += words + 4;
                }
                clique[word] = members;
                uncovered[word] &= !members;
            }
        }
        self.unspent.clear();
        self.unspent.extend(0..needed - 1);
        for word in 0..words {
            for bit in ones(self.path[node + words + word]) {
                if self.unspent.len() < 2 || !self.propagation_fails(64 * word + bit) {
                    return;
                }
                self.path[node + words + word] ^= 1 << bit;
            }
        }
    }

    /// Whether taking `vertex` leaves some clique empty. If so, spends the cliques involved.
    fn propagation_fails(&mut self, vertex: usize) -> bool {
        let words = self.matrix.words();
        let excluded = &mut self.scratch;
        excluded.copy_from_slice(self.matrix.row(vertex));
        // The cliques whose choice was forced are moved past `open`.
        let (mut at, mut open) = (0, self.unspent.len());
        while at < open {
            self.work += words + 2;
            let clique = &self.cliques[self.unspent[at] * words..][..words];
            let first_two = {
                let mut left = row_ones((0..words).map(|word| clique[word] & !excluded[word]));
                (left.next(), left.next())
            };
            match first_two {
                (None, _) => {
                    self.unspent.truncate(open);
                    self.unspent.swap_remove(at);
                    return true;
                }
                (Some(forced), None) => {
                    excluded.unite(self.matrix.row(forced));
                    open -= 1;
                    self.unspent.swap(at, open);
                    at = 0;
                }
                _ => at += 1,
            }
        }
        false
    }
}

/// Fills an order from its end, each time with the vertex joined to most of those left.
fn busiest_last(
    vertices: usize,
    joins: impl Fn(usize, usize) -> bool,
    meter: &Meter,
) -> Result<Vec<usize>> {
    let mut pace = Pace::new(meter);
    let mut left = Vec::with_capacity(vertices);
    for u in 0..vertices {
        pace.spend(vertices)?;
        left.push(((0..vertices).filter(|&v| u != v && joins(u, v)).count(), u));
    }
    let mut order = vec![0; vertices];
    while let Some(at) = (0..left.len()).max_by_key(|&at| left[at].0) {
        pace.spend(left.len())?;
        let (_, busiest) = left.remove(at);
        order[left.len()] = busiest;
        for (degree, vertex) in &mut left {
            *degree -= usize::from(joins(busiest, *vertex));
        }
    }
    Ok(order)
}
