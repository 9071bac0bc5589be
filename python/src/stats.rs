//! Experiments, whose tables cross as JSON.

use chromadoku::stats::{
    self, ColouringMethod, ColouringOptions, PolynomialOptions, SolverOptions, Subject,
};
use pyo3::prelude::*;

use crate::graphs::PyGraph;
use crate::kinds::PyColourOptions;
use crate::limits::Limits;
use crate::puzzles::PyPuzzle;
use crate::{Raises, Whole, parsed, to_json};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct NamedGraph {
    graph: Py<PyGraph>,
    name: Option<String>,
    /// Whether it was built from that name. A file may call its graph anything.
    is_family: bool,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Design {
    methods: Option<Vec<String>>,
    trials: Whole<usize>,
    by: String,
    seed: Whole<u64>,
}

fn subjects(graphs: &[NamedGraph]) -> impl Iterator<Item = Subject> {
    graphs.iter().enumerate().map(|(index, NamedGraph { graph, name, is_family })| {
        let subject = graph.get().0.clone().into_subject(name.clone(), index);
        if *is_family { subject.drawn_afresh() } else { subject }
    })
}

#[pyfunction]
pub fn colouring_stats(
    py: Python<'_>,
    graphs: Vec<NamedGraph>,
    design: Design,
    iterations: Option<Whole<u64>>,
    kind: &PyColourOptions,
    colours: Option<Whole<u32>>,
    limits: &Limits,
) -> Raises<String> {
    let mut options = ColouringOptions::default()
        .problem(kind.0.clone())
        .colours(colours.map(|Whole(colours)| colours))
        .iterations(iterations.map(|Whole(iterations)| iterations))
        .trials(design.trials.0)
        .by(design.by.parse()?)
        .seed(design.seed.0);
    if let Some(methods) = design.methods {
        options = options.methods(parsed::<ColouringMethod>(&methods)?);
    }
    limits.run(py, |budget| Ok(to_json(&stats::colouring(subjects(&graphs), &options, budget)?)))
}

#[pyfunction]
pub fn solver_stats(
    py: Python<'_>,
    puzzles: Vec<Py<PyPuzzle>>,
    design: Design,
    limits: &Limits,
) -> Raises<String> {
    let mut options =
        SolverOptions::default().trials(design.trials.0).by(design.by.parse()?).seed(design.seed.0);
    if let Some(methods) = design.methods {
        options = options.methods(parsed(&methods)?);
    }
    let puzzles = puzzles.iter().map(|puzzle| puzzle.get().0.clone());
    limits.run(py, |budget| Ok(to_json(&stats::solvers(puzzles, &options, budget)?)))
}

#[pyfunction]
pub fn polynomial_stats(
    py: Python<'_>,
    graphs: Vec<NamedGraph>,
    method: &str,
    limits: &Limits,
) -> Raises<String> {
    let options = PolynomialOptions::default().method(method.parse()?).roots(true);
    limits.run(py, |budget| Ok(to_json(&stats::polynomials(subjects(&graphs), &options, budget)?)))
}
