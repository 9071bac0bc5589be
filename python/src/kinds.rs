//! The other kinds of colouring, and the weights and matrices that they take.

use std::path::PathBuf;

use pyo3::prelude::*;
use rustc_hash::FxHashMap;

use crate::colouring::{Settings, colour_options};
use crate::convert::{Lists, PartialColouring, PyColour};
use crate::graphs::{PyGraph, Read, read};
use crate::limits::Limits;
use crate::pictures::PyPicture;
use crate::reading::lists_of;
use crate::{Raises, Warnings, Whole, from_json, to_json};
use chromadoku::colouring::{Assignment, KindOptions, Start};
use chromadoku::formats::{self, GraphOptions, Input};
use chromadoku::graph::Pattern;
use chromadoku::jobs::{self, GraphItem, Problem};
use chromadoku::{Error, Graph, Result};

/// A kind with its settings.
#[pyclass(frozen, name = "Kind", module = "chromadoku._core")]
pub struct PyKind(pub KindOptions);

impl PyKind {
    fn problem<'a>(&self, graph: &'a PyGraph) -> Result<Problem<'a>> {
        Problem::new(&graph.0, &self.0)
    }
}

#[pymethods]
impl PyKind {
    #[new]
    fn new(kind: &str, capacity: Option<f64>, multigraph: bool, edges: bool) -> Raises<Self> {
        let options =
            KindOptions::default().kind(kind.parse()?).multigraph(multigraph).edges(edges);
        Ok(Self(capacity.into_iter().fold(options, KindOptions::capacity)))
    }

    fn name(&self) -> &'static str {
        self.0.kind.name()
    }

    /// Whether the weights of the vertices matter, and those of the edges.
    fn weighs(&self) -> (bool, bool) {
        (self.0.weighs_vertices(), self.0.weighs_edges())
    }

    /// The graphs of a file, whose vertices may be `reweighed` afterwards.
    fn read(&self, py: Python<'_>, path: PathBuf, reweighed: bool) -> Raises<Vec<Read>> {
        let options = GraphOptions::default().problem(&self.0);
        let options = options.reweighed(reweighed);
        py.detach(|| {
            formats::read_graphs(Input::open(path)?, &options)
                .map(|record| Ok(read(record?)))
                .collect()
        })
    }

    fn read_lists(&self, graph: &PyGraph, path: PathBuf) -> Raises<(String, Warnings)> {
        let problem = self.problem(graph)?;
        let (item, coloured) = problem.subject();
        Ok(lists_of(item, coloured, path)?)
    }

    /// A matrix with entries at these `rows` and `columns`: itself, or the graph that it is off its diagonal.
    fn matrix(
        &self,
        py: Python<'_>,
        shape: (usize, usize),
        rows: Vec<usize>,
        columns: Vec<usize>,
    ) -> Raises<PyGraph> {
        let (kind, entries) = (self.0.kind, rows.into_iter().zip(columns));
        Ok(py.detach(|| {
            if kind.groups_lines() {
                let names =
                    Graph::from_edges(if kind.name() == "rows" { shape.0 } else { shape.1 }, [])?;
                let mut item = GraphItem::from(names);
                item.pattern = Some(Box::new(Pattern::new(shape.0, shape.1, entries)?));
                Ok(PyGraph(item))
            } else if shape.0 == shape.1 {
                Ok(PyGraph(Graph::from_edges(shape.0, entries.filter(|(u, v)| u != v))?.into()))
            } else {
                Err(Error::input(format!(
                    "the kind {kind} takes a square matrix, not {}×{}",
                    shape.0, shape.1
                )))
            }
        })?)
    }

    /// The report as JSON, the colouring to draw, any certificate, and warnings.
    fn colour(
        &self,
        py: Python<'_>,
        graph: &PyGraph,
        colours: (Lists, Vec<PartialColouring>),
        settings: Settings,
        certificate: bool,
        limits: &Limits,
    ) -> Raises<(String, String, Option<String>, Warnings)> {
        let ((lists, starts), options) = (colours, colour_options(settings, certificate)?);
        limits.run(py, |budget| {
            let (problem, mut warnings, mut options) =
                (self.problem(graph)?, Vec::new(), options.clone());
            let (item, coloured) = problem.subject();
            let numbering =
                item.number_colours(coloured, &lists.0, &[], |doubt| warnings.push(doubt))?;
            for start in &starts {
                options = options.start(Start::from(numbering.number(&start.0)?));
            }
            let found = jobs::colour_of_kind(&problem, &numbering, &options, budget)?;
            let assignment = to_json(&found.outcome.solution().map(|best| &best.assignment));
            warnings.extend(found.warnings.iter().cloned());
            Ok((
                to_json(&found),
                assignment,
                found.outcome.certificate().map(to_json),
                Warnings(warnings),
            ))
        })
    }

    fn verify(
        &self,
        graph: &PyGraph,
        lists: Lists,
        sets: Lists,
        shares: Vec<(PyColour, String)>,
        colours: Option<Whole<u32>>,
    ) -> Raises<(String, Warnings)> {
        let (problem, mut warnings) = (self.problem(graph)?, Vec::new());
        let shares = shares.into_iter().map(|(colour, share)| Ok((colour.0, share.parse()?)));
        let shares = shares.collect::<Result<Vec<_>>>()?;
        let (numbering, assignment) =
            problem.number(&lists.0, &sets.0, &shares, |doubt| warnings.push(doubt))?;
        let found = jobs::verify_of_kind(
            &problem,
            &numbering,
            &assignment,
            colours.map(|Whole(most)| most),
        )?;
        Ok((to_json(&found.beside(serde_json::json!(found.plain.numbered()))), Warnings(warnings)))
    }

    fn plot(&self, py: Python<'_>, graph: &PyGraph, assignment: &str) -> Raises<PyPicture> {
        let assignment: Assignment = from_json(assignment)?;
        Ok(py.detach(|| self.problem(graph)?.picture(&assignment).map(PyPicture))?)
    }
}

/// The same graph with weights on its `vertices` or its `edges`. Those of parallel edges add up.
#[pyfunction]
pub fn weighed(
    graph: &PyGraph,
    vertices: Option<Vec<f64>>,
    edges: Option<Vec<(usize, usize, f64)>>,
) -> Raises<PyGraph> {
    let mut weighed =
        vertices.into_iter().try_fold(graph.0.graph.clone(), Graph::with_vertex_weights)?;
    if let Some(edges) = edges {
        let mut sums = FxHashMap::<_, f64>::default();
        edges
            .into_iter()
            .for_each(|(u, v, weight)| *sums.entry((u.min(v), u.max(v))).or_default() += weight);
        let weights =
            graph.0.graph.edges_and_loops().map(|edge| sums.get(&edge).copied().unwrap_or(0.0));
        weighed = weighed.with_edge_weights(weights)?;
    }
    let mut item = graph.0.clone();
    item.graph = weighed;
    Ok(PyGraph(item))
}

/// How often each edge comes.
#[pyfunction]
pub fn edge_counts(graph: &PyGraph) -> Vec<u32> {
    graph.0.graph.edge_counts().collect()
}
