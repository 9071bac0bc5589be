//! Pencil marks, both by cell and by unit.

use super::rules::{Choice, Fact, Mark, Rules};
use crate::Puzzle;
use crate::graph::ones;

/// Whether a set has no more than so many members. For a few, that is quicker than counting them.
#[inline]
pub(super) fn at_most(set: u64, members: usize) -> bool {
    (0..members).fold(set, |rest, _| rest & rest.wrapping_sub(1)) == 0
}

#[inline]
pub(super) fn is_pair(set: u64) -> bool {
    at_most(set, 2) && !at_most(set, 1)
}

#[derive(Clone)]
pub(in crate::sudoku) struct Marks<'a> {
    pub(super) rules: &'a Rules,
    /// The candidates of each cell. A filled cell has none.
    pub(super) digits: Vec<u64>,
    /// For each unit and digit, the places that may take it.
    places: Vec<u64>,
    /// The digits that each unit lacks, and the places of its blanks.
    pub(super) missing: Vec<u64>,
    pub(super) blanks: Vec<u64>,
}

impl<'a> Marks<'a> {
    /// No blank and no missing digit may be without a candidate.
    pub fn new(rules: &'a Rules, digits: Vec<u64>) -> Self {
        let mut places = vec![0; rules.units * rules.side];
        let [mut missing, mut blanks] = [(); 2].map(|()| vec![0; rules.units]);
        for (cell, &set) in digits.iter().enumerate().filter(|entry| *entry.1 != 0) {
            for (unit, place) in rules.homes(cell) {
                (missing[unit], blanks[unit]) = (missing[unit] | set, blanks[unit] | 1 << place);
                ones(set).for_each(|digit| places[unit * rules.side + digit] |= 1 << place);
            }
        }
        Self { rules, digits, places, missing, blanks }
    }

    /// The markup of a puzzle that has a solution.
    pub fn of(rules: &'a Rules, puzzle: &Puzzle) -> Self {
        let (mut digits, mut used) = (puzzle.all_allowed(), vec![0u64; rules.units]);
        for (cell, digit) in puzzle.givens() {
            rules.homes(cell).for_each(|(unit, _)| used[unit] |= 1 << (digit - 1));
            rules.loose(cell).iter().for_each(|&other| digits[other] &= !(1 << (digit - 1)));
        }
        for (cell, set) in digits.iter_mut().enumerate() {
            rules.homes(cell).for_each(|(unit, _)| *set &= !used[unit]);
        }
        Self::new(rules, digits)
    }

    pub(super) fn is_full(&self) -> bool {
        self.missing[..self.rules.side].iter().all(|&digits| digits == 0)
    }

    #[inline]
    pub(super) fn has(&self, mark: Mark) -> bool {
        self.digits[mark.cell()] >> mark.digit() & 1 == 1
    }

    #[inline]
    pub(super) fn places(&self, unit: usize, digit: usize) -> u64 {
        self.places[unit * self.rules.side + digit]
    }

    /// The places of each digit in a unit.
    #[inline]
    pub(super) fn places_in(&self, unit: usize) -> &[u64] {
        &self.places[unit * self.rules.side..][..self.rules.side]
    }

    /// The cells of a unit that may take a digit.
    #[inline]
    pub(super) fn holders(&self, unit: usize, digit: usize) -> impl Iterator<Item = usize> + Clone {
        self.rules.cells_at(unit, self.places(unit, digit))
    }

    /// The digits or the places that a choice has left.
    #[inline]
    pub(super) fn left(&self, choice: Choice) -> u64 {
        match choice {
            Choice::Cell(cell) => self.digits[usize::from(cell)],
            Choice::Unit(unit, digit) => self.places(unit.into(), digit.into()),
        }
    }

    #[inline]
    pub(super) fn options(&self, choice: Choice) -> impl Iterator<Item = Mark> + Clone + use<'a> {
        self.rules.options(choice, self.left(choice))
    }

    /// Every choice that is still open.
    pub(super) fn choices(&self) -> impl Iterator<Item = Choice> {
        let of_unit =
            |unit| ones(self.missing[unit]).map(move |digit| Choice::of_unit(unit, digit));
        self.cells(|_| true).map(Choice::of_cell).chain((0..self.rules.units).flat_map(of_unit))
    }

    /// The blanks whose candidates pass a test.
    #[inline]
    pub(super) fn cells(&self, test: impl Fn(u64) -> bool) -> impl Iterator<Item = usize> {
        (0..self.digits.len())
            .filter(move |&cell| self.digits[cell] != 0 && test(self.digits[cell]))
    }

    /// The units in which a digit has just two places, with their cells.
    pub(super) fn conjugates(&self, digit: usize) -> impl Iterator<Item = (usize, [usize; 2])> {
        (0..self.rules.units).filter(move |&unit| is_pair(self.places(unit, digit))).filter_map(
            move |unit| {
                let mut cells = self.holders(unit, digit);
                Some((unit, [cells.next()?, cells.next()?]))
            },
        )
    }

    /// That these `digits` leave these `cells`, as far as they are there.
    #[inline]
    pub(super) fn losses(
        &self,
        digits: u64,
        cells: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = Fact> {
        cells.flat_map(move |cell| Mark::each(cell, self.digits[cell] & digits)).map(Mark::fails)
    }

    #[inline]
    pub(super) fn remove(&mut self, mark: Mark) {
        self.digits[mark.cell()] &= !(1 << mark.digit());
        for (unit, place) in self.rules.homes(mark.cell()) {
            self.places[unit * self.rules.side + mark.digit()] &= !(1 << place);
        }
    }

    /// Takes back every [`remove`](Self::remove) since it was a copy of `earlier`.
    #[inline]
    pub(super) fn restore(&mut self, earlier: &Self) {
        self.digits.copy_from_slice(&earlier.digits);
        self.places.copy_from_slice(&earlier.places);
    }

    pub(super) fn apply(&mut self, Fact { mark, holds }: Fact) {
        let (rules, cell, digit) = (self.rules, mark.cell(), mark.digit());
        if !holds || !self.has(mark) {
            return self.remove(mark);
        }
        Mark::each(cell, self.digits[cell]).for_each(|mark| self.remove(mark));
        for (unit, place) in rules.homes(cell) {
            self.options(Choice::of_unit(unit, digit)).for_each(|mark| self.remove(mark));
            self.missing[unit] &= !(1 << digit);
            self.blanks[unit] &= !(1 << place);
        }
        rules.loose(cell).iter().for_each(|&other| self.remove(Mark::new(other, digit)));
    }
}
