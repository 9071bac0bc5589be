//! Experiments that return tables.
//!
//! Each gives a row for every single run and rows that sum them up. A row serialises as one flat
//! record, as CSV and data frames want it.
//!
//! The budget's time limit is for each run. An experiment that is cancelled, or runs out of memory,
//! returns the runs so far, marked as not `complete`.

mod colouring;
mod colouring_method;
mod polynomials;
mod solvers;

use std::time::Duration;

use web_time::Instant;

pub use colouring::{
    ColouringBy, ColouringOptions, ColouringRun, ColouringStats, ColouringSummary, ColouringTrace,
    colouring,
};
pub use colouring_method::ColouringMethod;
pub use polynomials::{
    PolynomialClass, PolynomialOptions, PolynomialRun, PolynomialStats, polynomials,
};
pub use solvers::{SolverBy, SolverOptions, SolverRun, SolverStats, SolverSummary, solvers};

use crate::budget::Meter;
use crate::graph::{self, Family};
use crate::{Budget, Error, Graph, Precolouring, Result};

/// A graph to experiment on, with the name that its rows carry.
#[derive(Clone, Debug)]
#[must_use]
pub struct Subject {
    name: String,
    graph: Graph,
    precolouring: Precolouring,
    /// Whether each trial draws another graph of this name.
    random: bool,
}

impl Subject {
    /// The same graph in every trial.
    pub fn new(name: impl Into<String>, graph: Graph) -> Self {
        Self { name: name.into(), graph, precolouring: Precolouring::default(), random: false }
    }

    /// The graph that [`graph::named`] builds. Trials draw a random one afresh, each from its own seed.
    ///
    /// # Errors
    /// As for [`graph::named`].
    pub fn named(name: &str, seed: u64) -> Result<Self> {
        Ok(Self::new(name, graph::named(name, seed)?).drawn_afresh())
    }

    /// If its name is that of a random graph, such as `gnp:100,0.5`, each trial draws another.
    pub fn drawn_afresh(mut self) -> Self {
        self.random = Family::of(&self.name).is_some_and(Family::is_random);
        self
    }

    /// Holds vertices to given colours or lists.
    pub fn precolouring(mut self, precolouring: Precolouring) -> Self {
        self.precolouring = precolouring;
        self
    }
}

/// Watches a whole experiment for cancellation and memory, but not for time.
fn overall(budget: &Budget) -> Meter {
    budget.clone().time_limit(Duration::MAX).start()
}

/// The budget of one run, whose progress would drown that of the experiment.
fn quiet(budget: &Budget) -> Budget {
    budget.clone().on_progress(|_| {})
}

/// The answer of `work`, unless it gave up, and the seconds that it took.
fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(Option<T>, f64)> {
    let started = Instant::now();
    let answer = work();
    let seconds = started.elapsed().as_secs_f64();
    match answer {
        Err(error) if error.gave_up() => Ok((None, seconds)),
        answer => Ok((Some(answer?), seconds)),
    }
}

/// Drops repeats from the methods to compare, and refuses an experiment with no runs.
fn contenders<M: Copy + PartialEq>(methods: &[M], trials: usize) -> Result<Vec<M>> {
    if methods.is_empty() || trials == 0 {
        return Err(Error::input("an experiment needs at least one method and one trial"));
    }
    let is_first = |&(at, method): &(usize, &M)| !methods[..at].contains(method);
    Ok(methods.iter().enumerate().filter(is_first).map(|(_, &method)| method).collect())
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
