//! Aligned exclusion: a candidate goes if every way to fill two or three cells with it would empty
//! a cell that sees them all.

use smallvec::SmallVec;

use crate::graph::{BitMatrix, BitRow, ones, row_ones};
use crate::sudoku::techniques::collector::Collector;
use crate::sudoku::techniques::marks::{Marks, at_most};
use crate::sudoku::techniques::rules::Mark;

/// Whether the `others` can be filled after these `chosen` cells, so that no set of `excluders` is used up.
fn can_fill(
    marks: &Marks,
    chosen: &mut SmallVec<[Mark; 3]>,
    others: &[usize],
    excluders: &[u64],
) -> bool {
    let used = chosen.iter().fold(0, |used, mark| used | 1 << mark.digit());
    let Some((&next, rest)) = others.split_first() else { return true };
    let seen = chosen.iter().filter(|mark| marks.rules.sees(mark.cell(), next));
    let barred = excluders.iter().map(|set| set & !used).filter(|&left| at_most(left, 1));
    let barred = seen.map(|mark| 1 << mark.digit()).chain(barred).fold(0, |all, set| all | set);
    ones(marks.digits[next] & !barred).any(|digit| {
        chosen.push(Mark::new(next, digit));
        let fits = can_fill(marks, chosen, rest, excluders);
        chosen.pop();
        fits
    })
}

fn exclude(
    marks: &Marks,
    collector: &mut Collector,
    cells: &[usize],
    seen: impl Iterator<Item = u64>,
) {
    let all = cells.iter().fold(0, |all, &cell| all | marks.digits[cell]);
    let mut excluders = SmallVec::<[u64; 16]>::new();
    for cell in row_ones(seen) {
        if marks.digits[cell] & !all == 0 {
            excluders.push(marks.digits[cell]);
        }
    }
    if excluders.len() < cells.len() - 1 {
        return;
    }
    let (mut cells, named) =
        (SmallVec::<[usize; 3]>::from_slice(cells), excluders.iter().fold(0, |all, set| all | set));
    for _ in 0..cells.len() {
        for mark in Mark::each(cells[0], marks.digits[cells[0]] & named) {
            if collector.may_prove(mark.fails())
                && !can_fill(marks, &mut SmallVec::from_elem(mark, 1), &cells[1..], &excluders)
            {
                collector.report([62, 75][cells.len() - 2], [mark.fails()], |_| {});
            }
        }
        cells.rotate_left(1);
    }
}

#[inline]
fn has_two(row: impl Iterator<Item = u64>) -> bool {
    row_ones(row).nth(1).is_some()
}

pub fn exclusion<const SIZE: usize>(marks: &Marks, collector: &mut Collector) {
    let (rules, cells) = (marks.rules, Vec::from_iter(marks.cells(|_| true)));
    let small = rules.row(marks.cells(|set| at_most(set, SIZE)));
    let mut seen = BitMatrix::blank(rules.cell_count(), rules.cell_count());
    for &cell in &cells {
        seen.row_mut(cell).copy_from_slice(rules.sight(cell));
        seen.row_mut(cell).intersect(&small);
    }
    for (at, &first) in cells.iter().enumerate() {
        if at % 64 == 63 && !collector.has_time() {
            return;
        }
        for &second in &cells[..at] {
            let rows = seen.row(first).iter().zip(seen.row(second));
            let common = rows.clone().map(|(u, v)| u & v);
            if !has_two(common.clone()) {
                continue;
            } else if SIZE == 2 {
                exclude(marks, collector, &[first, second], common);
                continue;
            }
            // The scale takes the third cell from among the small ones that the others see.
            for third in row_ones(rows.map(|(u, v)| u | v))
                .filter(|&third| third != first && third != second)
            {
                let common = common.clone().zip(seen.row(third)).map(|(both, own)| both & own);
                if has_two(common.clone()) {
                    exclude(marks, collector, &[first, second, third], common);
                }
            }
        }
    }
}
