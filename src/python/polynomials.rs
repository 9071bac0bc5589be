//! Chromatic polynomials.

use num_bigint::{BigInt, BigUint};
use pyo3::prelude::*;

use super::Whole;
use super::limits::Limits;
use super::pictures::PyPicture;
use crate::polynomial::{self, Chromatic, Notation, Polynomial};
use crate::{Result, plot};

#[pyclass(frozen, name = "Polynomial", module = "chromadoku._core")]
pub struct PyPolynomial(pub Chromatic);

#[pymethods]
impl PyPolynomial {
    #[new]
    fn new(coefficients: Vec<BigInt>, valid_from: Whole<u32>, fewer_colours: Option<u32>) -> Self {
        let polynomial = Polynomial::from_coefficients(coefficients);
        Self(Chromatic { polynomial, valid_from: valid_from.0, engines: Vec::new(), fewer_colours })
    }

    fn coefficients(&self) -> Vec<BigInt> {
        self.0.polynomial.coefficients().to_vec()
    }

    fn valid_from(&self) -> u32 {
        self.0.valid_from
    }

    fn fewer_colours(&self) -> Option<u32> {
        self.0.fewer_colours
    }

    fn chromatic_number(&self) -> Option<u32> {
        self.0.chromatic_number()
    }

    fn acyclic_orientations(&self) -> Option<BigUint> {
        self.0.acyclic_orientations()
    }

    fn written(&self, py: Python<'_>, latex: bool, limits: &Limits) -> PyResult<String> {
        limits.run(py, |budget| self.0.polynomial.written(notation(latex), budget))
    }

    fn factored(&self, py: Python<'_>, latex: bool, limits: &Limits) -> PyResult<String> {
        limits.run(py, |budget| {
            let shared = budget.start().remaining();
            polynomial::factor(&self.0.polynomial, &shared)?.written(notation(latex), &shared)
        })
    }

    fn expand(&self, py: Python<'_>, basis: &str, limits: &Limits) -> PyResult<Vec<BigInt>> {
        limits.run(py, |budget| {
            Ok(polynomial::expand(&self.0.polynomial, basis.parse()?, budget)?.coefficients)
        })
    }

    fn roots(&self, py: Python<'_>, limits: &Limits) -> PyResult<Vec<(f64, f64, usize)>> {
        let roots = limits.run(py, |budget| polynomial::roots(&self.0.polynomial, budget))?;
        Ok(roots.iter().map(|root| (root.re, root.im, root.multiplicity)).collect())
    }

    fn plot(&self, py: Python<'_>) -> Result<PyPicture> {
        py.detach(|| plot::curve(&self.0).map(PyPicture))
    }

    fn plot_roots(&self, py: Python<'_>, limits: &Limits) -> PyResult<PyPicture> {
        limits.run(py, |budget| {
            plot::roots(&polynomial::roots(&self.0.polynomial, budget)?).map(PyPicture)
        })
    }
}

fn notation(latex: bool) -> Notation {
    if latex { Notation::Latex } else { Notation::Text }
}
