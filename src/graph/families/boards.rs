//! Graphs whose vertices are the squares of a board.

use super::room::{admit, sized};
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

pub(super) fn triangular(rows: usize, columns: usize, meter: &Meter) -> Result<Graph> {
    chessboard(rows, columns, &[(0, 1), (1, 0), (1, 1)], 1, meter)
}

pub(super) fn king(rows: usize, columns: usize, meter: &Meter) -> Result<Graph> {
    chessboard(rows, columns, &[(0, 1), (1, 0), (1, 1), (1, -1)], 1, meter)
}

pub(super) fn rook(rows: usize, columns: usize, meter: &Meter) -> Result<Graph> {
    chessboard(rows, columns, &[(0, 1), (1, 0)], rows.max(columns), meter)
}

/// A side of 1 or 2 has no further edge to close it.
pub(super) fn torus(rows: usize, columns: usize, meter: &Meter) -> Result<Graph> {
    let n = admit(rows as u128 * columns as u128, 0, meter)?;
    let from = |v: usize| [(v, v - v % columns + (v + 1) % columns), (v, (v + columns) % n)];
    let graph =
        sized(n as u128, 2 * n as u128, (0..n).flat_map(from).filter(|(u, v)| u != v), meter)?;
    Ok(if n == 0 { graph } else { graph.in_columns(columns) })
}

pub(super) fn lattice(sides: &[usize], meter: &Meter) -> Result<Graph> {
    if let &[rows, columns] = sides {
        return grid(rows, columns, meter);
    }
    let n = admit(sides.iter().fold(1, |n: u128, &side| n.saturating_mul(side as u128)), 0, meter)?;
    let axes = sides.iter().rev().filter(|&&side| n > 0 && side > 1).scan(1, |stride, &side| {
        *stride *= side;
        Some((*stride / side, side))
    });
    let count = axes.clone().map(|(_, side)| (n - n / side) as u128).sum();
    let along = |(stride, side): (usize, usize)| {
        (0..n).filter(move |v| v / stride % side + 1 < side).map(move |v| (v, v + stride))
    };
    sized(n as u128, count, axes.flat_map(along), meter)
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
