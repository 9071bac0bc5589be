//! One table of puzzles tests every solving method.

use std::collections::BTreeSet;
use std::time::Duration;

use chromadoku::graph::Variant;
use chromadoku::sudoku::{self, Answer, GenerateOptions, Method, SolveOptions, Status};
use chromadoku::{Board, Budget, Puzzle};
use rand::{RngExt, SeedableRng};

/// Herzberg and Murty's puzzle with two solutions.
pub const TWO_SOLUTIONS: &str =
    "906070403000400200070023010500000100040208060003000005030700050007005000405010708";

pub fn puzzle(board: &Board, line: &str) -> Puzzle {
    let cells: Vec<u8> = line.chars().map(|c| c.to_digit(10).unwrap_or(0) as u8).collect();
    Puzzle::new(board.clone(), &cells).unwrap()
}

pub fn with(side: usize, variants: &[Variant]) -> Board {
    variants
        .iter()
        .try_fold(Board::sudoku(side).unwrap(), |board, &v| board.with_variant(v))
        .unwrap()
}

/// One of each kind of board.
pub fn boards() -> Vec<Board> {
    vec![
        Board::classic(),
        with(6, &[]),
        with(5, &[Variant::Latin]),
        with(6, &[Variant::Diagonal]),
        with(6, &[Variant::AntiKing]),
        with(6, &[Variant::AntiKnight]),
        with(9, &[Variant::Windoku]),
        with(9, &[Variant::DisjointGroups, Variant::Diagonal]),
        Board::jigsaw(b"aaabbaabbbcccddcceddeeeed").unwrap(),
    ]
}

/// The tests repeat, so none draws its seed.
pub fn seeded() -> GenerateOptions {
    GenerateOptions::default().seed(0)
}

pub fn generated(board: &Board, options: &GenerateOptions, count: usize) -> Vec<Puzzle> {
    sudoku::generate(board, options, &Budget::default()).take(count).map(Result::unwrap).collect()
}

pub fn solved(puzzle: &Puzzle, method: Method) -> Answer {
    sudoku::solve(puzzle, &SolveOptions::default().method(method), &Budget::default()).unwrap()
}

fn exact_methods() -> impl Iterator<Item = Method> {
    let is_built = |&method: &Method| method != Method::Sat || cfg!(has_sat);
    Method::ALL.iter().copied().filter(|&method| method != Method::Genetic).filter(is_built)
}

fn all_solutions(puzzle: &Puzzle, method: Method) -> BTreeSet<Vec<u8>> {
    let mut all = BTreeSet::new();
    for grid in
        sudoku::solutions(puzzle, &SolveOptions::default().method(method), &Budget::default())
    {
        let grid = grid.unwrap();
        assert!(sudoku::verify(&grid, Some(puzzle)).unwrap().valid, "{method} on {puzzle}");
        assert!(all.insert(grid.cells().to_vec()), "{method} repeats a solution of {puzzle}");
    }
    all
}

/// Keeps each cell of a random grid with this chance.
fn holed(board: &Board, chance: f64, seed: u64) -> Puzzle {
    let options = SolveOptions::default().first(true).seed(seed);
    let grid = sudoku::solve(&Puzzle::empty(board.clone()), &options, &Budget::default()).unwrap();
    let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(seed);
    let keep = |&digit: &u8| if random.random_bool(chance) { digit } else { 0 };
    Puzzle::new(board.clone(), &grid.solution.unwrap().cells().iter().map(keep).collect::<Vec<_>>())
        .unwrap()
}

#[test]
fn every_exact_method_finds_the_known_numbers_of_solutions() {
    let table = [
        (Puzzle::empty(with(1, &[])), 1),
        (Puzzle::empty(with(2, &[])), 2),
        (Puzzle::empty(with(2, &[Variant::Diagonal])), 0),
        (Puzzle::empty(with(3, &[])), 12),
        (Puzzle::empty(with(4, &[])), 288),
        (Puzzle::empty(with(4, &[Variant::Diagonal])), 48),
        (Puzzle::empty(with(4, &[Variant::Latin])), 576),
        (Puzzle::empty(with(4, &[Variant::AntiKing])), 0),
        (puzzle(&with(4, &[]), "1243342143122134"), 1),
        (puzzle(&with(4, &[]), "123....4........"), 0),
        (puzzle(&Board::classic(), TWO_SOLUTIONS), 2),
    ];
    for method in exact_methods() {
        for (puzzle, count) in &table {
            assert_eq!(all_solutions(puzzle, method).len(), *count, "{method} on {puzzle:?}");
            let Answer { status, unique, .. } = solved(puzzle, method);
            assert_eq!(status, if *count == 0 { Status::Unsolvable } else { Status::Solved });
            assert_eq!(unique, (*count > 0).then_some(*count == 1));
        }
    }
}

