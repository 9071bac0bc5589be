//! PartialCol (Blöchliger and Zufferey, 2008).
//!
//! The colouring is always proper but leaves vertices out, and the search lowers their number.
//! A move colours one of them and uncolours its neighbours of that colour, for which the colour
//! is then tabu. The tenure reacts: it grows while the number left out barely moves, which shows
//! that the search is trapped, and otherwise shrinks.

use rand::RngExt;

use super::tabu::{BestMove, Table, VertexSet};
use crate::Result;
use crate::budget::Meter;
use crate::colouring::Witness;
use crate::colouring::engine::Engine;
use crate::colouring::instance::{Instance, NONE};
use crate::random::{Random, seeded};
use crate::step::{Step, WORK};

pub(crate) struct Partialcol {
    instance: Instance,
    random: Random,
    table: Table,
    colouring: Vec<u32>,
    uncoloured: VertexSet,
    /// The fewest vertices that were ever uncoloured.
    record: usize,
    tenure: Tenure,
    moves: u64,
}

struct Tenure {
    length: u64,
    /// The fewest and the most uncoloured vertices since the last review.
    range: (usize, usize),
    next_review: u64,
}

impl Tenure {
    fn observe(&mut self, uncoloured: usize, now: u64, random: &mut Random) {
        self.range = (self.range.0.min(uncoloured), self.range.1.max(uncoloured));
        if now < self.next_review {
            return;
        }
        if self.range.1 - self.range.0 <= random.random_range(1..=2u32) as usize {
            self.length += random.random_range(5..=30);
        } else {
            self.length -= self.length.div_ceil(10);
        }
        self.range = (uncoloured, uncoloured);
        self.next_review = now + random.random_range(500..=5_000);
    }
}

impl Partialcol {
    /// Makes one move, and returns the work that it took.
    fn step(&mut self, best: &mut BestMove) -> usize {
        self.moves += 1;
        let left = self.uncoloured.members().len();
        let aspiration = self.record as i32 - left as i32 + 1;
        self.table.find_best(
            self.uncoloured.members(),
            &self.colouring,
            aspiration,
            self.moves,
            best,
        );
        let mut work = left * (10 + self.instance.colours() / 4) + 50;
        let Some((vertex, colour)) = best.draw(&mut self.random) else { return work };

        let adjacency = &self.instance.adjacency;
        let tenure = self.tenure.length + left as u64 * 3 / 5 + self.random.random_range(0..10);
        self.colouring[vertex] = colour as u32;
        self.uncoloured.set(vertex as u32, false);
        self.table.add(adjacency.of(vertex), colour, 1);
        for &other in adjacency.of(vertex) {
            if self.colouring[other as usize] == colour as u32 {
                self.colouring[other as usize] = NONE;
                self.uncoloured.set(other, true);
                self.table.forbid(other as usize, colour, self.moves + tenure);
                self.table.add(adjacency.of(other as usize), colour, -1);
                work += adjacency.degree(other as usize);
            }
        }
        let left = self.uncoloured.members().len();
        self.record = self.record.min(left);
        self.tenure.observe(left, self.moves, &mut self.random);
        work + 2 * adjacency.degree(vertex)
    }
}

impl Engine for Partialcol {
    const PROVES: Option<Witness> = None;

    fn start(instance: Instance, hint: Vec<u32>, seed: u64, meter: &Meter) -> Result<Self> {
        let mut table = Table::new(&instance, meter)?;
        table.reset(&instance, &hint, meter)?;
        let mut uncoloured = VertexSet::new(hint.len());
        (0..).zip(&hint).for_each(|(vertex, &colour)| uncoloured.set(vertex, colour == NONE));
        let left = uncoloured.members().len();
        Ok(Self {
            instance,
            random: seeded(seed),
            table,
            colouring: hint,
            uncoloured,
            record: left,
            tenure: Tenure { length: 0, range: (left, left), next_review: 1_000 },
            moves: 0,
        })
    }

    fn advance(&mut self, moves: u64, _: &Meter) -> Result<Step<Vec<u32>>> {
        let (mut work, mut best, last) = (0, BestMove::new(), self.moves.saturating_add(moves));
        while self.record > 0 && work < WORK && self.moves < last {
            work += self.step(&mut best);
        }
        Ok(if self.record == 0 { Step::Found(self.colouring.clone()) } else { Step::Paused })
    }

    fn nodes(&self) -> u64 {
        self.moves
    }
}
