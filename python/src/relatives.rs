//! Polynomials of every kind, which cross as JSON, and single values of the chromatic one.

use pyo3::prelude::*;

use crate::graphs::PyGraph;
use crate::limits::Limits;
use crate::polynomials::notation;
use crate::{Raises, Warnings, Whole, choose, from_json, set, to_json};
use chromadoku::BigUint;
use chromadoku::colouring::{self, CountOptions};
use chromadoku::jobs::{self, PolynomialOptions};
use chromadoku::polynomial::{GraphPolynomial, Kind};

/// The kind, the method, whether it is a multigraph, and the basis of a symmetric function.
pub type Settings = (String, String, bool, Option<String>);

pub fn options(
    (kind, method, multigraph, basis): Settings,
) -> chromadoku::Result<PolynomialOptions> {
    let options = PolynomialOptions::default().kind(kind.parse()?).method(method.parse()?);
    choose(options.multigraph(multigraph), basis, PolynomialOptions::symmetric_basis)
}

#[pyfunction]
pub fn polynomial_of_kind(
    py: Python<'_>,
    graph: &PyGraph,
    settings: Settings,
    limits: &Limits,
) -> Raises<(String, Warnings)> {
    let options = options(settings)?;
    let report = limits.run(py, |budget| jobs::polynomial_of_kind(&graph.0, &options, budget))?;
    Ok((to_json(&report.polynomial), Warnings(report.warnings)))
}

#[pyfunction]
pub fn factored_tutte(
    py: Python<'_>,
    graph: &PyGraph,
    multigraph: bool,
    latex: bool,
    limits: &Limits,
) -> Raises<String> {
    let options = PolynomialOptions::default().kind(Kind::Tutte).multigraph(multigraph);
    let options = options.factored(true);
    limits.run(py, |budget| {
        jobs::polynomial_of_kind(&graph.0, &options, budget)?.formula(notation(latex))
    })
}

#[pyfunction]
pub fn write_formula(py: Python<'_>, json: &str, latex: bool, limits: &Limits) -> Raises<String> {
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
) -> Raises<(BigUint, bool)> {
    let options = CountOptions::default().precolouring(graph.0.precolouring.clone());
    let options = set(options, limit, CountOptions::limit);
    let count =
        limits.run(py, |budget| colouring::count(&graph.0.graph, colours.0, &options, budget))?;
    let is_answer = jobs::is_answer(&count, limit.map(|Whole(limit)| limit));
    Ok((count.count, is_answer))
}
