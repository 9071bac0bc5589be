//! Exact fractions, and a polynomial's value at one.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Pow, Signed, ToPrimitive, Zero};
use serde::{Deserialize, Serialize};

use super::Polynomial;
use crate::{Budget, Error, Result};

/// A fraction in its lowest terms. It is read from text such as `3`, `-5/2` or `2.5`, and is a string in JSON.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Fraction {
    numerator: BigInt,
    denominator: BigInt,
}

impl Fraction {
    /// `below` is not 0.
    pub(super) fn reduced(above: BigInt, below: BigInt) -> Self {
        let common = above.gcd(&below) * below.signum();
        Self { numerator: above / &common, denominator: below / common }
    }

    /// The same for any integers.
    pub(crate) fn ratio(above: impl Into<BigInt>, below: impl Into<BigInt>) -> Self {
        Self::reduced(above.into(), below.into())
    }

    pub(crate) fn rational(&self) -> BigRational {
        BigRational::new_raw(self.numerator.clone(), self.denominator.clone())
    }

    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        self.rational().to_f64().unwrap_or(f64::NAN)
    }

    /// The number above the line, which has the sign.
    pub fn numerator(&self) -> &BigInt {
        &self.numerator
    }

    /// The number below the line, which is at least 1.
    pub fn denominator(&self) -> &BigInt {
        &self.denominator
    }
}

impl From<BigInt> for Fraction {
    fn from(numerator: BigInt) -> Self {
        Self { numerator, denominator: BigInt::one() }
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Fraction> for String {
    fn from(fraction: Fraction) -> Self {
        fraction.to_string()
    }
}

impl TryFrom<String> for Fraction {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl FromStr for Fraction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (above, below) = parse_fraction(text)?.into_raw();
        Ok(Self::reduced(above, below))
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.denominator.is_one() {
            self.numerator.fmt(f)
        } else {
            f.pad(&format!("{}/{}", self.numerator, self.denominator))
        }
    }
}

/// Reads text such as `3`, `-5/2` or `2.5`.
pub(crate) fn parse_fraction(text: &str) -> Result<BigRational> {
    let integer = |digits: &str| digits.parse::<BigInt>().ok();
    let parts = match (text.split_once('/'), text.split_once('.')) {
        (Some((above, below)), _) => integer(above).zip(integer(below)),
        (_, Some((whole, places))) if places.bytes().all(|byte| byte.is_ascii_digit()) => {
            integer(&format!("{whole}{places}")).zip(Some(Pow::pow(BigInt::from(10), places.len())))
        }
        _ => integer(text).zip(Some(BigInt::one())),
    };
    let (above, below) =
        parts.ok_or_else(|| Error::input("expected a number such as 3, 5/2 or 2.5"))?;
    if below.is_zero() {
        return Err(Error::input("the denominator is 0"));
    }
    Ok(BigRational::new(above, below))
}

impl Polynomial {
    /// The exact value at a fraction.
    ///
    /// ```
    /// use chromadoku::{BigRational, Budget, Polynomial};
    ///
    /// let square = Polynomial::from_coefficients([0, -3, 6, -4, 1]);
    /// let value = square.value(&BigRational::new(5.into(), 2.into()), &Budget::default())?;
    /// assert_eq!(value.to_string(), "105/16");
    /// # Ok::<(), chromadoku::Error>(())
    /// ```
    ///
    /// # Errors
    /// The budget runs out.
    pub fn value(&self, at: &BigRational, budget: &Budget) -> Result<BigRational> {
        let meter = budget.start();
        let (above, below) = (at.numer(), at.denom());
        let bits = (above.bits() + below.bits()).saturating_mul(self.degree() as u64);
        meter.reserve(bits, "the value")?;
        let (mut numerator, mut denominator) =
            self.evaluate_ratio(above.clone(), below.clone(), || meter.check())?;
        if numerator.is_zero() {
            return Ok(numerator.into());
        }
        // Only the primes of `below` can cancel, which spares a gcd of two long numbers.
        loop {
            meter.check()?;
            let shared = below.gcd(&(&numerator % below));
            let shared = shared.gcd(&(&denominator % &shared));
            if shared.is_one() {
                return Ok(BigRational::new_raw(numerator, denominator));
            }
            numerator /= &shared;
            denominator /= shared;
        }
    }
}
