//! Jigsaw regions beside a puzzle: how to tell them from a grid of digits, and their forms in JSON.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::cell::is_square;
use crate::formats::json;
use crate::limits;

/// A map with so few blank cells is a map with a slip.
const MOST_GAPS: usize = 2;

/// Whether cells with these names, row by row, are regions. Neighbours in a grid of digits differ,
/// and most neighbours in a map are alike. A map with a slip passes too, and is refused later.
pub(super) fn is_map(names: &[&str]) -> bool {
    let side = names.len().isqrt();
    if !is_square(names.len()) || !(4..=limits::SIDE).contains(&side) {
        return false;
    }
    let like_neighbours = |cell: usize| {
        let right = cell % side + 1 < side && names[cell + 1] == names[cell];
        usize::from(right) + usize::from(names.get(cell + side) == Some(&names[cell]))
    };
    if names.iter().filter(|name| !name.starts_with(char::is_alphanumeric)).count() > MOST_GAPS {
        return false;
    }
    let (mut pairs, mut pairs_of_digits) = (0, 0);
    for (cell, &name) in names.iter().enumerate() {
        pairs += like_neighbours(cell);
        if !["0", "x", "X", "o", "O", "null"].contains(&name) {
            pairs_of_digits += like_neighbours(cell);
        }
    }
    if pairs_of_digits < side {
        return false;
    }
    let mut sizes = FxHashMap::<&str, usize>::default();
    for &name in names {
        *sizes.entry(name).or_default() += 1;
    }
    // Rows or columns of one digit are somebody's idea of a bad grid.
    let is_striped = names[..side] == names[side..2 * side] && pairs == side * (side - 1)
        || names.chunks(side).all(|row| row.iter().all(|name| *name == row[0]));
    // A connected region of n cells has at least n - 1 pairs.
    let is_sound = sizes.values().all(|&size| size == side) && pairs >= side * (side - 1);
    let has_slip = side >= 6 && sizes.len() + 1 >= side && pairs_of_digits >= (side - 1).pow(2);
    (is_sound || has_slip) && !is_striped
}

/// The names in some text: words, if separators part them, or else characters.
pub(super) fn names(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| c.is_whitespace() || ",;|/\"".contains(c));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    if words.len() > 3 && words.iter().all(|word| word.len() <= 2) {
        return words;
    }
    words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect()
}

/// The name of each cell's region, from a map or from a list of each region's cells.
pub(super) fn of_json(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => names(text).into_iter().map(String::from).collect(),
        Value::Array(rows) => of_lists(rows).unwrap_or_else(|| of_rows(rows)),
        Value::Object(named) => {
            of_lists(&Vec::from_iter(named.values().cloned())).unwrap_or_default()
        }
        _ => Vec::new(),
    }
}

fn of_rows(rows: &[Value]) -> Vec<String> {
    let names = |row: &Value| match row {
        Value::Array(cells) => cells.iter().map(json::text).collect(),
        Value::String(text) if text.len() >= rows.len() => of_json(row),
        cell => vec![json::text(cell)],
    };
    rows.iter().flat_map(names).collect()
}

/// Lists that have each cell once: as its number, as a row and a column, or like `r1c2`.
/// They may count from 0 or from 1.
fn of_lists(regions: &[Value]) -> Option<Vec<String>> {
    let side = regions.len();
    let mut cells = Vec::new();
    for (number, region) in regions.iter().enumerate() {
        for cell in region.get("cells").unwrap_or(region).as_array()? {
            let (row, column) = place(cell).or_else(|| Some((0, cell.as_u64()?)))?;
            cells.push((row.checked_mul(side as u64)?.checked_add(column)?, number));
        }
    }
    cells.sort_unstable();
    let first = cells.first()?.0;
    let has_each = cells.iter().zip(0..).all(|(cell, at)| cell.0 - first == at);
    (has_each && cells.len() == side * side)
        .then(|| cells.iter().map(|(_, number)| number.to_string()).collect())
}

/// The row and the column that `[1, 2]`, `{"row": 1, "col": 2}` or `"r1c2"` gives.
pub(super) fn place(cell: &Value) -> Option<(u64, u64)> {
    match cell {
        Value::Array(pair) if pair.len() == 2 => pair[0].as_u64().zip(pair[1].as_u64()),
        Value::Object(fields) => {
            let under = |keys: &[&str]| keys.iter().find_map(|&key| fields.get(key)?.as_u64());
            under(&["row", "r", "y"]).zip(under(&["column", "col", "c", "x"]))
        }
        Value::String(name) => {
            let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
            row.parse().ok().zip(column.parse().ok())
        }
        _ => None,
    }
}
