//! Almost locked sets: n cells of a unit with n + 1 digits. Such a set that loses one digit has all the others.

use smallvec::SmallVec;

use super::sets::each_set;
use crate::graph::{BitRow, ones};
use crate::sudoku::techniques::collector::{Account, Collector, Cost};
use crate::sudoku::techniques::marks::Marks;
use crate::sudoku::techniques::rules::{Fact, Mark};
use crate::sudoku::words;

/// Larger sets are too many on a large board. On the classic one, none is larger.
const MOST_CELLS: usize = 8;
const MOST_SETS: usize = 3_000;

struct Set {
    cells: Vec<usize>,
    digits: u64,
    /// For each of its digits in turn, its cells that have it, and the others with it that see all those.
    reach: Vec<[SmallVec<[u64; 4]>; 2]>,
}

impl Set {
    fn new(marks: &Marks, cells: Vec<usize>, digits: u64) -> Self {
        let reach = ones(digits).map(|digit| {
            let has = |&cell: &usize| marks.has(Mark::new(cell, digit));
            let holders = Vec::from_iter(cells.iter().copied().filter(has));
            let seeing = marks.rules.row(marks.rules.seeing(&holders).filter(has));
            [marks.rules.row(holders), seeing]
        });
        Self { reach: reach.collect(), cells, digits }
    }

    fn reach(&self, digit: usize) -> &[SmallVec<[u64; 4]>; 2] {
        &self.reach[(self.digits & ((1 << digit) - 1)).count_ones() as usize]
    }

    /// The common digits that the two cannot both hold.
    fn restricted(&self, other: &Self) -> u64 {
        let is_seen = |&digit: &usize| {
            self.reach(digit)[0]
                .iter()
                .zip(&other.reach(digit)[1])
                .all(|(own, seen)| own & !seen == 0)
        };
        ones(self.digits & other.digits).filter(is_seen).map(|digit| 1 << digit).sum()
    }

    /// One of the two holds each of these common `digits`.
    fn losses(&self, other: &Self, digits: u64) -> impl Iterator<Item = Fact> {
        ones(digits & self.digits & other.digits).flat_map(move |digit| {
            let others = &other.reach(digit)[1];
            self.reach(digit)[1]
                .ones()
                .filter(|&cell| others.has(cell))
                .map(move |cell| Mark::new(cell, digit).fails())
        })
    }

    /// Shows it in a colour, and gives words for it.
    fn show(&self, marks: &Marks, colour: Option<usize>, account: &mut Account) -> String {
        let shown = account.marks.len();
        account.show(marks, !0, self.cells.iter().copied());
        if let Some(colour) = colour {
            account.colours[colour] = account.marks[shown..].to_vec();
        }
        format!(
            "{} with {}",
            words::cells(&marks.rules.board, &self.cells),
            words::set(&marks.rules.board, self.digits)
        )
    }
}

/// The smallest first.
fn sets(marks: &Marks, collector: &mut Collector) -> Vec<Set> {
    let (rules, mut found) = (marks.rules, Vec::new());
    for size in 1..=MOST_CELLS {
        let mut of_size = Vec::new();
        for (unit, &blanks) in marks.blanks.iter().enumerate() {
            if found.len() + of_size.len() < MOST_SETS && collector.has_time() {
                let digits = |place| marks.digits[rules.cell_at(unit, place)];
                each_set(&digits, blanks, (size, size + 1), (0, 0), &mut |places, digits| {
                    of_size.push((Vec::from_iter(rules.cells_at(unit, places)), digits));
                });
            }
        }
        of_size.sort_unstable();
        of_size.dedup();
        found.extend(
            of_size
                .into_iter()
                .take(MOST_SETS)
                .map(|(cells, digits)| Set::new(marks, cells, digits)),
        );
    }
    found
}

fn cost(sets: &[&Set]) -> Cost {
    Cost { rating: 0, size: sets.iter().map(|set| set.cells.len() as u32).sum() }
}

pub fn xz(marks: &Marks, collector: &mut Collector) {
    let sets = sets(marks, collector);
    for (second, first) in sets
        .iter()
        .enumerate()
        .flat_map(|(at, set)| sets[..at].iter().map(move |other| (set, other)))
    {
        let cost = cost(&[first, second]);
        let restricted = if collector.wants(cost) { first.restricted(second) } else { 0 };
        let mut lost = match restricted.count_ones() {
            0 => continue,
            1 => Vec::from_iter(first.losses(second, !restricted)),
            _ => {
                let locked =
                    [first, second].into_iter().flat_map(|set| set.losses(set, !restricted));
                first.losses(second, restricted).chain(locked).collect()
            }
        };
        lost.sort_unstable();
        lost.dedup();
        collector.report(cost, lost, |account| {
            let (first, second) = (first.show(marks, Some(0), account), second.show(marks, Some(1), account));
            let ending = if restricted.is_power_of_two() {
                "So one of them holds all its other digits"
            } else {
                "So each holds just one of those, and all its other digits"
            };
            let restricted = words::list(ones(restricted).map(|digit| marks.rules.digit_name(digit)), "or");
            account.words = format!(
                "two sets have one digit to spare: {first}, and {second}. They cannot both hold {restricted}. {ending}"
            );
        });
    }
}

pub fn xy_wing(marks: &Marks, collector: &mut Collector) {
    let sets = sets(marks, collector);
    for hub in &sets {
        if !collector.has_time() {
            return;
        }
        let wings = Vec::from_iter(
            sets.iter().flat_map(|set| ones(hub.restricted(set)).map(move |digit| (set, digit))),
        );
        for (at, &(second, y)) in wings.iter().enumerate() {
            for &(first, x) in
                wings[..at].iter().filter(|wing| wing.1 != y && !std::ptr::eq(wing.0, second))
            {
                collector.report(cost(&[first, hub, second]), first.losses(second, !(1 << x | 1 << y)), |account| {
                    let [first, hub, second] = [(first, Some(0)), (hub, None), (second, Some(1))]
                        .map(|(set, colour)| set.show(marks, colour, account));
                    let [x, y] = [x, y].map(|digit| marks.rules.digit_name(digit));
                    account.words = format!(
                        "three sets have one digit to spare: {first}; {hub}; and {second}. The middle one holds {x} or {y}, which takes {x} from the first or {y} from the last. So one of those two holds all its other digits"
                    );
                });
            }
        }
    }
}
