//! One look at a sheet. What several techniques need is worked out once, when the first asks.

use std::cell::OnceCell;
use std::ops::Deref;

use smallvec::SmallVec;

use super::hall::{self, HallSet};
use super::sheet::Sheet;
use crate::sudoku::Candidate;
use crate::sudoku::geometry::{bit, digits};

type Options = SmallVec<[u64; 16]>;

/// For one digit, the lines from unit `base` on own the crossing lines from unit `cover` on.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub digit: u8,
    pub base: usize,
    pub cover: usize,
}

pub(super) struct Survey<'a> {
    sheet: &'a Sheet,
    hidden_single: OnceCell<Option<(usize, Candidate)>>,
    naked_sets: OnceCell<Vec<(usize, HallSet)>>,
    hidden_sets: OnceCell<Vec<(usize, HallSet)>>,
    fish: OnceCell<Vec<(Lines, HallSet)>>,
}

impl<'a> Survey<'a> {
    pub fn new(sheet: &'a Sheet) -> Self {
        Self {
            sheet,
            hidden_single: OnceCell::new(),
            naked_sets: OnceCell::new(),
            hidden_sets: OnceCell::new(),
            fish: OnceCell::new(),
        }
    }

    /// The first unit in which a digit has one place, and that candidate.
    pub fn hidden_single(&self) -> Option<(usize, Candidate)> {
        let sheet = self.sheet;
        let within = |unit| {
            let (once, twice) =
                sheet.geometry.unit(unit).iter().fold((0, 0), |(once, twice), &cell| {
                    (once | sheet.marks[cell], twice | once & sheet.marks[cell])
                });
            let digit = digits(once & !twice).next()?;
            Some((unit, Candidate { cell: sheet.places(unit, digit).next()?, digit }))
        };
        *self.hidden_single.get_or_init(|| sheet.units().find_map(within))
    }

    /// The smallest Hall set of each unit that has one, where cells own digits.
    pub fn naked_sets(&self) -> &[(usize, HallSet)] {
        let marks = |unit| self.geometry.unit(unit).iter().map(|&cell| self.marks[cell]).collect();
        self.naked_sets.get_or_init(|| smallest_of_each(self.units(), marks))
    }

    /// The same, where digits own cells.
    pub fn hidden_sets(&self) -> &[(usize, HallSet)] {
        let places = |unit| {
            let cells = self.geometry.unit(unit);
            let mut places = Options::from_elem(0, cells.len());
            for (at, &cell) in cells.iter().enumerate() {
                digits(self.marks[cell])
                    .for_each(|digit| places[usize::from(digit - 1)] |= 1 << at);
            }
            places
        };
        self.hidden_sets.get_or_init(|| smallest_of_each(self.units(), places))
    }

    /// The same for each digit, where rows own columns and then where columns own rows.
    pub fn fish(&self) -> &[(Lines, HallSet)] {
        let side = self.geometry.side;
        let views = (1..=side as u8).flat_map(|digit| {
            [(0, side), (side, 0)].map(|(base, cover)| Lines { digit, base, cover })
        });
        let crossings = |Lines { digit, base, .. }| {
            let holds = |cell: usize| u64::from(self.marks[cell] & bit(digit) != 0);
            let along = |line| {
                let cells = self.geometry.unit(line).iter().enumerate();
                cells.fold(0, |set, (at, &cell)| set | holds(cell) << at)
            };
            (base..base + side).map(along).collect()
        };
        self.fish.get_or_init(|| smallest_of_each(views, crossings))
    }
}

impl Deref for Survey<'_> {
    type Target = Sheet;

    fn deref(&self) -> &Sheet {
        self.sheet
    }
}

fn smallest_of_each<T: Copy>(
    views: impl Iterator<Item = T>,
    options: impl Fn(T) -> Options,
) -> Vec<(T, HallSet)> {
    views.filter_map(|view| Some((view, hall::smallest(&options(view))?))).collect()
}
