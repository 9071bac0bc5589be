//! Singles, and naked and hidden sets. The released techniques find one smallest set, and a rating or a
//! nested chain needs all those of one size.

use crate::graph::ones;
use crate::sudoku::advanced::hunt::{Aim, Hunt};
use crate::sudoku::advanced::marks::{Marks, at_most};
use crate::sudoku::advanced::rules::{Choice, Mark};
use crate::sudoku::words;

pub const NAKED_SINGLE: u8 = 23;

/// Gives each way to add so many `more` owners from a `pool` to a `start` of owners and their options,
/// so that they have `size` options in all.
pub fn each_set(
    options: &impl Fn(usize) -> u64,
    mut pool: u64,
    (more, size): (usize, usize),
    start: (u64, u64),
    found: &mut impl FnMut(u64, u64),
) {
    while !at_most(pool, more - 1) {
        let owner = pool.trailing_zeros() as usize;
        pool &= pool - 1;
        let (owners, union) = (start.0 | 1 << owner, start.1 | options(owner));
        if !at_most(union, size) {
            continue;
        } else if more > 1 {
            each_set(options, pool, (more - 1, size), (owners, union), found);
        } else if !at_most(union, size - 1) {
            found(owners, union);
        }
    }
}

/// Gives each `SIZE` of these `owners` that have two options or more, and only `SIZE` between them.
#[inline]
pub fn each_locked<const SIZE: usize>(
    options: impl Fn(usize) -> u64,
    owners: u64,
    mut found: impl FnMut(u64, u64),
) {
    let fits = |set| at_most(set, SIZE) & !at_most(set, 1);
    let pool = ones(owners).fold(0, |pool, owner| pool | u64::from(fits(options(owner))) << owner);
    if !at_most(pool, SIZE - 1) {
        each_set(&options, pool, (SIZE, SIZE), (0, 0), &mut found);
    }
}

pub fn hidden_singles(marks: &Marks, hunt: &mut Hunt) {
    for (unit, &missing) in marks.missing.iter().enumerate() {
        let places = marks.places_in(unit);
        let lone = ones(missing)
            .fold(0, |lone, digit| lone | u64::from(at_most(places[digit], 1)) << digit);
        let rating = match marks.rules.is_line(unit) {
            _ if at_most(missing, 1) => 10,
            false => 12,
            true => 15,
        };
        for digit in ones(lone) {
            hunt.report(
                rating,
                marks.options(Choice::of_unit(unit, digit)).map(Mark::holds),
                |_| {},
            );
        }
    }
    if matches!(hunt.aim, Aim::Rate { bar: NAKED_SINGLE.. }) {
        naked_singles(marks, hunt);
    }
}

pub fn naked_singles(marks: &Marks, hunt: &mut Hunt) {
    for cell in marks.cells(|set| at_most(set, 1)) {
        hunt.report(NAKED_SINGLE, marks.options(Choice::of_cell(cell)).map(Mark::holds), |_| {});
    }
}

pub fn naked<const SIZE: usize>(marks: &Marks, hunt: &mut Hunt) {
    let rules = marks.rules;
    // In a fuller unit the other cells make a smaller hidden set, but a person may ask for this one.
    let fewest = if hunt.aim == Aim::Explain { SIZE + 1 } else { 2 * SIZE };
    for (unit, &blanks) in
        marks.blanks.iter().enumerate().filter(|unit| !at_most(*unit.1, fewest - 1))
    {
        each_locked::<SIZE>(
            |place| marks.digits[rules.cell_at(unit, place)],
            blanks,
            |places, digits| {
                let lost = marks.losses(digits, rules.cells_at(unit, blanks & !places));
                hunt.report([30, 36, 50][SIZE - 2], lost, |account| {
                    let cells = rules.cells_at(unit, places);
                    account.needs.extend(cells.clone().map(|cell| (Choice::of_cell(cell), digits)));
                    account.tell(|account| {
                        account.show(marks, digits, cells.clone());
                        let cells = words::cells(&rules.board, &Vec::from_iter(cells));
                        account.words = format!(
                            "in {}, {cells} have only {} left",
                            rules.unit_name(unit),
                            words::digits(digits)
                        );
                    });
                });
            },
        );
    }
}

pub fn hidden<const SIZE: usize>(marks: &Marks, hunt: &mut Hunt) {
    let (rules, too_few) = (marks.rules, if hunt.aim == Aim::Explain { SIZE } else { 2 * SIZE });
    for (unit, &missing) in
        marks.missing.iter().enumerate().filter(|unit| !at_most(*unit.1, too_few))
    {
        each_locked::<SIZE>(
            |digit| marks.places(unit, digit),
            missing,
            |digits, places| {
                let cells = rules.cells_at(unit, places);
                hunt.report(
                    [34, 40, 54][SIZE - 2],
                    marks.losses(!digits, cells.clone()),
                    |account| {
                        account.needs.extend(
                            ones(digits).map(|digit| (Choice::of_unit(unit, digit), places)),
                        );
                        account.tell(|account| {
                            account.show(marks, digits, cells.clone());
                            let (unit, digits) = (rules.unit_name(unit), words::digits(digits));
                            let cells = words::cells(&rules.board, &Vec::from_iter(cells));
                            account.words = format!("in {unit}, {digits} have only {cells} left");
                        });
                    },
                );
            },
        );
    }
}

/// A hidden set that leaves another digit one place in its unit.
pub fn direct_hidden<const SIZE: usize>(marks: &Marks, hunt: &mut Hunt) {
    for (unit, &missing) in marks.missing.iter().enumerate().filter(|unit| !at_most(*unit.1, SIZE))
    {
        each_locked::<SIZE>(
            |digit| marks.places(unit, digit),
            missing,
            |digits, places| {
                for digit in ones(missing & !digits) {
                    let rest = marks.places(unit, digit) & !places;
                    if at_most(rest, 1) {
                        let placed = marks
                            .rules
                            .options(Choice::of_unit(unit, digit), rest)
                            .map(Mark::holds);
                        hunt.report([20, 25][SIZE - 2], placed, |_| {});
                    }
                }
            },
        );
    }
}
