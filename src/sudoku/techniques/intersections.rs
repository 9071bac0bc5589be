//! Locked candidates.

use super::deduction::{Deduction, Indices};
use super::sheet::Sheet;
use super::survey::Survey;
use crate::sudoku::geometry::bit;

/// A unit's digit goes in one of its places, so it leaves every cell that sees them all. On a
/// plain board that is a digit confined to one line of a box, or to one box of a line.
pub(super) fn find(sheet: &Survey) -> Option<Deduction> {
    sheet.needs().find_map(|(unit, digit)| {
        let mut places: Indices = sheet.places(unit, digit).collect();
        // Few cells see both the first place and the last, so testing those two first saves time.
        places.rotate_right(1);
        let effect = sheet.eliminate_seeing(bit(digit), &places)?;
        places.rotate_left(1);
        Some(Deduction::new(bit(digit), effect).on(places).within([unit]))
    })
}

pub(super) fn why(sheet: &Sheet, found: &Deduction) -> String {
    let holds_all = |other: &usize| {
        let losers = found.effect.eliminations().map(|lost| lost.cell);
        let mut involved = found.cells.iter().copied().chain(losers);
        !found.units.contains(other)
            && involved.all(|cell| sheet.geometry.unit(*other).contains(&cell))
    };
    let outcome = match (0..sheet.geometry.unit_count()).find(holds_all) {
        Some(other) => format!("which also lie in {}", sheet.board().units()[other]),
        None => "so no cell that sees them all can hold it".into(),
    };
    let [cells, unit, digit] = found.in_words(sheet.board());
    format!("In {unit}, {digit} is confined to {cells}, {outcome}")
}
