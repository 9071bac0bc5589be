//! Arithmetic modulo word-sized primes, and the way back to integers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

/// A prime below 2⁶².
#[derive(Clone, Copy)]
pub(crate) struct Prime(pub u64);

/// A residue, with its share of the prime in 64 bits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Multiplier {
    value: u64,
    share: u64,
}

impl Prime {
    pub const BITS: usize = 61;

    /// Distinct primes of more than [`BITS`](Self::BITS) bits, as many as anyone needs.
    pub fn all() -> impl Iterator<Item = Self> {
        let largest = (1 << 62) - 57;
        let smaller = (1..).map(move |step| Self(largest - 2 * step));
        std::iter::once(Self(largest)).chain(smaller.filter(|candidate| candidate.is_prime()))
    }

    /// Distinct primes just below 2 to the power `bits`, which is from 32 to 62.
    pub fn below(bits: u32) -> impl Iterator<Item = Self> {
        (0..)
            .map(move |step| Self((1 << bits) - 1 - 2 * step))
            .filter(|candidate| candidate.is_prime())
    }

    /// Miller and Rabin's test, with bases that make it exact for 64 bits.
    fn is_prime(self) -> bool {
        let minus_one = self.0 - 1;
        let twos = minus_one.trailing_zeros();
        [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37].into_iter().all(|base| {
            self.power(base, minus_one >> twos) == 1
                || (1..=twos).any(|halved| self.power(base, minus_one >> halved) == minus_one)
        })
    }

    pub fn times(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }

    #[inline]
    pub fn plus(self, a: u64, b: u64) -> u64 {
        (a + b).min((a + b).wrapping_sub(self.0))
    }

    #[inline]
    pub fn minus(self, a: u64, b: u64) -> u64 {
        a.wrapping_sub(b).min(a.wrapping_sub(b).wrapping_add(self.0))
    }

    /// Prepares a residue that is to multiply many others.
    pub fn multiplier(self, value: u64) -> Multiplier {
        Multiplier { value, share: ((u128::from(value) << 64) / u128::from(self.0)) as u64 }
    }

    /// Shoup's product, which needs no division. `a` may be any word.
    #[inline]
    pub fn scaled(self, a: u64, by: Multiplier) -> u64 {
        let quotient = ((u128::from(a) * u128::from(by.share)) >> 64) as u64;
        let rest = a.wrapping_mul(by.value).wrapping_sub(quotient.wrapping_mul(self.0));
        rest.min(rest.wrapping_sub(self.0))
    }

    pub fn power(self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |result, bit| {
            let square = self.times(result, result);
            if exponent >> bit & 1 == 1 { self.times(square, base) } else { square }
        })
    }

    pub fn inverse(self, a: u64) -> u64 {
        self.power(a, self.0 - 2)
    }

    /// Montgomery's reduction: a number below 2¹²⁶ over 2⁶⁴, as a residue below 2⁶³, with no division.
    pub fn montgomery(self) -> impl Fn(u128) -> u64 {
        // Each of Newton's steps doubles the right bits of the inverse modulo 2⁶⁴.
        let newton = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(self.0.wrapping_mul(x)));
        let minus_inverse = (0..6).fold(1, newton).wrapping_neg();
        move |value| {
            let multiple = u128::from((value as u64).wrapping_mul(minus_inverse));
            ((value + multiple * u128::from(self.0)) >> 64) as u64
        }
    }

    pub fn residue(self, value: &BigInt) -> u64 {
        value.mod_floor(&self.0.into()).iter_u64_digits().next().unwrap_or(0)
    }
}

/// Integers being rebuilt from their residues, by the Chinese remainder theorem.
pub(crate) struct Reconstruction {
    /// The integers of least magnitude that have the residues so far.
    pub values: Vec<BigInt>,
    modulus: BigInt,
}

impl Reconstruction {
    pub fn new(count: usize) -> Self {
        Self { values: vec![BigInt::ZERO; count], modulus: BigInt::one() }
    }

    /// Takes in the residues for one more prime, and says whether any value changed.
    pub fn refine(&mut self, prime: Prime, residues: &[u64]) -> bool {
        let inverse = prime.inverse(prime.residue(&self.modulus));
        let mut changed = false;
        for (value, &residue) in self.values.iter_mut().zip(residues) {
            let steps = prime.times(prime.minus(residue, prime.residue(value)), inverse);
            let wrap = if steps > prime.0 / 2 { prime.0 } else { 0 };
            *value += &self.modulus * (steps as i64 - wrap as i64);
            changed |= steps != 0;
        }
        self.modulus *= prime.0;
        changed
    }
}
