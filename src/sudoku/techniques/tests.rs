use std::collections::{BTreeMap, BTreeSet};

use super::deduction::Link;
use super::survey::Survey;
use super::{Deduction, Effect, Sheet, Strategy, Technique};
use crate::graph::Variant;
use crate::sudoku::geometry::bit;
use crate::sudoku::{Candidate, GenerateOptions, Level, generate};
use crate::{Board, Budget, Puzzle};

#[test]
fn a_hidden_quad_is_a_preemptive_set_of_five() {
    let mut sheet = Sheet::new(&Puzzle::empty(Board::classic()));
    sheet.marks[4..9].fill(0b1_1111_0000);
    let survey = Survey::new(&sheet);
    let [quad, five] = [Technique::HiddenQuad, Technique::PreemptiveSet]
        .map(|technique| technique.find(&survey).unwrap());
    assert_eq!((&quad.cells[..], &five.cells[..]), (&[0, 1, 2, 3][..], &[4, 5, 6, 7, 8][..]));
    let expected = [0, 1, 2, 3].map(|cell| (cell, 0b1_1111_0000));
    for deduction in [quad, five] {
        assert!(matches!(deduction.effect, Effect::Eliminate(lost) if lost == expected));
    }
}

/// Whether the link joins two candidates of the sheet, as its strength says.
fn holds(link: Link, sheet: &Sheet) -> bool {
    let (Link::Strong(a, b) | Link::Weak(a, b)) = link;
    let is_marked = |mark: Candidate| sheet.marks[mark.cell] & bit(mark.digit) != 0;
    let are_the_places =
        |unit| BTreeSet::from_iter(sheet.places(unit, a.digit)) == BTreeSet::from([a.cell, b.cell]);
    let is_joined = match link {
        Link::Strong(..) if a.cell == b.cell => sheet.marks[a.cell].count_ones() == 2,
        Link::Strong(..) => {
            a.digit == b.digit && sheet.geometry.units_of(a.cell).any(are_the_places)
        }
        Link::Weak(..) => {
            a.cell == b.cell || a.digit == b.digit && sheet.geometry.sees(a.cell, b.cell)
        }
    };
    a != b && is_marked(a) && is_marked(b) && is_joined
}

/// Whether taking `mark` as true leads along the links to a contradiction, or to an empty cell.
fn is_refuted(mark: Candidate, found: &Deduction, sheet: &Sheet) -> bool {
    let (mut known, mut pending) = (BTreeMap::new(), vec![(mark, true)]);
    while let Some((mark, truth)) = pending.pop() {
        match known.insert(mark, truth) {
            Some(before) if before != truth => return true,
            Some(_) => continue,
            None => {}
        }
        for &link in &found.links {
            let (Link::Strong(a, b) | Link::Weak(a, b)) = link;
            // A strong link of today's chains is weak too.
            if (truth || link == Link::Strong(a, b)) && [a, b].contains(&mark) {
                pending.push((if a == mark { b } else { a }, !truth));
            }
        }
    }
    found.cells.iter().any(|&cell| {
        Candidate::each(cell, sheet.marks[cell]).all(|mark| known.get(&mark) == Some(&false))
    })
}

#[test]
fn links_are_true_of_the_sheet_and_prove_each_elimination() {
    let diagonal = Board::classic().with_variant(Variant::Diagonal).unwrap();
    let anti_king = Board::sudoku(6).unwrap().with_variant(Variant::AntiKing).unwrap();
    let (options, budget) = (GenerateOptions::default().minimal(true), Budget::default());
    let mut checked = BTreeMap::new();
    for (board, count) in [(Board::classic(), 100), (diagonal, 5), (anti_king, 20)] {
        for puzzle in generate(&board, &options, &budget).take(count) {
            let mut sheet = Sheet::new(&puzzle.unwrap());
            while let Some((_, next)) = Strategy::LOGIC.deduce_up_to(Level::Logic, &sheet) {
                let survey = Survey::new(&sheet);
                for &technique in Technique::ALL {
                    let chain = technique.find(&survey).filter(|found| !found.links.is_empty());
                    let Some(found) = chain else { continue };
                    let why = technique.argument(&sheet, &found);
                    assert!(found.links.iter().all(|&link| holds(link, &sheet)), "{why}");
                    for lost in found.effect.eliminations() {
                        assert!(is_refuted(lost, &found, &sheet), "{lost:?}: {why}");
                        *checked.entry((technique, why.contains("but"))).or_insert(0) += 1;
                    }
                }
                sheet.apply(&next.effect);
            }
        }
    }
    // Simple colouring has two endings.
    let colourings = [false, true].map(|clashes| (Technique::SimpleColouring, clashes));
    for kind in [[(Technique::XyWing, false), (Technique::XyzWing, false)], colourings].concat() {
        assert!(checked.get(&kind) > Some(&20), "{checked:?}");
    }
}
