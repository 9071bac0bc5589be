//! A link to one of SudokuWiki's solvers. Its page tells the variant, and `bd` holds the cells.

use super::cell::Cell;
use super::rules;
use super::stated::Stated;
use crate::formats::excerpt;
use crate::formats::table::plain;
use crate::graph::{Variant, ones};
use crate::{Error, Result};

const CELLS: usize = 81;

/// Reads the `cells` of a link to a `page`, with the `regions` of its `jigmap`.
pub(super) fn read(page: &str, cells: &str, regions: Option<&str>) -> Result<(Vec<Cell>, Stated)> {
    if let Some(rule) = rules::lacking(page) {
        return Err(rules::refusal(rule, page));
    }
    let (mut stated, name) = (Stated { is_whole: true, ..Stated::default() }, plain(page));
    if name.starts_with("sudokux") || cells.starts_with("X9B") {
        stated.board.variants.push(Variant::Diagonal);
    } else if name.starts_with("windoku") {
        stated.board.variants.push(Variant::Windoku);
    } else if name.starts_with("colour") {
        stated.board.variants.push(Variant::DisjointGroups);
    } else if name.starts_with("jigsaw") {
        // Without a map, the link names one of the site's own shapes.
        (stated.is_jigsaw, stated.is_whole) = (true, regions.is_some());
    } else if !name.is_empty() && !name.starts_with("sudoku") && !name.starts_with("print") {
        return Err(rules::unknown(page));
    }
    if let Some(regions) = regions {
        stated.board.set_regions(regions.as_bytes())?;
    }
    let bad =
        || Error::input(format!("{} is not the 81 cells of a SudokuWiki link", excerpt(cells)));
    if cells.len() == CELLS {
        let plain = cells.chars().map(|c| Cell::of_char(c).filter(|cell| cell.is_plain()));
        return Ok((plain.collect::<Option<_>>().ok_or_else(bad)?, stated));
    }
    for (cell, set) in candidates(cells).ok_or_else(bad)?.into_iter().enumerate() {
        if set != 0 {
            stated.candidates.allow(cell, ones(set).map(|bit| bit as u32 + 1));
        }
    }
    Ok((vec![Cell::Dot; CELLS], stated))
}

/// The candidates of a position with two characters a cell, with the lowest bit for 1.
fn candidates(cells: &str) -> Option<Vec<u64>> {
    let tagged = cells.strip_prefix(['S', 'X', 'W', 'C']).and_then(|rest| rest.strip_prefix("9B"));
    let pairs = tagged.unwrap_or(cells);
    let set = |cell: usize| {
        let pair = pairs.get(2 * cell..2 * cell + 2)?;
        if tagged.is_none() {
            // The lowest bit tells a given from a placed digit.
            return Some(u64::from_str_radix(pair, 32).ok()? >> 1);
        }
        Some(match u64::from_str_radix(pair, 36).ok()? {
            0 => 0,
            given @ 1..=9 => 1 << (given - 1),
            placed @ 10..=18 => 1 << (placed - 10),
            marks => marks - 18,
        })
    };
    (0..CELLS).map(set).collect::<Option<_>>().filter(|_| pairs.len() == 2 * CELLS)
}
