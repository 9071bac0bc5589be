//! Counting colourings, by listing them or through the chromatic polynomial.

use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::enumerate::{Count, count_by_listing};
use crate::colouring::CountOptions;
use crate::polynomial::{self, Method};
use crate::{Budget, Graph, Result};

/// Each way gets this long at first, and four times as long at each further turn.
const FIRST_TURN: Duration = Duration::from_millis(20);

type Way = fn(&Graph, u32, &CountOptions, &Budget) -> Result<Count>;

/// Counts the proper colourings with the colours from 1 to `colours`.
///
/// Listing suits a graph with few colourings, and the chromatic [`polynomial`] a narrow or small
/// one with any number. Neither cost is known in advance, so they take ever longer turns.
///
/// ```
/// use chromadoku::colouring::{self, CountOptions};
/// use chromadoku::{Budget, graph};
///
/// let board = graph::named("sudoku:4", 0)?;
/// let grids = colouring::count(&board, 4, &CountOptions::default(), &Budget::default())?;
/// assert!(grids.count == 288u32.into() && grids.complete);
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The precolouring does not fit the graph, or neither way fits in the memory limit. Otherwise a
/// spent budget gives a lower bound, marked as not `complete`.
pub fn count(
    graph: &Graph,
    colours: u32,
    options: &CountOptions,
    budget: &Budget,
) -> Result<Count> {
    options.precolouring.check(graph)?;
    let meter = budget.start();
    let limit = options.limit.map(BigUint::from);
    let mut best = Count { count: BigUint::ZERO, complete: false, nodes: 0 };
    let mut ways: Vec<Way> = vec![count_by_listing, count_by_polynomial];
    let (mut turn, mut refusal) = (FIRST_TURN, None);
    while meter.check().is_ok() {
        for way in std::mem::take(&mut ways) {
            let started = Instant::now();
            let counted = way(graph, colours, options, &meter.remaining().time_limit(turn));
            // A way that stops before its time is up would do no better with more.
            if started.elapsed() >= turn || meter.check().is_err() {
                ways.push(way);
            }
            match counted {
                Ok(found) if found.complete || Some(&found.count) == limit.as_ref() => {
                    return Ok(Count { nodes: found.nodes.max(best.nodes), ..found });
                }
                Ok(found) if found.count > best.count => best = found,
                Ok(_) => {}
                Err(error) => refusal = Some(error),
            }
        }
        if ways.is_empty() {
            return refusal.filter(|_| best.count == BigUint::ZERO).map_or(Ok(best), Err);
        }
        turn = turn.saturating_mul(4);
    }
    Ok(best)
}

fn count_by_polynomial(
    graph: &Graph,
    colours: u32,
    options: &CountOptions,
    budget: &Budget,
) -> Result<Count> {
    let meter = budget.start();
    // The polynomial holds only from the highest colour that a list names.
    let within = options.precolouring.up_to(colours);
    let chromatic = polynomial::extensions(graph, &within, Method::Auto, &meter)?;
    let count =
        chromatic.polynomial.evaluate_within(colours.into(), || meter.check())?.into_parts().1;
    let reached = options.limit.map(BigUint::from).filter(|limit| count >= *limit);
    Ok(Count { complete: reached.is_none(), count: reached.unwrap_or(count), nodes: 0 })
}
