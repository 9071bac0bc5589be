//! Partial Latin squares, as in the quasigroup benchmarks: `order N`, then rows of digits from 0,
//! with -1 for a blank. Each digit is read as one more.

use super::PuzzleOptions;
use super::cell::Cell;
use super::stated::Stated;
use crate::graph::Variant;
use crate::{Error, Puzzle, Result};

/// The side that a header declares.
pub(super) fn order(line: &str) -> Option<usize> {
    let (word, side) = line.split_at_checked("order".len())?;
    let side = side.trim_matches([' ', '\u{a0}', '\t', ',', ';', '"']);
    side.parse().ok().filter(|_| word.eq_ignore_ascii_case("order"))
}

/// Whether the cells below such a header are no ordinary grid, whose digits count from 1.
pub(super) fn fits(cells: &[Cell]) -> bool {
    let side = cells.len().isqrt();
    let zeros = cells.iter().filter(|&&cell| cell == Cell::Number(0)).count();
    let has_highest = cells.iter().any(|cell| cell.least_side() >= side);
    if cells.contains(&Cell::MinusOne) {
        zeros > 0 || !has_highest
    } else {
        zeros == side && !has_highest
    }
}

/// The square has no boxes, unless the options or a note give it some.
pub(super) fn puzzle(
    cells: &[Cell],
    order: Option<usize>,
    options: &PuzzleOptions,
    stated: &Stated,
) -> Result<Puzzle> {
    let side = cells.len().isqrt();
    if let Some(order) = order.filter(|&order| order != side) {
        return Err(Error::input(format!("the order is {order}, but the square is {side}×{side}")));
    }
    let board = if options.side().is_some() || *stated != Stated::default() {
        options.board_for(side, stated)?
    } else {
        options.clone().variant(Variant::Latin).board_of_side(side)?
    };
    let digit = |(at, &cell): (usize, &Cell)| match cell {
        Cell::MinusOne => Ok(0),
        Cell::Number(number) if usize::from(number) < side => Ok(number + 1),
        _ => Err(Error::input(format!(
            "{} must be -1 or a number from 0 to {}",
            board.cell_name(at),
            side - 1
        ))),
    };
    let digits = cells.iter().enumerate().map(digit).collect::<Result<Vec<_>>>()?;
    Puzzle::new(board, &digits)
}
