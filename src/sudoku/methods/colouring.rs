//! The reduction to graph colouring: the board's graph, with the givens as its precolouring and a
//! colour for each digit, goes to the general colourer.

use super::Search;
use crate::Result;
use crate::budget::Meter;
use crate::colouring::{Colourings, CountOptions, colourings};
use crate::sudoku::Puzzle;

pub(super) struct Colouring {
    colourings: Colourings,
    cells: Vec<u8>,
}

impl Colouring {
    pub fn new(puzzle: &Puzzle, meter: &Meter) -> Result<Self> {
        let (board, options) =
            (puzzle.board(), CountOptions::default().precolouring(puzzle.precolouring()));
        let colourings =
            colourings(board.graph(), board.side() as u32, &options, &meter.remaining())?;
        Ok(Self { colourings, cells: Vec::new() })
    }
}

impl Search for Colouring {
    fn next(&mut self, _: &Meter) -> Result<Option<&[u8]>> {
        let Some(colours) = self.colourings.next().transpose()? else { return Ok(None) };
        self.cells = colours.into_iter().map(|colour| colour as u8).collect();
        Ok(Some(&self.cells))
    }

    fn nodes(&self) -> u64 {
        self.colourings.nodes()
    }
}
