//! Complex numbers in fixed point, and the way to and from floating point.

use nalgebra::Complex;
use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

/// A complex number in fixed point. Its user knows how many bits follow the point.
#[derive(Clone, Default)]
pub(super) struct Fixed {
    pub re: BigInt,
    pub im: BigInt,
}

impl Fixed {
    pub fn from_float(z: Complex<f64>, precision: u64) -> Option<Self> {
        let part = |x: f64| {
            let spare = (60.0 - x.abs().log2()).clamp(0.0, 1000.0) as i32;
            Some(BigInt::from_f64(x * 2f64.powi(spare))? << precision >> spare)
        };
        Some(Self { re: part(z.re)?, im: part(z.im)? })
    }

    pub fn to_float(&self, precision: u64) -> Complex<f64> {
        Complex::new(scaled(&self.re, precision), scaled(&self.im, precision))
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self { re: &self.re - &other.re, im: &self.im - &other.im }
    }

    pub fn bits(&self) -> u64 {
        self.re.bits().max(self.im.bits())
    }
}

/// `value` over 2 to the power `bits`, even where either alone would overflow.
fn scaled(value: &BigInt, bits: u64) -> f64 {
    let dropped = value.bits().saturating_sub(128);
    let head = (value >> dropped).to_f64().unwrap_or(f64::NAN);
    head * (dropped as f64 - bits as f64).exp2()
}

pub(super) fn ratio(numerator: &BigInt, denominator: &BigInt) -> f64 {
    let bits = denominator.bits() + 128;
    scaled(&((numerator << bits) / denominator), bits)
}

/// The base 2 logarithm of the magnitude.
pub(super) fn log_size(value: &BigInt) -> f64 {
    scaled(value, value.bits()).abs().log2() + value.bits() as f64
}

pub(super) fn modulus(z: Complex<f64>) -> f64 {
    z.re.hypot(z.im)
}
