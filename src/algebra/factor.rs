//! A polynomial as a product: integer roots first, then repeated factors, then irreducible ones.

use num_integer::Integer;
use num_traits::Zero;

use super::modular::{Prime, Reconstruction};
use super::residues::Ring;
use super::{Factor, Factorisation, Polynomial, irreducible};
use crate::budget::Meter;
use crate::{Budget, Result};

/// Integer roots are sought this far from 0. A chromatic polynomial's are below its number of colours.
const INTEGER_ROOT_REACH: f64 = crate::limits::COLOUR as f64;

impl Polynomial {
    /// The irreducible factors over the integers. A factor of degree past 400, or a rare one that
    /// defeats the search, is left whole and not marked [`irreducible`](Factor::irreducible).
    ///
    /// ```
    /// use chromadoku::{Budget, Polynomial};
    ///
    /// let square = Polynomial::from_coefficients([0, -3, 6, -4, 1]);
    /// let product = square.factor(&Budget::default())?;
    /// assert_eq!(product.to_string(), "λ(λ - 1)(λ^2 - 3λ + 3)");
    /// # Ok::<(), chromadoku::Error>(())
    /// ```
    ///
    /// # Errors
    /// The budget runs out.
    pub fn factor(&self, budget: &Budget) -> Result<Factorisation> {
        let meter = budget.start();
        let Factorisation { constant, factors: coarse } = square_free(self, &meter)?;
        let mut factors = Vec::new();
        for factor in coarse {
            factors.extend(irreducible::split(factor, &meter)?);
        }
        factors.sort_by_key(|factor| factor.polynomial.degree());
        Ok(Factorisation { constant, factors })
    }
}

/// A linear factor for each integer root, and the other roots grouped by multiplicity.
pub(super) fn square_free(polynomial: &Polynomial, meter: &Meter) -> Result<Factorisation> {
    let mut factors = Vec::new();
    if polynomial.degree() == 0 {
        return Ok(Factorisation { constant: polynomial.leading().clone(), factors });
    }
    let (constant, primitive) = polynomial.copied(meter)?.content_and_primitive();
    let rest = divide_out_integer_roots(primitive, &mut factors, meter)?;

    // Musser's algorithm. `distinct` has each root once whose multiplicity is yet to come.
    let mut repeats = gcd(&rest, &rest.derivative(meter)?, meter)?;
    let mut distinct = quotient(&rest, &repeats, meter)?;
    let mut multiplicity = 1;
    while distinct.degree() > 0 {
        let later = gcd(&distinct, &repeats, meter)?;
        let polynomial = quotient(&distinct, &later, meter)?;
        if polynomial.degree() > 0 {
            let irreducible = polynomial.degree() == 1;
            factors.push(Factor { polynomial, multiplicity, irreducible });
        }
        repeats = quotient(&repeats, &later, meter)?;
        distinct = later;
        multiplicity += 1;
    }
    Ok(Factorisation { constant, factors })
}

fn divide_out_integer_roots(
    polynomial: Polynomial,
    factors: &mut Vec<Factor>,
    meter: &Meter,
) -> Result<Polynomial> {
    let mut found = |root: i64, multiplicity| {
        if multiplicity > 0 {
            let polynomial = Polynomial::from_coefficients([-root, 1]);
            factors.push(Factor { polynomial, multiplicity, irreducible: true });
        }
    };
    let zeros = polynomial.coefficients().iter().take_while(|c| c.is_zero()).count();
    found(0, zeros);
    let mut rest = polynomial.over_power(zeros);
    let reach = root_bound(&rest).min(INTEGER_ROOT_REACH) as i64;
    for root in (1..=reach).flat_map(|size| [size, -size]) {
        meter.check()?;
        let mut multiplicity = 0;
        while (&rest.coefficients()[0] % root).is_zero()
            && rest.evaluate_within(root.into(), || meter.check())?.is_zero()
        {
            rest = quotient(&rest, &Polynomial::from_coefficients([-root, 1]), meter)?;
            multiplicity += 1;
        }
        found(root, multiplicity);
    }
    Ok(rest)
}

/// Fujiwara's bound on the modulus of a root, rounded up.
fn root_bound(polynomial: &Polynomial) -> f64 {
    let lower = polynomial.coefficients().iter().rev().enumerate().skip(1);
    2.0 * lower.map(|(gap, c)| (c.bits() as f64 / gap as f64).exp2()).fold(0.0, f64::max)
}

fn quotient(dividend: &Polynomial, factor: &Polynomial, meter: &Meter) -> Result<Polynomial> {
    Ok(dividend.over(factor, meter)?.expect("a primitive factor divides over the integers"))
}

/// The primitive greatest common divisor, rebuilt from its images modulo primes (Brown's algorithm).
fn gcd(a: &Polynomial, b: &Polynomial, meter: &Meter) -> Result<Polynomial> {
    if a.degree() == 0 || b.degree() == 0 {
        return Ok(Polynomial::constant(1));
    }
    let leading = a.leading().gcd(b.leading());
    let mut divisor = Reconstruction::new(a.degree() + 2);
    for prime in Prime::all().filter(|prime| prime.residue(&leading) != 0) {
        let ring = Ring { prime, meter };
        let (image, _) = ring.gcd(&ring.of(a), &ring.of(b))?;
        if image.len() == 1 {
            break;
        }
        // An unlucky prime gives too high a degree.
        if image.len() > divisor.values.len() {
            continue;
        } else if image.len() < divisor.values.len() {
            divisor = Reconstruction::new(image.len());
        }
        if !divisor.refine(prime, &ring.scaled(&image, prime.residue(&leading))) {
            let (_, guess) =
                Polynomial::from_coefficients(divisor.values.clone()).content_and_primitive();
            if a.over(&guess, meter)?.is_some() && b.over(&guess, meter)?.is_some() {
                return Ok(guess);
            }
        }
    }
    Ok(Polynomial::constant(1))
}
