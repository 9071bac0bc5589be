//! The best colouring and the best lower bound so far, shared by all searches.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Answer, ColourOptions, Colouring, Improvement, Proof, Witness};
use crate::budget::Meter;
use crate::{Cancel, Graph};

pub(super) struct Bounds<'a> {
    pub(super) graph: &'a Graph,
    pub(super) options: &'a ColourOptions,
    /// Thrown once the question is answered.
    pub(super) settled: Cancel,
    meter: &'a Meter,
    highest_degree: u32,
    nodes: AtomicU64,
    best: Mutex<Best>,
}

struct Best {
    lower: u32,
    witness: Witness,
    clique: Vec<usize>,
    /// The colours of `colouring`. Until there is one, it is past what any could need.
    upper: u32,
    colouring: Option<Vec<u32>>,
    history: Vec<Improvement>,
}

impl<'a> Bounds<'a> {
    pub(super) fn new(graph: &'a Graph, options: &'a ColourOptions, meter: &'a Meter) -> Self {
        let lists = || options.precolouring.lists().map(|(_, list)| list);
        let degree = (0..graph.vertex_count()).map(|v| graph.degree(v) as u32).max().unwrap_or(0);
        let enough = lists().filter_map(<[u32]>::last).fold(degree + 1, |most, &c| most.max(c));
        let best = Best {
            lower: 0,
            witness: Witness::Clique,
            clique: Vec::new(),
            upper: enough + 1,
            colouring: None,
            history: Vec::new(),
        };
        let (settled, nodes) = Default::default();
        let bounds = Self {
            graph,
            options,
            settled,
            meter,
            highest_degree: degree,
            nodes,
            best: Mutex::new(best),
        };
        if let Some(least) = lists().map(|list| list.first().map_or(enough + 1, |&c| c)).max() {
            bounds.raise(least, Witness::Precolouring);
        }
        bounds
    }

    fn best(&self) -> MutexGuard<'_, Best> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn is_settled(&self) -> bool {
        self.settled.is_cancelled()
    }

    pub(super) fn lower(&self) -> u32 {
        self.best().lower
    }

    /// The lowest and highest number of colours that are still worth trying.
    pub(super) fn open(&self) -> (u32, u32) {
        let best = self.best();
        let highest = best.upper.saturating_sub(1);
        match self.options.colours {
            Some(colours) => (colours.min(highest), colours.min(highest)),
            None => (best.lower, highest),
        }
    }

    pub(super) fn colouring(&self) -> Option<Vec<u32>> {
        self.best().colouring.clone()
    }

    pub(super) fn clique(&self) -> Vec<usize> {
        self.best().clique.clone()
    }

    pub(super) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Keeps a proper colouring if it is the best so far.
    pub(super) fn offer(&self, mut colouring: Vec<u32>) {
        if self.options.precolouring.is_empty() {
            close_gaps(&mut colouring);
        }
        let colours = colouring.iter().copied().max().unwrap_or(0);
        let mut best = self.best();
        if colours < best.upper {
            (best.upper, best.colouring) = (colours, Some(colouring));
            best.history.push(Improvement { seconds: self.meter.elapsed().as_secs_f64(), colours });
            self.announce(&best);
        }
    }

    pub(super) fn offer_clique(&self, clique: &[usize]) {
        let mut best = self.best();
        if clique.len() > best.clique.len() {
            best.clique = clique.to_vec();
            // Of two witnesses for one bound, a clique is the easier to check.
            if clique.len() as u32 >= best.lower {
                (best.lower, best.witness) = (clique.len() as u32, Witness::Clique);
                self.announce(&best);
            }
        }
    }

    pub(super) fn raise(&self, lower: u32, witness: Witness) {
        let mut best = self.best();
        if lower > best.lower {
            (best.lower, best.witness) = (lower, witness);
            self.announce(&best);
        }
    }

    /// Notes that so many `colours` are too few.
    pub(super) fn refute(&self, colours: u32, witness: Witness) {
        // Past the highest degree only the lists can fail, so a colour that none names is no help.
        let named = self.options.precolouring.lists().flat_map(|(_, list)| list).copied();
        let next = named.filter(|&colour| colour > colours && colours > self.highest_degree).min();
        self.raise(next.unwrap_or(colours + 1), witness);
    }

    fn announce(&self, best: &Best) {
        if best.lower >= best.upper || self.refuted(best) || self.met(best) {
            self.settled.cancel();
        }
        self.meter.report(None, || match best.colouring {
            Some(_) => format!("between {} and {} colours", best.lower, best.upper),
            None => format!("at least {} colours", best.lower),
        });
    }

    fn met(&self, best: &Best) -> bool {
        best.colouring.is_some() && self.options.colours.is_some_and(|most| best.upper <= most)
    }

    fn refuted(&self, best: &Best) -> bool {
        self.options.colours.is_some_and(|most| best.lower > most)
    }

    /// The answer, or else the colours of the best colouring, which has too many.
    pub(super) fn answer(&self) -> Result<Answer, Option<u32>> {
        let mut best = self.best();
        let hopeless = best.colouring.is_none() && best.lower >= best.upper;
        let (witness, clique, nodes) = (best.witness, best.clique.clone(), self.nodes());
        if hopeless || self.refuted(&best) {
            let lower_bound = (!hopeless).then_some(best.lower);
            let proof = Proof { witness, lower_bound, clash: None, clique, nodes };
            return Ok(Answer::Unsolvable(proof));
        }
        let accepted = self.options.colours.is_none() || self.met(&best);
        match best.colouring.take() {
            Some(colouring) if accepted => Ok(Answer::Solved(Colouring {
                colours: best.upper,
                lower_bound: best.lower,
                optimal: best.lower == best.upper,
                witness,
                colouring,
                clique,
                nodes,
                history: std::mem::take(&mut best.history),
                stopped_early: None,
            })),
            colouring => Err(colouring.map(|_| best.upper)),
        }
    }
}

/// Renumbers the colours in use as 1, 2, 3 and so on, in the same order.
fn close_gaps(colouring: &mut [u32]) {
    let mut renamed = vec![0; colouring.iter().max().map_or(0, |&most| most as usize + 1)];
    colouring.iter().for_each(|&colour| renamed[colour as usize] = 1);
    for colour in 1..renamed.len() {
        renamed[colour] += renamed[colour - 1];
    }
    colouring.iter_mut().for_each(|colour| *colour = renamed[*colour as usize]);
}
