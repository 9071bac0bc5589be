//! Graphs, and all that is computed from one.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use serde::{Deserialize, Serialize};

use super::limits::Limits;
use super::pictures::PyPicture;
use super::polynomials::PyPolynomial;
use super::{Whole, from_json, open, set, to_json};
use crate::colouring::{Colour, Numbering};
use crate::formats::{self, GraphOptions, GraphRecord};
use crate::graph::{self, IndependentSetOptions, Listing, Reverse};
use crate::{Graph, Precolouring, Result, Warning, colouring, plot, polynomial};

/// A graph with its precolouring.
#[pyclass(frozen, eq, name = "Graph", module = "chromadoku._core")]
#[derive(PartialEq, Serialize, Deserialize)]
pub struct PyGraph {
    pub graph: Graph,
    pub precolouring: Precolouring,
}

/// A graph from a file or a text, with its name and any warnings.
type Read = (PyGraph, Option<String>, Vec<Warning>);

fn read(record: GraphRecord) -> Read {
    let GraphRecord { graph, precolouring, name, graph6, typed_warnings, .. } = record;
    (PyGraph { graph, precolouring }, name.or(graph6), typed_warnings)
}

impl<'py> FromPyObject<'_, 'py> for Colour {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            return object.extract().map(Self::Name);
        }
        object.extract().map(|Whole(number)| Self::Number(number))
    }
}

/// Colours as the caller wrote them, numbered from 1.
#[pyclass(frozen, name = "Numbering", module = "chromadoku._core")]
pub struct PyNumbering(Numbering);

#[pymethods]
impl PyNumbering {
    fn colouring(&self) -> Vec<u32> {
        self.0.colouring.clone()
    }

    /// What the caller calls these numbers, as JSON.
    fn colours(&self, numbers: Vec<u32>) -> String {
        to_json(&Vec::from_iter(numbers.into_iter().map(|number| self.0.colour(number))))
    }

    fn is_plain(&self) -> bool {
        self.0.is_plain()
    }

    fn lookalikes(&self) -> Option<Warning> {
        self.0.lookalikes()
    }

    fn order_matters(&self, bound: u32, clique: usize) -> Option<Warning> {
        self.0.order_matters(bound, clique)
    }
}

/// The method, the order, the colours, the iterations, the seed, and whether to colour edges.
type Settings = (String, String, Option<Whole<u32>>, Option<Whole<u64>>, Whole<u64>, bool);

