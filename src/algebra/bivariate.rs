//! Polynomials in two variables.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Pow, Zero};
use serde::{Deserialize, Serialize};

use super::Polynomial;
use crate::{Budget, Result};

/// A multiple of a power of x and a power of y.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// The exponent of x.
    pub x: usize,
    /// The exponent of y.
    pub y: usize,
    /// The multiple.
    #[serde(with = "crate::text::decimal")]
    pub coefficient: BigInt,
}

/// A polynomial in x and y with exact integer coefficients. It serialises as its terms.
///
/// ```
/// let triangle = chromadoku::polynomial::Bivariate::from_terms([(2, 0, 1), (1, 0, 1), (0, 1, 1)]);
/// assert_eq!(triangle.to_string(), "x^2 + x + y");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "Vec<Term>")]
pub struct Bivariate(Vec<Term>);

impl From<Vec<Term>> for Bivariate {
    fn from(mut terms: Vec<Term>) -> Self {
        terms.sort_by_key(|term| (term.x, term.y));
        terms.dedup_by(|later, first| {
            let is_alike = (later.x, later.y) == (first.x, first.y);
            if is_alike {
                first.coefficient += &later.coefficient;
            }
            is_alike
        });
        terms.retain(|term| !term.coefficient.is_zero());
        Self(terms)
    }
}

impl Bivariate {
    /// The sum of some terms, each as the exponents of x and y and its coefficient.
    pub fn from_terms(terms: impl IntoIterator<Item = (usize, usize, impl Into<BigInt>)>) -> Self {
        Vec::from_iter(terms.into_iter().map(|(x, y, c)| Term { x, y, coefficient: c.into() }))
            .into()
    }

    /// The terms that are not 0, by rising powers of x and then of y.
    pub fn terms(&self) -> &[Term] {
        &self.0
    }

    /// The exact value at a point.
    ///
    /// # Errors
    /// The budget runs out.
    pub fn value(&self, x: &BigRational, y: &BigRational, budget: &Budget) -> Result<BigRational> {
        let meter = budget.start();
        let highest = |exponent: fn(&Term) -> usize| self.0.iter().map(exponent).max().unwrap_or(0);
        let (across, along) = (highest(|term| term.x), highest(|term| term.y));
        let size = |at: &BigRational, degree: usize| {
            (at.numer().bits() + at.denom().bits()).saturating_mul(degree as u64)
        };
        meter.reserve(
            size(x, across).saturating_add(size(y, along)).saturating_mul(across as u64 / 8 + 1),
            "the value",
        )?;
        let at =
            |coefficients: Vec<BigInt>, point: &BigRational, degree: usize| -> Result<BigInt> {
                let polynomial = Polynomial::from_coefficients(coefficients);
                let (above, below) = (point.numer().clone(), point.denom().clone());
                let value = polynomial.evaluate_ratio(above, below, || meter.check())?.0;
                Ok(value * Pow::pow(point.denom(), degree - polynomial.degree()))
            };
        let mut lines = vec![BigInt::ZERO; across + 1];
        for line in self.0.chunk_by(|a, b| a.x == b.x) {
            let mut coefficients = vec![BigInt::ZERO; line[line.len() - 1].y + 1];
            for term in line {
                coefficients[term.y] = term.coefficient.clone();
            }
            lines[line[0].x] = at(coefficients, y, along)?;
        }
        let below = Pow::pow(x.denom(), across) * Pow::pow(y.denom(), along);
        Ok(BigRational::new(at(lines, x, across)?, below))
    }

    /// The polynomial in y that is left when x is 0, or else 1.
    pub(crate) fn with_x(&self, is_one: bool) -> Polynomial {
        let mut sums = vec![BigInt::ZERO; self.0.iter().map(|term| term.y + 1).max().unwrap_or(0)];
        for term in self.0.iter().filter(|term| is_one || term.x == 0) {
            sums[term.y] += &term.coefficient;
        }
        Polynomial::from_coefficients(sums)
    }

    /// The product with a power of x and a power of y.
    pub(crate) fn raised(mut self, x: usize, y: usize) -> Self {
        for term in &mut self.0 {
            (term.x, term.y) = (term.x + x, term.y + y);
        }
        self
    }
}
