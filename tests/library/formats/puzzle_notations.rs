//! The notations of other programs, written here by their rules and read back.

use chromadoku::formats::{self, PuzzleFormat, PuzzleOptions};
use chromadoku::graph::Variant;
use chromadoku::{Board, Precolouring, Puzzle};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{PUZZLE, SOLUTION, input, puzzles};

/// A puzzle with about a third of a grid given, and with candidates in the rest if it is `marked`.
fn random_puzzle(board: &Board, marked: bool, random: &mut Random) -> Puzzle {
    let side = board.side();
    let (rows, columns) = board.box_shape().unwrap_or((1, side));
    let (shift, mut lists) = (random.random_range(0..side), Precolouring::default());
    let density = *[0.1, 0.4, 0.9].choose(random).unwrap();
    for cell in 0..side * side {
        let row = cell / side;
        let digit = ((row % rows * columns + row / rows + cell + shift) % side + 1) as u32;
        if random.random_bool(0.35) {
            lists.fix(cell, digit);
        } else if marked {
            lists.allow(
                cell,
                (1..=side as u32).filter(|&d| d == digit || random.random_bool(density)),
            );
        }
    }
    let puzzle = Puzzle::empty(board.clone()).with_candidates(&lists).unwrap();
    if puzzle.has_candidates() == marked { puzzle } else { random_puzzle(board, marked, random) }
}

/// The puzzles of a text must read as themselves, both untold and under the format reported.
#[track_caller]
fn reads_back(text: &str, expected: &[Puzzle], format: Option<PuzzleFormat>) {
    let read = |text: &str, options: &PuzzleOptions| {
        let records = formats::read_puzzles(input("in", text), options).collect::<Result<_, _>>();
        let records: Vec<_> = records.unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(records.iter().map(|record| &record.puzzle).eq(expected), "{text}\n{records:?}");
        records[0].format
    };
    let found = read(text, &PuzzleOptions::default());
    assert!(format.is_none_or(|format| format == found), "{found} for {text}");
    let saved = format!("\u{feff}{}", text.replace('\n', " \r\n"));
    assert_eq!(read(&saved, &PuzzleOptions::default().format(found)), found);
}

fn laid_out(
    puzzle: &Puzzle,
    word: impl FnMut(usize) -> String,
    row: impl Fn(&[String]) -> String,
) -> String {
    let words = Vec::from_iter((0..puzzle.cells().len()).map(word));
    words.chunks(puzzle.board().side()).map(|words| row(words) + "\n").collect()
}

fn candidates(puzzle: &Puzzle, cell: usize) -> String {
    puzzle.candidates(cell).map(|digit| digit.to_string()).collect()
}

fn sdx(puzzle: &Puzzle) -> String {
    let prefix = |cell: usize| if puzzle.cells()[cell] > 0 && cell % 5 < 2 { "u" } else { "" };
    laid_out(
        puzzle,
        |cell| prefix(cell).to_owned() + &candidates(puzzle, cell),
        |row| row.join(" "),
    )
}

fn forum(puzzle: &Puzzle) -> String {
    let word = |cell: usize| {
        let (before, after) =
            [("", ""), ("*", ""), ("a", ""), ("", "#"), ("", "^b"), ("", "")][cell % 7 % 6];
        format!("{:12}", format!("{before}{}{after}", candidates(puzzle, cell)))
    };
    let row = |row: &[String]| {
        format!("| {} |", Vec::from_iter(row.chunks(3).map(<[_]>::concat)).join("| "))
    };
    format!("*-----------*\n{}'---'---'---'\n", laid_out(puzzle, word, row))
}

fn with_placed_digits(puzzle: &Puzzle) -> String {
    let cell = |(cell, &digit): (usize, &u8)| match digit {
        0 => ".".into(),
        _ if cell % 3 == 0 => format!("+{digit}"),
        _ => digit.to_string(),
    };
    puzzle.cells().iter().enumerate().map(cell).collect()
}

fn hodoku(puzzle: &Puzzle) -> String {
    let is_deleted = |&(cell, digit): &(usize, u8)| {
        puzzle.cells()[cell] == 0 && puzzle.candidates(cell).all(|other| other != digit)
    };
    let all = (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit)));
    let deleted =
        all.filter(is_deleted).map(|(cell, d)| format!("{d}{}{}", cell / 9 + 1, cell % 9 + 1));
    format!(
        ":0610-x:17:{}:{}:123 456::8",
        with_placed_digits(puzzle),
        Vec::from_iter(deleted).join(" ")
    )
}

fn saved_game(puzzle: &Puzzle, version: usize) -> String {
    let notes = ["1,2,", "3|", "3", "3|0"][version - 1];
    let cell = |&digit: &u8| {
        if digit == 0 { format!("5|{notes}|1|") } else { format!("{digit}|{notes}|0|") }
    };
    let cells = String::from_iter(puzzle.cells().iter().map(cell));
    format!("<game state='1' data='version: {version}&#10;{cells}'/>")
}

