//! The Tutte polynomial, and the two that lie along its lines x = 0 and x = 1.

use super::multigraph::Multigraph;
use super::potts::Potts;
use crate::algebra::{Bivariate, Polynomial};
use crate::budget::Meter;
use crate::polynomial::engines::{Method, Sweep, Task, out_of_reach};
use crate::{ErrorKind, Result};

/// The subsets are not planned for unless the sweep looks slower than this.
const PLANNING_NANOS: f64 = 1e6;

/// T(x, y), loops aside. If `x` is given, the sweep leaves a polynomial in y alone.
fn without_loops(
    graph: &Multigraph,
    x: Option<i64>,
    method: Method,
    meter: &Meter,
) -> Result<(Bivariate, Method)> {
    let mut sweep = if method == Method::Subsets {
        None
    } else {
        Sweep::of(Task::Tutte(x), &graph.graph, meter)?
    };
    let sweep_nanos =
        |sweep: &Option<Sweep>| sweep.as_ref().map_or(f64::INFINITY, |sweep| sweep.planner.nanos());
    let is_wanted =
        method != Method::Sweep && sweep_nanos(&sweep) > PLANNING_NANOS && graph.graph.len() > 0;
    let potts = if is_wanted { Potts::plan(graph, meter)? } else { None };
    let rival = potts.as_ref().map_or(f64::INFINITY, |potts| potts.nanos);
    sweep.iter_mut().try_for_each(|sweep| sweep.planner.improve(rival, meter))?;
    if let Some(planned) = sweep.as_ref().filter(|_| sweep_nanos(&sweep) <= rival) {
        match planned.run(&|u, v| graph.parallel(u, v), rival, meter) {
            Err(error)
                if error.kind() == ErrorKind::Limit && potts.is_some() && meter.check().is_ok() => {
            }
            found => return Ok((found?, Method::Sweep)),
        }
    }
    match potts {
        Some(potts) => Ok((potts.run(meter)?, Method::Subsets)),
        None if graph.graph.len() == 0 => Ok((Bivariate::from_terms([(0, 0, 1)]), method)),
        None => Err(out_of_reach(&graph.graph, method)),
    }
}

pub(super) fn tutte(
    graph: &Multigraph,
    method: Method,
    meter: &Meter,
) -> Result<(Bivariate, Method)> {
    let (found, engine) = without_loops(graph, None, method, meter)?;
    Ok((found.raised(0, graph.loop_count()), engine))
}

/// ±T(0, 1 − λ), with a leading coefficient of 1.
pub(super) fn flow(
    graph: &Multigraph,
    method: Method,
    meter: &Meter,
) -> Result<(Polynomial, Method)> {
    let (found, engine) = without_loops(graph, Some(0), method, meter)?;
    let in_y = found.with_x(false);
    let flows = alternating(&in_y, in_y.degree()).shifted(1, meter)?;
    Ok((flows.times(&Polynomial::linear_power(1, graph.loop_count(), meter)?, meter)?, engine))
}

/// pⁿ⁻¹ (1 − p)ᵈ T(1, 1 / (1 − p)), where d is the degree in y. The graph is connected.
pub(super) fn reliability(
    graph: &Multigraph,
    method: Method,
    meter: &Meter,
) -> Result<(Polynomial, Method)> {
    let (found, engine) = without_loops(graph, Some(1), method, meter)?;
    let reversed =
        Polynomial::from_coefficients(found.with_x(true).coefficients().iter().rev().cloned());
    let power = Polynomial::linear_power(0, graph.graph.len().saturating_sub(1), meter)?;
    Ok((alternating(&reversed, 0).shifted(1, meter)?.times(&power, meter)?, engine))
}

/// Changes the sign of every second coefficient, but not that of the power that is `kept`.
fn alternating(polynomial: &Polynomial, kept: usize) -> Polynomial {
    let terms = polynomial.coefficients().iter().zip(kept..);
    Polynomial::from_coefficients(terms.map(|(c, at)| if at % 2 == 0 { c.clone() } else { -c }))
}
