//! The bivalue universal grave: two candidates in every blank, and two places for every digit in every unit.
//! Each solution of that has a twin, which takes all the other candidates.

use super::guardians::Guardians;
use crate::graph::ones;
use crate::sudoku::advanced::hunt::{Account, Hunt};
use crate::sudoku::advanced::marks::{Marks, at_most, is_pair};
use crate::sudoku::advanced::rules::Mark;

pub fn grave(marks: &Marks, hunt: &mut Hunt) {
    let (rules, mut spare) = (marks.rules, Vec::new());
    if !hunt.is_unique() {
        return;
    }
    // Where a digit has too many places, it must leave one that has too many digits.
    for (unit, &missing) in marks.missing.iter().enumerate() {
        for digit in ones(missing).filter(|&digit| !is_pair(marks.places(unit, digit))) {
            let mut crowded =
                marks.holders(unit, digit).filter(|&cell| !at_most(marks.digits[cell], 2));
            match (crowded.next(), crowded.next()) {
                (None, _) => return,
                (Some(cell), None) => spare.push(Mark::new(cell, digit)),
                _ => {}
            }
        }
    }
    let mut grave = marks.clone();
    spare.into_iter().for_each(|mark| grave.remove(mark));
    let is_loose =
        |cell| rules.loose(cell).iter().any(|&other| grave.digits[other] & grave.digits[cell] != 0);
    if !marks.choices().all(|choice| is_pair(grave.left(choice)))
        || marks.cells(|_| true).any(is_loose)
    {
        return;
    }
    let pattern = |account: &mut Account| {
        account.show(&grave, !0, marks.cells(|set| !is_pair(set)));
        account.words = "but for the candidates named next, each blank has two digits and each digit has two places in a unit, so that solutions would come in pairs".into();
    };
    let guardians = Guardians::new(marks, grave.digits.iter().copied().enumerate(), &pattern);
    guardians.alike(hunt, [56, 57]);
    guardians.beside_a_pair(hunt, 57);
    guardians.in_a_set(hunt, |size, _| 56 + size);
}
