//! What the formats for sparse matrices share.

use crate::graph::Pattern;
use crate::{Error, Result, limits};

/// The rows and the columns of a matrix, which must be as many unless it may be `oblong`.
pub fn sides(rows: u64, columns: u64, oblong: bool) -> Result<[usize; 2]> {
    if rows != columns && !oblong {
        return Err(Error::input(format!("an adjacency matrix is square, not {rows}×{columns}")));
    }
    let side = |side: u64| limits::check(side.into(), limits::VERTICES, "vertices");
    Ok([side(rows)?, side(columns)?])
}

/// A matrix with entries at these `places`. If it `is_mirrored`, the file lists only one triangle.
pub fn pattern(
    [rows, columns]: [usize; 2],
    places: impl Iterator<Item = (u32, u32)> + Clone,
    is_mirrored: bool,
) -> Result<Pattern> {
    let places = places.map(|(row, column)| (row as usize, column as usize));
    let mirrored = places.clone().filter(|_| is_mirrored).map(|(row, column)| (column, row));
    Pattern::new(rows, columns, places.chain(mirrored))
}
