//! The vertices of each weight or more need so many classes, each of which reaches that weight.

use crate::Result;
use crate::budget::Meter;
use crate::colouring::kinds::chromatic::colour_plainly;
use crate::colouring::kinds::shared::{Problem, largest_first};
use crate::colouring::portfolio::{Bounds, Task, Turn};
use crate::colouring::{ColourOptions, Witness};
use crate::graph::greedy_clique;

/// The nodes of the search for one level's chromatic number.
const NODES: u64 = 30_000;

pub(super) struct Level {
    /// Its vertices are so many of the order.
    pub vertices: usize,
    /// From its weight down to the next.
    pub height: u64,
    pub classes: usize,
    /// Its vertices can do with so many.
    enough: usize,
    is_tried: bool,
}

pub(super) struct Levels {
    /// From the heaviest.
    pub order: Vec<usize>,
    pub levels: Vec<Level>,
}

impl Levels {
    pub fn new(problem: &Problem, meter: &Meter) -> Self {
        let (order, weights) = (largest_first(problem), &problem.weights.vertices.each);
        let (mut levels, mut load) = (Vec::new(), 0);
        for (at, &vertex) in order.iter().enumerate() {
            load += weights[vertex];
            let next = order.get(at + 1).map(|&next| weights[next]);
            if next != Some(weights[vertex]) {
                let (height, classes) = (
                    weights[vertex] - next.unwrap_or(0),
                    load.div_ceil(problem.weights.capacity.max(1)).max(1),
                );
                levels.push(Level {
                    vertices: at + 1,
                    height,
                    classes: classes as usize,
                    enough: usize::MAX,
                    is_tried: false,
                });
            }
        }
        let mut this = Self { order, levels };
        let stride = 1 + this.levels.len() / 16;
        for at in (0..this.levels.len()).rev().step_by(stride).take_while(|_| meter.check().is_ok())
        {
            let clique = greedy_clique(&problem.adjacency().induced(&this.vertices(at)));
            this.learn(at, clique.len(), usize::MAX);
        }
        this
    }

    fn vertices(&self, level: usize) -> Vec<usize> {
        let mut vertices = self.order[..self.levels[level].vertices].to_vec();
        vertices.sort_unstable();
        vertices
    }

    /// A lower level has more vertices, and so needs at least as many classes.
    fn learn(&mut self, at: usize, needed: usize, enough: usize) {
        for level in &mut self.levels[at..] {
            level.classes = level.classes.max(needed);
        }
        for level in &mut self.levels[..=at] {
            level.enough = level.enough.min(enough);
        }
    }

    pub fn bound(&self) -> u64 {
        self.levels.iter().map(|level| level.height * level.classes as u64).sum()
    }
}

impl<'a> Task<Problem<'a>> for Levels {
    /// Colours the middle one of the levels that are still open.
    fn take_turn(&mut self, bounds: &Bounds<Problem<'a>>, _: u64, meter: &Meter) -> Result<Turn> {
        let is_open = |at: &usize| {
            !self.levels[*at].is_tried && self.levels[*at].classes < self.levels[*at].enough
        };
        let all = Vec::from_iter((0..self.levels.len()).filter(is_open));
        let Some(run) = all.chunk_by(|a, b| a + 1 == *b).max_by_key(|run| run.len()) else {
            return Ok(Turn::Finished);
        };
        let at = run[run.len() / 2];
        let part = bounds.problem.graph.induced(&self.vertices(at));
        if let Some(best) =
            colour_plainly(&part, &ColourOptions::default().iterations(NODES), &meter.remaining())?
                .colouring()
        {
            self.learn(at, best.lower_bound as usize, best.colours as usize);
            bounds.raise(self.bound(), Witness::Levels);
        }
        self.levels[at].is_tried = true;
        Ok(Turn::More)
    }
}
