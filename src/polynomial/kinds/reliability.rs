//! The reliability of a connected graph is pⁿ⁻¹ (1 − p)ᵈ T(1, 1 / (1 − p)), where d is the degree in y.

use super::multigraph::Multigraph;
use super::problem::{Formula, Found, Problem};
use super::tutte::{alternating, without_loops};
use crate::Result;
use crate::algebra::Polynomial;

pub(super) fn compute(&Problem { graph, method, meter, .. }: &Problem) -> Result<Found> {
    if graph.adjacency().components().len() > 1 {
        return Ok((Formula::OneVariable(Polynomial::constant(0)), Vec::new()));
    }
    let (tutte, engine) = without_loops(&Multigraph::new(graph), Some(1), method, meter)?;
    let reversed =
        Polynomial::from_coefficients(tutte.with_x(true).coefficients().iter().rev().cloned());
    let power = Polynomial::linear_power(0, graph.vertex_count().saturating_sub(1), meter)?;
    let chance = alternating(&reversed, 0).shifted(1, meter)?.times(&power, meter)?;
    Ok((Formula::OneVariable(chance), vec![engine]))
}
