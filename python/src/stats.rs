//! Experiments, whose tables cross as JSON.

use pyo3::prelude::*;

use crate::graphs::PyGraph;
use crate::kinds::PyKind;
use crate::limits::Limits;
use crate::puzzles::PyPuzzle;
use crate::{Raises, Whole, parsed, set, to_json};
use chromadoku::stats::{
    self, ColouringMethod, ColouringOptions, PolynomialOptions, SolverOptions, Subject,
};
use chromadoku::{Budget, Result, graph};

/// Each graph under its name, if it has one. A name without a graph is built from its family.
type Subjects = Vec<(Option<String>, Option<Py<PyGraph>>)>;
/// The methods, the trials, the grouping and the seed.
type Design = (Option<Vec<String>>, Whole<usize>, String, Whole<u64>);

fn subjects(graphs: &Subjects, seed: u64, budget: &Budget) -> Result<Vec<Subject>> {
    let subjects = graphs.iter().enumerate().map(|(index, (name, given))| match given {
        Some(given) => Ok(given.get().0.clone().into_subject(name.clone(), index)),
        None => {
            let name = name.as_deref().unwrap_or_default();
            Ok(Subject::new(name, graph::named_within(name, seed, budget)?).drawn_afresh())
        }
    });
    subjects.collect()
}

#[pyfunction]
pub fn colouring_stats(
    py: Python<'_>,
    graphs: Subjects,
    design: Design,
    iterations: Option<Whole<u64>>,
    kind: &PyKind,
    colours: Option<Whole<u32>>,
    limits: &Limits,
) -> Raises<String> {
    let (methods, Whole(trials), by, Whole(seed)) = design;
    let mut options = ColouringOptions::default().trials(trials).by(by.parse()?).seed(seed);
    if let Some(methods) = methods {
        options = options.methods(parsed::<ColouringMethod>(&methods)?);
    }
    let options = set(options.problem(kind.0.clone()), colours, ColouringOptions::colours);
    let options = set(options, iterations, ColouringOptions::iterations);
    limits.run(py, |budget| {
        Ok(to_json(&stats::colouring(subjects(&graphs, seed, budget)?, &options, budget)?))
    })
}

#[pyfunction]
pub fn solver_stats(
    py: Python<'_>,
    puzzles: Vec<Py<PyPuzzle>>,
    design: Design,
    limits: &Limits,
) -> Raises<String> {
    let (methods, Whole(trials), by, Whole(seed)) = design;
    let mut options = SolverOptions::default().trials(trials).by(by.parse()?).seed(seed);
    if let Some(methods) = methods {
        options = options.methods(parsed(&methods)?);
    }
    let puzzles = puzzles.iter().map(|puzzle| puzzle.get().0.clone());
    limits.run(py, |budget| Ok(to_json(&stats::solvers(puzzles, &options, budget)?)))
}

#[pyfunction]
pub fn polynomial_stats(
    py: Python<'_>,
    graphs: Subjects,
    method: &str,
    limits: &Limits,
) -> Raises<String> {
    let options = PolynomialOptions::default().method(method.parse()?).roots(true);
    limits.run(py, |budget| {
        Ok(to_json(&stats::polynomials(subjects(&graphs, 0, budget)?, &options, budget)?))
    })
}
