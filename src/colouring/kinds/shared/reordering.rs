//! Local search over the order in which a greedy method takes the vertices.

use super::problem::Problem;
use crate::Result;
use crate::budget::Meter;
use crate::colouring::portfolio::{Bounds, Minimisation, Task, Turn};
use crate::random::Random;

/// Colours again and again, in the light of the last colouring that was as good as any.
pub(crate) struct Reordering<F> {
    recolour: F,
    random: Random,
    last: Option<(u64, Vec<u32>)>,
}

impl<F: FnMut(&[u32], &mut Random, &Meter) -> Result<Option<Vec<u32>>>> Reordering<F> {
    pub fn new(recolour: F, random: Random) -> Self {
        Self { recolour, random, last: None }
    }
}

impl<'a, F> Task<Problem<'a>> for Reordering<F>
where
    F: FnMut(&[u32], &mut Random, &Meter) -> Result<Option<Vec<u32>>>,
{
    fn take_turn(&mut self, bounds: &Bounds<Problem<'a>>, _: u64, meter: &Meter) -> Result<Turn> {
        let (problem, best) = (bounds.problem, bounds.open().1 + 1);
        if self.last.as_ref().is_none_or(|(objective, _)| *objective > best + 1) {
            self.last = bounds.solution().map(|colouring| (best, colouring));
        }
        bounds.add_nodes(problem.graph.vertex_count() as u64);
        let last = self.last.as_ref().map_or(&[][..], |(_, colouring)| colouring);
        if let Some(colouring) = (self.recolour)(last, &mut self.random, meter)? {
            let objective = problem.objective(&colouring);
            if objective < best {
                bounds.offer(colouring.clone());
            }
            if objective <= best + 1 {
                self.last = Some((objective, colouring));
            }
        }
        Ok(Turn::More)
    }
}
