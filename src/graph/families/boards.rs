//! Graphs whose vertices are the squares of a board.

use super::room::sized;
use crate::budget::Meter;
use crate::{Board, Graph, Result, limits};

pub(super) fn sudoku(side: usize, _: &Meter) -> Result<Graph> {
    Ok(Board::sudoku(side)?.graph().clone())
}

pub(super) fn latin(side: usize, _: &Meter) -> Result<Graph> {
    Ok(Board::latin(side)?.graph().clone())
}

pub(super) fn grid(rows: usize, columns: usize, meter: &Meter) -> Result<Graph> {
    chessboard(rows, columns, &[(0, 1), (1, 0)], 1, meter)
}

pub(super) fn queen(rows: usize, columns: usize, meter: &Meter) -> Result<Graph> {
    chessboard(rows, columns, &[(0, 1), (1, 0), (1, 1), (1, -1)], rows.max(columns), meter)
}

/// Joins squares that are up to `reach` steps apart in one of the `directions`.
fn chessboard(
    rows: usize,
    columns: usize,
    directions: &[(usize, isize)],
    reach: usize,
    meter: &Meter,
) -> Result<Graph> {
    let squares = limits::check(rows as u128 * columns as u128, limits::VERTICES, "vertices")?;
    if squares == 0 {
        return Graph::from_edges(0, []);
    }
    let moves = directions.iter().flat_map(|&(down, across)| {
        let all = (1..=reach).map(move |steps| (down * steps, across * steps as isize));
        all.take_while(|&(down, across)| down < rows && across.unsigned_abs() < columns)
    });
    let count =
        moves.clone().map(|(d, a)| ((rows - d) * (columns - a.unsigned_abs())) as u128).sum();
    let edges = moves.flat_map(|(down, across)| {
        (0..squares - down * columns).filter_map(move |from| {
            let column = (from % columns).checked_add_signed(across).filter(|&c| c < columns)?;
            Some((from, (from / columns + down) * columns + column))
        })
    });
    Ok(sized(squares as u128, count, edges, meter)?.in_columns(columns))
}
