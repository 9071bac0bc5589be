//! Solving as a person does: deduce while that is possible, then guess, and take the guess back
//! on a contradiction. The methods `logic` and `crook` differ in their techniques and where they guess.

use std::sync::Arc;

use super::Search;
use crate::Result;
use crate::budget::Meter;
use crate::sudoku::techniques::{Marks, Rules, Sweep};
use crate::sudoku::{Level, Puzzle, Technique};

pub(super) struct Pencil {
    rules: Arc<Rules>,
    techniques: &'static [Technique],
    guesses_in_units: bool,
    /// The written digits and the candidates of each position still to try: those where a guess is wrong.
    waiting: Vec<(Vec<u8>, Vec<u64>)>,
    solution: Vec<u8>,
    nodes: u64,
}

impl Pencil {
    pub fn logic(puzzle: &Puzzle) -> Self {
        Self {
            techniques: Technique::up_to(Level::Logic),
            guesses_in_units: true,
            ..Self::crook(puzzle)
        }
    }

    pub fn crook(puzzle: &Puzzle) -> Self {
        let rules = Rules::of(puzzle.board());
        let Marks { written, digits, .. } = Marks::of(&rules, puzzle);
        Self {
            rules,
            techniques: Technique::CROOK,
            guesses_in_units: false,
            waiting: vec![(written, digits)],
            solution: Vec::new(),
            nodes: 0,
        }
    }
}

impl Search for Pencil {
    fn next(&mut self, meter: &Meter) -> Result<Option<&[u8]>> {
        let mut sweep = Sweep::new(&self.rules, meter);
        while let Some((written, digits)) = self.waiting.pop() {
            let mut marks = Marks::new(&self.rules, written, digits);
            while marks.dead_end().is_none() {
                if marks.is_full() {
                    self.solution = marks.written;
                    return Ok(Some(&self.solution));
                }
                let changes = sweep.once(&mut marks, self.techniques)?;
                self.nodes += changes;
                if changes > 0 {
                    continue;
                }
                let choice = if self.guesses_in_units {
                    marks.narrowest_choice()
                } else {
                    marks.narrowest_cell()
                };
                let guess = choice
                    .and_then(|choice| marks.options(choice).next())
                    .expect("a blank has a candidate");
                let mut otherwise = marks.digits.clone();
                otherwise[guess.cell()] &= !(1 << guess.digit());
                self.waiting.push((marks.written.clone(), otherwise));
                marks.apply(guess.holds());
                self.nodes += 1;
            }
        }
        Ok(None)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
