//! Naked sets, hidden sets and fish: three views of a [Hall set](super::hall).
//!
//! Only the smallest set of a unit, or of a digit's lines, is seen.

use super::deduction::Deduction;
use super::hall::HallSet;
use super::sheet::Sheet;
use super::survey::{Lines, Survey};
use crate::graph::ones;
use crate::sudoku::geometry::bit;
use crate::sudoku::words;

/// The smallest preemptive set, whatever its size.
pub(super) fn preemptive(sheet: &Survey) -> Option<Deduction> {
    let found = sheet.naked_sets().iter().filter_map(|&(unit, set)| use_up(sheet, unit, set));
    found.min_by_key(|deduction| deduction.cells.len())
}

pub(super) fn naked<const SIZE: usize>(sheet: &Survey) -> Option<Deduction> {
    of_size(SIZE, sheet.naked_sets()).find_map(|&(unit, set)| use_up(sheet, unit, set))
}

pub(super) fn hidden<const SIZE: usize>(sheet: &Survey) -> Option<Deduction> {
    of_size(SIZE, sheet.hidden_sets()).find_map(|&(unit, set)| {
        let homes = ones(set.options).map(|at| sheet.geometry.unit(unit)[at]);
        let effect = sheet.eliminate(!set.owners, homes.clone())?;
        Some(Deduction::new(set.owners, effect).on(homes).within([unit]))
    })
}

/// Its units are the lines that it is found in, then the lines that it clears.
pub(super) fn fish<const SIZE: usize>(sheet: &Survey) -> Option<Deduction> {
    of_size(SIZE, sheet.fish()).find_map(|&(Lines { digit, base, cover }, set)| {
        let (bases, covers) =
            (ones(set.owners).map(|at| base + at), ones(set.options).map(|at| cover + at));
        let outside = covers.clone().flat_map(|line| others(sheet, line, set));
        let effect = sheet.eliminate(bit(digit), outside)?;
        let corners = bases.clone().flat_map(|line| sheet.places(line, digit));
        Some(Deduction::new(bit(digit), effect).on(corners).within(bases.chain(covers)))
    })
}

fn of_size<T>(size: usize, sets: &[(T, HallSet)]) -> impl Iterator<Item = &(T, HallSet)> {
    sets.iter().filter(move |(_, set)| set.size() == size)
}

/// The cells of a unit that are not at the places of the set's owners.
fn others(sheet: &Sheet, unit: usize, set: HallSet) -> impl Iterator<Item = usize> {
    let cells = sheet.geometry.unit(unit).iter().enumerate();
    cells.filter(move |(at, _)| set.owners >> at & 1 == 0).map(|(_, &cell)| cell)
}

/// The digits of a naked set leave the unit's other cells.
fn use_up(sheet: &Sheet, unit: usize, set: HallSet) -> Option<Deduction> {
    let effect = sheet.eliminate(set.options, others(sheet, unit, set))?;
    let owners = ones(set.owners).map(|at| sheet.geometry.unit(unit)[at]);
    Some(Deduction::new(set.options, effect).on(owners).within([unit]))
}

pub(super) fn why_preemptive(sheet: &Sheet, found: &Deduction) -> String {
    let ([cells, unit, _], set) = (found.in_words(sheet.board()), words::set(found.digits));
    format!("{set} is a preemptive set of {unit}: those digits must occupy {cells}")
}

pub(super) fn why_naked(sheet: &Sheet, found: &Deduction) -> String {
    let [cells, unit, set] = found.in_words(sheet.board());
    format!("In {unit}, {cells} have only {set} between them, and use them up")
}

pub(super) fn why_hidden(sheet: &Sheet, found: &Deduction) -> String {
    let [cells, unit, set] = found.in_words(sheet.board());
    format!("In {unit}, {set} fit only in {cells}, and fill them")
}

pub(super) fn why_fish(sheet: &Sheet, found: &Deduction) -> String {
    let (bases, covers) = found.units.split_at(found.units.len() / 2);
    let [bases, covers] = [bases, covers].map(|lines| words::units(sheet.board(), lines));
    let digit = words::digits(found.digits);
    format!("In {bases}, {digit} is confined to {covers}, which have no room for another")
}
