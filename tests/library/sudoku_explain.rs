//! Explanations and ratings.

use std::collections::BTreeSet;

use chromadoku::graph::{Unit, Variant};
use chromadoku::sudoku::{
    self, ExplainMethod, ExplainOptions, Explanation, Level, Method, Multiplicity, RateOptions,
    Rating, Status, Technique,
};
use chromadoku::{Board, Budget, Puzzle};

use crate::sudoku::{TWO_SOLUTIONS, boards, generated, puzzle, seeded, solved, with};

const JELLYFISH: &str =
    ".6.......2.....48....38...77.2..9....9....8....82.51.......7.....9.....11.4...923";

fn explained(puzzle: &Puzzle, method: ExplainMethod) -> Explanation {
    sudoku::explain(puzzle, &ExplainOptions::default().method(method), &Budget::default()).unwrap()
}

pub fn rated(puzzle: &Puzzle) -> Rating {
    sudoku::rate(puzzle, &RateOptions::default(), &Budget::default()).unwrap()
}

#[test]
fn no_step_removes_a_candidate_of_the_true_solution() {
    let mut puzzles = generated(&Board::classic(), &seeded().level(Level::Expert), 250);
    puzzles.extend(boards().iter().flat_map(|board| generated(board, &seeded().minimal(true), 8)));
    puzzles.extend(generated(&with(12, &[]), &seeded(), 2));
    puzzles.push(puzzle(&Board::classic(), JELLYFISH));
    let mut used = BTreeSet::new();
    for puzzle in puzzles {
        let solution = solved(&puzzle, Method::Dlx).solution.unwrap();
        for method in [ExplainMethod::Logic, ExplainMethod::Crook, ExplainMethod::Colouring] {
            let explanation = explained(&puzzle, method);
            for step in &explanation.steps {
                let is_true = |c: &sudoku::Candidate| solution.cells()[c.cell] == c.digit;
                assert!(!step.eliminations.iter().any(is_true), "{puzzle}: {}", step.reason);
                assert!(step.placement.iter().all(is_true), "{puzzle}: {}", step.reason);
                let is_idle = step.placement.is_none() && step.eliminations.is_empty();
                assert_eq!(is_idle, step.technique == Technique::Markup);
                used.insert(step.technique);
            }
            assert_eq!(explanation.status, Status::Solved);
            assert_eq!(explanation.grids().last().as_ref(), Some(&solution));
        }
    }
    let plain = Technique::ALL.iter().filter(|technique| technique.level() != Level::Expert);
    let unused: Vec<_> = plain.filter(|technique| !used.contains(technique)).collect();
    assert_eq!(unused, [&Technique::HiddenQuad, &Technique::Contradiction, &Technique::Retreat]);
}

#[test]
fn a_refutation_holds_the_trial_from_its_guess_to_a_contradiction() {
    let puzzles = generated(&Board::classic(), &seeded().level(Level::Expert), 10);
    let steps = puzzles.iter().flat_map(|puzzle| explained(puzzle, ExplainMethod::Crook).steps);
    let refutations: Vec<_> =
        steps.filter(|step| step.technique == Technique::Refutation).collect();
    assert!(!refutations.is_empty());
    for step in refutations {
        assert_eq!(step.trial[0].placement, Some(step.eliminations[0]));
        assert_eq!(step.trial.last().unwrap().technique, Technique::Contradiction);
        assert!(step.trial.iter().all(|inner| inner.depth > 0 && inner.trial.is_empty()));
    }
}

#[test]
fn backtracking_shows_what_each_unit_allows_and_each_retreat() {
    let puzzle = puzzle(&with(4, &[]), ".....1....2....3");
    let explanation = explained(&puzzle, ExplainMethod::Backtracking);
    assert_eq!(
        explanation.steps[0].reason,
        "r1c1: row 1 allows {1, 2, 3, 4}, column 1 allows {1, 2, 3, 4} and box 1 allows {2, 3, 4}, \
         which leaves {2, 3, 4}. Try 2."
    );
    assert!(explanation.steps.iter().any(|step| step.technique == Technique::Retreat));
    assert_eq!(explanation.grids().last(), solved(&puzzle, Method::Backtracking).solution);
}

#[test]
fn a_hint_is_the_first_step_and_explanations_round_trip() {
    let puzzle = puzzle(&Board::classic(), TWO_SOLUTIONS);
    for &method in ExplainMethod::ALL {
        let options = ExplainOptions::default().method(method).steps(1);
        let hint = sudoku::explain(&puzzle, &options, &Budget::default()).unwrap();
        let whole = explained(&puzzle, method);
        assert_eq!((&hint.steps[..], hint.status), (&whole.steps[..1], Status::Unknown));
        assert_eq!(whole, serde_json::from_str(&serde_json::to_string(&whole).unwrap()).unwrap());
    }
}

#[test]
fn a_puzzle_with_no_solution_ends_in_a_contradiction() {
    for line in ["123....4........", "1....1.........."] {
        for &method in ExplainMethod::ALL {
            let Explanation { status, steps, .. } = explained(&puzzle(&with(4, &[]), line), method);
            assert_eq!(
                (status, steps.last().unwrap().technique),
                (Status::Unsolvable, Technique::Contradiction)
            );
        }
    }
}

