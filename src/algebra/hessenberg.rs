//! The characteristic polynomial of an integer matrix, from its Hessenberg form modulo primes
//! (Cohen, *A Course in Computational Algebraic Number Theory*, 2.2.9).

use rayon::prelude::*;

use super::Polynomial;
use super::modular::{Prime, Reconstruction};
use crate::Result;
use crate::budget::Meter;

/// det(xI − A) for the square matrix of a `side` that has these `entries`: row, column and value.
pub(crate) fn characteristic(
    side: usize,
    entries: &[(usize, usize, u32)],
    meter: &Meter,
) -> Result<Polynomial> {
    // No coefficient passes ∏(1 + |λ|), and Schur's inequality bounds the mean square of the λ.
    let squares: f64 = entries.iter().map(|entry| f64::from(entry.2).powi(2)).sum();
    let bits = side as f64 * (1.0 + (squares / side.max(1) as f64).sqrt()).log2() + 2.0;
    let primes = Vec::from_iter(Prime::all().take((bits as usize).div_ceil(Prime::BITS)));
    let at_once = rayon::current_num_threads().min(primes.len()) as u64;
    meter.reserve(at_once * 12 * (side as u64).pow(2), "the matrices")?;
    let images = primes.par_iter().map(|&prime| {
        let mut matrix = vec![vec![0; side]; side];
        for &(row, column, value) in entries {
            matrix[row][column] = value.into();
        }
        reduce(&mut matrix, prime, meter)?;
        expand(&matrix, prime, meter)
    });
    let mut coefficients = Reconstruction::new(side + 1);
    for (&prime, image) in primes.iter().zip(images.collect::<Result<Vec<_>>>()?) {
        coefficients.refine(prime, &image);
    }
    Ok(Polynomial::from_coefficients(coefficients.values))
}

fn subtract_multiple(from: &mut [u64], terms: &[u64], factor: u64, prime: Prime) {
    let factor = prime.multiplier(factor);
    for (sum, &term) in from.iter_mut().zip(terms) {
        *sum = prime.minus(*sum, prime.scaled(term, factor));
    }
}

/// Clears all below the subdiagonal, by similarities.
fn reduce(matrix: &mut [Vec<u64>], prime: Prime, meter: &Meter) -> Result<()> {
    for next in 1..matrix.len() {
        meter.check()?;
        let Some(pivot) = (next..matrix.len()).find(|&row| matrix[row][next - 1] != 0) else {
            continue;
        };
        matrix.swap(next, pivot);
        for row in matrix.iter_mut() {
            row.swap(next, pivot);
        }
        let (above, below) = matrix.split_at_mut(next + 1);
        let (pivot, mut factors) = (&above[next][next - 1..], Vec::new());
        let inverse = prime.inverse(pivot[0]);
        for (column, row) in (next + 1..).zip(below).filter(|(_, row)| row[next - 1] != 0) {
            let factor = prime.times(row[next - 1], inverse);
            subtract_multiple(&mut row[next - 1..], pivot, factor, prime);
            factors.push((column, prime.multiplier(factor)));
        }
        for row in &mut *matrix {
            row[next] = factors
                .iter()
                .fold(row[next], |sum, &(at, by)| prime.plus(sum, prime.scaled(row[at], by)));
        }
    }
    Ok(())
}

/// Each leading minor's polynomial follows from those before it, by its last column.
fn expand(matrix: &[Vec<u64>], prime: Prime, meter: &Meter) -> Result<Vec<u64>> {
    let mut minors = vec![vec![1]];
    for last in 0..matrix.len() {
        meter.check()?;
        let (mut next, mut product) = ([&[0], &minors[last][..]].concat(), 1);
        for row in (0..=last).rev() {
            subtract_multiple(
                &mut next,
                &minors[row],
                prime.times(product, matrix[row][last]),
                prime,
            );
            product = prime.times(product, matrix[row][row.saturating_sub(1)]);
            if product == 0 {
                break;
            }
        }
        minors.push(next);
    }
    Ok(minors.swap_remove(matrix.len()))
}
