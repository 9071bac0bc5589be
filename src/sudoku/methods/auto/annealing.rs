//! Local search for one solution of a sparse puzzle, where there are so many that no tree search
//! is needed, and on a large board none would finish.
//!
//! Every block holds each digit once, as in Lewis's simulated annealing. A move takes a cell in
//! conflict and weighs all its swaps within the block, the odds falling by a fixed factor for each
//! conflict added. That factor cycles, since the best one depends on the board and the givens.

use rand::RngExt;

use crate::Result;
use crate::budget::Meter;
use crate::random::Random;
use crate::sudoku::Puzzle;
use crate::sudoku::geometry::{all_digits, digits};
use crate::sudoku::methods::blocks::Block;

const FACTORS: [f64; 4] = [50.0, 28.0, 18.0, 12.0];
const MOVES_PER_CELL_AT_EACH_FACTOR: u64 = 32;
/// Larger changes in the number of conflicts weigh the same as this one.
const LARGEST_CHANGE: i32 = 8;

pub(super) struct Annealing {
    puzzle: Puzzle,
    blocks: Vec<Block>,
    block_of: Vec<usize>,
    pub cells: Vec<u8>,
    /// For each digit and cell, how many of the cell's peers hold the digit, and one more if it
    /// is not among the cell's candidates.
    seen: Vec<u8>,
    pub moves: u64,
}

impl Annealing {
    pub fn new(puzzle: Puzzle, random: &mut Random) -> Self {
        let (blocks, mut cells) = (Block::all(&puzzle), puzzle.cells().to_vec());
        let mut block_of = vec![0; cells.len()];
        for (index, block) in blocks.iter().enumerate() {
            block.deal(&mut cells, random);
            for &cell in &block.blanks {
                block_of[cell] = index;
            }
        }
        let mut seen = vec![0; (puzzle.board().side() + 1) * cells.len()];
        for (cell, &digit) in cells.iter().enumerate() {
            let seen = &mut seen[usize::from(digit) * cells.len()..];
            for peer in puzzle.board().graph().neighbours(cell) {
                seen[peer] += 1;
            }
        }
        for cell in (0..cells.len()).filter(|&cell| puzzle.cells()[cell] == 0) {
            for digit in digits(all_digits(puzzle.board().side()) & !puzzle.allowed(cell)) {
                seen[usize::from(digit) * cells.len() + cell] += 1;
            }
        }
        Self { puzzle, blocks, block_of, cells, seen, moves: 0 }
    }

    /// Goes on for about this many moves, and says whether it found a solution first.
    pub fn run(&mut self, moves: u64, random: &mut Random, meter: &Meter) -> Result<bool> {
        let (end, spell) =
            (self.moves + moves, MOVES_PER_CELL_AT_EACH_FACTOR * self.cells.len() as u64);
        let mut odds = Vec::new();
        while self.moves < end {
            meter.check()?;
            let blanks = self.blocks.iter().flat_map(|block| block.blanks.iter().copied());
            let mut pending: Vec<usize> =
                blanks.filter(|&cell| self.is_in_conflict(cell)).collect();
            if pending.is_empty() {
                return Ok(true);
            }
            let weights = weights(FACTORS[(self.moves / spell) as usize % FACTORS.len()]);
            while !pending.is_empty() {
                let cell = pending.swap_remove(random.random_range(0..pending.len()));
                if self.is_in_conflict(cell) {
                    self.swap_at_random(cell, &weights, &mut odds, random);
                }
            }
        }
        Ok(false)
    }

    #[inline]
    fn conflicts(&self, cell: usize, digit: u8) -> i32 {
        self.seen[usize::from(digit) * self.cells.len() + cell].into()
    }

    #[inline]
    fn is_in_conflict(&self, cell: usize) -> bool {
        self.conflicts(cell, self.cells[cell]) > 0
    }

    fn swap_at_random(
        &mut self,
        cell: usize,
        weights: &[f64],
        odds: &mut Vec<f64>,
        random: &mut Random,
    ) {
        self.moves += 1;
        let (partners, digit) = (&self.blocks[self.block_of[cell]].blanks, self.cells[cell]);
        let mut total = 0.0;
        odds.clear();
        odds.extend(partners.iter().map(|&partner| {
            let other = self.cells[partner];
            // Two partners see each other's digits, which will have moved.
            let moved = if partner == cell { 0 } else { 2 };
            let after = self.conflicts(cell, other) + self.conflicts(partner, digit) - moved;
            let change = after - self.conflicts(cell, digit) - self.conflicts(partner, other);
            total +=
                weights[(change.clamp(-LARGEST_CHANGE, LARGEST_CHANGE) + LARGEST_CHANGE) as usize];
            total
        }));
        let drawn = random.random::<f64>() * total;
        let partner = partners[odds.partition_point(|&sum| sum < drawn)];
        if partner != cell {
            self.write(cell, self.cells[partner]);
            self.write(partner, digit);
        }
    }

    fn write(&mut self, cell: usize, digit: u8) {
        let [old, new] = [self.cells[cell], digit].map(|d| usize::from(d) * self.cells.len());
        for peer in self.puzzle.board().graph().neighbours(cell) {
            self.seen[old + peer] -= 1;
            self.seen[new + peer] += 1;
        }
        self.cells[cell] = digit;
    }
}

/// The weight of each change, from the best to the worst.
fn weights(factor: f64) -> [f64; 2 * LARGEST_CHANGE as usize + 1] {
    let mut weight = 1.0;
    std::array::from_fn(|_| {
        weight /= factor;
        weight
    })
}
