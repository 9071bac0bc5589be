//! Polynomials in one variable.

use num_bigint::{BigInt, BigUint};
use pyo3::prelude::*;

use crate::Raises;
use crate::Whole;
use crate::limits::Limits;
use crate::pictures::PyPicture;
use chromadoku::polynomial::{
    self, Chromatic, Formula, GraphPolynomial, Kind, Notation, Polynomial,
};
use chromadoku::{Error, Result, plot};

#[pyclass(frozen, name = "Polynomial", module = "chromadoku._core")]
pub struct PyPolynomial(pub Chromatic, pub Kind);

#[pymethods]
impl PyPolynomial {
    #[new]
    fn new(
        coefficients: Vec<BigInt>,
        valid_from: Whole<u32>,
        fewer_colours: Option<u32>,
        kind: &str,
    ) -> Raises<Self> {
        let polynomial = Polynomial::from_coefficients(coefficients);
        let found = Chromatic::stored(polynomial, valid_from.0, fewer_colours);
        Ok(Self(found, kind.parse()?))
    }

    fn kind(&self) -> &'static str {
        self.1.name()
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
        self.chromatic()?.chromatic_number()
    }

    fn acyclic_orientations(&self) -> Option<BigUint> {
        self.chromatic()?.acyclic_orientations()
    }

    fn written(&self, py: Python<'_>, latex: bool, limits: &Limits) -> Raises<String> {
        let text = limits.run(py, |budget| self.0.polynomial.written(notation(latex), budget))?;
        Ok(notation(latex).renamed(text, self.1.variable()))
    }

    fn factored(&self, py: Python<'_>, latex: bool, limits: &Limits) -> Raises<String> {
        limits.run(py, |budget| {
            let shared = budget.start().remaining();
            let product = polynomial::factor(&self.0.polynomial, &shared)?;
            Ok(notation(latex)
                .renamed(product.written(notation(latex), &shared)?, self.1.variable()))
        })
    }

    fn expand(&self, py: Python<'_>, basis: &str, limits: &Limits) -> Raises<Vec<BigInt>> {
        limits.run(py, |budget| {
            Ok(polynomial::expand(&self.0.polynomial, basis.parse()?, budget)?.coefficients)
        })
    }

    fn roots(&self, py: Python<'_>, limits: &Limits) -> Raises<Vec<(f64, f64, usize)>> {
        let roots = limits.run(py, |budget| polynomial::roots(&self.0.polynomial, budget))?;
        Ok(roots.iter().map(|root| (root.re, root.im, root.multiplicity)).collect())
    }

    fn plot(&self, py: Python<'_>) -> Raises<PyPicture> {
        let relative = || {
            let formula = Formula::OneVariable(self.0.polynomial.clone());
            plot::polynomial(&GraphPolynomial::stored(self.1, formula))
        };
        Ok(py.detach(|| self.chromatic().map_or_else(relative, plot::curve).map(PyPicture))?)
    }
}

impl PyPolynomial {
    fn chromatic(&self) -> Option<&Chromatic> {
        (self.1 == Kind::Chromatic).then_some(&self.0)
    }
}

/// Python refuses to read a number of more than 4,300 digits.
#[pyfunction]
pub fn integers(decimals: Vec<String>) -> Raises<Vec<BigInt>> {
    let integer =
        |text: &String| text.parse().map_err(|_| Error::input(format!("{text:?} is no integer")));
    Ok(decimals.iter().map(integer).collect::<Result<_>>()?)
}

/// The roots of several polynomials, each under its name.
#[pyfunction]
pub fn plot_roots(
    py: Python<'_>,
    family: Vec<(String, Py<PyPolynomial>)>,
    beraha: bool,
    limits: &Limits,
) -> Raises<PyPicture> {
    limits.run(py, |budget| {
        let shared = budget.start().remaining();
        let series = family
            .iter()
            .map(|(name, one)| Ok((name, polynomial::roots(&one.get().0.polynomial, &shared)?)));
        plot::roots_of_family(
            &series.collect::<Result<Vec<_>>>()?,
            &plot::RootsOptions::default().beraha(beraha),
        )
        .map(PyPicture)
    })
}

pub(super) fn notation(latex: bool) -> Notation {
    if latex { Notation::Latex } else { Notation::Text }
}
