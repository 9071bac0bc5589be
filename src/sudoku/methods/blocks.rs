//! Full grids for the two methods that repair conflicts: every block holds each digit once.

use rand::seq::SliceRandom;

use crate::graph::UnitKind;
use crate::random::Random;
use crate::sudoku::Puzzle;
use crate::sudoku::geometry::{absent, digits};

/// A box or region, or a row on a board that has neither.
pub(super) struct Block {
    pub blanks: Vec<usize>,
    missing: Vec<u8>,
}

impl Block {
    /// The blocks of a puzzle whose givens do not clash. They share no cell.
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let (units, side, givens) = (puzzle.board().units(), puzzle.board().side(), puzzle.cells());
        let first =
            units.iter().position(|unit| matches!(unit.kind, UnitKind::Box | UnitKind::Region));
        let block = |cells: &[usize]| Self {
            blanks: cells.iter().copied().filter(|&cell| givens[cell] == 0).collect(),
            missing: digits(absent(side, cells.iter().map(|&cell| givens[cell]))).collect(),
        };
        units[first.unwrap_or(0)..][..side].iter().map(|unit| block(&unit.cells)).collect()
    }

    /// Deals the missing digits to the blanks.
    pub fn deal(&self, cells: &mut [u8], random: &mut Random) {
        let mut missing = self.missing.clone();
        missing.shuffle(random);
        for (&cell, digit) in self.blanks.iter().zip(missing) {
            cells[cell] = digit;
        }
    }
}
