//! Which techniques to look for, and in what order.

use super::deduction::Deduction;
use super::guesses;
use super::sheet::Sheet;
use super::survey::Survey;
use super::table::Technique::{self, *};
use super::table::{Finder, Level};

/// [`LOGIC`](Self::LOGIC) and [`CROOK`](Self::CROOK) are frozen: levels, explanations and seeded
/// puzzles rest on them. A new technique belongs in a new strategy.
#[derive(Clone, Copy)]
pub(in crate::sudoku) struct Strategy {
    /// Simplest first.
    techniques: &'static [Technique],
    /// Where to guess when they are stuck. Any sheet with a blank offers a guess.
    guess: Finder,
}

impl Strategy {
    /// The techniques of release 0.1, by which puzzles are rated and generated.
    pub const LOGIC: Self = Self {
        techniques: &[
            CrossHatching,
            HiddenSingle,
            NakedSingle,
            LockedCandidates,
            NakedPair,
            HiddenPair,
            NakedTriple,
            HiddenTriple,
            NakedQuad,
            HiddenQuad,
            XWing,
            Swordfish,
            Jellyfish,
            XyWing,
            XyzWing,
            SimpleColouring,
        ],
        guess: guesses::in_cell_or_unit,
    };

    /// J. F. Crook's pencil-and-paper algorithm (*Notices of the AMS*, 2009).
    ///
    /// 1. Fill the forced cells.
    /// 2. Mark up the rest with their candidates.
    /// 3. Find a *preemptive set*: m cells of a unit whose candidates make up m digits. By the
    ///    occupancy theorem those digits leave the unit's other cells. A set of one is a cell solved.
    /// 4. When there is none, guess in a cell with the fewest candidates, and keep track of the guess
    ///    so that it can be rubbed out.
    pub const CROOK: Self = Self {
        techniques: &[CrossHatching, HiddenSingle, NakedSingle, PreemptiveSet],
        guess: guesses::in_cell,
    };

    /// The first deduction that it makes on a sheet that has a solution, or else a guess.
    pub fn deduce(self, sheet: &Sheet) -> Option<(Technique, Deduction)> {
        self.deduce_up_to(Level::Guessing, sheet)
    }

    /// The same, by the techniques of this level and those below.
    pub fn deduce_up_to(self, level: Level, sheet: &Sheet) -> Option<(Technique, Deduction)> {
        let allowed = self.techniques.iter().filter(|technique| technique.level() <= level);
        let found = Self::first_of(allowed.copied(), sheet);
        if found.is_some() || level < Guess.level() {
            return found;
        }
        Some((Guess, (self.guess)(&Survey::new(sheet))?))
    }

    pub fn techniques(self) -> &'static [Technique] {
        self.techniques
    }

    /// The first deduction that any of these makes.
    pub fn first_of(
        mut techniques: impl Iterator<Item = Technique>,
        sheet: &Sheet,
    ) -> Option<(Technique, Deduction)> {
        let survey = Survey::new(sheet);
        techniques.find_map(|technique| Some((technique, technique.find(&survey)?)))
    }

    /// Like [`deduce`](Self::deduce), on a sheet that may hold a contradiction.
    pub fn check_and_deduce(self, sheet: &Sheet) -> Option<(Technique, Deduction)> {
        match Contradiction.find(&Survey::new(sheet)) {
            Some(proof) => Some((Contradiction, proof)),
            None => self.deduce(sheet),
        }
    }
}
