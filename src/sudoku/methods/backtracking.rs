//! The textbook search: take the first empty cell, try its digits in rising order, and go back
//! to the cell before when none fits.

use super::Search;
use crate::Result;
use crate::budget::Meter;
use crate::sudoku::Puzzle;
use crate::sudoku::geometry::{Digits, Geometry, absent, all_digits, bit, digits};

const NODES_BETWEEN_CHECKS: u64 = 1 << 14;

/// One move of the search.
pub(in crate::sudoku) enum Move {
    /// The cell took the digit.
    Place(usize, u8),
    /// The next cell had no digit left, so this cell gave up its digit.
    Retreat(usize, u8),
    /// No cell has a digit left to try.
    Exhausted,
}

pub(in crate::sudoku) struct Backtracking {
    geometry: Geometry,
    cells: Vec<u8>,
    allowed: Vec<Digits>,
    blanks: Vec<usize>,
    /// How many of the blanks are filled.
    depth: usize,
    /// The digits already tried in the next blank are those up to this one.
    tried: u8,
    /// The digits that each unit holds.
    used: Vec<Digits>,
    /// For each cell, the peers that share no unit with it.
    loose: Vec<Vec<usize>>,
    reported: bool,
    nodes: u64,
}

impl Backtracking {
    pub fn new(puzzle: &Puzzle) -> Self {
        let geometry = Geometry::new(puzzle.board());
        let mut loose = vec![Vec::new(); geometry.cell_count()];
        for (u, v) in geometry.loose_pairs() {
            loose[u].push(v);
            loose[v].push(u);
        }
        let mut used = vec![0; geometry.unit_count()];
        for (cell, digit) in puzzle.givens() {
            for unit in geometry.units_of(cell) {
                used[unit] |= bit(digit);
            }
        }
        let cells = puzzle.cells().to_vec();
        let blanks = (0..cells.len()).filter(|&cell| cells[cell] == 0).collect();
        let allowed = puzzle.all_allowed();
        Self {
            geometry,
            cells,
            allowed,
            blanks,
            depth: 0,
            tried: 0,
            used,
            loose,
            reported: false,
            nodes: 0,
        }
    }

    /// The first empty cell.
    pub fn blank(&self) -> Option<usize> {
        self.blanks.get(self.depth).copied()
    }

    /// Each unit of a cell, with the digits that it lacks.
    pub fn lacking(&self, cell: usize) -> impl Iterator<Item = (usize, Digits)> + '_ {
        let all = all_digits(self.geometry.side);
        self.geometry.units_of(cell).map(move |unit| (unit, all & !self.used[unit]))
    }

    /// The digits that no peer outside the cell's units holds.
    #[inline]
    pub fn lacking_nearby(&self, cell: usize) -> Digits {
        absent(self.geometry.side, self.loose[cell].iter().map(|&peer| self.cells[peer]))
    }

    /// The candidates that clash with nothing in the cell's units, nor with its other peers.
    pub fn fitting(&self, cell: usize) -> Digits {
        let free = self.allowed[cell] & self.lacking_nearby(cell);
        self.lacking(cell).fold(free, |free, (_, lacking)| free & lacking)
    }

    /// Fills the first empty cell with its next digit, or else empties the cell before.
    #[inline]
    pub fn advance(&mut self) -> Move {
        let untried = Digits::MAX.checked_shl(self.tried.into()).unwrap_or(0);
        if let Some(cell) = self.blank()
            && let Some(digit) = digits(self.fitting(cell) & untried).next()
        {
            self.toggle(cell, digit);
            (self.depth, self.tried) = (self.depth + 1, 0);
            self.nodes += 1;
            return Move::Place(cell, digit);
        }
        let Some(depth) = self.depth.checked_sub(1) else { return Move::Exhausted };
        let cell = self.blanks[depth];
        (self.depth, self.tried) = (depth, self.cells[cell]);
        self.toggle(cell, self.tried);
        Move::Retreat(cell, self.tried)
    }

    /// Writes the digit into an empty cell, or rubs it out again.
    #[inline]
    fn toggle(&mut self, cell: usize, digit: u8) {
        self.cells[cell] ^= digit;
        for unit in self.geometry.units_of(cell) {
            self.used[unit] ^= bit(digit);
        }
    }
}

impl Search for Backtracking {
    fn next(&mut self, meter: &Meter) -> Result<Option<&[u8]>> {
        while self.reported || self.blank().is_some() {
            self.reported = false;
            match self.advance() {
                Move::Exhausted => return Ok(None),
                Move::Place(..) if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) => {
                    meter.check()?
                }
                Move::Place(..) | Move::Retreat(..) => {}
            }
        }
        self.reported = true;
        Ok(Some(&self.cells))
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
