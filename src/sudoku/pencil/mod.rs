//! Solving as a person does: deduce while that is possible, then guess, and take the guess back
//! on a contradiction. The methods `logic` and `crook` differ only in their [`Strategy`].

pub(super) mod guesses;
mod hall;
pub(super) mod intersections;
mod sheet;
pub(super) mod simple_colouring;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod wings;

pub(super) use sheet::{Deduction, Effect, Indices, Sheet};

use super::geometry::bit;
use super::methods::Search;
use super::{Puzzle, Technique};
use crate::Result;
use crate::budget::Meter;

/// Looks for one sort of pattern.
pub(super) type Finder = fn(&Sheet) -> Option<Deduction>;

/// The patterns to look for, simplest first. The last is a guess, which any sheet with a blank offers.
pub(super) type Strategy = &'static [Finder];

/// The first deduction that a strategy makes.
pub(super) fn deduce(sheet: &Sheet, strategy: Strategy) -> Option<Deduction> {
    strategy.iter().find_map(|find| find(sheet))
}

pub(super) struct Pencil {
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
    pub fn look(&self) -> Option<Deduction> {
        self.sheet.contradiction().or_else(|| deduce(&self.sheet, self.strategy))
    }

    pub fn apply(&mut self, deduction: &Deduction) {
        if let (Technique::Guess, &Effect::Place(cell, digit)) =
            (deduction.technique, &deduction.effect)
        {
            self.guesses.push((cell, digit, self.sheet.clone()));
        }
        self.sheet.apply(&deduction.effect);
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
        while let Some(deduction) = self.look() {
            meter.check()?;
            self.apply(&deduction);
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
