//! Pencil marks, against the full list of a small board's grids.

use std::collections::BTreeSet;

use chromadoku::graph::Variant;
use chromadoku::sudoku::{self, ExplainMethod, ExplainOptions, Method, Multiplicity, SolveOptions};
use chromadoku::{Board, Budget, Precolouring, Puzzle, Status, colouring, stats};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

/// Every grid that takes each cell's digit from its list.
fn brute_force(board: &Board, lists: &[Vec<u8>], grid: &mut Vec<u8>, all: &mut BTreeSet<Vec<u8>>) {
    let Some(list) = lists.get(grid.len()) else {
        all.insert(grid.clone());
        return;
    };
    for &digit in list {
        if board.graph().neighbours(grid.len()).all(|peer| grid.get(peer) != Some(&digit)) {
            grid.push(digit);
            brute_force(board, lists, grid, all);
            grid.pop();
        }
    }
}

/// Puzzles with random candidates, most of them around a grid, and the solutions of each.
fn cases() -> Vec<(Puzzle, BTreeSet<Vec<u8>>)> {
    let varied = |side, variant| Board::sudoku(side).unwrap().with_variant(variant).unwrap();
    let boards = [
        (Board::sudoku(4).unwrap(), 0.6, 30),
        (varied(4, Variant::Diagonal), 0.7, 6),
        (varied(5, Variant::Latin), 0.4, 9),
        (varied(6, Variant::AntiKnight), 0.4, 3),
        (varied(7, Variant::Latin), 0.2, 3),
        (Board::classic(), 0.2, 6),
    ];
    let (mut random, mut cases) = (Random::seed_from_u64(1), Vec::new());
    for (board, density, count) in boards {
        for seed in 0..count {
            let (empty, options) = (Puzzle::empty(board.clone()), SolveOptions::default());
            let grid = sudoku::solve(&empty, &options.seed(seed), &Budget::default()).unwrap();
            let (mut lists, mut precolouring) = (Vec::new(), Precolouring::default());
            for (cell, planted) in grid.solution.unwrap().givens() {
                let is_kept = |&d: &u8| seed % 3 > 0 && d == planted || random.random_bool(density);
                lists.push(Vec::from_iter((1..=board.side() as u8).filter(is_kept)));
                precolouring.allow(cell, lists[cell].iter().map(|&digit| digit.into()));
            }
            let mut all = BTreeSet::new();
            brute_force(&board, &lists, &mut Vec::new(), &mut all);
            cases.push((empty.with_candidates(&precolouring).unwrap(), all));
        }
    }
    for size in 0..3 {
        assert!(cases.iter().any(|(_, all)| all.len().min(2) == size));
    }
    cases
}

#[test]
fn every_exact_method_lists_just_the_grids_that_keep_to_the_candidates() {
    let is_exact =
        |&&method: &&Method| method != Method::Genetic && (method != Method::Sat || cfg!(has_sat));
    for (puzzle, all) in cases() {
        for &method in Method::ALL.iter().filter(is_exact) {
            let (options, budget) = (SolveOptions::default().method(method), Budget::default());
            let found = sudoku::solutions(&puzzle, &options, &budget);
            let mut found = Vec::from_iter(found.map(|grid| grid.unwrap().cells().to_vec()));
            found.sort();
            assert!(found.iter().eq(&all), "{method} on {puzzle}");
            let answer = sudoku::solve(&puzzle, &options, &budget).unwrap();
            assert_eq!(answer.unique, (!all.is_empty()).then_some(all.len() == 1));
            assert!(answer.solution.is_none_or(|grid| all.contains(grid.cells())));
        }
    }
}

#[test]
fn the_genetic_method_keeps_to_the_candidates() {
    let options = SolveOptions::default().method(Method::Genetic).first(true);
    let mut cases = cases();
    cases.retain(|(puzzle, all)| puzzle.board().side() < 6 && !all.is_empty());
    assert!(cases.len() >= 30);
    for (puzzle, all) in &cases {
        let answer = sudoku::solve(puzzle, &options, &Budget::default()).unwrap();
        assert!(all.contains(answer.solution.unwrap().cells()), "{puzzle}");
    }
}

