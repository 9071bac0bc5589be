//! From "are K colours enough?" to "how few are enough?".
//!
//! An [`Engine`] answers the first question for one component. [`Attempts`] chooses K, reduces
//! the graph, runs the engine on each component that is left, and moves a bound.

use rustc_hash::FxHashMap;

use super::Chromatic;
use crate::Result;
use crate::budget::Meter;
use crate::budget::step::Step;
use crate::certificate::{Argument, Question};
use crate::colouring::Witness;
use crate::colouring::engine::Engine;
use crate::colouring::evidence::{Evidence, Grounds};
use crate::colouring::instance::{Instance, NONE, question};
use crate::colouring::portfolio::{Bounds, Reduction, Task, Turn};
use crate::graph::brief_clique;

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
    running: Option<Running<E>>,
}

/// The search of one component.
struct Running<E> {
    part: Vec<usize>,
    palette: Vec<u32>,
    /// What it was asked, if a certificate is wanted.
    question: Option<Question>,
    engine: E,
}

impl<E> Attempts<E> {
    pub(super) fn new(aim: Aim, seed: u64) -> Self {
        Self { aim, seed, current: None }
    }
}

impl<E: Engine> Task<Chromatic<'_>> for Attempts<E> {
    fn take_turn(&mut self, bounds: &Bounds<Chromatic>, moves: u64, meter: &Meter) -> Result<Turn> {
        let (lowest, highest) = bounds.open();
        let colours = if self.aim == Aim::Improve { highest } else { lowest } as u32;
        self.current.take_if(|attempt| attempt.colours != colours);
        let attempt = match &mut self.current {
            Some(attempt) => attempt,
            none => none.insert(Attempt::new(bounds, colours, meter)?),
        };

        let Some(Running { part, palette, engine, .. }) = &mut attempt.running else {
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
            (Step::Exhausted, Some(witness)) => {
                if let Some(running) = self.current.take().and_then(|attempt| attempt.running) {
                    bounds.refute(colours, running.evidence(witness, meter)?);
                }
            }
            _ => {}
        }
        Ok(Turn::More)
    }
}

impl<E: Engine> Running<E> {
    /// Why the part has no colouring, once its search is exhausted.
    fn evidence(self, witness: Witness, meter: &Meter) -> Result<Evidence> {
        let Self { part, question, engine, .. } = self;
        let argument = question.map(|asked| engine.argument(part.clone(), asked, meter));
        let grounds =
            argument.transpose()?.flatten().map_or(Grounds::Searched(part), Grounds::Argued);
        Ok(Evidence { witness, grounds })
    }
}

impl<E: Engine> Attempt<E> {
    fn new(bounds: &Bounds<Chromatic>, colours: u32, meter: &Meter) -> Result<Self> {
        let Chromatic { graph, options, .. } = *bounds.problem;
        // A local search would gain less from domination than it costs.
        let by_domination = E::PROVES.is_some();
        let reduction =
            Reduction::new(graph, &options.precolouring, colours, by_domination, meter)?;
        let colouring = bounds.solution().unwrap_or_else(|| vec![0; graph.vertex_count()]);
        Ok(Self { colours, reduction, colouring, running: None })
    }

    /// Starts on the next part that needs mending. If there is none, offers the colouring.
    fn start_next_part(
        &mut self,
        bounds: &Bounds<Chromatic>,
        seed: u64,
        meter: &Meter,
    ) -> Result<()> {
        let (Chromatic { graph, options, .. }, colours) = (bounds.problem, self.colours);
        let fits = |&vertex: &usize| (1..=colours).contains(&self.colouring[vertex]);
        let mut parts = std::iter::from_fn(|| self.reduction.parts.pop());
        let Some(part) = parts.find(|part| !part.iter().all(fits)) else {
            self.reduction.restore(graph, &options.precolouring, &mut self.colouring);
            bounds.offer(self.colouring.clone());
            return Ok(());
        };
        let adjacency = if part.len() == graph.vertex_count() {
            graph.adjacency().clone()
        } else {
            graph.adjacency().induced(&part)
        };
        let spare = (0..part.len()).map(|v| adjacency.degree(v) + 1).max().unwrap_or(0);
        let list = |vertex: usize| options.precolouring.allowed(part[vertex]);
        let mut instance = if options.certificate && E::PROVES.is_some() {
            Instance::logged(adjacency, list, colours, meter)?
        } else {
            Instance::new(adjacency, list, colours, spare, meter)?
        };
        let (has_lists, mut clique) = (instance.named > 0, Vec::new());
        if E::PROVES.is_some() && !has_lists {
            let known =
                bounds.problem.clique().iter().map(|v| part.binary_search(v).ok()).collect();
            clique = match known {
                Some(clique) => clique,
                None => brief_clique(&instance.adjacency, colours as usize, meter)?,
            };
            instance.fix(&clique);
        }
        if options.certificate && clique.len() > colours as usize {
            bounds.offer_clique(&Vec::from_iter(clique.iter().map(|&at| part[at])));
            return Ok(());
        }

        // A checker starts from the lists as they were asked, so a logged search must too.
        let as_asked = instance.is_logged.then(|| instance.clone());
        let is_open = instance.narrow(meter)?;
        let wanted = instance.is_logged || (options.certificate && !is_open);
        let question = wanted.then(|| question(&instance.adjacency, list, colours, &clique));
        if !is_open {
            let search = E::PROVES.unwrap_or(Witness::Backtracking);
            let witness = if has_lists { Witness::Precolouring } else { search };
            let grounds = match question.map(Box::new) {
                Some(question) => Grounds::Argued(Argument::Search {
                    vertices: part,
                    question,
                    steps: String::new(),
                }),
                None => Grounds::Searched(part),
            };
            bounds.refute(colours, Evidence { witness, grounds });
            return Ok(());
        }

        let instance = as_asked.unwrap_or(instance);
        let (palette, hint) = (instance.palette.clone(), self.hint(&part, &instance));
        let engine = E::start(instance, hint, seed, meter)?;
        self.running = Some(Running { part, palette, question, engine });
        Ok(())
    }

    /// What is still of use in the part's old colouring.
    fn hint(&self, part: &[usize], instance: &Instance) -> Vec<u32> {
        let position: FxHashMap<u32, u32> = instance.palette.iter().copied().zip(0..).collect();
        let hint = part.iter().enumerate().map(|(at, &vertex)| {
            let colour = position.get(&self.colouring[vertex]).copied();
            colour.filter(|&colour| instance.lists.has(at, colour as usize)).unwrap_or(NONE)
        });
        hint.collect()
    }
}
