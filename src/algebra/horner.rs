//! Horner's rule at a complex point in fixed point, on limbs that it reuses.
//!
//! A limb is signed and has bits to spare, so a product needs no carry until its end. Only the limbs of
//! the point that are not zero cost anything, so a point of few bits is cheap at any precision.

use num_bigint::BigInt;
use num_traits::Zero;

use super::Polynomial;
use super::fixed::{Fixed, log_size};

/// A precision is a multiple of this.
pub(super) const LIMB_BITS: u64 = 56;
const HALF: i128 = 1 << (LIMB_BITS - 1);
/// So many products of two limbs cannot overflow, and a point has no use for more.
const MOST_PRODUCTS: usize = 1 << 13;

type Limbs = Vec<i64>;

pub(super) struct Horner {
    coefficients: Vec<Limbs>,
    /// The base 2 logarithm of the size of the leading coefficient, and its sign.
    pub leading: (f64, f64),
}

fn limbs(value: &BigInt) -> Limbs {
    let (sign, bytes) = value.to_bytes_le();
    let limb = |bytes: &[u8]| bytes.iter().rev().fold(0, |limb, &byte| limb << 8 | i64::from(byte));
    let sign = if sign == num_bigint::Sign::Minus { -1 } else { 1 };
    bytes.chunks(LIMB_BITS as usize / 8).map(|bytes| sign * limb(bytes)).collect()
}

fn joined(limbs: &[i64]) -> BigInt {
    limbs.iter().rev().fold(BigInt::zero(), |value, &limb| (value << LIMB_BITS) + limb)
}

impl Horner {
    pub fn new(polynomial: &Polynomial) -> Self {
        let sign = if *polynomial.leading() < BigInt::zero() { -1.0 } else { 1.0 };
        let coefficients = polynomial.coefficients().iter().map(limbs).collect();
        Self { coefficients, leading: (log_size(polynomial.leading()), sign) }
    }

    /// The value, and then the slope if `N` is 2. Each step loses under 2 in the last place.
    pub fn evaluate<const N: usize>(&self, z: &Fixed, precision: u64) -> [Fixed; N] {
        let point = (precision / LIMB_BITS) as usize;
        let [re, im] = [&z.re, &z.im].map(|part| {
            let all = limbs(part).into_iter().enumerate().rev().filter(|limb| limb.1 != 0);
            Vec::from_iter(all.take(MOST_PRODUCTS))
        });
        let reach = re.iter().chain(&im).map(|limb| limb.0).fold(point, usize::max);
        let mut results: [[Limbs; 2]; N] = std::array::from_fn(|_| Default::default());
        let mut sums: [Vec<i128>; 2] = Default::default();
        for coefficient in self.coefficients.iter().rev() {
            for at in (0..N).rev() {
                let [a, b] = &results[at];
                let (added, shift) = match at {
                    0 => ([&coefficient[..], &[]], 2 * point),
                    _ => (results[at - 1].each_ref().map(Vec::as_slice), point),
                };
                let length = (a.len().max(b.len()) + reach)
                    .max(shift + added[0].len().max(added[1].len()))
                    + 2;
                for ((sum, added), (own, other, sign)) in
                    sums.iter_mut().zip(added).zip([(a, b, -1), (b, a, 1)])
                {
                    sum.clear();
                    sum.resize(length, 0);
                    add_multiple(&mut sum[shift..], added, 1);
                    for &(place, limb) in &re {
                        add_multiple(&mut sum[place..], own, limb);
                    }
                    for &(place, limb) in &im {
                        add_multiple(&mut sum[place..], other, sign * limb);
                    }
                }
                for (result, sum) in results[at].iter_mut().zip(&sums) {
                    round(sum, point, result);
                }
            }
        }
        results.map(|[re, im]| Fixed { re: joined(&re), im: joined(&im) })
    }
}

#[inline(always)]
fn add_multiple(sums: &mut [i128], limbs: &[i64], factor: i64) {
    for (sum, &limb) in sums.iter_mut().zip(limbs) {
        *sum += i128::from(limb) * i128::from(factor);
    }
}

/// Settles the carries, and keeps the limbs from the `point` on. Those three below it cannot matter.
#[inline(always)]
fn round(sums: &[i128], point: usize, result: &mut Limbs) {
    let mut carry = sums[point.saturating_sub(3)..point]
        .iter()
        .fold(0, |carry, sum| (sum + carry + HALF) >> LIMB_BITS);
    result.clear();
    result.extend(sums[point..].iter().map(|sum| {
        let total = sum + carry;
        carry = (total + HALF) >> LIMB_BITS;
        (total - (carry << LIMB_BITS)) as i64
    }));
    while result.pop_if(|top| *top == 0).is_some() {}
}
