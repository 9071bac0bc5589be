//! Pointing and claiming: a digit whose places in one unit all lie in another.

use crate::graph::ones;
use crate::sudoku::advanced::hunt::Hunt;
use crate::sudoku::advanced::marks::{Marks, at_most};
use crate::sudoku::advanced::rules::{Choice, Crossing, Mark};

/// Gives a crossing, the side of it that confines a digit, the digit, and its other places on the far side.
#[inline]
fn each(marks: &Marks, mut found: impl FnMut(&Crossing, usize, usize, u64)) {
    for crossing in &marks.rules.crossings {
        let [first, second] = crossing.units;
        for digit in ones(marks.missing[first] & marks.missing[second]) {
            let outside =
                [0, 1].map(|at| marks.places(crossing.units[at], digit) & !crossing.places[at]);
            if (outside[0] == 0) != (outside[1] == 0) {
                found(crossing, usize::from(outside[1] == 0), digit, outside[0] | outside[1]);
            }
        }
    }
}

pub fn plain(marks: &Marks, hunt: &mut Hunt) {
    let rules = marks.rules;
    each(marks, |Crossing { units, places }, side, digit, outside| {
        let (unit, other) = (units[side], units[1 - side]);
        let lost = rules.options(Choice::of_unit(other, digit), outside).map(Mark::fails);
        hunt.report(if rules.is_line(unit) { 28 } else { 26 }, lost, |account| {
            account.needs.push((Choice::of_unit(unit, digit), places[side]));
            account.tell(|account| {
                let [unit, other] = [unit, other].map(|unit| rules.unit_name(unit));
                account.words = format!("in {unit}, {} is left only in {other}", digit + 1);
            });
        });
    });
}

/// The same, where that leaves the digit one place in another unit of the first sort.
pub fn direct(marks: &Marks, hunt: &mut Hunt) {
    let (rules, all) = (marks.rules, marks.rules.board.units());
    each(marks, |Crossing { units, .. }, side, digit, outside| {
        let (unit, other) = (units[side], units[1 - side]);
        let reached = rules.cells_at(other, outside).flat_map(|cell| rules.homes(cell));
        for (third, _) in reached.filter(|home| all[home.0].kind == all[unit].kind) {
            let is_spared = |&place: &usize| {
                rules.homes(rules.cell_at(third, place)).all(|home| home.0 != other)
            };
            let rest = ones(marks.places(third, digit))
                .filter(is_spared)
                .fold(0, |rest, place| rest | 1 << place);
            if at_most(rest, 1) {
                let placed = rules.options(Choice::of_unit(third, digit), rest).map(Mark::holds);
                hunt.report(if rules.is_line(unit) { 19 } else { 17 }, placed, |_| {});
            }
        }
    });
}
