//! What follows when one of some candidates is true.

use smallvec::SmallVec;

use crate::graph::ones;
use crate::sudoku::techniques::collector::{Account, Collector};
use crate::sudoku::techniques::marks::{Marks, at_most};
use crate::sudoku::techniques::patterns::sets::each_set;
use crate::sudoku::techniques::rules::Mark;
use crate::sudoku::words;

/// The most digits in a naked set that has the guardians as one of its cells.
const LARGEST_SET: usize = 7;

pub struct Guardians<'a> {
    marks: &'a Marks<'a>,
    pub cells: SmallVec<[usize; 4]>,
    /// Those of each cell.
    digits: SmallVec<[u64; 4]>,
    /// Shows the pattern, and says why it cannot stand.
    pattern: &'a dyn Fn(&mut Account),
}

impl<'a> Guardians<'a> {
    /// From each cell of a pattern, with the digits that the pattern has there.
    pub fn new(
        marks: &'a Marks,
        cells: impl Iterator<Item = (usize, u64)>,
        pattern: &'a dyn Fn(&mut Account),
    ) -> Self {
        let beyond = cells.map(|(cell, within)| (cell, marks.digits[cell] & !within));
        let (cells, digits) = beyond.filter(|beyond| beyond.1 != 0).unzip();
        Self { marks, cells, digits, pattern }
    }

    pub fn all(&self) -> impl Iterator<Item = Mark> {
        self.cells.iter().zip(&self.digits).flat_map(|(&cell, &digits)| Mark::each(cell, digits))
    }

    fn union(&self) -> u64 {
        self.digits.iter().fold(0, |union, digits| union | digits)
    }

    /// The pattern, and that a guardian is true.
    pub fn tell(&self, account: &mut Account) {
        (self.pattern)(account);
        account.marks.extend(self.all());
        let all = words::list(self.all().map(|mark| self.marks.rules.state(mark.holds())), "or");
        account.words += &format!(". So {all}");
    }

    /// They share a cell, or else a digit.
    pub fn alike(&self, collector: &mut Collector, [in_cell, of_digit]: [u8; 2]) {
        let (marks, union) = (self.marks, self.union());
        match self.cells[..] {
            [] => {}
            [cell] => {
                collector.report(in_cell, marks.losses(!union, [cell].into_iter()), |account| {
                    self.tell(account)
                })
            }
            _ if at_most(union, 1) => {
                let lost = marks.losses(union, marks.rules.seeing(&self.cells));
                collector.report(of_digit, lost, |account| self.tell(account));
            }
            _ => {}
        }
    }

    /// They are in two cells, one of which takes another digit of the pattern.
    pub fn beside_a_pair(&self, collector: &mut Collector, rating: u8) {
        let (marks, &[u, v]) = (self.marks, &self.cells[..]) else { return };
        for (unit, places) in marks.rules.shared(&self.cells) {
            let common = marks.digits[u] & marks.digits[v] & !self.union();
            for digit in ones(common).filter(|&digit| marks.places(unit, digit) == places) {
                let lost = [0, 1].into_iter().flat_map(|at| {
                    marks.losses(!(self.digits[at] | 1 << digit), [self.cells[at]].into_iter())
                });
                collector.report(rating, lost, |account| {
                    self.tell(account);
                    account.links.push((Mark::new(u, digit), Mark::new(v, digit), true));
                    let (unit, digit) = (marks.rules.unit_name(unit), marks.rules.digit_name(digit));
                    account.words += &format!(". The other of those two cells is {digit}, which has no other place in {unit}");
                });
            }
        }
    }

    /// They share a unit, where they act as one cell of a naked set. It is rated by its size and the unit's blanks.
    pub fn in_a_set(&self, collector: &mut Collector, rating: impl Fn(u8, u8) -> u8) {
        let (marks, rules, union) = (self.marks, self.marks.rules, self.union());
        if self.cells.len() < 2 || at_most(union, 1) {
            return;
        }
        for (unit, places) in rules.shared(&self.cells) {
            let (others, blanks) = (marks.blanks[unit] & !places, marks.blanks[unit].count_ones());
            for size in union.count_ones() as usize..=LARGEST_SET.min(others.count_ones() as usize)
            {
                let digits = |place| marks.digits[rules.cell_at(unit, place)];
                each_set(&digits, others, (size - 1, size), (0, union), &mut |members, digits| {
                    let lost = marks.losses(digits, rules.cells_at(unit, others & !members));
                    collector.report(rating(size as u8, blanks as u8), lost, |account| {
                        self.tell(account);
                        account.show(marks, digits, rules.cells_at(unit, members));
                        let members = rules.cell_names(rules.cells_at(unit, members));
                        let (digits, unit) = (rules.digit_names(digits), rules.unit_name(unit));
                        account.words +=
                            &format!(". With {members}, that uses up {digits} in {unit}");
                    });
                });
            }
        }
    }
}