fn pls(puzzle: &Puzzle) -> String {
    let word = |cell: usize| format!("{:4}", i32::from(puzzle.cells()[cell]) - 1);
    format!("order {}\n{}", puzzle.board().side(), laid_out(puzzle, word, <[_]>::concat))
}

fn both(pair: &[Puzzle], write: impl Fn(&Puzzle) -> String) -> String {
    pair.iter().map(|puzzle| write(puzzle) + "\n").collect()
}

#[test]
fn random_puzzles_read_back_from_every_notation() {
    use PuzzleFormat::*;

    let mut random = Random::seed_from_u64(2);
    for round in 0..60 {
        let [plain, marked] =
            [false, true].map(|m| [m; 2].map(|m| random_puzzle(&Board::classic(), m, &mut random)));
        for write in [
            sdx,
            forum,
            |p: &Puzzle| sdx(p).replace(' ', ","),
            |p: &Puzzle| sdx(p).replace('\n', " "),
        ] {
            reads_back(&both(&marked, write), &marked, Some(PencilMarks));
        }
        reads_back(&both(&marked, |p| p.to_string().replace('.', "0")), &marked, Some(PencilMarks));
        reads_back(&both(&marked, |p| format!("{{\"puzzle\": \"{p}\"}}")), &marked, Some(Json));
        reads_back(
            &format!("id,puzzle\n{}", both(&marked, |p| format!("7,{p}"))),
            &marked,
            Some(PencilMarks),
        );
        reads_back(&both(&marked, hodoku), &marked, Some(Hodoku));
        reads_back(&both(&plain, hodoku), &plain, Some(Hodoku));
        reads_back(&both(&plain, with_placed_digits), &plain, Some(Line));
        let games =
            both(&plain, |p| format!("<game data=\"{}\" />", p.to_string().replace('.', "0")));
        let first = format!(
            "<?xml version=\"1.0\"?>\n<opensudoku><name>A &amp; B</name>{games}</opensudoku>"
        );
        let games = both(&plain, |p| saved_game(p, round % 4 + 1));
        let second =
            format!("<opensudoku version='2'><folder name='A'>{games}</folder></opensudoku>");
        for xml in [first, second] {
            reads_back(&xml, &plain, Some(OpenSudoku));
        }
        let mixed = [&plain[..], &plain, &marked, &plain].concat();
        reads_back(&both(&mixed, Puzzle::to_string), &mixed, Some(Line));

        let board = Board::sudoku([4, 5, 6, 7, 8, 9, 10, 12, 16, 25][round % 10]).unwrap();
        let marked = [true; 2].map(|m| random_puzzle(&board, m, &mut random));
        reads_back(&both(&marked, Puzzle::to_string), &marked, None);
        reads_back(&both(&marked, |p| format!("{p:#}")), &marked, None);
        if board.side() <= 9 {
            reads_back(&both(&marked, sdx), &marked, Some(PencilMarks));
            reads_back(&both(&marked, |p| sdx(p).replace(' ', "\t")), &marked, Some(PencilMarks));
        }
        let latin = board.with_variant(Variant::Latin).unwrap();
        // An empty square shows nothing of how its digits are counted.
        let squares = std::iter::repeat_with(|| random_puzzle(&latin, false, &mut random));
        let squares = Vec::from_iter(squares.filter(|square| square.clues() > 0).take(2));
        reads_back(&both(&squares, pls), &squares, Some(Pls));
    }
}

#[test]
fn a_cell_with_no_candidate_reads_back() {
    for side in [2, 3, 4, 6, 9, 16] {
        let mut lists = Precolouring::default();
        lists.allow(1, []).fix(2, 1);
        let puzzle = [Puzzle::empty(Board::sudoku(side).unwrap()).with_candidates(&lists).unwrap()];
        for text in [puzzle[0].to_string(), format!("{:#}", puzzle[0])] {
            reads_back(&text, &puzzle, Some(PuzzleFormat::PencilMarks));
        }
    }
}

#[test]
fn a_line_of_729_is_otherwise_a_large_puzzle() {
    let side = |text: &str, options| formats::parse_puzzle(text, &options).unwrap().board().side();
    let (blanks, untold) = (".".repeat(728), PuzzleOptions::default);
    assert_eq!(side(&format!("1{blanks}"), untold()), 9);
    assert_eq!(side(&format!("2{blanks}"), untold()), 27);
    assert_eq!(side(&format!(".{blanks}"), untold()), 27);
    assert_eq!(side(&format!("1{}", " .".repeat(728)), untold()), 27);
    assert_eq!(side(&"123456789".repeat(81), untold().box_shape(3, 9)), 27);
    assert_eq!(side(&format!("1234{}", ".".repeat(60)), untold()), 8);
}

