//! Taking out large independent sets one after another, as Wu and Hao (2012) do.
//!
//! A graph may hide classes that are larger than chance would give. Moving one vertex at a time
//! does not find them, but a search for one large set does. Each round colours the whole graph so,
//! with more effort than the last, and the other searches then mend its last few classes.

use crate::Result;
use crate::budget::Meter;
use crate::budget::step::WORK;
use crate::colouring::kinds::chromatic::Chromatic;
use crate::colouring::portfolio::{Bounds, Task, Turn};
use crate::graph::{BitMatrix, BitRow, row_ones};
use crate::random::{Random, seeded};

use rand::RngExt;
use rand::seq::IndexedRandom;

/// The moves that each round spends on a class, for each vertex that is left.
const EFFORTS: [u32; 3] = [20, 80, 320];
/// A class as large as any of the last few is taken at once.
const REMEMBERED: usize = 3;
/// One move in so many forces in a random vertex.
const KICK: u32 = 100;

pub(crate) struct Extraction {
    matrix: BitMatrix,
    random: Random,
    round: usize,
    classes: Vec<Vec<usize>>,
    /// The vertices in no class yet.
    left: Vec<u64>,
    /// The search for the next class: its set, its best set, and who may not come back until when.
    set: Vec<usize>,
    best: Vec<usize>,
    tabus: Vec<(usize, u32)>,
    moves: u32,
}

impl Extraction {
    pub(crate) fn new(seed: u64) -> Self {
        let (matrix, classes, left, set, best, tabus) = Default::default();
        Self { matrix, random: seeded(seed), round: 0, classes, left, set, best, tabus, moves: 0 }
    }

    /// Adds a vertex with no neighbour in the set, or else swaps in one with a single neighbour.
    fn step(&mut self, [once, twice]: &mut [Vec<u64>; 2], offered: &mut Vec<usize>) {
        self.moves += 1;
        self.tabus.retain(|&(_, until)| until >= self.moves);
        for (word, left) in once.iter_mut().zip(&self.left) {
            *word = !left;
        }
        for &v in self.set.iter().chain(self.tabus.iter().map(|tabu| &tabu.0)) {
            once.put(v);
        }
        twice.copy_from_slice(once);
        for &member in &self.set {
            for ((once, twice), near) in
                once.iter_mut().zip(&mut *twice).zip(self.matrix.row(member))
            {
                *twice |= *once & near;
                *once |= near;
            }
        }
        offered.clear();
        offered.extend(row_ones(once.iter().map(|word| !word)));
        if offered.is_empty() && !self.random.random_ratio(1, KICK) {
            offered.extend(row_ones(twice.iter().map(|word| !word)));
        }
        if offered.is_empty() {
            offered.extend(self.left.ones().filter(|vertex| !self.set.contains(vertex)));
        }
        let Some(&vertex) = offered.choose(&mut self.random) else { return };
        for ousted in self.set.extract_if(.., |member| self.matrix.joins(vertex, *member)) {
            self.tabus.push((ousted, self.moves + self.random.random_range(3..11)));
        }
        self.set.push(vertex);
        if self.set.len() > self.best.len() {
            self.best.clone_from(&self.set);
        }
    }

    /// Whether the search for this class has gone on long enough.
    fn is_content(&self, left: u32) -> bool {
        let recent = self.classes.last_chunk::<REMEMBERED>();
        self.moves >= EFFORTS[self.round] * left
            || recent
                .is_some_and(|recent| recent.iter().all(|class| class.len() <= self.best.len()))
    }
}

impl Task<Chromatic<'_>> for Extraction {
    fn take_turn(&mut self, bounds: &Bounds<Chromatic>, _: u64, meter: &Meter) -> Result<Turn> {
        if self.left.is_empty() {
            self.matrix = BitMatrix::new(bounds.problem.graph.adjacency(), meter)?;
            self.left = self.matrix.full_row();
        }
        let (words, left) = (self.matrix.words(), self.left.ones().count() as u32);
        let (mut work, mut seen, mut offered) = (0, [vec![0; words], vec![0; words]], Vec::new());
        while !self.is_content(left) {
            if work >= WORK {
                return Ok(Turn::More);
            }
            self.step(&mut seen, &mut offered);
            work += (3 + self.set.len()) * words + 50;
        }
        for &vertex in &self.best {
            self.left.flip(vertex);
        }
        self.classes.push(std::mem::take(&mut self.best));
        (self.set, self.tabus, self.moves) = Default::default();
        if !self.left.is_clear() {
            return Ok(Turn::More);
        }
        let mut colouring = vec![0; self.matrix.len()];
        for (colour, class) in (1..).zip(self.classes.drain(..)) {
            for vertex in class {
                colouring[vertex] = colour;
            }
        }
        bounds.offer(colouring);
        (self.left, self.round) = (self.matrix.full_row(), self.round + 1);
        Ok(if self.round == EFFORTS.len() { Turn::Finished } else { Turn::More })
    }
}
