//! Individualisation and refinement (McKay and Piperno, *Practical graph isomorphism, II*, 2014).
//!
//! A node is a refined partition, and its children give each vertex of one cell a cell of its own.
//! A leaf orders the vertices. The canonical leaf has the greatest trace, and then the greatest graph.
//! A node that an automorphism takes to one on the way to the first or the best leaf is left at once.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::generators::{Generators, Orbits};
use super::leaf::{Guess, Leaf};
use super::partition::Partition;
use crate::Result;
use crate::budget::step::WORK;
use crate::graph::Adjacency;

/// Ends the hashes of each node in a trace.
const END_OF_NODE: u64 = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Group,
    /// The group, and the canonical order too.
    Form,
}

/// The search, with its results. It keeps its memory from one graph to the next.
#[derive(Default)]
pub(crate) struct Labeller {
    pub generators: Generators,
    /// The order of the group is their product.
    pub factors: Vec<u32>,
    partition: Partition,
    trace: Vec<u64>,
    path: Vec<Node>,
    first: Leaf,
    best: Leaf,
    /// The orbits so far, on the positions in the first leaf.
    orbits: Orbits,
    guess: Guess,
    /// The children of the nodes that are not on the way to the first leaf, each with whether it is
    /// still to be tried. The last is tried first.
    children: Vec<(u32, bool)>,
    is_on_path: Vec<bool>,
    local_orbits: Orbits,
}

/// How a trace so far compares with those of the first and the best leaf.
#[derive(Clone, Copy)]
struct Standing {
    is_like_first: bool,
    against_best: Ordering,
}

struct Node {
    standing: Standing,
    mark: usize,
    trace: usize,
    /// The first cell that has several vertices.
    open: u32,
    target: u32,
    /// The vertex of the child that is being searched.
    child: u32,
    /// Where its children start in the list, once they are there.
    listed_at: Option<usize>,
    /// How many generators have pruned them.
    pruned_by: usize,
}

impl Labeller {
    /// Searches for the automorphisms that keep the `colours`, which may be empty. It calls `check`
    /// now and then, but never for a brief search.
    pub fn run(
        &mut self,
        graph: &Adjacency,
        colours: &[u32],
        goal: Goal,
        check: &dyn Fn() -> Result<()>,
    ) -> Result<()> {
        self.descend_to_first_leaf(graph, colours, check)?;
        while let Some(node) = self.path.last() {
            let depth = self.path.len() - 1;
            self.partition.undo(node.mark);
            self.trace.truncate(node.trace);
            self.is_on_path[node.child as usize] = false;
            let mut next = self.next_child();
            if next.is_none() {
                self.path.pop();
            }
            self.best.shared = self.best.shared.min(depth);
            self.first.shared = self.first.shared.min(depth);
            while let Some(child) = next {
                next = self.visit(child, graph, goal, check)?;
            }
        }
        Ok(())
    }

    /// The vertices in canonical order, after a search for the [`Goal::Form`].
    pub fn order(&self) -> &[u32] {
        &self.best.order
    }

    pub fn is_same_orbit(&mut self, u: u32, v: u32) -> bool {
        let [u, v] = [u, v].map(|vertex| self.first.position[vertex as usize]);
        self.orbits.leader(u) == self.orbits.leader(v)
    }

    fn descend_to_first_leaf(
        &mut self,
        graph: &Adjacency,
        colours: &[u32],
        check: &dyn Fn() -> Result<()>,
    ) -> Result<()> {
        self.generators.clear();
        self.factors.clear();
        self.trace.clear();
        self.path.clear();
        self.children.clear();
        self.first.path.clear();
        self.partition.reset(graph.len(), colours);
        self.partition.work = 0;
        loop {
            while let Some(hash) = self.partition.refine_once(graph) {
                self.trace.push(hash | 1);
                self.pace(check)?;
            }
            self.trace.push(END_OF_NODE);
            if self.partition.is_discrete() {
                break;
            }
            let child = self.open(Standing { is_like_first: true, against_best: Ordering::Equal });
            self.partition.individualise(child);
        }
        for leaf in [&mut self.first, &mut self.best] {
            leaf.set(&self.partition, self.path.iter().map(|node| node.child), &self.trace);
        }
        self.orbits.reset(graph.len());
        if !self.path.is_empty() {
            self.guess.reset(graph.len());
            self.is_on_path.clear();
            self.is_on_path.resize(graph.len(), false);
            for node in &self.path {
                self.is_on_path[node.child as usize] = true;
            }
        }
        Ok(())
    }

    fn pace(&mut self, check: &dyn Fn() -> Result<()>) -> Result<()> {
        if self.partition.work < WORK {
            return Ok(());
        }
        self.partition.work = 0;
        check()
    }

    /// Makes a node of the partition, and chooses its first child.
    fn open(&mut self, standing: Standing) -> u32 {
        let partition = &self.partition;
        let (open, target) = partition.target(self.path.last().map_or(0, |node| node.open));
        // Following the first path where it can keeps the automorphisms sparse.
        let usual = self.first.path.get(self.path.len()).copied();
        let usual = usual.filter(|&vertex| partition.cell_of(vertex) == target);
        let child = usual.unwrap_or(partition.order[partition.span(target).end - 1]);
        let (mark, trace) = (partition.mark(), self.trace.len());
        let (listed_at, pruned_by) = (None, 0);
        self.path.push(Node { standing, mark, trace, open, target, child, listed_at, pruned_by });
        child
    }

