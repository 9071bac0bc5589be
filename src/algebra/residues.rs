//! Polynomials modulo a prime, and their irreducible factors (Cantor and Zassenhaus, 1981).

use rand::RngExt;

use super::Polynomial;
use super::modular::Prime;
use crate::Result;
use crate::budget::Meter;

/// Coefficients modulo a prime, constant term first, with no leading zero. Zero has none.
pub(super) type Residues = Vec<u64>;

/// The polynomials modulo one prime.
#[derive(Clone, Copy)]
pub(super) struct Ring<'a> {
    pub prime: Prime,
    pub meter: &'a Meter,
}

fn trimmed(mut terms: Vec<u64>) -> Residues {
    while terms.pop_if(|last| *last == 0).is_some() {}
    terms
}

impl Ring<'_> {
    pub fn of(self, polynomial: &Polynomial) -> Residues {
        trimmed(polynomial.coefficients().iter().map(|c| self.prime.residue(c)).collect())
    }

    pub fn scaled(self, a: &[u64], factor: u64) -> Residues {
        trimmed(a.iter().map(|&term| self.prime.times(term, factor)).collect())
    }

    fn subtract_multiple(self, from: &mut [u64], terms: &[u64], factor: u64) {
        for (sum, &term) in from.iter_mut().zip(terms) {
            *sum = self.prime.minus(*sum, self.prime.times(term, factor));
        }
    }

    /// `from` less the product of `a` and `b`.
    fn minus_product(self, mut from: Residues, a: &[u64], b: &[u64]) -> Residues {
        from.resize(from.len().max(a.len() + b.len()), 0);
        for (at, &factor) in a.iter().enumerate() {
            self.subtract_multiple(&mut from[at..], b, factor);
        }
        trimmed(from)
    }

    /// The quotient and the remainder. `divisor` is not zero.
    pub fn divide(self, mut rest: Residues, divisor: &[u64]) -> Result<(Residues, Residues)> {
        self.meter.check()?;
        let degree = divisor.len() - 1;
        let inverse = self.prime.inverse(divisor[degree]);
        let mut quotient = vec![0; rest.len().saturating_sub(degree)];
        for (at, term) in quotient.iter_mut().enumerate().rev() {
            if at % 256 == 255 {
                self.meter.check()?;
            }
            *term = self.prime.times(rest[at + degree], inverse);
            self.subtract_multiple(&mut rest[at..], divisor, *term);
        }
        Ok((quotient, trimmed(rest)))
    }

    pub fn times(self, a: &[u64], b: &[u64], modulus: &[u64]) -> Result<Residues> {
        let product = self.minus_product(Vec::new(), &self.scaled(a, self.prime.0 - 1), b);
        Ok(self.divide(product, modulus)?.1)
    }

    fn power(self, base: &[u64], exponent: u64, modulus: &[u64]) -> Result<Residues> {
        (0..=exponent.ilog2()).rev().try_fold(vec![1], |result, bit| {
            let square = self.times(&result, &result, modulus)?;
            if exponent >> bit & 1 == 1 { self.times(&square, base, modulus) } else { Ok(square) }
        })
    }

    /// Euclid's algorithm: the monic greatest common divisor of `a` and `b`, which are not both zero,
    /// and a polynomial whose product with `a` equals it modulo `b`.
    pub fn gcd(self, a: &[u64], b: &[u64]) -> Result<(Residues, Residues)> {
        let (mut this, mut next) = ((a.to_vec(), vec![1]), (b.to_vec(), Vec::new()));
        while !next.0.is_empty() {
            let (quotient, remainder) = self.divide(this.0, &next.0)?;
            let multiplier = self.minus_product(this.1, &quotient, &next.1);
            this = std::mem::replace(&mut next, (remainder, multiplier));
        }
        let inverse = self.prime.inverse(this.0[this.0.len() - 1]);
        Ok((self.scaled(&this.0, inverse), self.scaled(&this.1, inverse)))
    }

    /// The monic irreducible factors of `whole`, which has degree 2 or more and repeats none.
    pub fn factors(self, whole: &[u64]) -> Result<Vec<Residues>> {
        // Raising to the power p is linear, so the powers of xᵖ make it a product by a matrix.
        let step = self.power(&[0, 1], self.prime.0, whole)?;
        let mut rows = vec![vec![1]];
        for at in 0..whole.len() - 2 {
            rows.push(self.times(&rows[at], &step, whole)?);
        }
        let frobenius = |a: &[u64]| {
            let mut sum = vec![0; rows.len()];
            for (row, &term) in rows.iter().zip(a) {
                self.subtract_multiple(&mut sum, row, self.prime.minus(0, term));
            }
            trimmed(sum)
        };

        // The irreducible polynomials of degree d divide x^(p^d) − x.
        let mut rest = self.gcd(whole, &[])?.0;
        let (mut factors, mut power, mut degree) = (Vec::new(), vec![0, 1], 1);
        while 2 * degree < rest.len() {
            power = frobenius(&power);
            let product = self.gcd(&rest, &self.minus_product(power.clone(), &[1], &[0, 1]))?.0;
            rest = self.divide(rest, &product)?.0;
            factors.extend(self.equal_degree_factors(product, degree, frobenius)?);
            degree += 1;
        }
        factors.extend((rest.len() > 1).then_some(rest));
        Ok(factors)
    }

    /// The norm of a random polynomial is a square modulo about half of the factors.
    fn equal_degree_factors(
        self,
        product: Residues,
        degree: usize,
        frobenius: impl Fn(&[u64]) -> Residues,
    ) -> Result<Vec<Residues>> {
        let mut random = crate::random::seeded(0);
        let (mut pending, mut factors) = (vec![product], Vec::new());
        while let Some(part) = pending.pop() {
            if part.len() <= degree + 1 {
                factors.extend((part.len() > 1).then_some(part));
                continue;
            }
            let guess =
                trimmed(part[1..].iter().map(|_| random.random_range(0..self.prime.0)).collect());
            let norm = (1..degree)
                .try_fold(guess.clone(), |norm, _| self.times(&frobenius(&norm), &guess, &part))?;
            let sign = self.power(&norm, self.prime.0 / 2, &part)?;
            let squares = self.gcd(&part, &self.minus_product(sign, &[1], &[1]))?.0;
            pending.extend([self.divide(part, &squares)?.0, squares]);
        }
        Ok(factors)
    }
}
