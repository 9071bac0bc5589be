//! DSATUR (Brélaz, 1979).
//!
//! The saturation of a vertex is the number of different colours on its neighbours. The most
//! saturated vertex comes next, and takes the lowest colour that it does not see. Ties go to the
//! higher degree in the whole graph, and then to the lower vertex.

use super::queue::ScoreQueue;
use crate::Result;
use crate::budget::Meter;
use crate::budget::step::Pace;
use crate::graph::Adjacency;

/// Colours the vertices that are 0 in `colouring`.
pub(crate) fn dsatur(
    adjacency: &Adjacency,
    colouring: &mut [u32],
    meter: &Meter,
    mut note: impl FnMut(usize, u32),
) -> Result<()> {
    let vertices = adjacency.len();
    let uncoloured = (0..vertices).filter(|&v| colouring[v] == 0);
    let mut state = Saturation {
        adjacency,
        queue: ScoreQueue::new(vertices, uncoloured.map(|v| (v, adjacency.degree(v)))),
        seen: Vec::new(),
        pace: Pace::new(meter),
        meter,
    };
    for (vertex, &colour) in colouring.iter().enumerate().filter(|&(_, &colour)| colour != 0) {
        state.show_neighbours(vertex, colour)?;
    }
    while let Some(vertex) = state.queue.pop() {
        colouring[vertex] = state.lowest_unseen(vertex);
        note(vertex, colouring[vertex]);
        state.show_neighbours(vertex, colouring[vertex])?;
    }
    Ok(())
}

struct Saturation<'a> {
    adjacency: &'a Adjacency,
    queue: ScoreQueue,
    /// For each block of 64 colours, those that each vertex sees. Empty until one is used.
    seen: Vec<Vec<u64>>,
    pace: Pace<'a>,
    meter: &'a Meter,
}

impl Saturation<'_> {
    fn lowest_unseen(&self, vertex: usize) -> u32 {
        let mut colour = 1;
        for block in &self.seen {
            let seen = block.get(vertex).map_or(0, |word| word.trailing_ones());
            colour += seen;
            if seen < 64 {
                break;
            }
        }
        colour
    }

    fn show_neighbours(&mut self, vertex: usize, colour: u32) -> Result<()> {
        let (block, bit) = ((colour as usize - 1) / 64, 1 << ((colour - 1) % 64));
        if self.seen.len() <= block {
            self.seen.resize(block + 1, Vec::new());
        }
        let seen = &mut self.seen[block];
        if seen.is_empty() {
            self.meter.reserve(8 * self.adjacency.len() as u64, "the table of colours seen")?;
            *seen = vec![0; self.adjacency.len()];
        }
        for &other in self.adjacency.of(vertex) {
            if seen[other as usize] & bit == 0 {
                seen[other as usize] |= bit;
                self.queue.raise(other as usize);
            }
        }
        self.pace.spend(self.adjacency.degree(vertex))
    }
}
