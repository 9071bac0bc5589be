//! Where to guess. A guess's cells and digits are the choices that there were.

use super::deduction::{Deduction, Effect};
use super::sheet::Sheet;
use super::survey::Survey;
use crate::sudoku::geometry::{bit, digits};

/// The lowest candidate of the cell that has the fewest.
pub(super) fn in_cell(sheet: &Survey) -> Option<Deduction> {
    let cell = sheet.blanks().min_by_key(|&cell| sheet.marks[cell].count_ones())?;
    let effect = Effect::Place(cell, digits(sheet.marks[cell]).next()?);
    Some(Deduction::new(sheet.marks[cell], effect).on([cell]))
}

/// The same, unless a digit has fewer places in some unit.
pub(super) fn in_cell_or_unit(sheet: &Survey) -> Option<Deduction> {
    let guess = in_cell(sheet)?;
    let choices = guess.digits.count_ones() as usize;
    if choices == 2 {
        return Some(guess);
    }
    let (unit, digit) = sheet.needs().min_by_key(|&(unit, d)| sheet.places(unit, d).count())?;
    let places = sheet.places(unit, digit);
    if places.clone().count() >= choices {
        return Some(guess);
    }
    let effect = Effect::Place(places.clone().next()?, digit);
    Some(Deduction::new(bit(digit), effect).on(places).within([unit]))
}

pub(super) fn why(sheet: &Sheet, found: &Deduction) -> String {
    let [cells, unit, set] = found.in_words(sheet.board());
    if found.units.is_empty() {
        format!("nothing is forced, and its candidates are {set}")
    } else {
        format!("nothing is forced, and the places for {set} in {unit} are {cells}")
    }
}