#[pymethods]
impl PyGraph {
    /// Undoes `__reduce__`.
    #[new]
    fn new(json: &str) -> Result<Self> {
        from_json(json)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (to_json(self),))
    }

    /// Among `arcs`, an edge and its reverse are one edge.
    #[staticmethod]
    fn from_edges(labels: Vec<String>, edges: Vec<(u32, u32)>, arcs: bool) -> Result<Self> {
        let mut listing = Listing::default();
        edges.into_iter().try_for_each(|(u, v)| listing.push(u, v, None))?;
        let reverse = if arcs { Reverse::Same } else { Reverse::SameIfAll };
        let graph = listing.into_graph(labels.len(), reverse)?.0.with_labels(labels)?;
        Ok(Self { graph, precolouring: Precolouring::default() })
    }

    #[staticmethod]
    fn parse(py: Python<'_>, text: &str, seed: Whole<u64>) -> Result<Read> {
        py.detach(|| formats::parse_graph(text, &GraphOptions::default().seed(seed.0)).map(read))
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        path: PathBuf,
        format: Option<&str>,
        columns: Vec<String>,
        label: Option<&str>,
        encoding: Option<&str>,
        limits: &Limits,
    ) -> PyResult<Vec<Read>> {
        let format = format.map(str::parse).transpose()?;
        let options =
            format.into_iter().fold(GraphOptions::default().columns(columns), GraphOptions::format);
        let options = label.into_iter().fold(options, GraphOptions::label);
        limits.run(py, |budget| {
            let meter = budget.start();
            let records = formats::read_graphs(open(path, encoding)?, &options);
            records.map(|record| meter.check().and(record).map(read)).collect()
        })
    }

    /// The bytes of a file, and what they leave out.
    fn write(&self, format: &str) -> Result<(Vec<u8>, Vec<&'static str>)> {
        let (mut bytes, format) = (Vec::new(), format.parse()?);
        formats::write_graph(&mut bytes, &self.graph, &self.precolouring, format)?;
        let losses = formats::losses(&self.graph, &self.precolouring, format);
        Ok((bytes, losses.into_iter().map(formats::Loss::name).collect()))
    }

    fn labels(&self) -> Vec<String> {
        (0..self.graph.vertex_count()).map(|vertex| self.graph.label(vertex).into()).collect()
    }

    fn edges(&self) -> Vec<(usize, usize)> {
        self.graph.edges_and_loops().collect()
    }

    fn edge_count(&self) -> usize {
        self.graph.edge_count()
    }

    fn loops(&self) -> Vec<usize> {
        self.graph.loops().to_vec()
    }

    fn repeated_edges_warning(&self) -> Option<Warning> {
        self.graph.repeated_edges_warning()
    }

    fn is_precoloured(&self) -> bool {
        !self.precolouring.is_empty()
    }

    /// The colour of each vertex that may take only one, and 0 for the rest.
    fn fixed(&self) -> Vec<u32> {
        self.precolouring.partial_colouring(&self.graph)
    }

    fn without_loops(&self) -> Self {
        Self { graph: self.graph.clone().without_loops(), precolouring: self.precolouring.clone() }
    }

    /// Numbers the colours of its own lists, further `lists`, and a `colouring`.
    fn numbering(
        &self,
        lists: Vec<(usize, Vec<Colour>)>,
        colouring: Vec<Option<Colour>>,
    ) -> Result<PyNumbering> {
        Numbering::new(&self.precolouring, &lists, &colouring).map(PyNumbering)
    }

    /// The same graph, with the lists of its `numbering`.
    fn precoloured(&self, numbering: &PyNumbering) -> Result<Self> {
        let precolouring = numbering.0.precolouring.clone();
        precolouring.check(&self.graph)?;
        Ok(Self { graph: self.graph.clone(), precolouring })
    }

    fn info(&self) -> String {
        to_json(&graph::info(&self.graph))
    }

    fn spectrum(&self, py: Python<'_>, limits: &Limits) -> PyResult<String> {
        limits.run(py, |budget| Ok(to_json(&graph::spectrum(&self.graph, budget)?)))
    }

    fn colour(&self, py: Python<'_>, settings: Settings, limits: &Limits) -> PyResult<String> {
        let (method, order, colours, iterations, seed, edges) = settings;
        let options =
            colouring::ColourOptions::default().method(method.parse()?).order(order.parse()?);
        let options = options.seed(seed.0).precolouring(self.precolouring.clone());
        let options = set(options, colours, colouring::ColourOptions::colours);
        let options = set(options, iterations, colouring::ColourOptions::iterations);
        let colour = if edges { colouring::colour_edges } else { colouring::colour };
        limits.run(py, |budget| Ok(to_json(&colour(&self.graph, &options, budget)?)))
    }

    fn verify(&self, numbering: &PyNumbering) -> Result<String> {
        let Numbering { colouring, precolouring, .. } = &numbering.0;
        Ok(to_json(&colouring::verify(&self.graph, colouring, precolouring)?))
    }

    fn independent_set(
        &self,
        py: Python<'_>,
        seed: Whole<u64>,
        limits: &Limits,
    ) -> PyResult<String> {
        let options = IndependentSetOptions::default().seed(seed.0);
        limits
            .run(py, |budget| Ok(to_json(&graph::independent_set(&self.graph, &options, budget)?)))
    }

    fn polynomial(&self, py: Python<'_>, method: &str, limits: &Limits) -> PyResult<PyPolynomial> {
        let options = polynomial::ChromaticOptions::default().method(method.parse()?);
        let options = options.precolouring(self.precolouring.clone());
        limits.run(py, |budget| {
            polynomial::chromatic(&self.graph, &options, budget).map(PyPolynomial)
        })
    }

    /// The deletion-contraction tree as text, as LaTeX and as JSON.
    fn steps(
        &self,
        py: Python<'_>,
        style: &str,
        limits: &Limits,
    ) -> PyResult<(String, String, String)> {
        let options = polynomial::StepsOptions::default().style(style.parse()?);
        let steps = limits.run(py, |budget| polynomial::steps(&self.graph, &options, budget))?;
        Ok((steps.to_string(), steps.latex(), to_json(&steps)))
    }

    fn plot(&self, py: Python<'_>, colouring: Option<Vec<u32>>) -> Result<PyPicture> {
        py.detach(|| plot::graph(&self.graph, colouring.as_deref()).map(PyPicture))
    }

    fn plot_edges(&self, py: Python<'_>, colouring: Vec<u32>) -> Result<PyPicture> {
        py.detach(|| plot::edge_colouring(&self.graph, &colouring).map(PyPicture))
    }

    fn plot_set(&self, py: Python<'_>, vertices: Vec<usize>) -> Result<PyPicture> {
        py.detach(|| plot::independent_set(&self.graph, &vertices).map(PyPicture))
    }
}
