//! Scanning: a digit with one place, and a cell with one candidate.

use super::deduction::{Deduction, Effect};
use super::sheet::Sheet;
use super::survey::Survey;
use crate::sudoku::geometry::{bit, digits};
use crate::sudoku::{Candidate, words};

/// The first hidden single, if the digits already written are enough to show it.
pub(super) fn cross_hatching(sheet: &Survey) -> Option<Deduction> {
    let (unit, Candidate { cell, digit }) = sheet.hidden_single()?;
    let is_plain = |&other: &usize| {
        other == cell
            || sheet.cells[other] != 0
            || sheet.geometry.peers(other).any(|peer| sheet.cells[peer] == digit)
    };
    if sheet.geometry.unit(unit).iter().all(is_plain) { hidden(sheet) } else { None }
}

/// A digit with one place in a unit.
pub(super) fn hidden(sheet: &Survey) -> Option<Deduction> {
    let (unit, Candidate { cell, digit }) = sheet.hidden_single()?;
    Some(Deduction::new(bit(digit), Effect::Place(cell, digit)).on([cell]).within([unit]))
}

/// A cell with one candidate.
pub(super) fn naked(sheet: &Survey) -> Option<Deduction> {
    let cell = sheet.marks.iter().position(|marks| marks.is_power_of_two())?;
    let digit = digits(sheet.marks[cell]).next()?;
    Some(Deduction::new(bit(digit), Effect::Place(cell, digit)).on([cell]))
}

pub(super) fn why_hatched(sheet: &Sheet, found: &Deduction) -> String {
    let [_, unit, digit] = found.in_words(sheet.board());
    match hatchers(sheet, found).as_slice() {
        [] => format!("it is the last blank in {unit}"),
        from => {
            let from = words::cells(sheet.board(), from);
            format!("it is the only place for {digit} in {unit}, given the {digit} in {from}")
        }
    }
}

pub(super) fn why_hidden(sheet: &Sheet, found: &Deduction) -> String {
    let [_, unit, digit] = found.in_words(sheet.board());
    format!("it is the only place left for {digit} in {unit}")
}

pub(super) fn why_naked(_: &Sheet, _: &Deduction) -> String {
    "that is its only candidate".into()
}

/// Filled cells that between them keep the digit out of the unit's other blanks.
fn hatchers(sheet: &Sheet, found: &Deduction) -> Vec<usize> {
    let geometry = &sheet.geometry;
    let mut hatchers: Vec<usize> = Vec::new();
    for &blank in geometry.unit(found.units[0]).iter().filter(|&&cell| sheet.cells[cell] == 0) {
        if !hatchers.iter().any(|&hatcher| geometry.sees(hatcher, blank)) {
            let holds_digit = |&peer: &usize| Some(sheet.cells[peer]) == found.subject;
            hatchers.extend(geometry.peers(blank).find(holds_digit));
        }
    }
    hatchers.sort_unstable();
    hatchers
}
