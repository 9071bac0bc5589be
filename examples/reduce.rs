//! Reduces a puzzle to a precoloured graph, colours the graph, and reads the digits back.

use chromadoku::colouring::{self, ColourOptions};
use chromadoku::formats::{PuzzleOptions, parse_puzzle};
use chromadoku::{Budget, Puzzle, Result};

fn main() -> Result<()> {
    let puzzle = parse_puzzle("1.....2..3.....4", &PuzzleOptions::default())?;
    let graph = puzzle.board().graph();
    let (vertices, edges) = (graph.vertex_count(), graph.edge_count());
    println!("{puzzle:#}\n{vertices} vertices, {edges} edges, {} precoloured", puzzle.clues());

    let options = ColourOptions::default().precolouring(puzzle.precolouring()).colours(4);
    match colouring::colour(graph, &options, &Budget::default())?.colouring() {
        Some(coloured) => {
            let digits: Vec<u8> = coloured.colouring.iter().map(|&colour| colour as u8).collect();
            println!("{:#}", Puzzle::new(puzzle.board().clone(), &digits)?);
        }
        None => println!("Four colours cannot extend the givens."),
    }
    Ok(())
}
