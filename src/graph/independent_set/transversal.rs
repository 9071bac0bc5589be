//! Independent sets as large as a clique cover.
//!
//! If s cliques cover a graph, an independent set of s vertices takes exactly one from each.
//! So an empty clique is a dead end, a clique of one is a forced choice, and a small clique is
//! a good place to branch. Every further cover by s cliques adds s such constraints, so the
//! search first looks for covers that use other edges. On the (cell, digit) graph of a puzzle
//! they turn out to be the cells, and the places of a digit in a row, a column or a box.

use crate::Result;
use crate::budget::Meter;
use crate::budget::step::{Pace, Step, WORK};
use crate::graph::{Adjacency, BitMatrix, BitRow, grow_clique};

/// How many times to look for a further cover.
const FURTHER_COVERS: usize = 4;

/// Splits the vertices into cliques by first fit.
pub(super) fn clique_cover(adjacency: &Adjacency, meter: &Meter) -> Result<Vec<Vec<usize>>> {
    cover(adjacency, vec![true; adjacency.len()], |_, _| 0, meter)
}

/// `pick` is given a clique's first vertex and its candidates, and says which comes next.
fn cover(
    adjacency: &Adjacency,
    mut uncovered: Vec<bool>,
    pick: impl Fn(usize, &[u32]) -> usize,
    meter: &Meter,
) -> Result<Vec<Vec<usize>>> {
    let mut pace = Pace::new(meter);
    let mut cliques = Vec::new();
    for first in 0..adjacency.len() {
        if uncovered[first] {
            let neighbours = adjacency.of(first).iter().copied();
            let candidates = neighbours.filter(|&v| uncovered[v as usize]).collect();
            let clique = grow_clique(adjacency, first, candidates, |left| pick(first, left));
            pace.spend(clique.len() * adjacency.degree(first))?;
            for &v in &clique {
                uncovered[v] = false;
            }
            cliques.push(clique);
        }
    }
    Ok(cliques)
}

pub(super) struct Transversals {
    matrix: BitMatrix,
    cliques: Vec<Vec<usize>>,
    /// How often each clique ran empty. Troublesome cliques are branched on sooner.
    failures: Vec<u64>,
    stack: Vec<Node>,
    work: usize,
    nodes: u64,
}

#[derive(Clone)]
struct Node {
    /// The vertices not ruled out, which include those taken.
    alive: Vec<u64>,
    /// The cliques whose choice is not made yet.
    open: Vec<u32>,
}

impl Transversals {
    /// Prepares to find the independent sets with as many vertices as `cliques` has cliques.
    pub(super) fn new(
        adjacency: &Adjacency,
        cliques: Vec<Vec<usize>>,
        meter: &Meter,
    ) -> Result<Self> {
        let (vertices, size) = (adjacency.len(), cliques.len());
        let matrix = BitMatrix::new(adjacency, meter)?;
        let mut root = Node { alive: matrix.full_row(), open: Vec::new() };
        let mut search =
            Self { matrix, cliques, failures: Vec::new(), stack: Vec::new(), work: 0, nodes: 0 };

        let mut used = BitMatrix::empty(vertices, meter)?;
        search.narrow(&mut root, meter)?;
        for round in 0..FURTHER_COVERS {
            for clique in &search.cliques[search.cliques.len() - size..] {
                for (at, &u) in clique.iter().enumerate() {
                    for &v in &clique[..at] {
                        used.join(u, v);
                    }
                }
            }
            let pick = |first: usize, left: &[u32]| {
                let is_new = |&v: &u32| !used.joins(first, v as usize);
                match round % 2 {
                    0 => left.iter().position(is_new).unwrap_or(0),
                    _ => left.iter().rposition(is_new).unwrap_or(0),
                }
            };
            let alive = (0..vertices).map(|v| root.alive.has(v)).collect();
            let further = cover(adjacency, alive, pick, meter)?;
            if further.len() < size {
                return Ok(search);
            } else if further.len() == size {
                search.cliques.extend(further);
            }
        }
        search.narrow(&mut root, meter)?;
        for clique in &mut search.cliques {
            clique.retain(|&v| root.alive.has(v));
        }
        search.failures = vec![1; search.cliques.len()];
        root.open = (0..search.cliques.len() as u32).collect();
        search.stack.push(root);
        Ok(search)
    }

    /// Rules out each vertex that is joined to all that is left of some clique.
    fn narrow(&self, node: &mut Node, meter: &Meter) -> Result<()> {
        let mut pace = Pace::new(meter);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for clique in &self.cliques {
                pace.spend(clique.len() * node.alive.len())?;
                let mut common = node.alive.clone();
                for &vertex in clique.iter().filter(|&&v| node.alive.has(v)) {
                    common.intersect(self.matrix.row(vertex));
                }
                changed |= node.alive.subtract(&common);
            }
        }
        Ok(())
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Finds the next set, in rising order.
    pub(super) fn advance(&mut self) -> Step<Vec<usize>> {
        self.work = 0;
        while self.work < WORK {
            let Some(mut node) = self.stack.pop() else { return Step::Exhausted };
            if !self.propagate(&mut node) {
                continue;
            }
            let left =
                |clique: u32| self.cliques[clique as usize].iter().filter(|&&v| node.alive.has(v));
            let urgency = |clique: u32| {
                (self.failures[clique as usize] << 16) / (left(clique).count() as u64 - 1)
            };
            let tightest = node.open.iter().copied().max_by_key(|&clique| urgency(clique));
            let Some(&vertex) = tightest.and_then(|clique| left(clique).next()) else {
                return Step::Found(node.alive.ones().collect());
            };
            let mut without = node.clone();
            without.alive.flip(vertex);
            node.alive.subtract(self.matrix.row(vertex));
            self.stack.extend([without, node]);
            self.nodes += 1;
        }
        Step::Paused
    }

    /// Makes every forced choice. Returns false at a dead end.
    fn propagate(&mut self, node: &mut Node) -> bool {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            self.work += 8 * node.open.len() + 1;
            for at in (0..node.open.len()).rev() {
                let clique = node.open[at] as usize;
                let mut left = self.cliques[clique].iter().filter(|&&v| node.alive.has(v));
                match (left.next(), left.next()) {
                    (None, _) => {
                        self.failures[clique] += 1;
                        return false;
                    }
                    (Some(&forced), None) => {
                        changed |= node.alive.subtract(self.matrix.row(forced));
                        node.open.swap_remove(at);
                    }
                    _ => {}
                }
            }
        }
        true
    }
}
