//! The searches behind what is [`Known`].

use super::known::{Known, Multiplicity};
use super::marks::Marks;
use super::rules::Mark;
use crate::sudoku::geometry::bit;
use crate::sudoku::{SolveOptions, solutions};
use crate::{Meter, Puzzle, Result};

impl Known {
    pub fn of(puzzle: &Puzzle, meter: &Meter) -> Result<Self> {
        let mut known = Self::of_two_solutions(puzzle, meter)?;
        if known.solutions == Multiplicity::One && puzzle.has_candidates() {
            let givens = Puzzle::trusted(puzzle.board().clone(), puzzle.cells());
            known.givens_suffice = Self::of_two_solutions(&givens, meter)?.givens_suffice;
        }
        Ok(known)
    }

    fn of_two_solutions(puzzle: &Puzzle, meter: &Meter) -> Result<Self> {
        let mut known = Self {
            solutions: Multiplicity::Zero,
            solution: Vec::new(),
            possible: vec![0; puzzle.cells().len()],
            is_complete: false,
            givens_suffice: false,
        };
        let mut found = solutions(puzzle, &SolveOptions::default(), &meter.remaining());
        for count in [Multiplicity::One, Multiplicity::Several] {
            let Some(cells) = found.advance()? else { break };
            known.solutions = count;
            known.solution = cells.to_vec();
            known.add(cells);
        }
        known.givens_suffice = known.solutions == Multiplicity::One;
        Ok(known)
    }

    fn add(&mut self, solution: &[u8]) {
        for (set, &digit) in self.possible.iter_mut().zip(solution) {
            *set |= bit(digit);
        }
    }

    /// Whether each of the `marks` is in some solution, so that nothing can be ruled out.
    pub(super) fn is_open(
        &mut self,
        puzzle: &Puzzle,
        marks: &Marks,
        meter: &Meter,
    ) -> Result<bool> {
        let all = || marks.cells(|_| true).flat_map(|cell| Mark::each(cell, marks.digits[cell]));
        if !self.is_complete {
            for mark in all() {
                if self.may_prove(mark.fails())
                    && let Some(solution) = solution_with(mark, puzzle, marks, meter)?
                {
                    self.add(solution.cells());
                }
            }
            self.is_complete = true;
        }
        Ok(!all().any(|mark| self.may_prove(mark.fails())))
    }
}

/// A solution of the puzzle that has this candidate and the digits written in the `marks`.
pub(super) fn solution_with(
    mark: Mark,
    puzzle: &Puzzle,
    marks: &Marks,
    meter: &Meter,
) -> Result<Option<Puzzle>> {
    let mut cells = marks.written.clone();
    cells[mark.cell()] = mark.candidate().digit;
    solutions(&puzzle.filled(&cells), &SolveOptions::default(), &meter.remaining())
        .next()
        .transpose()
}
