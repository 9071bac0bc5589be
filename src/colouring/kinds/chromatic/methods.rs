//! What each [`Method`] runs.

use super::Chromatic;
use super::attempts::{Aim, Attempts};
use crate::Result;
use crate::budget::Meter;
use crate::colouring::bounds::{Cliques, Cones, Covering, Fractional};
use crate::colouring::construct::{colour_listed, dsatur, greedy, rlf};
use crate::colouring::exact::Backtracking;
use crate::colouring::portfolio::{Bounds, Schedule};
use crate::colouring::search::{Head, Partialcol, Tabucol};
use crate::colouring::{ColourOptions, Method};
use crate::graph::{CliqueSearch, brief_clique, greedy_clique};

/// The moves of a local search that nothing else would stop.
const DEFAULT_MOVES: u64 = 1_000_000;
/// The rounds in which `auto` tries to finish before it calls on other threads.
const OPENING_ROUNDS: usize = 12;
/// Sets the seeds of two searches far apart, since each counts up from its own.
const SEED_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// Moves the bounds as far as the method and the budget allow.
pub(super) fn run(bounds: &Bounds<Chromatic>, meter: &Meter) -> Result<()> {
    let ColourOptions { method, seed, iterations, .. } = *bounds.problem.options;
    construct(bounds, meter)?;
    if bounds.is_settled() || matches!(method, Method::Greedy | Method::Dsatur | Method::Rlf) {
        return Ok(());
    }
    let mut seeds = (1..).map(|n: u64| seed.wrapping_add(n).wrapping_mul(SEED_STRIDE));
    let mut seed = || seeds.next().unwrap_or_default();
    let mut schedule = Schedule::new();
    let adjacency = bounds.problem.graph.adjacency();
    if method != Method::Auto {
        bounds.offer_clique(&brief_clique(adjacency, bounds.open().1 as usize + 1, meter)?);
    }

    match method {
        Method::Greedy | Method::Dsatur | Method::Rlf => {}
        Method::Backtracking => schedule.add(1.0, Attempts::<Backtracking>::new(Aim::Improve, 0)),
        Method::Sat => add_sat(&mut schedule, 1.0, Aim::Improve),
        Method::Tabucol => schedule.add(1.0, Attempts::<Tabucol>::new(Aim::Improve, seed())),
        Method::Partialcol => schedule.add(1.0, Attempts::<Partialcol>::new(Aim::Improve, seed())),
        Method::Head => schedule.add(1.0, Attempts::<Head>::new(Aim::Improve, seed())),
        Method::LocalSearch => {
            schedule.add(2.0, Attempts::<Head>::new(Aim::Improve, seed()));
            schedule.add(1.0, Attempts::<Partialcol>::new(Aim::Improve, seed()));
        }
        Method::Auto => {
            schedule.add(1.0, Cliques(CliqueSearch::new(adjacency, meter)?));
            schedule.add(1.0, Attempts::<Backtracking>::new(Aim::LowerBound, 0));
            schedule.add(3.0, Attempts::<Head>::new(Aim::Improve, seed()));
            schedule.rotate(OPENING_ROUNDS, iterations.unwrap_or(u64::MAX), bounds, meter);
            schedule.add(2.0, Attempts::<Partialcol>::new(Aim::Improve, seed()));
            schedule.add(1.0, Cones::default());
            schedule.add(2.0, Covering::default());
            // Dense graphs suit the fractional bound, and sparse ones clause learning.
            let fractional = Fractional::new(bounds.problem.graph, seed());
            add_sat(&mut schedule, if fractional.is_some() { 2.0 } else { 5.0 }, Aim::LowerBound);
            fractional.into_iter().for_each(|task| schedule.add(8.0, task));
        }
    }

    let exact = matches!(method, Method::Auto | Method::Backtracking | Method::Sat);
    let endless = !exact && meter.time_left().is_none();
    let nodes = iterations.or(endless.then_some(DEFAULT_MOVES));
    if nodes.is_none()
        && !bounds.is_settled()
        && matches!(method, Method::Auto | Method::LocalSearch)
    {
        schedule.race(bounds, meter);
    } else {
        schedule.rotate(usize::MAX, nodes.unwrap_or(u64::MAX), bounds, meter);
    }
    meter.check()?;
    schedule.failure().map_or(Ok(()), Err)
}

/// Finds the first bounds, without search.
fn construct(bounds: &Bounds<Chromatic>, meter: &Meter) -> Result<()> {
    let (adjacency, options) = (bounds.problem.graph.adjacency(), bounds.problem.options);
    bounds.offer_clique(&greedy_clique(adjacency));
    if let Some(mut colouring) = colour_listed(adjacency, &options.precolouring, meter)? {
        match options.method {
            Method::Greedy => greedy(adjacency, &mut colouring, options.order, options.seed, meter),
            Method::Rlf => rlf(adjacency, &mut colouring, meter),
            _ => dsatur(adjacency, &mut colouring, meter),
        }?;
        bounds.offer_colouring(colouring);
    }
    Ok(())
}

#[cfg(feature = "sat")]
fn add_sat(schedule: &mut Schedule<Chromatic>, share: f64, aim: Aim) {
    schedule.add_pinned(share, Attempts::<crate::colouring::exact::Sat>::new(aim, 0));
}

/// Without the SAT solver, backtracking takes its share.
#[cfg(not(feature = "sat"))]
fn add_sat(schedule: &mut Schedule<Chromatic>, share: f64, _: Aim) {
    schedule.add(share, Attempts::<Backtracking>::new(Aim::Improve, 0));
}