#[test]
fn qqwings_remarks_and_solutions_are_no_puzzles() {
    let rows = |grid: &str| {
        String::from_iter((0..9).map(|row| format!("{}\n", &grid[9 * row..][..9]))) + "\n"
    };
    let remarks = [
        "The solution to the puzzle is unique.\n",
        "Time: 9.94 milliseconds\n",
        "1. Round: 1 - Mark given (Row: 1 - Column: 3 - Value: 8)\n\n",
        "Number of Givens: 26\nNumber of Pointing Pairs/Triples: 0\nDifficulty: Easy\n",
    ];
    for write in [rows, |grid: &str| format!("{grid}\n")] {
        for (remark, solution) in
            remarks.iter().flat_map(|r| [(r, String::new()), (r, write(SOLUTION))])
        {
            let text = format!("{}{solution}{remark}", write(PUZZLE)).repeat(3)
                + "3 puzzles generated in 2.8e-05 seconds.";
            assert_eq!(puzzles(&*text, &PuzzleOptions::default()), [PUZZLE; 3], "{text}");
        }
        // With no remark, nothing says that the second grid is not meant.
        let bare = (write(PUZZLE) + &write(SOLUTION)).repeat(2);
        assert_eq!(
            puzzles(&*bare, &PuzzleOptions::default()),
            [PUZZLE, SOLUTION, PUZZLE, SOLUTION]
        );
        assert_eq!(
            puzzles(bare, &PuzzleOptions::default().format(PuzzleFormat::Qqwing)),
            [PUZZLE; 2]
        );
    }
    let broken = format!(
        "Puzzle,Solution,Solve Instructions,Givens,Difficulty\n{PUZZLE},Puzzle has no solution.,\
         No solve instructions - Puzzle is not possible to solve.\n26,Easy,\n1 puzzle solved in 0.1 seconds."
    );
    assert_eq!(puzzles(broken, &PuzzleOptions::default()), [PUZZLE]);
}

#[test]
fn qqwings_number_of_givens_is_no_puzzle() {
    let text = format!("Solution,Givens,Guesses,Backtracks\n{SOLUTION},26,0,0,");
    assert_eq!(puzzles(text, &PuzzleOptions::default()), [SOLUTION]);
}

#[test]
fn a_minus_between_bars_is_a_blank_or_marks_an_elimination() {
    let read = |row: &str| {
        let text = format!("| {row} | 4 5 6 | 7 8 9 |\n").repeat(9);
        let puzzle = formats::parse_puzzle(&format!("+--+\n{text}+--+"), &Default::default());
        candidates(&puzzle.unwrap(), 0)
    };
    assert_eq!([read("-1 2 3"), read("23-1 2 3")], ["123456789", "123"]);
}

#[test]
fn only_a_square_that_counts_from_zero_is_shifted() {
    let read = |text: &str| puzzles(text, &PuzzleOptions::default());
    assert_eq!(read("order 3\n0 1 2\n1 2 0\n2 0 1"), ["123231312 # board: latin"]);
    assert_eq!(read("order 3\n1 -1 -1\n-1 -1 -1\n-1 -1 2"), ["2.......3 # board: latin"]);
    assert_eq!(read("order 3\n1 0 0\n0 0 0\n0 0 2"), ["1.......2"]);
    assert_eq!(read("order 3\n1 -1 -1\n-1 -1 -1\n-1 -1 3"), ["1.......3"]);
}

#[test]
fn faults_name_their_place_and_cause() {
    let game = format!("<game data='{PUZZLE}'/>");
    for (text, words) in [
        ("order 4\n0 -1 2\n-1 -1 -1\n-1 -1 1".into(), "the order is 4, but the square is 3×3"),
        ("order 3\n0 -1 3\n-1 -1 -1\n-1 -1 1".into(), "r1c3 must be -1 or a number from 0 to 2"),
        ("0 -1 2\n-1 -1 -1\n-1 -1 1".into(), "format=\"pls\""),
        ("123 4 1 2\n1 . 3 4\n1 2 3 4\n1 2 3 4".into(), "r2c2 is blank"),
        (format!(":0000:x:{PUZZLE}:12:::"), "the deleted candidate \"12\""),
        (format!(":0000:x:{PUZZLE}1:::"), "found 82 cells"),
        ("<opensudoku><game data='123'/></opensudoku>".into(), "found 3 cells"),
        ("<opensudoku><game/></opensudoku>".into(), "no `data`"),
        ("<opensudoku><game data='version: 1 1|-|0|'/></opensudoku>".into(), "3 fields"),
        (format!("<opensudoku>{game}"), "ends before"),
        (format!("<opensudoku>{game}</opensudoku>{PUZZLE}"), "outside"),
        ("<?xml version='1.0'?><graphml/>".into(), "not OpenSudoku's"),
        (format!("{PUZZLE}\nNumber of Givens: many"), "is not a puzzle"),
    ] {
        let found = puzzles(&*text, &PuzzleOptions::default());
        let last = found.last().unwrap();
        assert!(last.starts_with("in") && last.contains(words), "{text}\n{found:?}");
    }
}
