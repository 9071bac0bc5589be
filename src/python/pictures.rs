//! Pictures.

use std::path::PathBuf;

use pyo3::prelude::*;

use super::from_json;
use crate::plot::{self, Picture};
use crate::stats::PolynomialStats;
use crate::{Error, Result};

#[pyclass(frozen, name = "Picture", module = "chromadoku._core")]
pub struct PyPicture(pub Picture);

#[pymethods]
impl PyPicture {
    /// Draws a result that crossed as JSON.
    #[new]
    fn new(py: Python<'_>, kind: &str, json: &str) -> Result<Self> {
        let draw = || match kind {
            "explanation" => plot::explanation(&from_json(json)?),
            "polynomial" => plot::polynomial(&from_json(json)?),
            "spectrum" => plot::spectrum(&from_json::<Vec<_>>(json)?),
            "steps" => plot::steps(&from_json(json)?),
            "colouring" => plot::colouring_stats(&from_json(json)?),
            "tally" => plot::tally(&from_json(json)?),
            "solvers" => plot::solver_stats(&from_json(json)?),
            "polynomials" => plot::roots(&from_json::<PolynomialStats>(json)?.roots()),
            _ => Err(Error::input(format!("there is no picture of {kind:?}"))),
        };
        py.detach(draw).map(Self)
    }

    #[staticmethod]
    fn histogram(values: Vec<f64>, quantity: &str, items: &str) -> Result<Self> {
        plot::histogram(&values, quantity, items).map(Self)
    }

    fn titled(&self, title: &str) -> Self {
        Self(self.0.clone().titled(title))
    }

    fn svg(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.svg())
    }

    fn png(&self, py: Python<'_>) -> Result<Vec<u8>> {
        py.detach(|| self.0.png())
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        py.detach(|| self.0.save(path))
    }
}
