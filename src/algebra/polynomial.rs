//! Polynomials with big integer coefficients.

use std::borrow::Cow;
use std::convert::Infallible;
use std::ops::{Add, Mul, Sub};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::budget::Meter;

/// A polynomial in λ with exact integer coefficients.
///
/// It serialises as its coefficients in decimal strings, constant term first.
///
/// ```
/// use chromadoku::Polynomial;
///
/// let square = Polynomial::from_coefficients([0, -3, 6, -4, 1]);
/// assert_eq!(square.to_string(), "λ^4 - 4λ^3 + 6λ^2 - 3λ");
/// assert_eq!(square.evaluate(3), 18.into());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct Polynomial(#[serde(with = "crate::text::decimal")] Vec<BigInt>);

#[derive(Deserialize)]
struct Stored(#[serde(with = "crate::text::decimal")] Vec<BigInt>);

impl From<Stored> for Polynomial {
    fn from(stored: Stored) -> Self {
        Self::from_coefficients(stored.0)
    }
}

impl Polynomial {
    /// The polynomial with these coefficients, constant term first.
    pub fn from_coefficients(coefficients: impl IntoIterator<Item = impl Into<BigInt>>) -> Self {
        let mut coefficients: Vec<BigInt> = coefficients.into_iter().map(Into::into).collect();
        let length = coefficients.iter().rposition(|c| !c.is_zero()).map_or(1, |last| last + 1);
        coefficients.resize(length, BigInt::ZERO);
        Self(coefficients)
    }

    /// The coefficients, constant term first. The zero polynomial has the single coefficient 0.
    pub fn coefficients(&self) -> &[BigInt] {
        &self.0
    }

    /// The highest power of λ, taken as 0 for the zero polynomial.
    pub fn degree(&self) -> usize {
        self.0.len() - 1
    }

    /// Whether every coefficient is 0.
    pub fn is_zero(&self) -> bool {
        self.leading().is_zero()
    }

    /// The value at an integer.
    pub fn evaluate(&self, at: impl Into<BigInt>) -> BigInt {
        let Ok(value) = self.evaluate_within(at.into(), || Ok::<_, Infallible>(()));
        value
    }

    pub(crate) fn evaluate_within<E>(
        &self,
        at: BigInt,
        check: impl Fn() -> Result<(), E>,
    ) -> Result<BigInt, E> {
        Ok(self.evaluate_ratio(at, BigInt::one(), check)?.0)
    }

    /// The value at `above` / `below`, as a numerator over `below` to the degree.
    ///
    /// It joins the terms in pairs, since Horner's rule takes quadratic time on big numbers.
    pub(super) fn evaluate_ratio<E>(
        &self,
        mut above: BigInt,
        mut below: BigInt,
        check: impl Fn() -> Result<(), E>,
    ) -> Result<(BigInt, BigInt), E> {
        let mut terms = Cow::Borrowed(self.coefficients());
        // `below` to the number of coefficients that the last term holds, less one. It may be short.
        let (mut last_scale, step) = (BigInt::one(), below.clone());
        while terms.len() > 1 {
            let last_pair = terms.len().is_multiple_of(2).then(|| terms.len() / 2 - 1);
            let short = &last_scale * &step;
            let join = |(at, pair): (usize, &[BigInt])| {
                let scale = if Some(at) == last_pair { &short } else { &below };
                check().map(|()| match pair {
                    [low, high] if scale.is_one() => high * &above + low,
                    [low, high] => high * &above + low * scale,
                    _ => pair[0].clone(),
                })
            };
            terms = terms.chunks(2).enumerate().map(join).collect::<Result<_, E>>()?;
            if last_pair.is_some() {
                last_scale *= &below;
            }
            if terms.len() > 1 {
                (above, below) = (&above * &above, &below * &below);
            }
        }
        Ok((terms[0].clone(), last_scale))
    }

    /// A copy, if there is room for one.
    pub(crate) fn copied(&self, meter: &Meter) -> Result<Self> {
        let bytes = self.0.iter().map(|c| size_of::<BigInt>() as u64 + c.bits() / 8).sum();
        meter.reserve(bytes, "the coefficients")?;
        Ok(self.clone())
    }

    pub(crate) fn constant(value: impl Into<BigInt>) -> Self {
        Self(vec![value.into()])
    }

    pub(super) fn into_coefficients(self) -> Vec<BigInt> {
        self.0
    }

    pub(super) fn leading(&self) -> &BigInt {
        &self.0[self.degree()]
    }

    /// The bits in the largest coefficient.
    pub(crate) fn bits(&self) -> u64 {
        self.0.iter().map(BigInt::bits).max().unwrap_or(0)
    }

    /// (λ − `root`) to a power, by the binomial theorem.
    pub(crate) fn linear_power(root: i64, exponent: usize, meter: &Meter) -> Result<Self> {
        let bits = exponent as f64 * (1.0 + root.abs() as f64).log2();
        reserve(exponent, bits as u64, meter)?;
        let mut coefficients = vec![BigInt::ZERO; exponent + 1];
        coefficients[exponent] = BigInt::one();
        if root != 0 {
            for power in (1..=exponent).rev() {
                meter.check()?;
                coefficients[power - 1] =
                    &coefficients[power] * (-root * power as i64) / (exponent - power + 1);
            }
        }
        Ok(Self(coefficients))
    }

    /// The product of λ − r over `roots`.
    pub(crate) fn with_roots(
        roots: impl IntoIterator<Item = usize>,
        meter: &Meter,
    ) -> Result<Self> {
        let mut roots: Vec<usize> = roots.into_iter().collect();
        roots.sort_unstable();
        let mut product = Self::constant(1);
        for equal in roots.chunk_by(|a, b| a == b).rev() {
            let power = Self::linear_power(equal[0] as i64, equal.len(), meter)?;
            product = product.times(&power, meter)?;
        }
        Ok(product)
    }

    /// The product, within a budget.
    pub(crate) fn times(&self, other: &Self, meter: &Meter) -> Result<Self> {
        let degree = self.degree() + other.degree();
        reserve(degree, self.bits() + other.bits(), meter)?;
        let mut product = vec![BigInt::ZERO; degree + 1];
        for (at, factor) in other.0.iter().enumerate().filter(|(_, factor)| !factor.is_zero()) {
            for (sums, terms) in product[at..].chunks_mut(64).zip(self.0.chunks(64)) {
                meter.check()?;
                add_multiple(sums, terms, factor);
            }
        }
        Ok(Self::from_coefficients(product))
    }

    /// The quotient, if `divisor`, which is not zero, leaves no remainder over the integers.
    pub(super) fn over(&self, divisor: &Self, meter: &Meter) -> Result<Option<Self>> {
        let mut rest = self.copied(meter)?.0;
        let mut quotient = Vec::new();
        for at in (0..rest.len().saturating_sub(divisor.degree())).rev() {
            meter.check()?;
            let (term, remainder) = rest[at + divisor.degree()].div_rem(divisor.leading());
            if !remainder.is_zero() {
                return Ok(None);
            }
            add_multiple(&mut rest[at..], &divisor.0, &-&term);
            quotient.push(term);
        }
        let exact = rest.iter().all(Zero::is_zero);
        Ok(exact.then(|| Self::from_coefficients(quotient.into_iter().rev())))
    }

    /// The quotient by λ to a power that divides it.
    pub(super) fn over_power(mut self, exponent: usize) -> Self {
        self.0.drain(..exponent);
        self
    }

    /// The quotient by λ(λ − 1)…(λ − `size` + 1), which divides it.
    pub(crate) fn over_falling(self, size: usize, meter: &Meter) -> Result<Self> {
        if size == 0 {
            return Ok(self);
        }
        let quotient = self.over(&Self::with_roots(0..size, meter)?, meter)?;
        Ok(quotient.expect("the falling factorial is a factor"))
    }

    /// The coefficients in the Newton basis 1, (λ − a₀), (λ − a₀)(λ − a₁), … with aᵢ = `node(i)`.
    pub(crate) fn to_newton(&self, node: impl Fn(usize) -> i64, meter: &Meter) -> Result<Self> {
        let mut terms = self.copied(meter)?.0;
        for done in 0..self.degree() {
            meter.check()?;
            for at in (done..self.degree()).rev() {
                add_next(&mut terms[at..], node(done));
            }
        }
        Ok(Self(terms))
    }

    /// Undoes [`to_newton`](Self::to_newton).
    pub(crate) fn expand_newton(self, node: impl Fn(usize) -> i64, meter: &Meter) -> Result<Self> {
        let (degree, mut terms) = (self.degree(), self.0);
        for done in (0..degree).rev() {
            meter.check()?;
            for at in done..degree {
                add_next(&mut terms[at..], -node(done));
            }
        }
        Ok(Self(terms))
    }

    /// The polynomial with λ − `by` in place of λ.
    pub(crate) fn shifted(self, by: i64, meter: &Meter) -> Result<Self> {
        self.expand_newton(|_| by, meter)
    }

    pub(super) fn derivative(&self, meter: &Meter) -> Result<Self> {
        let terms = self.copied(meter)?.0.into_iter().enumerate().skip(1);
        Ok(Self::from_coefficients(terms.map(|(power, c)| c * power)))
    }

    /// The common factor of the coefficients, with the sign of the leading one, and what is left
    /// without it. The polynomial is not zero.
    pub(super) fn content_and_primitive(mut self) -> (BigInt, Self) {
        let mut content = self.leading().abs();
        for coefficient in &self.0 {
            content = content.gcd(&(coefficient % &content));
        }
        content *= self.leading().signum();
        for c in &mut self.0 {
            *c /= &content;
        }
        (content, self)
    }

    pub(crate) fn plus_multiple(self, other: &Self, factor: i32) -> Self {
        let mut sum = self.0;
        sum.resize(sum.len().max(other.0.len()), BigInt::ZERO);
        add_multiple(&mut sum, &other.0, &factor.into());
        Self::from_coefficients(sum)
    }
}

fn reserve(degree: usize, bits: u64, meter: &Meter) -> Result<()> {
    let each = size_of::<BigInt>() as u64 + bits / 8;
    meter.reserve(each.saturating_mul(degree as u64), "the coefficients")
}

fn add_multiple(sums: &mut [BigInt], terms: &[BigInt], factor: &BigInt) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}

/// Adds `factor` times the second term to the first: one step of synthetic division.
fn add_next(terms: &mut [BigInt], factor: i64) {
    if let [term, next, ..] = terms {
        match factor {
            0 => {}
            1 => *term += &*next,
            -1 => *term -= &*next,
            _ => *term += &*next * factor,
        }
    }
}

impl Add for &Polynomial {
    type Output = Polynomial;

    fn add(self, other: Self) -> Polynomial {
        self.clone().plus_multiple(other, 1)
    }
}

impl Sub for &Polynomial {
    type Output = Polynomial;

    fn sub(self, other: Self) -> Polynomial {
        self.clone().plus_multiple(other, -1)
    }
}

impl Mul for &Polynomial {
    type Output = Polynomial;

    fn mul(self, other: Self) -> Polynomial {
        let mut product = vec![BigInt::ZERO; self.degree() + other.degree() + 1];
        for (at, factor) in other.0.iter().enumerate() {
            add_multiple(&mut product[at..], &self.0, factor);
        }
        Polynomial::from_coefficients(product)
    }
}
