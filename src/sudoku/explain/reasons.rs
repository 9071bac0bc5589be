//! Deductions put into words.

use super::{Candidate, Step, words};
use crate::sudoku::Technique::*;
use crate::sudoku::geometry::{digits, only};
use crate::sudoku::pencil::{Deduction, Effect, Sheet, simple_colouring};

/// Describes a deduction before it is applied to the sheet.
pub(super) fn step(sheet: &Sheet, deduction: &Deduction) -> Step {
    let board = &sheet.geometry.board;
    let Deduction { technique, cells, digits: set, .. } = deduction;
    let mut step = Step::new(*technique, cells.to_vec(), only(*set), String::new());
    step.candidates =
        cells.iter().flat_map(|&cell| Candidate::each(cell, sheet.marks[cell] & set)).collect();
    let why = argument(sheet, deduction);
    step.reason = match &deduction.effect {
        &Effect::Place(cell, digit) => {
            (step.digit, step.placement) = (Some(digit), Some(Candidate { cell, digit }));
            let verb = if *technique == Guess { "Try " } else { "" };
            format!("{verb}{} = {digit}: {why}.", board.cell_name(cell))
        }
        Effect::Eliminate(lost) => {
            step.eliminations =
                lost.iter().flat_map(|&(cell, set)| Candidate::each(cell, set)).collect();
            let all = lost.iter().fold(0, |all, &(_, set)| all | set);
            if matches!(technique, XyWing | XyzWing) {
                step.digit = only(all);
            }
            let losses = digits(all).map(|digit| {
                let losers = step.eliminations.iter().filter(|lost| lost.digit == digit);
                let losers: Vec<usize> = losers.map(|lost| lost.cell).collect();
                format!("{digit} from {}", words::cells(board, &losers))
            });
            format!("{why}. Remove {}.", losses.collect::<Vec<_>>().join("; "))
        }
        Effect::Proof => format!("{why}."),
    };
    step
}

fn argument(sheet: &Sheet, deduction: &Deduction) -> String {
    let board = &sheet.geometry.board;
    let cells = words::cells(board, &deduction.cells);
    let unit = words::units(board, &deduction.units);
    let set = words::list(digits(deduction.digits), "and");
    let in_a_cell = deduction.units.is_empty();
    match deduction.technique {
        CrossHatching => match hatchers(sheet, deduction).as_slice() {
            [] => format!("it is the last blank in {unit}"),
            from => {
                let from = words::cells(board, from);
                format!("it is the only place for {set} in {unit}, given the {set} in {from}")
            }
        },
        HiddenSingle => format!("it is the only place left for {set} in {unit}"),
        NakedSingle => "that is its only candidate".into(),
        LockedCandidates => {
            let Effect::Eliminate(lost) = &deduction.effect else { unreachable!("it eliminates") };
            let holds_all = |other: &usize| {
                let mut involved = deduction.cells.iter().chain(lost.iter().map(|(cell, _)| cell));
                !deduction.units.contains(other)
                    && involved.all(|cell| sheet.geometry.unit(*other).contains(cell))
            };
            let outcome = match (0..sheet.geometry.unit_count()).find(holds_all) {
                Some(other) => format!("which also lie in {}", board.units()[other]),
                None => "so no cell that sees them all can hold it".into(),
            };
            format!("In {unit}, {set} is confined to {cells}, {outcome}")
        }
        NakedPair | NakedTriple | NakedQuad => {
            format!("In {unit}, {cells} have only {set} between them, and use them up")
        }
        PreemptiveSet => {
            let set = words::set(deduction.digits);
            format!("{set} is a preemptive set of {unit}: those digits must occupy {cells}")
        }
        HiddenPair | HiddenTriple | HiddenQuad => {
            format!("In {unit}, {set} fit only in {cells}, and fill them")
        }
        XWing | Swordfish | Jellyfish => {
            let (bases, covers) = deduction.units.split_at(deduction.units.len() / 2);
            let (bases, covers) = (words::units(board, bases), words::units(board, covers));
            format!("In {bases}, {set} is confined to {covers}, which have no room for another")
        }
        XyWing | XyzWing => wing(sheet, deduction),
        SimpleColouring => two_colours(sheet, deduction),
        Guess if in_a_cell => format!("nothing is forced, and its candidates are {set}"),
        Guess => format!("nothing is forced, and the places for {set} in {unit} are {cells}"),
        Contradiction if in_a_cell => format!("{cells} has no candidate left"),
        Contradiction => format!("{set} has no place left in {unit}"),
        Markup | Refutation | Retreat | ColourClass => unreachable!("no pattern finds these"),
    }
}

/// Filled cells that between them keep the digit out of the unit's other blanks.
fn hatchers(sheet: &Sheet, deduction: &Deduction) -> Vec<usize> {
    let geometry = &sheet.geometry;
    let mut hatchers: Vec<usize> = Vec::new();
    for &blank in geometry.unit(deduction.units[0]).iter().filter(|&&cell| sheet.cells[cell] == 0) {
        if !hatchers.iter().any(|&hatcher| geometry.sees(hatcher, blank)) {
            let holds_digit = |&peer: &usize| Some(sheet.cells[peer]) == only(deduction.digits);
            hatchers.extend(geometry.peers(blank).find(holds_digit));
        }
    }
    hatchers.sort_unstable();
    hatchers
}

fn wing(sheet: &Sheet, deduction: &Deduction) -> String {
    let cells = &deduction.cells;
    let [pivot, first, second] = [0, 1, 2].map(|at| {
        format!(
            "{} {}",
            sheet.geometry.board.cell_name(cells[at]),
            words::set(sheet.marks[cells[at]])
        )
    });
    let z = words::list(digits(sheet.marks[cells[1]] & sheet.marks[cells[2]]), "or");
    let holders = if deduction.technique == XyWing { "those two" } else { "the three" };
    format!("{pivot} sees {first} and {second}, so one of {holders} is {z}")
}

fn two_colours(sheet: &Sheet, deduction: &Deduction) -> String {
    let (geometry, board) = (&sheet.geometry, &sheet.geometry.board);
    let digit = only(deduction.digits).unwrap_or_default();
    let colours = simple_colouring::chain(sheet, digit, deduction.cells[0]);
    let mut pairs = colours
        .iter()
        .flat_map(|colour| colour.iter().flat_map(|&u| colour.iter().map(move |&v| [u, v])));
    let outcome = match pairs.find(|&[u, v]| geometry.sees(u, v)) {
        Some(pair) => format!("but {} see each other", words::cells(board, &pair)),
        None => "so no cell that sees both groups can hold it".into(),
    };
    let [first, second] = colours.map(|colour| words::cells(board, &colour));
    format!(
        "Along units with two places for {digit}, it goes either in {first}, or in {second}, {outcome}"
    )
}
