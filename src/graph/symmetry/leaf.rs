//! A leaf of the search that others are compared with, and the automorphisms that lead from it.

use std::cmp::Ordering;

use super::partition::Partition;
use crate::graph::Adjacency;

#[derive(Default)]
pub(super) struct Leaf {
    pub order: Vec<u32>,
    pub position: Vec<u32>,
    /// The vertices that were individualised on the way to it.
    pub path: Vec<u32>,
    /// The hashes of its refinements.
    pub trace: Vec<u64>,
    /// How long the current path agrees with its own.
    pub shared: usize,
}

impl Leaf {
    pub fn set(&mut self, partition: &Partition, path: impl Iterator<Item = u32>, trace: &[u64]) {
        self.order.clone_from(&partition.order);
        self.position.clear();
        self.position.extend((0..self.order.len() as u32).map(|v| partition.position(v)));
        self.path.clear();
        self.path.extend(path);
        trace.clone_into(&mut self.trace);
        self.shared = self.path.len();
    }

    /// Compares the graph in the order of a discrete `partition` with the graph in its own.
    pub fn compare(&self, partition: &Partition, graph: &Adjacency) -> Ordering {
        let (mut theirs, mut ours) = (Vec::new(), Vec::new());
        let mut rows = partition.order.iter().zip(&self.order).map(|(&their, &our)| {
            theirs.clear();
            theirs.extend(graph.of(their as usize).iter().map(|&v| partition.position(v)));
            theirs.sort_unstable();
            ours.clear();
            ours.extend(graph.of(our as usize).iter().map(|&v| self.position[v as usize]));
            ours.sort_unstable();
            theirs.cmp(&ours)
        });
        rows.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }
}

/// A permutation that may be an automorphism.
#[derive(Default)]
pub(super) struct Guess {
    moved: Vec<u32>,
    image: Vec<u32>,
    source: Vec<u32>,
    is_marked: Vec<bool>,
}

impl Guess {
    pub fn reset(&mut self, vertices: usize) {
        self.moved.clear();
        for map in [&mut self.image, &mut self.source] {
            map.clear();
            map.extend(0..vertices as u32);
        }
        self.is_marked.resize(vertices, false);
    }

    pub fn moves(&self) -> impl Iterator<Item = (u32, u32)> {
        self.moved.iter().map(|&vertex| (vertex, self.image[vertex as usize]))
    }

    /// Sends what the `leaf` has in each cell made since the `mark` to what the `partition` has there,
    /// and moves as little else as it can. So a sparse automorphism is found long before a leaf, as in
    /// saucy (Darga, Sakallah and Markov, 2008).
    pub fn make(&mut self, leaf: &Leaf, partition: &Partition, mark: usize) {
        for vertex in self.moved.drain(..) {
            (self.image[vertex as usize], self.source[vertex as usize]) = (vertex, vertex);
        }
        for cell in partition.cells_since(mark) {
            let span = partition.span(cell);
            let gone = leaf.order[span.clone()].iter().filter(|&&v| partition.cell_of(v) != cell);
            let is_new = |&&v: &&u32| !span.contains(&(leaf.position[v as usize] as usize));
            for (&from, &to) in gone.zip(partition.order[span.clone()].iter().filter(is_new)) {
                (self.image[from as usize], self.source[to as usize]) = (to, from);
                self.moved.push(from);
            }
        }
        // Each chain of moves is closed into a cycle.
        for at in 0..self.moved.len() {
            let start = self.moved[at];
            if self.source[start as usize] == start {
                let mut end = start;
                while self.image[end as usize] != end {
                    end = self.image[end as usize];
                }
                (self.image[end as usize], self.source[start as usize]) = (start, end);
                self.moved.push(end);
            }
        }
    }

    pub fn is_automorphism(&mut self, graph: &Adjacency) -> bool {
        let Self { moved, image, is_marked, .. } = self;
        moved.iter().all(|&from| {
            let (before, after) =
                (graph.of(from as usize), graph.of(image[from as usize] as usize));
            for &v in after.iter() {
                is_marked[v as usize] = true;
            }
            let is_kept = before.iter().all(|&v| is_marked[image[v as usize] as usize]);
            for &v in after.iter() {
                is_marked[v as usize] = false;
            }
            is_kept && before.len() == after.len()
        })
    }
}
