//! The Tutte polynomial.

use std::collections::BTreeMap;

use super::multigraph::Multigraph;
use super::potts::Potts;
use super::problem::{Formula, Found, Problem};
use crate::algebra::{Bivariate, Polynomial};
use crate::budget::Meter;
use crate::graph::decomposition::blocks;
use crate::polynomial::engines::{Method, Sweep, Task, out_of_reach};
use crate::{ErrorKind, Graph, Result};

/// The subsets are not planned for unless the sweep looks slower than this.
const PLANNING_NANOS: f64 = 1e6;

/// T(x, y), loops aside. If `x` is given, the sweep leaves a polynomial in y alone.
pub(super) fn without_loops(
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
    if let Some(sweep) = &mut sweep {
        sweep.planner.improve(rival, meter)?;
    }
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

pub(super) fn compute(&Problem { graph, method, meter, .. }: &Problem) -> Result<Found> {
    let graph = Multigraph::new(graph);
    let (found, engine) = without_loops(&graph, None, method, meter)?;
    Ok((Formula::TwoVariables(found.raised(0, graph.loop_count())), vec![engine]))
}

/// The irreducible factors, each with its exponent. They are y for a loop, and the polynomials of the
/// blocks (Merino, de Mier and Noy, 2001).
pub(crate) fn factors(
    graph: &Graph,
    method: Method,
    meter: &Meter,
) -> Result<Vec<(Bivariate, usize)>> {
    let (graph, mut factors) = (Multigraph::new(graph), BTreeMap::new());
    for block in blocks(&graph.graph) {
        let factor = without_loops(&graph.induced(&block), None, method, meter)?.0;
        *factors.entry((factor.terms().len(), factor)).or_default() += 1;
    }
    if graph.loop_count() > 0 {
        factors.insert((1, Bivariate::from_terms([(0, 1, 1)])), graph.loop_count());
    }
    Ok(factors.into_iter().map(|((_, factor), exponent)| (factor, exponent)).collect())
}

/// Changes the sign of every second coefficient, but not that of the power that is `kept`.
pub(super) fn alternating(polynomial: &Polynomial, kept: usize) -> Polynomial {
    let terms = polynomial.coefficients().iter().zip(kept..);
    Polynomial::from_coefficients(terms.map(|(c, at)| if at % 2 == 0 { c.clone() } else { -c }))
}
