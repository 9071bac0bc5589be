//! What a census asks.

use std::time::Duration;

use super::condition::Condition;
use super::invariant::{Cost, Invariant};
use crate::{Graph, Warning};

/// What a [`census`](super::census()) filters by, shows and tallies.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CensusOptions {
    pub(super) condition: Option<Condition>,
    pub(super) show: Vec<Invariant>,
    pub(super) tally: Vec<Invariant>,
    pub(super) keep_loops: Option<bool>,
    pub(super) multigraph: bool,
    pub(super) colours: Option<u32>,
    pub(super) seed: u64,
    pub(super) shard: Option<(u64, u64)>,
    pub(super) search_time: Option<Duration>,
}

fn distinct(invariants: impl IntoIterator<Item = Invariant>) -> Vec<Invariant> {
    let mut seen = std::collections::HashSet::new();
    invariants.into_iter().filter(|&invariant| seen.insert(invariant)).collect()
}

impl CensusOptions {
    /// Takes only the graphs that meet this, and any earlier condition too.
    pub fn condition(mut self, condition: Condition) -> Self {
        self.condition = Some(self.condition.into_iter().fold(condition, |new, old| old.and(new)));
        self
    }

    /// Gives each graph a row with these. With no tally either, each has a row with none.
    pub fn show(mut self, invariants: impl IntoIterator<Item = Invariant>) -> Self {
        self.show = distinct(invariants);
        self
    }

    /// Counts the graphs that share the values of these.
    pub fn tally(mut self, invariants: impl IntoIterator<Item = Invariant>) -> Self {
        self.tally = distinct(invariants);
        self
    }

    /// Whether loops count. Otherwise they do in a polynomial and a group, as in those functions, and
    /// nowhere else.
    pub fn keep_loops(mut self, keep: bool) -> Self {
        self.keep_loops = Some(keep);
        self
    }

    /// Whether parallel edges count in the polynomials to which they make a difference.
    pub fn multigraph(mut self, multigraph: bool) -> Self {
        self.multigraph = multigraph;
        self
    }

    /// What to tell the user of a graph whose parallel edges would make a difference, but do not count.
    pub fn repeated_edges_warning(&self, graph: &Graph) -> Option<Warning> {
        let is_slighted = |invariant: &Invariant| {
            *invariant == Invariant::ChromaticIndex
                || !self.multigraph && invariant.counts_parallel_edges()
        };
        graph
            .repeated_edges_warning()
            .filter(|_| self.show.iter().chain(&self.tally).any(is_slighted))
    }

    /// The colours of [`Invariant::ClashesNumber`], in place of 2.
    pub fn colours(mut self, colours: u32) -> Self {
        self.colours = Some(colours);
        self
    }

    /// Seeds the local searches. No value depends on it.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Takes only the graphs whose index leaves this `remainder`. An [`Examiner`](super::Examiner)
    /// leaves that to its caller.
    pub fn shard(mut self, remainder: u64, modulus: u64) -> Self {
        self.shard = Some((remainder, modulus));
        self
    }

    /// Gives up on a search for a set, a colouring or the treewidth after so long, if the budget has no time limit.
    pub fn search_time(mut self, limit: Duration) -> Self {
        self.search_time = Some(limit);
        self
    }

    /// Whether some invariant uses every thread on a graph that is hard.
    pub fn shares_threads(&self) -> bool {
        let costs = self.show.iter().chain(&self.tally).map(|invariant| invariant.cost());
        costs
            .chain(self.condition.iter().map(Condition::cost))
            .any(|cost| cost >= Cost::ColourSearch)
    }
}
