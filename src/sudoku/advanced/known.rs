//! What a search says of a puzzle before the hunt. No step rests on it, but for uniqueness: it only
//! spares the hunters from trying to refute what is true.

use std::sync::OnceLock;

use super::rules::{Fact, Mark};
use crate::sudoku::geometry::bit;
use crate::sudoku::{Multiplicity, SolveOptions, solutions};
use crate::{Meter, Puzzle, Result};

pub(in crate::sudoku) struct Known {
    pub solutions: Multiplicity,
    /// For each cell, digits that it has in some solution.
    possible: Vec<u64>,
    /// Whether the solution is unique even without the puzzle's pencil marks.
    pub(super) givens_suffice: bool,
    /// All such digits, which take a search for each.
    all_possible: OnceLock<Vec<u64>>,
}

/// How many solutions there are, and the digits of the first two.
fn survey(puzzle: &Puzzle, meter: &Meter) -> Result<(Multiplicity, Vec<u64>)> {
    let mut found = solutions(puzzle, &SolveOptions::default(), &meter.remaining());
    let mut possible = vec![0; puzzle.cells().len()];
    for count in [Multiplicity::Zero, Multiplicity::One] {
        let Some(cells) = found.advance()? else { return Ok((count, possible)) };
        possible.iter_mut().zip(cells).for_each(|(set, &digit)| *set |= bit(digit));
    }
    Ok((Multiplicity::Several, possible))
}

impl Known {
    pub fn of(puzzle: &Puzzle, meter: &Meter) -> Result<Self> {
        let (solutions, possible) = survey(puzzle, meter)?;
        let bare = || survey(&Puzzle::trusted(puzzle.board().clone(), puzzle.cells()), meter);
        let givens_suffice = solutions == Multiplicity::One
            && (!puzzle.has_candidates() || bare()?.0 == Multiplicity::One);
        Ok(Self { solutions, possible, givens_suffice, all_possible: OnceLock::new() })
    }

    /// False if no argument can prove this.
    #[inline]
    pub(super) fn may_prove(&self, Fact { mark, holds }: Fact) -> bool {
        let possible = self.possible[mark.cell()];
        if holds { possible & !(1 << mark.digit()) == 0 } else { possible >> mark.digit() & 1 == 0 }
    }

    /// Whether each of these `marks` of the puzzle is in some solution, so that only a guess is left.
    pub fn is_open(&self, puzzle: &Puzzle, marks: &[u64], meter: &Meter) -> Result<bool> {
        if self.solutions != Multiplicity::Several {
            return Ok(false);
        } else if self.all_possible.get().is_none() {
            let mut possible = self.possible.clone();
            for mark in marks.iter().enumerate().flat_map(|(cell, &set)| Mark::each(cell, set)) {
                if possible[mark.cell()] >> mark.digit() & 1 == 0 {
                    let mut cells = puzzle.cells().to_vec();
                    cells[mark.cell()] = mark.candidate().digit;
                    let more = survey(&puzzle.filled(&cells), meter)?.1;
                    possible.iter_mut().zip(more).for_each(|(set, more)| *set |= more);
                }
            }
            self.all_possible.get_or_init(|| possible);
        }
        Ok(self
            .all_possible
            .get()
            .into_iter()
            .flatten()
            .zip(marks)
            .all(|(all, set)| set & !all == 0))
    }
}
