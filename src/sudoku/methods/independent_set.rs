//! The reduction to independent sets. There is a vertex for each candidate of each blank, and one
//! for each given. Two are joined when they exclude each other: they share a cell, or they put one
//! digit in two peers. The solutions are the independent sets with a vertex for every cell.

use super::Search;
use crate::budget::Meter;
use crate::graph::IndependentSets;
use crate::sudoku::Puzzle;
use crate::sudoku::geometry::bit;
use crate::{Graph, Result};

/// Roughly what a [`Graph`] needs for an edge while it is built.
const BYTES_PER_EDGE: u64 = 40;

pub(super) struct IndependentSet {
    sets: IndependentSets,
    /// The cell and digit of each vertex.
    pairs: Vec<(usize, u8)>,
    cells: Vec<u8>,
}

impl IndependentSet {
    pub fn new(puzzle: &Puzzle, meter: &Meter) -> Result<Self> {
        let (board, givens) = (puzzle.board(), puzzle.cells());
        let digits = |cell: usize| puzzle.candidates(cell);
        let pairs: Vec<(usize, u8)> = (0..givens.len())
            .flat_map(|cell| digits(cell).map(move |digit| (cell, digit)))
            .collect();
        let first: Vec<usize> =
            (0..givens.len()).map(|cell| pairs.partition_point(|pair| pair.0 < cell)).collect();
        let vertex = |cell: usize, digit: u8| {
            let allowed = puzzle.allowed(cell);
            let lower = || (allowed & (bit(digit) - 1)).count_ones() as usize;
            (allowed & bit(digit) != 0).then(|| first[cell] + lower())
        };

        let degree = board.side() + board.graph().degree(0);
        meter.reserve(
            (pairs.len() * degree / 2) as u64 * BYTES_PER_EDGE,
            "the graph of cells and digits",
        )?;
        let mut edges = Vec::new();
        for (u, &(cell, digit)) in pairs.iter().enumerate() {
            meter.check()?;
            let in_cell = digits(cell).filter_map(|other| vertex(cell, other));
            let in_peers = board.graph().neighbours(cell).filter_map(|peer| vertex(peer, digit));
            edges.extend(in_cell.chain(in_peers).filter(|&v| u < v).map(|v| (u, v)));
        }
        let sets =
            IndependentSets::new(&Graph::from_edges(pairs.len(), edges)?, givens.len(), meter)?;
        Ok(Self { sets, pairs, cells: givens.to_vec() })
    }
}

impl Search for IndependentSet {
    fn next(&mut self, meter: &Meter) -> Result<Option<&[u8]>> {
        let Some(set) = self.sets.next(meter)? else { return Ok(None) };
        for (cell, digit) in set.into_iter().map(|vertex| self.pairs[vertex]) {
            self.cells[cell] = digit;
        }
        Ok(Some(&self.cells))
    }

    fn nodes(&self) -> u64 {
        self.sets.nodes()
    }
}
