//! A pattern on a sheet, and what follows from it.

use smallvec::SmallVec;

use crate::Board;
use crate::sudoku::geometry::{Digits, only};
use crate::sudoku::{Candidate, words};

pub(in crate::sudoku) type Indices = SmallVec<[usize; 8]>;

pub(in crate::sudoku) struct Deduction {
    pub cells: Indices,
    pub digits: Digits,
    /// The digit that it is about, unless there are several.
    pub subject: Option<u8>,
    /// The units that the pattern lies in.
    pub units: Indices,
    /// The chain that it follows, if any, with the links to what it eliminates.
    pub links: Vec<Link>,
    pub effect: Effect,
}

impl Deduction {
    pub fn new(digits: Digits, effect: Effect) -> Self {
        let (cells, units) = (Indices::new(), Indices::new());
        Self { cells, digits, subject: only(digits), units, links: Vec::new(), effect }
    }

    pub fn on(mut self, cells: impl IntoIterator<Item = usize>) -> Self {
        self.cells.extend(cells);
        self
    }

    pub fn within(mut self, units: impl IntoIterator<Item = usize>) -> Self {
        self.units.extend(units);
        self
    }

    /// Its cells, its units and its digits, each as a list.
    pub fn in_words(&self, board: &Board) -> [String; 3] {
        let (cells, units) = (words::cells(board, &self.cells), words::units(board, &self.units));
        [cells, units, words::digits(self.digits)]
    }
}

pub(in crate::sudoku) enum Effect {
    Place(usize, u8),
    /// Takes these digits from these cells.
    Eliminate(Vec<(usize, Digits)>),
    /// The sheet has no solution.
    Proof,
}

impl Effect {
    /// The candidates that it rules out, apart from those that a placement does.
    pub fn eliminations(&self) -> impl Iterator<Item = Candidate> + '_ {
        let lost = if let Self::Eliminate(lost) = self { &lost[..] } else { &[] };
        lost.iter().flat_map(|&(cell, set)| Candidate::each(cell, set))
    }
}

/// What the sheet says of two candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sudoku) enum Link {
    /// At least one is true: they are all that is left for a cell, or for a digit in a unit.
    Strong(Candidate, Candidate),
    /// At most one is true: they share a cell, or are one digit in cells that see each other.
    Weak(Candidate, Candidate),
}
