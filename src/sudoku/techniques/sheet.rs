//! A grid with pencil marks.

use std::sync::Arc;

use super::deduction::Effect;
use crate::Board;
use crate::sudoku::Puzzle;
use crate::sudoku::geometry::{Digits, Geometry, all_digits, bit, digits};

#[derive(Clone)]
pub(in crate::sudoku) struct Sheet {
    pub geometry: Arc<Geometry>,
    pub cells: Vec<u8>,
    /// The candidates of each cell. A filled cell has none.
    pub marks: Vec<Digits>,
    /// The digits that each unit lacks.
    pub missing: Vec<Digits>,
}

impl Sheet {
    /// Starts from the puzzle's own pencil marks, if it has any. The givens must not clash.
    pub fn new(puzzle: &Puzzle) -> Self {
        let geometry = Geometry::new(puzzle.board());
        let all = all_digits(geometry.side);
        let mut sheet = Self {
            cells: vec![0; geometry.cell_count()],
            marks: puzzle.all_allowed(),
            missing: vec![all; geometry.unit_count()],
            geometry: Arc::new(geometry),
        };
        puzzle.givens().for_each(|(cell, digit)| sheet.place(cell, digit));
        sheet
    }

    pub fn board(&self) -> &Board {
        &self.geometry.board
    }

    pub fn place(&mut self, cell: usize, digit: u8) {
        (self.cells[cell], self.marks[cell]) = (digit, 0);
        self.geometry.peers(cell).for_each(|peer| self.marks[peer] &= !bit(digit));
        self.geometry.units_of(cell).for_each(|unit| self.missing[unit] &= !bit(digit));
    }

    pub fn apply(&mut self, effect: &Effect) {
        match effect {
            &Effect::Place(cell, digit) => self.place(cell, digit),
            Effect::Eliminate(lost) => {
                lost.iter().for_each(|&(cell, set)| self.marks[cell] &= !set)
            }
            Effect::Proof => {}
        }
    }

    pub fn blanks(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == 0)
    }

    /// Each unit with each digit that it lacks. Boxes come first, as they do for the eye.
    pub fn needs(&self) -> impl Iterator<Item = (usize, u8)> + '_ {
        self.units().flat_map(|unit| digits(self.missing[unit]).map(move |digit| (unit, digit)))
    }

    /// The units that are not full, with the rows and columns last.
    pub fn units(&self) -> impl Iterator<Item = usize> + '_ {
        let lines = 2 * self.geometry.side;
        (lines..self.missing.len()).chain(0..lines).filter(|&unit| self.missing[unit] != 0)
    }

    /// The cells of a unit that may take a digit.
    pub fn places(&self, unit: usize, digit: u8) -> impl Iterator<Item = usize> + Clone + '_ {
        let cells = self.geometry.unit(unit).iter().copied();
        cells.filter(move |&cell| self.marks[cell] & bit(digit) != 0)
    }

    /// Takes `set` from `cells`, unless that would change nothing.
    pub fn eliminate(&self, set: Digits, cells: impl Iterator<Item = usize>) -> Option<Effect> {
        let lost = cells.map(|cell| (cell, self.marks[cell] & set)).filter(|&(_, lost)| lost != 0);
        let lost: Vec<_> = lost.collect();
        (!lost.is_empty()).then_some(Effect::Eliminate(lost))
    }

    /// One of `holders` takes the digit in `set`, so it leaves every cell that sees them all.
    pub fn eliminate_seeing(&self, set: Digits, holders: &[usize]) -> Option<Effect> {
        let (&first, others) = holders.split_first()?;
        let sees_all = |&cell: &usize| {
            self.marks[cell] & set != 0 && others.iter().all(|&h| self.geometry.sees(cell, h))
        };
        self.eliminate(set, self.geometry.peers(first).filter(sees_all))
    }
}
