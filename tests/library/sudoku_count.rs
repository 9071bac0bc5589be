//! Counts by symmetry, against published values and against each other.

use std::time::Duration;

use chromadoku::graph::Variant;
use chromadoku::sudoku::{self, CountOptions, Method, SolveOptions};
use chromadoku::{BigUint, Board, Budget, Puzzle};

use crate::sudoku::{boards, puzzle, with};

/// Felgenhauer and Jarvis.
const GRIDS: u128 = 6_670_903_752_021_072_936_960;

fn count(puzzle: &Puzzle) -> u128 {
    // The limit turns a count that falls back on listing into a failure, not a hang.
    let budget = Budget::default().time_limit(Duration::from_secs(120));
    let counted = sudoku::count(puzzle, &CountOptions::default(), &budget).unwrap();
    assert!(counted.complete, "{puzzle}");
    counted.count.try_into().unwrap()
}

fn classic(givens: impl IntoIterator<Item = (usize, u8)>) -> Puzzle {
    let mut cells = [0; 81];
    givens.into_iter().for_each(|(cell, digit)| cells[cell] = digit);
    Puzzle::new(Board::classic(), &cells).unwrap()
}

#[test]
fn empty_boards_have_their_published_counts() {
    let table = [
        (with(4, &[]), 288),
        (with(4, &[Variant::Diagonal]), 48),
        (with(6, &[]), 28_200_960),
        (with(8, &[]), 29_136_487_207_403_520),
        (Board::with_box_shape(4, 2).unwrap(), 29_136_487_207_403_520),
        (Board::classic(), GRIDS),
        (with(5, &[Variant::Latin]), 161_280),
        (with(6, &[Variant::Latin]), 812_851_200),
        (with(7, &[]), 61_479_419_904_000),
        (with(8, &[Variant::Latin]), 108_776_032_459_082_956_800),
    ];
    for (board, grids) in table {
        assert_eq!(count(&Puzzle::empty(board.clone())), grids, "{board:?}");
    }
}

#[test]
fn givens_within_one_unit_only_choose_a_relabelling() {
    assert_eq!(count(&classic([(47, 6)])), GRIDS / 9);
    for unit in [4, 9 + 7, 18 + 5] {
        let cells = Board::classic().units()[unit].cells.clone();
        assert_eq!(
            count(&classic(cells.into_iter().zip([4, 9, 1, 7, 3, 8, 2, 6, 5]))),
            GRIDS / 362_880
        );
    }
}

#[test]
fn a_full_band_or_stack_has_its_published_completions() {
    let band = puzzle(&Board::classic(), &format!("{:.<81}", "123456789456789123789123456"));
    assert_eq!(count(&band), 72 * 108_374_976);
    let stack = band.givens().map(|(cell, digit)| (cell % 9 * 9 + cell / 9 + 3, digit));
    assert_eq!(count(&classic(stack)), 72 * 108_374_976);
}

#[test]
fn the_digits_of_one_more_cell_share_out_the_solutions() {
    let starts = [
        (puzzle(&Board::classic(), &format!("{:.<81}", "12..5.7..4.6...1....9.2")), 14),
        (puzzle(&with(8, &[]), &format!("{:.<64}", "3.5.....8.6.....1.4.....5.7.....253")), 3),
    ];
    for (start, cell) in starts {
        let with_digit = |digit| {
            let mut cells = start.cells().to_vec();
            cells[cell] = digit;
            count(&Puzzle::new(start.board().clone(), &cells).unwrap())
        };
        let shares = (1..=start.board().side() as u8).map(with_digit).sum::<u128>();
        assert!(shares > 0 && shares == count(&start), "{start}");
    }
}

#[test]
fn scattered_givens_are_counted() {
    // The 1 is in one of six cells of the second box, and the 2 could be any of nine digits.
    assert_eq!(count(&classic([(0, 1), (13, 1), (80, 2)])), GRIDS / 9 / 6 / 9);
}

#[test]
fn relabelling_agrees_with_listing_on_every_kind_of_board() {
    let budget = Budget::default();
    for board in boards() {
        let grid =
            crate::sudoku::solved(&Puzzle::empty(board.clone()), Method::Auto).solution.unwrap();
        let keep =
            |(cell, &digit): (usize, &u8)| if digit > 3 && cell % 7 != 0 { digit } else { 0 };
        let cells: Vec<u8> = grid.cells().iter().enumerate().map(keep).collect();
        let puzzle = Puzzle::new(board, &cells).unwrap();
        let listed =
            sudoku::solutions(&puzzle, &SolveOptions::default().method(Method::Dlx), &budget);
        assert_eq!(count(&puzzle), listed.count() as u128, "{puzzle:?}");
    }
}

#[test]
fn a_limit_caps_the_count_and_a_spent_budget_marks_it() {
    let table = [
        (4, 0, 0, false),
        (4, 288, 288, false),
        (4, 289, 288, true),
        (4, 99_999, 288, true),
        (6, 99_999, 99_999, false),
        (9, u64::MAX, u64::MAX, false),
        (25, 1 << 60, 1 << 60, false),
    ];
    for (side, limit, expected, complete) in table {
        let options = CountOptions::default().limit(limit);
        let counted =
            sudoku::count(&Puzzle::empty(with(side, &[])), &options, &Budget::default()).unwrap();
        assert_eq!((counted.count, counted.complete), (BigUint::from(expected), complete));
    }
    let spent = Budget::default().time_limit(Duration::ZERO);
    for side in [6, 7, 9, 16] {
        let counted =
            sudoku::count(&Puzzle::empty(with(side, &[])), &CountOptions::default(), &spent);
        assert!(!counted.unwrap().complete);
    }
}

#[test]
fn a_sparse_puzzle_with_no_solution_counts_to_zero() {
    // Row 1 has no place for a 1: three of its boxes have one, and the fourth is filled there.
    let mut cells = [0; 256];
    for (cell, digit) in [(16, 1), (36, 1), (56, 1), (12, 2), (13, 3), (14, 4), (15, 5)] {
        cells[cell] = digit;
    }
    cells[240..245].copy_from_slice(&[2, 3, 4, 5, 6]);
    assert_eq!(count(&Puzzle::new(with(16, &[]), &cells).unwrap()), 0);
}

#[test]
fn a_limit_that_relabelling_soon_reaches_needs_no_full_count() {
    let options = CountOptions::default().limit(20_000);
    let found =
        sudoku::count(&Puzzle::empty(Board::latin(9).unwrap()), &options, &Budget::default());
    assert!(found.is_ok_and(|found| found.count == 20_000u32.into() && found.nodes < 1_000));
}
