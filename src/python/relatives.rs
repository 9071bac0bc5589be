//! Polynomials of every kind, which cross as JSON, and single values of the chromatic one.

use pyo3::prelude::*;

use super::graphs::PyGraph;
use super::limits::Limits;
use super::polynomials::notation;
use super::{Whole, choose, from_json, set, to_json};
use crate::colouring::{self, CountOptions};
use crate::jobs::{self, PolynomialOptions};
use crate::polynomial::{GraphPolynomial, Kind};
use crate::{BigUint, Warning};

/// The kind, the method, whether it is a multigraph, and the basis of a symmetric function.
pub type Settings = (String, String, bool, Option<String>);

pub fn options((kind, method, multigraph, basis): Settings) -> crate::Result<PolynomialOptions> {
    let options = PolynomialOptions::default().kind(kind.parse()?).method(method.parse()?);
    choose(options.multigraph(multigraph), basis, PolynomialOptions::symmetric_basis)
}

#[pyfunction]
pub fn polynomial_of_kind(
    py: Python<'_>,
    graph: &PyGraph,
    settings: Settings,
    limits: &Limits,
) -> PyResult<(String, Vec<Warning>)> {
    let options = options(settings)?;
    let report = limits.run(py, |budget| jobs::polynomial_of_kind(&graph.0, &options, budget))?;
    Ok((to_json(&report.polynomial), report.warnings))
}

#[pyfunction]
pub fn factored_tutte(
    py: Python<'_>,
    graph: &PyGraph,
    multigraph: bool,
    latex: bool,
    limits: &Limits,
) -> PyResult<String> {
    let options = PolynomialOptions::default().kind(Kind::Tutte).multigraph(multigraph);
    let options = options.factored(true);
    limits.run(py, |budget| {
        jobs::polynomial_of_kind(&graph.0, &options, budget)?.formula(notation(latex))
    })
}

#[pyfunction]
pub fn write_formula(py: Python<'_>, json: &str, latex: bool, limits: &Limits) -> PyResult<String> {
    let GraphPolynomial { kind, formula, .. } = from_json(json)?;
    limits.run(py, |budget| formula.written(kind, notation(latex), budget))
}

/// The count, and whether it is what was asked for.
#[pyfunction]
pub fn count_colourings(
    py: Python<'_>,
    graph: &PyGraph,
    colours: Whole<u32>,
    limit: Option<Whole<u64>>,
    limits: &Limits,
) -> PyResult<(BigUint, bool)> {
    let options = CountOptions::default().precolouring(graph.0.precolouring.clone());
    let options = set(options, limit, CountOptions::limit);
    let count =
        limits.run(py, |budget| colouring::count(&graph.0.graph, colours.0, &options, budget))?;
    let is_answer = jobs::is_answer(&count, limit.map(|Whole(limit)| limit));
    Ok((count.count, is_answer))
}
