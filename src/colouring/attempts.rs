//! From "are K colours enough?" to "how few are enough?".
//!
//! An [`Engine`] answers the first question for one component. [`Attempts`] chooses K, reduces
//! the graph, runs the engine on each component that is left, and moves a bound.

use super::Witness;
use super::bounds::Bounds;
use super::instance::{Instance, NONE};
use super::reduce::Reduction;
use super::schedule::{Task, Turn};
use crate::Result;
use crate::budget::Meter;
use crate::graph::brief_clique;
use crate::step::Step;

/// A search for a colouring of an [`Instance`].
pub(super) trait Engine: Sized {
    /// What it proves by being exhausted. `None` for a local search, which never is.
    const PROVES: Option<Witness>;

    /// `hint` is a proper colouring of some vertices, with [`NONE`] for the others.
    fn start(instance: Instance, hint: Vec<u32>, seed: u64, meter: &Meter) -> Result<Self>;

    /// Works for a short while. A local search makes at most `moves` moves.
    fn advance(&mut self, moves: u64, meter: &Meter) -> Result<Step<Vec<u32>>>;

    fn nodes(&self) -> u64;
}

/// Which K to try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// One colour fewer than the best colouring has.
    Improve,
    /// As few colours as the lower bound.
    LowerBound,
}

pub(super) struct Attempts<E> {
    aim: Aim,
    seed: u64,
    current: Option<Attempt<E>>,
}

struct Attempt<E> {
    colours: u32,
    reduction: Reduction,
    /// It starts as the best colouring, and is mended part by part.
    colouring: Vec<u32>,
    /// The part in hand, its palette and its search.
    running: Option<(Vec<usize>, Vec<u32>, E)>,
}

impl<E> Attempts<E> {
    pub(super) fn new(aim: Aim, seed: u64) -> Self {
        Self { aim, seed, current: None }
    }
}

impl<E: Engine> Task for Attempts<E> {
    fn take_turn(&mut self, bounds: &Bounds, moves: u64, meter: &Meter) -> Result<Turn> {
        let (graph, precolouring) = (bounds.graph, &bounds.options.precolouring);
        let (lowest, highest) = bounds.open();
        let colours = if self.aim == Aim::Improve { highest } else { lowest };
        self.current.take_if(|attempt| attempt.colours != colours);
        let attempt = match &mut self.current {
            Some(attempt) => attempt,
            none => none.insert(Attempt {
                colours,
                reduction: Reduction::new(
                    graph,
                    precolouring,
                    colours,
                    E::PROVES.is_some(),
                    meter,
                )?,
                colouring: bounds.colouring().unwrap_or_else(|| vec![0; graph.vertex_count()]),
                running: None,
            }),
        };

        let Some((part, palette, engine)) = &mut attempt.running else {
            self.seed = self.seed.wrapping_add(1);
            attempt.start_next_part(bounds, self.seed, meter)?;
            return Ok(Turn::More);
        };
        let before = engine.nodes();
        let step = engine.advance(moves, meter);
        bounds.add_nodes(engine.nodes() - before);
        match (step?, E::PROVES) {
            (Step::Found(found), _) => {
                for (&vertex, colour) in part.iter().zip(found) {
                    attempt.colouring[vertex] = palette[colour as usize];
                }
                attempt.running = None;
                attempt.start_next_part(bounds, self.seed, meter)?;
            }
            (Step::Exhausted, Some(witness)) => bounds.refute(colours, witness),
            _ => {}
        }
        Ok(Turn::More)
    }
}

impl<E: Engine> Attempt<E> {
    /// Starts on the next part that needs mending. If there is none, offers the colouring.
    fn start_next_part(&mut self, bounds: &Bounds, seed: u64, meter: &Meter) -> Result<()> {
        let (graph, precolouring) = (bounds.graph, &bounds.options.precolouring);
        let fits = |&vertex: &usize| (1..=self.colours).contains(&self.colouring[vertex]);
        let mut parts = std::iter::from_fn(|| self.reduction.parts.pop());
        let Some(part) = parts.find(|part| !part.iter().all(fits)) else {
            self.reduction.restore(graph, precolouring, &mut self.colouring);
            bounds.offer(self.colouring.clone());
            return Ok(());
        };
        let adjacency = if part.len() == graph.vertex_count() {
            graph.adjacency().clone()
        } else {
            graph.induced(&part).adjacency().clone()
        };
        let spare = (0..part.len()).map(|v| adjacency.degree(v) + 1).max().unwrap_or(0);
        let list = |vertex: usize| precolouring.allowed(part[vertex]);
        let mut instance = Instance::new(adjacency, list, self.colours, spare, meter)?;
        let has_lists = instance.named > 0;
        if E::PROVES.is_some() && !has_lists {
            let known = bounds.clique().iter().map(|v| part.binary_search(v).ok()).collect();
            let clique = match known {
                Some(clique) => clique,
                None => brief_clique(&instance.adjacency, self.colours as usize, meter)?,
            };
            instance.fix(&clique);
        }
        if !instance.narrow(meter)? {
            let search = E::PROVES.unwrap_or(Witness::Backtracking);
            let witness = if has_lists { Witness::Precolouring } else { search };
            bounds.refute(self.colours, witness);
            return Ok(());
        }

        let palette = instance.palette.clone();
        let position: rustc_hash::FxHashMap<u32, u32> = palette.iter().copied().zip(0..).collect();
        let hint = part.iter().enumerate().map(|(at, &vertex)| {
            let colour = position.get(&self.colouring[vertex]).copied();
            colour.filter(|&colour| instance.lists.has(at, colour as usize)).unwrap_or(NONE)
        });
        let hint = hint.collect();
        self.running = Some((part, palette, E::start(instance, hint, seed, meter)?));
        Ok(())
    }
}
