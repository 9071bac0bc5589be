//! Wings: cells of two or three candidates, one of which must take a digit.

use smallvec::SmallVec;

use crate::graph::{ones, row_ones};
use crate::sudoku::advanced::hunt::Hunt;
use crate::sudoku::advanced::marks::{Marks, at_most, is_pair};
use crate::sudoku::advanced::rules::Mark;
use crate::sudoku::words;

/// XY-wings and XYZ-wings, whose pivots have `SIZE` candidates, for a rating.
pub fn pivoted<const SIZE: usize>(marks: &Marks, hunt: &mut Hunt) {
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
                    hunt.report(
                        [42, 44][SIZE - 2],
                        marks.losses(x & y, rules.seeing(&holders[..SIZE])),
                        |_| {},
                    );
                }
            }
        }
    }
}

/// Two cells with the same two candidates cannot both take the one whose two places in a unit they see.
pub fn w_wing(marks: &Marks, hunt: &mut Hunt) {
    let (rules, pairs) = (marks.rules, Vec::from_iter(marks.cells(is_pair)));
    for (&first, &last) in pairs.iter().flat_map(|u| pairs.iter().map(move |v| (u, v))) {
        let both = marks.digits[first];
        for x in ones(both).filter(|_| first != last && both == marks.digits[last]) {
            let y = (both & !(1 << x)).trailing_zeros() as usize;
            for (unit, [u, v]) in marks.conjugates(x) {
                if !rules.sees(first, u) || !rules.sees(v, last) || u == last || v == first {
                    continue;
                }
                hunt.report(0, marks.losses(1 << y, rules.seeing(&[first, last])), |account| {
                    let chain = [(first, y), (first, x), (u, x), (v, x), (last, x), (last, y)];
                    account.show_chain(&chain.map(|(cell, digit)| Mark::new(cell, digit)));
                    let [first, u, v, last] = [first, u, v, last].map(|cell| rules.cell_name(cell));
                    let (unit, both, x, y) = (rules.unit_name(unit), words::set(both), x + 1, y + 1);
                    account.eureka = Some(format!("({y}={x}){first}-({x}){u}=({x}){v}-({x}={y}){last}"));
                    account.words = format!(
                        "{first} and {last} are both {both}. The {x} of {unit} is in {u}, which sees the first, or in {v}, which sees the second. So one of them is {y}"
                    );
                });
            }
        }
    }
}
