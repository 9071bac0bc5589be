//! Reading a fraction, and a polynomial's value at one.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Pow, ToPrimitive, Zero};

use super::Polynomial;
use crate::{Budget, Error, Result};

/// The nearest `f64`.
pub(crate) fn to_float(fraction: &BigRational) -> f64 {
    fraction.to_f64().unwrap_or(f64::NAN)
}

/// Reads text such as `3`, `-5/2` or `2.5`.
///
/// # Errors
/// It is no such text, or the denominator is 0.
pub fn parse_fraction(text: &str) -> Result<BigRational> {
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
