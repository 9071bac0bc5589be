//! Lists in plain English.

use std::fmt::Display;

use super::geometry::{self, Digits};
use crate::Board;

/// Like `a, b and c`.
pub(super) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => "nothing".into(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// Like `r1c1 and r4c9`.
pub(super) fn cells(board: &Board, cells: &[usize]) -> String {
    list(cells.iter().map(|&cell| board.cell_name(cell)), "and")
}

/// Like `{1, 4, 7}`, in the puzzle's own symbols.
pub(super) fn set(board: &Board, set: Digits) -> String {
    let symbols = Vec::from_iter(geometry::digits(set).map(|digit| board.symbol(digit)));
    format!("{{{}}}", symbols.join(", "))
}
