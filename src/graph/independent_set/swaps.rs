//! Local search for a large independent set.
//!
//! A vertex with no neighbour in the set joins it. Otherwise a vertex with one neighbour in the
//! set takes that neighbour's place, which may free another. Now and then a random vertex is
//! forced in, and if the set has not recovered soon after, those moves are undone.

use rand::RngExt;

use crate::budget::step::WORK;
use crate::graph::Adjacency;
use crate::random::{Random, seeded};

/// The swaps in which the set must make up for a forced vertex.
const SWAPS_TO_RECOVER: usize = 30;

pub(super) struct Swaps<'a> {
    adjacency: &'a Adjacency,
    taken: Vec<bool>,
    size: usize,
    /// How many neighbours of each vertex are in the set.
    blockers: Vec<u32>,
    /// Vertices that lately came down to no blocker, and to one. They may have changed since.
    lately: [Vec<u32>; 2],
    flipped: Vec<usize>,
    work: usize,
    random: Random,
}

impl<'a> Swaps<'a> {
    pub(super) fn new(adjacency: &'a Adjacency, set: &[usize], seed: u64) -> Self {
        let mut swaps = Self {
            adjacency,
            taken: vec![false; adjacency.len()],
            size: 0,
            blockers: vec![0; adjacency.len()],
            lately: Default::default(),
            flipped: Vec::new(),
            work: 0,
            random: seeded(seed),
        };
        for &vertex in set {
            swaps.flip(vertex);
        }
        swaps
    }

    /// The size of the set, which never falls from one pause to the next.
    pub(super) fn size(&self) -> usize {
        self.size
    }

    pub(super) fn set(&self) -> Vec<usize> {
        (0..self.taken.len()).filter(|&v| self.taken[v]).collect()
    }

    pub(super) fn advance(&mut self) {
        self.work = 0;
        while self.work < WORK {
            let before = self.size;
            self.flipped.clear();
            for list in &mut self.lately {
                list.clear();
            }
            let forced = self.random.random_range(0..self.taken.len() as u32);
            self.force(forced as usize);
            for _ in 0..SWAPS_TO_RECOVER {
                if self.size >= before {
                    break;
                } else if let Some(vertex) = self.draw(1) {
                    self.force(vertex);
                }
            }
            if self.size < before {
                for v in std::mem::take(&mut self.flipped).into_iter().rev() {
                    self.flip(v);
                }
            }
        }
    }

    /// Puts `vertex` in the set in place of its neighbours, and then any vertex that is free.
    fn force(&mut self, vertex: usize) {
        self.work += 10;
        for &other in self.adjacency.of(vertex) {
            if self.taken[other as usize] {
                self.flip(other as usize);
            }
        }
        if !self.taken[vertex] {
            self.flip(vertex);
        }
        while let Some(free) = self.draw(0) {
            self.flip(free);
        }
    }

    /// A random vertex outside the set that lately came down to so many blockers.
    fn draw(&mut self, blockers: u32) -> Option<usize> {
        let lately = &mut self.lately[blockers as usize];
        while !lately.is_empty() {
            let at = self.random.random_range(0..lately.len() as u32);
            let vertex = lately.swap_remove(at as usize) as usize;
            if !self.taken[vertex] && self.blockers[vertex] == blockers {
                return Some(vertex);
            }
        }
        None
    }

    fn flip(&mut self, vertex: usize) {
        self.flipped.push(vertex);
        self.work += 3 * self.adjacency.degree(vertex);
        self.taken[vertex] ^= true;
        if self.taken[vertex] {
            self.size += 1;
            for &v in self.adjacency.of(vertex) {
                self.blockers[v as usize] += 1;
            }
            return;
        }
        self.size -= 1;
        for &other in self.adjacency.of(vertex) {
            self.blockers[other as usize] -= 1;
            if let Some(lately) = self.lately.get_mut(self.blockers[other as usize] as usize) {
                lately.push(other);
            }
        }
    }
}
