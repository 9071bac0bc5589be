//! Solving as a person does: deduce while that is possible, then guess, and take the guess back
//! on a contradiction. The methods `logic` and `crook` differ only in their [`Strategy`].

use super::Search;
use crate::Result;
use crate::budget::Meter;
use crate::sudoku::Puzzle;
use crate::sudoku::geometry::bit;
use crate::sudoku::techniques::{Deduction, Effect, Sheet, Strategy, Technique};

pub(in crate::sudoku) struct Pencil {
    pub sheet: Sheet,
    strategy: Strategy,
    /// Each open guess, with the sheet as it was before.
    guesses: Vec<(usize, u8, Sheet)>,
    reported: bool,
    nodes: u64,
}

impl Pencil {
    pub fn new(puzzle: &Puzzle, strategy: Strategy) -> Self {
        Self { sheet: Sheet::new(puzzle), strategy, guesses: Vec::new(), reported: false, nodes: 0 }
    }

    /// What to do next, or `None` when the sheet is full.
    pub fn look(&self) -> Option<(Technique, Deduction)> {
        self.strategy.check_and_deduce(&self.sheet)
    }

    pub fn apply(&mut self, technique: Technique, effect: &Effect) {
        if let (Technique::Guess, &Effect::Place(cell, digit)) = (technique, effect) {
            self.guesses.push((cell, digit, self.sheet.clone()));
        }
        self.sheet.apply(effect);
        self.nodes += 1;
    }

    /// Undoes the latest guess, eliminates its digit, and says which it was.
    pub fn take_back(&mut self) -> Option<(usize, u8)> {
        let (cell, digit, before) = self.guesses.pop()?;
        self.sheet = before;
        self.sheet.marks[cell] &= !bit(digit);
        Some((cell, digit))
    }
}

impl Search for Pencil {
    fn next(&mut self, meter: &Meter) -> Result<Option<&[u8]>> {
        if std::mem::replace(&mut self.reported, true) && self.take_back().is_none() {
            return Ok(None);
        }
        while let Some((technique, deduction)) = self.look() {
            meter.check()?;
            self.apply(technique, &deduction.effect);
            if matches!(deduction.effect, Effect::Proof) && self.take_back().is_none() {
                return Ok(None);
            }
        }
        Ok(Some(&self.sheet.cells))
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
