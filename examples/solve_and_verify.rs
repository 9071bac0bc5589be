//! Solves a puzzle, and checks that the cells of each digit form an independent set.

use chromadoku::formats::{Input, PuzzleOptions, read_puzzles};
use chromadoku::sudoku::{self, SolveOptions};
use chromadoku::{Budget, Result};

fn main() -> Result<()> {
    let input = Input::text(include_str!("../data/puzzle.txt"));
    for record in read_puzzles(input, &PuzzleOptions::default()) {
        let puzzle = record?.puzzle;
        let answer = sudoku::solve(&puzzle, &SolveOptions::default(), &Budget::default())?;
        let Some(solution) = answer.solution else {
            println!("{}", answer.status);
            continue;
        };
        println!("{solution:#}\nunique: {}", answer.unique == Some(true));

        let verification = sudoku::verify(&solution, Some(&puzzle))?;
        for class in &verification.classes {
            let cells: Vec<_> =
                class.vertices.iter().map(|&cell| puzzle.board().cell_name(cell)).collect();
            println!("{}: {} independent: {}", class.colour, cells.join(" "), class.independent);
        }
        println!("valid: {}", verification.valid);
    }
    Ok(())
}
