//! A steady-state genetic algorithm.
//!
//! An individual is a full grid that keeps the givens and has each digit once in each block. Its
//! score is its conflicts. Each generation draws a few individuals and replaces the worst by a
//! child of the best two. The child takes each block from either parent, and mutates by swaps
//! within a block. The best of the population is never the one replaced, and after a long stall
//! the population starts afresh. Failing proves nothing.

use rand::RngExt;
use rand::seq::{IndexedRandom, index};

use super::Search;
use super::blocks::Block;
use crate::budget::Meter;
use crate::random::{Random, seeded};
use crate::sudoku::Puzzle;
use crate::sudoku::geometry::{Geometry, bit};
use crate::{Error, Result};

const POPULATION: usize = 60;
const TOURNAMENT: usize = 3;
/// The swaps that a child tries, after one that it must keep. It keeps those that do no harm.
const MUTATIONS: usize = 40;
/// For each cell, the generations without a better score after which a population is given up.
const STALL: usize = 25;
const POPULATIONS: usize = 200;
/// A given cannot yield, so a conflict with one counts for more. So does leaving the candidates.
const GIVEN_WEIGHT: u32 = 3;

#[derive(Clone)]
struct Individual {
    cells: Vec<u8>,
    score: u32,
}

pub(super) struct Genetic {
    puzzle: Puzzle,
    geometry: Geometry,
    blocks: Vec<Block>,
    random: Random,
    /// The best individual ever seen.
    best: Individual,
    children: u64,
}

impl Genetic {
    pub fn new(puzzle: &Puzzle, seed: u64) -> Self {
        Self {
            puzzle: puzzle.clone(),
            geometry: Geometry::new(puzzle.board()),
            blocks: Block::all(puzzle),
            random: seeded(seed),
            best: Individual { cells: Vec::new(), score: u32::MAX },
            children: 0,
        }
    }

    /// Breeds a fresh population until it holds a solution or stalls.
    fn evolve(&mut self, meter: &Meter) -> Result<()> {
        let mut population = Vec::with_capacity(POPULATION);
        let (mut record, mut stalled) = (u32::MAX, 0);
        while record > 0 && stalled < POPULATION + STALL * self.geometry.cell_count() {
            meter.check()?;
            let newcomer = if population.len() < POPULATION {
                population.push(self.founder());
                &population[population.len() - 1]
            } else {
                let mut drawn = index::sample(&mut self.random, POPULATION, TOURNAMENT).into_vec();
                drawn.sort_by_key(|&at| population[at].score);
                let worst = drawn[TOURNAMENT - 1];
                population[worst] = self.child(&population[drawn[0]], &population[drawn[1]]);
                &population[worst]
            };
            stalled = if newcomer.score < record { 0 } else { stalled + 1 };
            record = record.min(newcomer.score);
            if newcomer.score < self.best.score {
                self.best = newcomer.clone();
            }
        }
        Ok(())
    }

    fn founder(&mut self) -> Individual {
        let mut cells = self.puzzle.cells().to_vec();
        for block in &self.blocks {
            block.deal(&mut cells, &mut self.random);
        }
        self.scored(cells)
    }

    fn child(&mut self, mother: &Individual, father: &Individual) -> Individual {
        self.children += 1;
        let mut cells = mother.cells.clone();
        for block in self.blocks.iter().filter(|_| self.random.random()) {
            for &cell in &block.blanks {
                cells[cell] = father.cells[cell];
            }
        }
        for mutation in 0..=MUTATIONS {
            let Some((u, v)) = self.two_cells() else { continue };
            let before = self.conflicts(&cells, u) + self.conflicts(&cells, v);
            cells.swap(u, v);
            if mutation > 0 && self.conflicts(&cells, u) + self.conflicts(&cells, v) > before {
                cells.swap(u, v);
            }
        }
        self.scored(cells)
    }

    fn two_cells(&mut self) -> Option<(usize, usize)> {
        let blanks = &self.blocks.choose(&mut self.random)?.blanks;
        Some((*blanks.choose(&mut self.random)?, *blanks.choose(&mut self.random)?))
    }

    fn conflicts(&self, cells: &[u8], cell: usize) -> u32 {
        let weight = |peer| if self.puzzle.cells()[peer] == 0 { 1 } else { GIVEN_WEIGHT };
        let clashing = self.geometry.peers(cell).filter(|&peer| cells[peer] == cells[cell]);
        let strays = self.puzzle.allowed(cell) & bit(cells[cell]) == 0;
        clashing.map(weight).sum::<u32>() + GIVEN_WEIGHT * u32::from(strays)
    }

    fn scored(&self, cells: Vec<u8>) -> Individual {
        let blanks = self.blocks.iter().flat_map(|block| &block.blanks);
        Individual { score: blanks.map(|&cell| self.conflicts(&cells, cell)).sum(), cells }
    }
}

impl Search for Genetic {
    fn next(&mut self, meter: &Meter) -> Result<Option<&[u8]>> {
        if self.best.score == 0 {
            return Err(Error::limit(
                "the genetic method cannot tell whether there is another solution",
            ));
        }
        for round in 1..=POPULATIONS {
            self.evolve(meter)?;
            if self.best.score == 0 {
                return Ok(Some(&self.best.cells));
            }
            meter.report(None, || format!("population {round}, best score {}", self.best.score));
        }
        Err(Error::limit(format!("the genetic method gave up after {POPULATIONS} populations")))
    }

    fn nodes(&self) -> u64 {
        self.children
    }
}
