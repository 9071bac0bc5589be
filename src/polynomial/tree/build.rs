//! The choice between the two trees.

use super::steps::{Steps, StepsOptions, chromatic_steps};
use super::tutte::tutte_steps;
use crate::{Budget, Graph, Result};

/// The deletion-contraction tree, with no cache and no reduction.
///
/// The first graph branches unless it has no edge, so that there is always a step to show.
///
/// ```
/// use chromadoku::{Budget, graph, polynomial};
///
/// let pentagon = graph::named("cycle:5", 0)?;
/// let tree = polynomial::steps(&pentagon, &Default::default(), &Budget::default())?;
/// assert_eq!(tree.steps.len(), 5);
/// assert_eq!(tree.steps[0].polynomial.evaluate(3), 30.into());
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The tree would pass [`STEP_VERTICES`](crate::limits::STEP_VERTICES) or [`STEPS`](crate::limits::STEPS), or the budget runs out.
pub fn steps(graph: &Graph, options: &StepsOptions, budget: &Budget) -> Result<Steps> {
    if options.tutte {
        tutte_steps(graph, options.multigraph, budget)
    } else {
        chromatic_steps(graph, options, budget)
    }
}
