//! The flow polynomial is ±T(0, 1 − λ), with a leading coefficient of 1.

use super::multigraph::Multigraph;
use super::problem::{Formula, Found, Problem};
use super::tutte::{alternating, without_loops};
use crate::Result;
use crate::algebra::Polynomial;

pub(super) fn compute(&Problem { graph, method, meter, .. }: &Problem) -> Result<Found> {
    let graph = Multigraph::new(graph);
    let (tutte, engine) = without_loops(&graph, Some(0), method, meter)?;
    let in_y = tutte.with_x(false);
    let flows = alternating(&in_y, in_y.degree()).shifted(1, meter)?;
    let loops = Polynomial::linear_power(1, graph.loop_count(), meter)?;
    Ok((Formula::OneVariable(flows.times(&loops, meter)?), vec![engine]))
}