#[test]
fn counts_ratings_and_colourings_agree() {
    let (cases, budget) = (cases(), Budget::default());
    let puzzles = Vec::from_iter(cases.iter().map(|case| case.0.clone()));
    let batch = sudoku::count_batch(&puzzles, &Default::default(), &budget);
    assert_eq!(batch.len(), cases.len());
    for ((puzzle, all), in_batch) in cases.iter().zip(batch) {
        let (graph, side) = (puzzle.board().graph(), puzzle.board().side() as u32);
        let lists = colouring::CountOptions::default().precolouring(puzzle.precolouring());
        let alone = sudoku::count(puzzle, &Default::default(), &budget);
        for counted in [in_batch, alone, colouring::count(graph, side, &lists, &budget)] {
            assert_eq!(counted.unwrap().count, all.len().into(), "{puzzle}");
        }
        let rating = sudoku::rate(puzzle, &Default::default(), &budget).unwrap();
        assert_eq!(rating.solutions, Multiplicity::ALL[all.len().min(2)]);
    }
    let options = stats::SolverOptions::default().methods([Method::Auto, Method::Dlx]);
    let runs = stats::solvers(puzzles, &options, &budget).unwrap().runs;
    assert_eq!(runs.len(), 2 * cases.len());
    for run in runs {
        assert!(!run.failed && (run.status == Status::Solved) != cases[run.index].1.is_empty());
    }
}

#[test]
fn an_open_board_with_candidates_is_not_counted_by_symmetry() {
    let mut lists = Precolouring::default();
    lists.allow(0, [1, 2]).allow(1, [1, 2]).allow(2, [1, 2]);
    let puzzle = Puzzle::empty(Board::classic()).with_candidates(&lists).unwrap();
    let counted = sudoku::count(&puzzle, &Default::default(), &Budget::default()).unwrap();
    assert_eq!((counted.count, counted.complete), (0u32.into(), true));
}

#[test]
fn explanations_start_from_the_candidates() {
    let mut marks = 0;
    for (puzzle, all) in cases() {
        for &method in ExplainMethod::ALL {
            let options = ExplainOptions::default().method(method).steps(usize::MAX);
            let is_stuck = method == ExplainMethod::Advanced && all.len() > 1;
            if is_stuck || method == ExplainMethod::Backtracking && puzzle.board().side() > 6 {
                continue;
            }
            let told = sudoku::explain(&puzzle, &options, &Budget::default()).unwrap();
            let last = told.grids().last().unwrap_or(puzzle.clone());
            assert_eq!(told.status == Status::Unsolvable, all.is_empty(), "{method} on {puzzle}");
            assert!(all.is_empty() || all.contains(last.cells()), "{method} on {puzzle}");
            for mark in told.steps.iter().flat_map(|s| s.candidates.iter().chain(&s.placement)) {
                assert!(puzzle.candidates(mark.cell).any(|digit| digit == mark.digit));
                marks += 1;
            }
        }
    }
    assert!(marks > 1000, "{marks}");
}

#[test]
fn verification_names_the_cells_that_leave_their_candidates() {
    let empty = Puzzle::empty(Board::sudoku(4).unwrap());
    let grids = sudoku::solutions(&empty, &SolveOptions::default(), &Budget::default());
    let grids = Vec::from_iter(grids.map(Result::unwrap));
    let mut verdicts = BTreeSet::new();
    for (puzzle, all) in cases().iter().filter(|case| case.0.board() == empty.board()) {
        for grid in &grids {
            let check = sudoku::verify(grid, Some(puzzle)).unwrap();
            assert_eq!(check.valid, all.contains(grid.cells()));
            assert_eq!(check.valid, check.off_list.is_empty());
            verdicts.insert(check.valid);
        }
    }
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn candidates_are_checked_and_stored() {
    let with = |cell, digits: &[u32]| {
        let mut lists = Precolouring::default();
        lists.allow(cell, digits.iter().copied());
        Puzzle::empty(Board::sudoku(4).unwrap()).with_candidates(&lists)
    };
    assert!(with(0, &[1, 5]).is_err() && with(0, &[0]).is_err() && with(16, &[1]).is_err());
    assert!(!with(0, &[1, 2, 3, 4]).unwrap().has_candidates());
    assert_eq!(with(1, &[3]).unwrap().to_string(), ".3..............");
    for (puzzle, _) in cases() {
        let stored = serde_json::to_string(&puzzle).unwrap();
        assert_eq!(serde_json::from_str::<Puzzle>(&stored).unwrap(), puzzle);
    }
}
