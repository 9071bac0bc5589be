//! Counting colourings, by listing them or through the chromatic polynomial.

use std::time::Duration;

use num_bigint::BigUint;

use super::CountOptions;
use super::enumerate::{Count, count_by_listing};
use crate::{Budget, Graph, Result, polynomial};

/// Each way gets this long at first, and four times as long at each further turn.
const FIRST_TURN: Duration = Duration::from_millis(20);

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
/// The precolouring does not fit the graph. A spent budget gives a lower bound, marked as not `complete`.
pub fn count(
    graph: &Graph,
    colours: u32,
    options: &CountOptions,
    budget: &Budget,
) -> Result<Count> {
    let meter = budget.start();
    let limit = options.limit.map(BigUint::from);
    let mut best = Count { count: BigUint::ZERO, complete: false, nodes: 0 };
    let mut turn = FIRST_TURN;
    while meter.check().is_ok() {
        let slice = |turn: Duration| {
            meter.remaining().time_limit(turn.min(meter.time_left().unwrap_or(turn)))
        };
        match count_by_listing(graph, colours, options, &slice(turn)) {
            Ok(listed) if listed.complete || Some(&listed.count) == limit.as_ref() => {
                return Ok(listed);
            }
            Ok(listed) if listed.count > best.count => best = listed,
            Err(error) if !error.gave_up() => return Err(error),
            _ => {}
        }
        let extending =
            polynomial::ChromaticOptions::default().precolouring(options.precolouring.clone());
        match polynomial::chromatic(graph, &extending, &slice(turn)) {
            Ok(chromatic) if colours >= chromatic.valid_from => {
                let count = chromatic.polynomial.evaluate(colours).into_parts().1;
                let reached = limit.filter(|limit| count >= *limit);
                return Ok(Count {
                    complete: reached.is_none(),
                    count: reached.unwrap_or(count),
                    ..best
                });
            }
            _ => turn = turn.saturating_mul(4),
        }
    }
    Ok(best)
}
