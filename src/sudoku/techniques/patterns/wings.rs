//! Wings: cells of two or three candidates, one of which must take a digit.

use smallvec::SmallVec;

use crate::graph::{ones, row_ones};
use crate::sudoku::techniques::collector::{Account, Collector};
use crate::sudoku::techniques::marks::{Marks, at_most, is_pair};
use crate::sudoku::techniques::rules::Mark;
use crate::sudoku::words;

/// XY-wings and XYZ-wings, whose pivots have `SIZE` candidates.
pub fn pivoted<const SIZE: usize>(marks: &Marks, collector: &mut Collector) {
    let (rules, pairs) = (marks.rules, marks.rules.row(marks.cells(is_pair)));
    for pivot in marks.cells(|set| at_most(set, SIZE) && !at_most(set, SIZE - 1)) {
        let own = marks.digits[pivot];
        let seen =
            row_ones(rules.sight(pivot).iter().zip(&pairs).map(|(seen, pairs)| seen & pairs));
        let wings = SmallVec::<[usize; 16]>::from_iter(
            seen.filter(|&wing| at_most(marks.digits[wing] & !own, 3 - SIZE)),
        );
        for (at, &first) in wings.iter().enumerate() {
            for &second in &wings[..at] {
                let (x, y) = (marks.digits[first], marks.digits[second]);
                if own == if SIZE == 2 { x ^ y } else { x | y } {
                    let holders = [first, second, pivot];
                    let lost = marks.losses(x & y, rules.seeing(&holders[..SIZE]));
                    collector.report([42, 44][SIZE - 2], lost, |account| {
                        tell_wing(marks, pivot, [second, first], account)
                    });
                }
            }
        }
    }
}

/// A pivot {x, y} sees pincers {x, z} and {y, z}, so one pincer is z. If the pivot may also be z, one of the three is.
fn tell_wing(marks: &Marks, pivot: usize, pincers: [usize; 2], account: &mut Account) {
    let z = marks.digits[pincers[0]] & marks.digits[pincers[1]];
    let mark = |cell, digit: u64| Mark::new(cell, digit.trailing_zeros() as usize);
    let [x, y] = pincers.map(|pincer| marks.digits[pincer] & !z);
    for (pincer, shared) in [(pincers[0], x), (pincers[1], y)] {
        account.links.push((mark(pincer, z), mark(pincer, shared), true));
        account.links.push((mark(pincer, shared), mark(pivot, shared), false));
    }
    let is_xy_wing = is_pair(marks.digits[pivot]);
    if is_xy_wing {
        account.links.push((mark(pivot, x), mark(pivot, y), true));
    }
    let cells = [pivot, pincers[0], pincers[1]];
    account.show(marks, !0, cells);
    let [pivot, first, second] = cells.map(|cell| {
        format!(
            "{} {}",
            marks.rules.cell_name(cell),
            words::set(&marks.rules.board, marks.digits[cell])
        )
    });
    let (holders, z) =
        (if is_xy_wing { "those two" } else { "the three" }, marks.rules.digit_names(z));
    account.words = format!("{pivot} sees {first} and {second}, so one of {holders} is {z}");
}

/// Two cells with the same two candidates cannot both take the one whose two places in a unit they see.
pub fn w_wing(marks: &Marks, collector: &mut Collector) {
    let (rules, pairs) = (marks.rules, Vec::from_iter(marks.cells(is_pair)));
    for (&first, &last) in pairs.iter().flat_map(|u| pairs.iter().map(move |v| (u, v))) {
        let both = marks.digits[first];
        if first == last || both != marks.digits[last] {
            continue;
        }
        for x in ones(both) {
            let y = (both & !(1 << x)).trailing_zeros() as usize;
            for (unit, [u, v]) in marks.conjugates(x) {
                if !rules.sees(first, u) || !rules.sees(v, last) || u == last || v == first {
                    continue;
                }
                collector.report(0, marks.losses(1 << y, rules.seeing(&[first, last])), |account| {
                    let chain = [(first, y), (first, x), (u, x), (v, x), (last, x), (last, y)];
                    account.show_chain(&chain.map(|(cell, digit)| Mark::new(cell, digit)));
                    let [first, u, v, last] = [first, u, v, last].map(|cell| rules.cell_name(cell));
                    let (unit, both) = (rules.unit_name(unit), words::set(&rules.board, both));
                    let [x, y] = [x, y].map(|digit| rules.digit_name(digit));
                    account.eureka = Some(format!("({y}={x}){first}-({x}){u}=({x}){v}-({x}={y}){last}"));
                    account.words = format!(
                        "{first} and {last} are both {both}. The {x} of {unit} is in {u}, which sees the first, or in {v}, which sees the second. So one of them is {y}"
                    );
                });
            }
        }
    }
}
