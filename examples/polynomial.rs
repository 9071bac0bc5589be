//! Computes the chromatic polynomial of the 4×4 Sudoku graph. Its value at 4 counts the grids.

use chromadoku::polynomial::{self, ChromaticOptions};
use chromadoku::{Board, Budget, Result};

fn main() -> Result<()> {
    let board = Board::sudoku(4)?;
    let chromatic =
        polynomial::chromatic(board.graph(), &ChromaticOptions::default(), &Budget::default())?;
    println!("P(λ) = {}", chromatic.polynomial);
    for colours in 3..=6 {
        println!("P({colours}) = {}", chromatic.polynomial.evaluate(colours));
    }
    Ok(())
}