    /// Goes to a child of the last node. Returns that child's own first child, if it is worth a visit.
    fn visit(
        &mut self,
        child: u32,
        graph: &Adjacency,
        goal: Goal,
        check: &dyn Fn() -> Result<()>,
    ) -> Result<Option<u32>> {
        let depth = self.path.len();
        self.path[depth - 1].child = child;
        self.is_on_path[child as usize] = true;
        self.partition.individualise(child);
        let mut standing = self.path[depth - 1].standing;
        if goal == Goal::Group {
            standing.against_best = Ordering::Less;
        }
        loop {
            let hash = self.partition.refine_once(graph).map_or(END_OF_NODE, |hash| hash | 1);
            self.pace(check)?;
            let at = self.trace.len();
            self.trace.push(hash);
            standing.is_like_first &= self.first.trace.get(at) == Some(&hash);
            standing.against_best =
                standing.against_best.then_with(|| Some(&hash).cmp(&self.best.trace.get(at)));
            if !standing.is_like_first && standing.against_best.is_lt() {
                return Ok(None);
            } else if hash == END_OF_NODE {
                break;
            }
        }
        if standing.is_like_first && self.leaves_by_automorphism(false, graph)
            || standing.against_best.is_eq() && self.leaves_by_automorphism(true, graph)
        {
            return Ok(None);
        } else if !self.partition.is_discrete() {
            return Ok(Some(self.open(standing)));
        }
        if standing.against_best.then_with(|| self.best.compare(&self.partition, graph)).is_gt() {
            self.best.set(&self.partition, self.path.iter().map(|node| node.child), &self.trace);
            for node in &mut self.path {
                node.standing.against_best = Ordering::Equal;
            }
        }
        Ok(None)
    }

    /// Tries for an automorphism from the first or the `best` leaf. With one, it goes back to where
    /// their paths part. Trying at every depth would take quadratic time.
    fn leaves_by_automorphism(&mut self, best: bool, graph: &Adjacency) -> bool {
        let leaf = if best { &self.best } else { &self.first };
        let fork = leaf.shared;
        if !((self.path.len() - fork).is_power_of_two() || self.partition.is_discrete()) {
            return false;
        }
        self.guess.make(leaf, &self.partition, self.path[fork].mark);
        if !self.guess.is_automorphism(graph) {
            return false;
        }
        self.generators.push(self.guess.moves());
        for (from, to) in self.guess.moves() {
            self.orbits.unite(self.first.position[from as usize], self.first.position[to as usize]);
        }
        for node in self.path.drain(fork + 1..).rev() {
            self.is_on_path[node.child as usize] = false;
            self.children.truncate(node.listed_at.unwrap_or(usize::MAX));
        }
        true
    }

    /// The next child of the last node that no known automorphism takes to an earlier one.
    fn next_child(&mut self) -> Option<u32> {
        let depth = self.path.len() - 1;
        if depth > self.first.shared {
            return self.next_child_aside();
        }
        // Every generator so far fixes the path to this node, and the first child leads its orbit.
        let span = self.partition.span(self.path[depth].target);
        let orbit = self.orbits.size(span.end as u32 - 1);
        let tried = self.first.position[self.path[depth].child as usize];
        let mut earlier =
            (span.start as u32..tried).rev().take_while(|_| orbit < span.len() as u32);
        let next = earlier.find(|&at| self.orbits.leader(at) == at);
        if next.is_none() && orbit > 1 {
            self.factors.push(orbit);
        }
        next.map(|at| self.first.order[at as usize])
    }

    fn next_child_aside(&mut self) -> Option<u32> {
        let node = self.path.last_mut()?;
        let cell = &self.partition.order[self.partition.span(node.target)];
        let start = *node.listed_at.get_or_insert_with(|| {
            let start = self.children.len();
            self.children.extend(cell.iter().filter(|&&v| v != node.child).map(|&v| (v, true)));
            self.children.push((node.child, false));
            start
        });
        let children = &mut self.children[start..];
        if std::mem::replace(&mut node.pruned_by, self.generators.len()) < self.generators.len() {
            let place = FxHashMap::from_iter(children.iter().map(|child| child.0).zip(0u32..));
            self.local_orbits.reset(children.len());
            for moves in self.generators.iter() {
                self.partition.work += moves.len();
                if !moves.iter().any(|&(vertex, _)| self.is_on_path[vertex as usize]) {
                    let within = moves.iter().filter_map(|(u, v)| place.get(u).zip(place.get(v)));
                    for (&from, &to) in within {
                        self.local_orbits.unite(from, to);
                    }
                }
            }
            for (at, (_, is_due)) in (0..).zip(&mut *children) {
                *is_due &= self.local_orbits.leader(at) == at;
            }
        }
        let Some((child, is_due)) = children.iter_mut().rfind(|child| child.1) else {
            self.children.truncate(start);
            return None;
        };
        *is_due = false;
        Some(*child)
    }
}
