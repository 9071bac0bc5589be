//! The number-theoretic transform, which turns a convolution into products of single residues.

use super::modular::{Multiplier, Prime};

/// 29 · 2⁵⁷ + 1, of which 3 is a primitive root.
const PRIME: Prime = Prime(29 << 57 | 1);

/// The transform of one length, a power of 2. It is exact while every result is below 2⁶⁰ in size.
pub(crate) struct Transform {
    /// The roots of unity in bit-reversed order, so that each block of butterflies needs just one.
    roots: Vec<Multiplier>,
    inverse_roots: Vec<Multiplier>,
    /// Undoes the length, and the 2⁻⁶⁴ that a product gains.
    scale: Multiplier,
}

impl Transform {
    pub fn new(length: usize) -> Self {
        let table = |generator: u64| {
            let mut roots = vec![1];
            while 2 * roots.len() < length {
                let step =
                    PRIME.multiplier(PRIME.power(generator, PRIME.0 / (4 * roots.len() as u64)));
                for at in 0..roots.len() {
                    roots.push(PRIME.scaled(roots[at], step));
                }
            }
            roots.into_iter().map(|root| PRIME.multiplier(root)).collect()
        };
        let scale = PRIME.times(PRIME.inverse(length as u64), PRIME.power(2, 64));
        Self {
            roots: table(3),
            inverse_roots: table(PRIME.inverse(3)),
            scale: PRIME.multiplier(scale),
        }
    }

    pub fn forward(&self, values: Vec<i64>) -> Vec<u64> {
        let mut values = Vec::from_iter(values.into_iter().map(residue));
        for half in (0..values.len().ilog2()).rev().map(|level| 1 << level) {
            for (block, &root) in values.chunks_exact_mut(2 * half).zip(&self.roots) {
                let (low, high) = block.split_at_mut(half);
                for (a, b) in low.iter_mut().zip(high) {
                    let turned = PRIME.scaled(*b, root);
                    (*a, *b) = (PRIME.plus(*a, turned), PRIME.minus(*a, turned));
                }
            }
        }
        values
    }

    /// Adds `factor` times the convolution of two transformed lists.
    pub fn add_product(sums: &mut [u64], a: &[u64], b: &[u64], factor: i32) {
        let (reduce, factor) = (PRIME.montgomery(), PRIME.multiplier(residue(factor.into())));
        for (sum, (&a, &b)) in sums.iter_mut().zip(a.iter().zip(b)) {
            *sum = PRIME.plus(*sum, PRIME.scaled(reduce(u128::from(a) * u128::from(b)), factor));
        }
    }

    /// The integers that some sums of products stand for.
    pub fn inverse(&self, mut sums: Vec<u64>) -> Vec<i64> {
        for half in (0..sums.len().ilog2()).map(|level| 1 << level) {
            for (block, &root) in sums.chunks_exact_mut(2 * half).zip(&self.inverse_roots) {
                let (low, high) = block.split_at_mut(half);
                for (a, b) in low.iter_mut().zip(high) {
                    (*a, *b) = (PRIME.plus(*a, *b), PRIME.scaled(PRIME.0 + *a - *b, root));
                }
            }
        }
        let signed =
            |residue: u64| residue as i64 - if residue > PRIME.0 / 2 { PRIME.0 as i64 } else { 0 };
        sums.into_iter().map(|sum| signed(PRIME.scaled(sum, self.scale))).collect()
    }
}

fn residue(small: i64) -> u64 {
    (small + (small >> 63 & PRIME.0 as i64)) as u64
}