#[test]
fn the_exact_methods_agree_on_every_kind_of_board() {
    for board in boards() {
        let proper = generated(&board, &seeded(), 1).remove(0);
        let solution = solved(&proper, Method::Auto).solution.unwrap();
        // Further givens keep plain backtracking quick.
        let mut cells = proper.cells().to_vec();
        let helped = if board.side() > 6 { 2 * board.side() } else { 0 };
        cells[..helped].copy_from_slice(&solution.cells()[..helped]);
        let last = proper.givens().last().unwrap().0;
        for digit in 0..=board.side() as u8 {
            cells[last] = digit;
            let puzzle = Puzzle::new(board.clone(), &cells).unwrap();
            let expected = all_solutions(&puzzle, Method::Backtracking);
            for method in exact_methods() {
                assert_eq!(all_solutions(&puzzle, method), expected, "{method} on {puzzle:?}");
            }
        }
    }
}

#[test]
fn clashing_givens_are_named_whatever_the_method() {
    for &method in Method::ALL {
        let Answer { status, clash, .. } =
            solved(&puzzle(&with(4, &[]), "1....1.........."), method);
        assert_eq!((status, clash), (Status::Unsolvable, Some((0, 5))));
    }
}

#[test]
fn a_spent_budget_is_unknown_and_never_unsolvable() {
    let (empty, spent) =
        (Puzzle::empty(with(16, &[])), Budget::default().time_limit(Duration::ZERO));
    for method in exact_methods().chain([Method::Genetic]) {
        let options = SolveOptions::default().method(method);
        assert_eq!(sudoku::solve(&empty, &options, &spent).unwrap().status, Status::Unknown);
        let listed: Vec<_> = sudoku::solutions(&empty, &options, &spent).collect();
        assert!(matches!(&listed[..], [Err(error)] if error.gave_up()));
    }
}

#[test]
fn genetic_solves_but_proves_nothing() {
    for board in [Board::classic(), with(6, &[Variant::Diagonal]), with(5, &[])] {
        let puzzle = holed(&board, 0.55, 3);
        let Answer { solution, unique, .. } = solved(&puzzle, Method::Genetic);
        assert!(sudoku::verify(&solution.unwrap(), Some(&puzzle)).unwrap().valid);
        assert_eq!(unique, None);
    }
    let unsolvable = Puzzle::empty(with(2, &[Variant::Diagonal]));
    assert_eq!(solved(&unsolvable, Method::Genetic).status, Status::Unknown);
}

#[test]
fn auto_does_not_stall_on_large_sparse_boards() {
    let boards = [
        (with(49, &[]), 0.0),
        (with(64, &[]), 0.0),
        (with(36, &[]), 0.2),
        (with(25, &[]), 0.3),
        (with(40, &[Variant::Latin]), 0.3),
        (with(25, &[Variant::Diagonal, Variant::AntiKing]), 0.1),
    ];
    for (board, chance) in boards {
        let puzzle = holed(&board, chance, 1);
        let Answer { solution, unique, .. } = solved(&puzzle, Method::Auto);
        assert!(sudoku::verify(&solution.unwrap(), Some(&puzzle)).unwrap().valid);
        assert_eq!(unique, Some(false));
    }
}

#[test]
fn verify_names_a_broken_box_a_blank_and_a_changed_given() {
    let board = with(4, &[]);
    let check = |grid, givens| {
        sudoku::verify(&puzzle(&board, grid), Some(&puzzle(&board, givens))).unwrap()
    };
    assert!(check("1243342143122134", "1.....2..3.....4").valid);
    assert!(check("1234234134124123", "................").conflicts.contains(&(1, 4)));
    assert_eq!(check("124334214312213.", "................").uncoloured, [15]);
    assert_eq!(check("1243342143122134", "2...............").off_list, [0]);
    assert!(sudoku::verify(&Puzzle::empty(board), Some(&Puzzle::empty(Board::classic()))).is_err());
}

#[test]
fn large_windoku_boards_are_filled() {
    let budget = Budget::default().time_limit(std::time::Duration::from_secs(60));
    let empty = Puzzle::empty(with(36, &[Variant::Windoku]));
    let answer = sudoku::solve(&empty, &SolveOptions::default().first(true), &budget).unwrap();
    assert!(sudoku::verify(&answer.solution.unwrap(), Some(&empty)).unwrap().valid);
}