#[test]
fn only_a_proper_puzzle_has_a_level() {
    let improper = [
        (puzzle(&Board::classic(), TWO_SOLUTIONS), Multiplicity::Several),
        (puzzle(&with(4, &[]), "123....4........"), Multiplicity::Zero),
    ];
    for (puzzle, expected) in improper {
        let Rating { level, solutions, .. } = rated(&puzzle);
        assert_eq!((level, solutions), (None, expected));
    }
}

#[test]
fn the_level_survives_turning_the_grid_and_renaming_the_digits() {
    for puzzle in generated(&Board::classic(), &seeded().minimal(true), 100) {
        let turned = (0..81).map(|cell| puzzle.cells()[(8 - cell % 9) * 9 + cell / 9]);
        let cells: Vec<u8> = turned.map(|digit| (10 - digit) % 10).collect();
        assert_eq!(
            rated(&Puzzle::new(Board::classic(), &cells).unwrap()).level,
            rated(&puzzle).level
        );
    }
}

#[test]
fn a_unit_that_a_reason_names_holds_what_it_eliminates() {
    let mut named = 0;
    for board in boards() {
        for puzzle in generated(&board, &seeded(), 4) {
            for step in explained(&puzzle, ExplainMethod::Logic).steps {
                let is_named = |unit: &&Unit| step.reason.contains(&format!("also lie in {unit}."));
                if let Some(unit) = board.units().iter().find(is_named) {
                    let inside = |lost: &sudoku::Candidate| unit.cells.contains(&lost.cell);
                    assert!(step.eliminations.iter().all(inside), "{}", step.reason);
                    named += 1;
                }
            }
        }
    }
    assert!(named > 0);
}

#[test]
fn backtracking_names_the_peers_outside_the_units() {
    let puzzle = puzzle(&with(9, &[Variant::AntiKnight]), &format!("{:.<81}", 1));
    let options = ExplainOptions::default().method(ExplainMethod::Backtracking).steps(12);
    let steps = sudoku::explain(&puzzle, &options, &Budget::default()).unwrap().steps;
    assert!(steps[11].reason.contains("the other cells that it sees"), "{}", steps[11].reason);
}

#[test]
fn a_hint_that_is_a_guess_does_not_wait_for_the_rest() {
    let budget = Budget::default().time_limit(std::time::Duration::from_secs(60));
    let options = ExplainOptions::default().steps(1);
    let hint = sudoku::explain(&Puzzle::empty(with(25, &[])), &options, &budget).unwrap();
    assert_eq!(hint.steps[0].technique, Technique::Guess);
}

#[test]
fn a_puzzle_with_no_solution_gets_no_hint_and_no_attempt_passes() {
    for proper in generated(&Board::classic(), &seeded(), 10) {
        // A wrong digit that clashes with no given.
        let solution = solved(&proper, Method::Dlx).solution.unwrap();
        let spoil = |(cell, digit): (usize, u8)| {
            let mut cells = proper.cells().to_vec();
            let was_blank = std::mem::replace(&mut cells[cell], digit % 9 + 1) == 0;
            Puzzle::new(Board::classic(), &cells)
                .ok()
                .filter(|wrong| was_blank && wrong.clash().is_none())
        };
        let wrong = solution.givens().find_map(spoil).unwrap();
        assert_eq!(solved(&wrong, Method::Dlx).status, Status::Unsolvable);

        let hint = || ExplainOptions::default().steps(1);
        let mut all = vec![hint().attempt(wrong.clone()), hint().techniques([Technique::XWing])];
        all.extend(ExplainMethod::ALL.iter().map(|&method| hint().method(method)));
        for options in all {
            let told = sudoku::explain(&wrong, &options, &Budget::default()).unwrap();
            assert_eq!(
                (told.status, told.solutions, told.mistakes),
                (Status::Unsolvable, Some(Multiplicity::Zero), None)
            );
            assert!(told.steps.iter().map(|step| step.technique).eq([Technique::Contradiction]));
        }
    }
}

#[test]
fn a_hint_tells_of_several_solutions_even_when_an_attempt_has_chosen_one() {
    let open = puzzle(&Board::classic(), TWO_SOLUTIONS);
    for attempt in [None, solved(&open, Method::Dlx).solution] {
        let options = ExplainOptions::default().steps(1).attempt(attempt);
        let told = sudoku::explain(&open, &options, &Budget::default()).unwrap();
        assert_eq!(told.solutions, Some(Multiplicity::Several));
    }
}

#[test]
fn a_hint_is_in_the_symbols_of_its_puzzle() {
    let digit = |cell: usize| (cell / 16 * 4 + cell / 64 + cell % 16) % 16;
    let full = String::from_iter((0..256).map(|cell| format!("{:X}", digit(cell))));
    for (cell, start) in [(0, "r1c1 = 0:"), (12, "r1c13 = C:")] {
        let line = format!("{}.{}", &full[..cell], &full[cell + 1..]);
        let puzzle = chromadoku::formats::parse_puzzle(&line, &Default::default()).unwrap();
        let reason = &explained(&puzzle, ExplainMethod::Advanced).steps[0].reason;
        assert!(reason.starts_with(start), "{reason}");
    }
}
