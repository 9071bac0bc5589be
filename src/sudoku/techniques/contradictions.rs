//! A blank with no candidate, or a digit with no place in a unit.

use super::deduction::{Deduction, Effect};
use super::sheet::Sheet;
use super::survey::Survey;
use crate::sudoku::geometry::{bit, digits};

pub(super) fn find(sheet: &Survey) -> Option<Deduction> {
    let impossible = |set| Deduction::new(set, Effect::Proof);
    if let Some(cell) = sheet.blanks().find(|&cell| sheet.marks[cell] == 0) {
        return Some(impossible(0).on([cell]));
    }
    sheet.units().find_map(|unit| {
        let cells = sheet.geometry.unit(unit).iter().copied();
        let offered = cells.clone().fold(0, |set, cell| set | sheet.marks[cell]);
        let digit = digits(sheet.missing[unit] & !offered).next()?;
        Some(impossible(bit(digit)).on(cells.filter(|&c| sheet.cells[c] == 0)).within([unit]))
    })
}

pub(super) fn why(sheet: &Sheet, found: &Deduction) -> String {
    let [cell, unit, digit] = found.in_words(sheet.board());
    if found.units.is_empty() {
        format!("{cell} has no candidate left")
    } else {
        format!("{digit} has no place left in {unit}")
    }
}
