//! Templates: the sets of cells that one digit can fill. A grid whose digits have no names is a
//! partition of the cells into templates.

use crate::Result;
use crate::budget::Meter;
use crate::budget::step::Pace;
use crate::graph::row_ones;
use crate::sudoku::Puzzle;

/// A set of up to 128 cells.
pub(super) type Cells = u128;

pub(super) fn members(cells: Cells) -> impl Iterator<Item = usize> {
    row_ones([cells as u64, (cells >> 64) as u64])
}

/// In rising order, the templates that hold all the givens of one digit and no other, or none.
pub(super) fn templates(puzzle: &Puzzle, meter: &Meter) -> Result<Vec<Cells>> {
    let (board, side) = (puzzle.board(), puzzle.board().side());
    let set = |cells: &mut dyn Iterator<Item = usize>| cells.map(|cell| 1 << cell).sum::<Cells>();
    let peers =
        Vec::from_iter((0..side * side).map(|cell| set(&mut board.graph().neighbours(cell))));
    let given = |digit: u8| set(&mut puzzle.givens().filter(|g| g.1 == digit).map(|g| g.0));
    let mut starts = Vec::from_iter((1..=side as u8).map(given));
    let blanks = (Cells::MAX >> (128 - side * side)) & !starts.iter().sum::<Cells>();
    starts.sort_unstable();
    starts.dedup();
    let free = |taken: Cells| members(taken).fold(blanks, |free, cell| free & !peers[cell]);
    let mut pending = Vec::from_iter(starts.into_iter().map(|taken| (taken, free(taken))));
    let (mut templates, mut pace) = (Vec::new(), Pace::new(meter));
    while let Some((taken, free)) = pending.pop() {
        pace.spend(side)?;
        let mut rows = (0..side).map(|row| ((1 << side) - 1) << (row * side));
        match rows.find(|row: &Cells| row & taken == 0) {
            Some(row) => {
                pending.extend(members(free & row).map(|c| (taken | 1 << c, free & !peers[c])))
            }
            None => templates.push(taken),
        }
    }
    templates.sort_unstable();
    Ok(templates)
}

/// The ways to partition the `open` cells into the pieces of the `list` from `start` on, which lie
/// within them. It uses the rest of the list as its stack, and goes no deeper than a board's side.
pub(super) fn partitions(
    open: Cells,
    list: &mut Vec<Cells>,
    start: usize,
    pace: &mut Pace,
) -> Result<u128> {
    let (end, mut count) = (list.len(), u128::from(open == 0));
    if list[start..].iter().fold(0, |all, piece| all | piece) != open {
        return Ok(0);
    }
    let first = open & open.wrapping_neg();
    for at in start..end {
        let piece = list[at];
        if piece & first != 0 {
            pace.spend(end - start)?;
            for other in start..end {
                if list[other] & piece == 0 {
                    list.push(list[other]);
                }
            }
            count += partitions(open ^ piece, list, end, pace)?;
            list.truncate(end);
        }
    }
    Ok(count)
}
