//! TabuCol (Hertz and de Werra, 1987), with the tenure of Galinier and Hao (1999).
//!
//! Every vertex has a colour, and the search lowers the number of edges whose ends agree. A move
//! recolours an end of such an edge, in the best way that is not tabu. Going back is then tabu
//! for a while, unless it would beat the best colouring of the run.

use rand::RngExt;

use super::tabu::{BestMove, Table, VertexSet};
use crate::Result;
use crate::budget::Meter;
use crate::colouring::Witness;
use crate::colouring::engine::Engine;
use crate::colouring::instance::{Instance, NONE};
use crate::random::{Random, seeded};
use crate::step::{Pace, Step, WORK};

pub(crate) struct Tabucol {
    pub(crate) instance: Instance,
    pub(crate) random: Random,
    table: Table,
    colouring: Vec<u32>,
    conflicting: VertexSet,
    conflicts: i32,
    /// The fewest conflicts of this run.
    record: i32,
    moves: u64,
}

impl Tabucol {
    pub(crate) fn colouring(&self) -> &[u32] {
        &self.colouring
    }

    pub(crate) fn conflicts(&self) -> i32 {
        self.conflicts
    }

    /// Starts a new run. A vertex that is [`NONE`] takes a colour that few neighbours have.
    pub(crate) fn restart(&mut self, colouring: Vec<u32>, meter: &Meter) -> Result<()> {
        let (adjacency, mut pace) = (&self.instance.adjacency, Pace::new(meter));
        self.table.reset(&self.instance, &colouring, meter)?;
        self.colouring = colouring;
        for vertex in 0..adjacency.len() {
            if self.colouring[vertex] == NONE {
                let mut best = BestMove::new();
                for (colour, &cost) in self.table.costs(vertex).iter().enumerate() {
                    best.consider(cost, vertex, colour);
                }
                let (_, colour) = best.draw(&mut self.random).expect("no list is empty");
                self.colouring[vertex] = colour as u32;
                self.table.add(adjacency.of(vertex), colour, 1);
                pace.spend(adjacency.degree(vertex) + self.instance.colours())?;
            }
        }
        let mut ends = 0;
        for (vertex, &colour) in self.colouring.iter().enumerate() {
            let cost = self.table.costs(vertex)[colour as usize];
            self.conflicting.set(vertex as u32, cost > 0);
            ends += cost;
        }
        (self.conflicts, self.record) = (ends / 2, ends / 2);
        Ok(())
    }

    /// Makes one move, and returns the work that it took.
    pub(crate) fn step(&mut self, best: &mut BestMove) -> usize {
        self.moves += 1;
        let (movable, aspiration) = (self.conflicting.members(), self.record - self.conflicts);
        self.table.find_best(movable, &self.colouring, aspiration, self.moves, best);
        let scanned = movable.len() * (10 + self.instance.colours() / 4) + 50;
        let Some((vertex, colour)) = best.draw(&mut self.random) else { return scanned };

        let old = std::mem::replace(&mut self.colouring[vertex], colour as u32) as usize;
        let tenure =
            self.random.random_range(0..10) + self.conflicting.members().len() as u64 * 3 / 5;
        self.table.forbid(vertex, old, self.moves + tenure);
        self.conflicts += best.cost();
        self.record = self.record.min(self.conflicts);
        let neighbours = self.instance.adjacency.of(vertex);
        self.table.add(neighbours, old, -1);
        self.table.add(neighbours, colour, 1);
        for &other in neighbours {
            let own = self.colouring[other as usize] as usize;
            if own == old || own == colour {
                self.conflicting.set(other, self.table.costs(other as usize)[own] > 0);
            }
        }
        self.conflicting.set(vertex as u32, self.table.costs(vertex)[colour] > 0);
        scanned + 3 * neighbours.len()
    }
}

impl Engine for Tabucol {
    const PROVES: Option<Witness> = None;

    fn start(instance: Instance, hint: Vec<u32>, seed: u64, meter: &Meter) -> Result<Self> {
        let mut search = Self {
            random: seeded(seed),
            table: Table::new(&instance, meter)?,
            colouring: Vec::new(),
            conflicting: VertexSet::new(instance.vertices()),
            conflicts: 0,
            record: 0,
            moves: 0,
            instance,
        };
        search.restart(hint, meter)?;
        Ok(search)
    }

    fn advance(&mut self, moves: u64, _: &Meter) -> Result<Step<Vec<u32>>> {
        let (mut work, mut best, last) = (0, BestMove::new(), self.moves.saturating_add(moves));
        while self.conflicts > 0 && work < WORK && self.moves < last {
            work += self.step(&mut best);
        }
        Ok(if self.conflicts == 0 { Step::Found(self.colouring.clone()) } else { Step::Paused })
    }

    fn nodes(&self) -> u64 {
        self.moves
    }
}
