//! XY-wings and XYZ-wings. A wing's cells are its pivot, then its two pincers.
//!
//! A pivot {x, y} sees pincers {x, z} and {y, z}, so one pincer is z. With `=` for a strong link
//! and `-` for a weak one, the chain is `z = x - x = y - y = z`. If the pivot may also be z, its own
//! link is missing, and one of the three is z.

use super::deduction::{Deduction, Indices, Link};
use super::sheet::Sheet;
use super::survey::Survey;
use crate::sudoku::geometry::{Digits, only};
use crate::sudoku::{Candidate, words};

/// A wing whose pivot has this many candidates.
pub(super) fn find<const PIVOT: u32>(sheet: &Survey) -> Option<Deduction> {
    let marks = &sheet.marks;
    sheet.blanks().filter(|&pivot| marks[pivot].count_ones() == PIVOT).find_map(|pivot| {
        let pairs: Indices =
            sheet.geometry.peers(pivot).filter(|&peer| marks[peer].count_ones() == 2).collect();
        let mut pincers = (0..pairs.len()).flat_map(|at| (0..at).map(move |before| (before, at)));
        pincers.find_map(|(first, second)| {
            let cells = [pivot, pairs[first], pairs[second]];
            let (z, xy) = (marks[cells[1]] & marks[cells[2]], marks[cells[1]] ^ marks[cells[2]]);
            if z.count_ones() != 1 || marks[pivot] & !z != xy {
                return None;
            }
            let holders = if marks[pivot] & z == 0 { &cells[1..] } else { &cells };
            let effect = sheet.eliminate_seeing(z, holders)?;
            let mut links = chain(sheet, cells, z)?;
            for lost in effect.eliminations() {
                links.extend(
                    holders.iter().map(|&cell| Link::Weak(lost, Candidate { cell, ..lost })),
                );
            }
            Some(Deduction { subject: only(z), links, ..Deduction::new(xy | z, effect).on(cells) })
        })
    })
}

/// The links from z in one pincer to z in the other.
fn chain(sheet: &Sheet, [pivot, first, second]: [usize; 3], z: Digits) -> Option<Vec<Link>> {
    let has_pivot_link = sheet.marks[pivot] & z == 0;
    let (x, y, z) = (only(sheet.marks[first] & !z)?, only(sheet.marks[second] & !z)?, only(z)?);
    let at = |cell, digit| Candidate { cell, digit };
    let links = [
        Some(Link::Strong(at(first, z), at(first, x))),
        Some(Link::Weak(at(first, x), at(pivot, x))),
        has_pivot_link.then_some(Link::Strong(at(pivot, x), at(pivot, y))),
        Some(Link::Weak(at(pivot, y), at(second, y))),
        Some(Link::Strong(at(second, y), at(second, z))),
    ];
    Some(links.into_iter().flatten().collect())
}

pub(super) fn why(sheet: &Sheet, found: &Deduction) -> String {
    let cells = &found.cells;
    let [pivot, first, second] = [0, 1, 2].map(|at| {
        format!("{} {}", sheet.board().cell_name(cells[at]), words::set(sheet.marks[cells[at]]))
    });
    let z = words::digits(sheet.marks[cells[1]] & sheet.marks[cells[2]]);
    let holders = if sheet.marks[cells[0]].count_ones() == 2 { "those two" } else { "the three" };
    format!("{pivot} sees {first} and {second}, so one of {holders} is {z}")
}
