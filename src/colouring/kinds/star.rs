//! The fewest colours that leave no path of four vertices with only two, as a sparse Hessian needs.
//!
//! The greedy method is that of Gebremedhin, Manne and Pothen (2005). It keeps sets of colours at each
//! vertex, so that it never looks two edges away, and a full row costs no more than its entries.

use smallvec::SmallVec;

use super::shared::Partial;
use super::shared::two_colours::Restraint;
use crate::graph::{Adjacency, BitRow};

#[derive(Clone, Default)]
struct Colours(SmallVec<[u64; 1]>);

impl Colours {
    fn has(&self, colour: u32) -> bool {
        (colour as usize) < 64 * self.0.len() && self.0.has(colour as usize)
    }

    /// Returns whether it is new.
    fn put(&mut self, colour: u32) -> bool {
        self.0.resize(self.0.len().max(colour as usize / 64 + 1), 0);
        self.0.put(colour as usize)
    }
}

#[derive(Clone, Default)]
struct Around {
    /// The colours that the neighbours have, and those that several have.
    once: Colours,
    twice: Colours,
    /// The colours of the neighbours that see this vertex's colour twice.
    hubs: Colours,
}

pub(super) struct Stars(Vec<Around>);

impl Restraint for Stars {
    fn new(vertices: usize) -> Self {
        Self(vec![Around::default(); vertices])
    }

    fn forbidden(
        &mut self,
        graph: &Adjacency,
        colouring: &[u32],
        vertex: usize,
        mut forbid: impl FnMut(u32),
    ) {
        for other in graph.neighbours(vertex).filter(|&other| colouring[other] != 0) {
            let Around { once, hubs, .. } = &self.0[other];
            let beyond = if self.0[vertex].twice.has(colouring[other]) { once } else { hubs };
            beyond.0.ones().for_each(|colour| forbid(colour as u32));
        }
    }

    fn note(&mut self, graph: &Adjacency, colouring: &[u32], vertex: usize) {
        let colour = colouring[vertex];
        for other in graph.neighbours(vertex) {
            let (theirs, is_repeat) = (colouring[other], !self.0[other].once.put(colour));
            let is_second = is_repeat && self.0[other].twice.put(colour);
            if theirs == 0 {
                continue;
            } else if is_second {
                let alike = graph.neighbours(other).filter(|&leaf| colouring[leaf] == colour);
                alike.for_each(|leaf| _ = self.0[leaf].hubs.put(theirs));
            } else if is_repeat {
                self.0[vertex].hubs.put(theirs);
            }
            if self.0[vertex].twice.has(theirs) {
                self.0[other].hubs.put(colour);
            }
        }
    }

    fn allows(partial: &Partial, vertex: usize, colour: usize) -> bool {
        !partial.neighbours(vertex).any(|second| {
            partial.colour(second).is_some_and(|theirs| {
                let goes_on = |third| {
                    partial.colour(third) == Some(colour) && partial.seen(third, theirs) > 1
                };
                partial.seen(second, colour) > 0
                    && (partial.seen(vertex, theirs) > 1 || partial.neighbours(second).any(goes_on))
            })
        })
    }
}
