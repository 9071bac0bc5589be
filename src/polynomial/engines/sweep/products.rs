//! The products of rows that a join needs.
//!
//! A short row multiplies a long one a digit at a time. Otherwise each row is laid out flat, in thirds of
//! digits, and transformed once. Then a pair costs one product for each place, and a new state one
//! transform back.

use rayon::prelude::*;

use super::moves::Term;
use super::rows::{DIGIT_BITS, Row, Shape, Sum};
use super::table::Rows;
use crate::Result;
use crate::algebra::Transform;
use crate::budget::Meter;
use crate::budget::step::Pace;

const PIECES: usize = 3;
const PIECE_BITS: u32 = DIGIT_BITS / PIECES as u32;
/// So many products of two pieces keep the transform exact.
const MOST_PRODUCTS: usize = 1 << (60 - 2 * (PIECE_BITS - 1));

/// Two tables whose rows all have weight 1.
pub(super) struct Products<'a> {
    tables: [&'a Rows; 2],
    /// The shape of a product.
    pub shape: Shape,
    transformed: Option<(Transform, [Vec<Vec<u64>>; 2])>,
    /// The most products that fall on one place when two rows are multiplied.
    overlap: usize,
}

impl<'a> Products<'a> {
    /// `terms` and `states` are the numbers that the join has.
    pub fn new(tables: [&'a Rows; 2], terms: usize, states: usize, meter: &Meter) -> Result<Self> {
        let [left, right] = tables;
        let shape: Shape =
            std::array::from_fn(|at| left.shape[at] + right.shape[at] - usize::from(at > 0));
        let overlap =
            PIECES * left.shape.iter().product::<usize>().min(right.shape.iter().product());
        let mut products = Self { tables, shape, transformed: None, overlap };
        let length = products.length();
        let transforms = (left.len() + right.len() + states) as f64 * f64::from(length.ilog2());
        let direct = terms as f64 * left.mean_words() as f64 * right.mean_words() as f64;
        let bytes = 8
            * length as u64
            * (left.len() + right.len() + 4 * rayon::current_num_threads()) as u64;
        if direct > length as f64 * (terms as f64 + 0.5 * transforms)
            && 2 * overlap < MOST_PRODUCTS
            && meter.reserve(bytes, "").is_ok()
        {
            let transform = Transform::new(length);
            let all = |rows: &Rows| -> Result<Vec<_>> {
                (0..rows.len())
                    .into_par_iter()
                    .map(|at| {
                        meter.check().map(|()| transform.forward(products.flat(rows.get(at))))
                    })
                    .collect()
            };
            let both = [all(left)?, all(right)?];
            products.transformed = Some((transform, both));
        }
        Ok(products)
    }

    fn length(&self) -> usize {
        (PIECES * self.shape.iter().product::<usize>()).next_power_of_two()
    }

    fn flat(&self, row: Row) -> Vec<i64> {
        let (mut flat, [_, lines, width]) = (vec![0; self.length()], self.shape);
        for ([digit, across, along], values) in row.runs() {
            for (along, mut value) in (along..).zip(values.iter().copied()) {
                for piece in 0..PIECES {
                    let above = if piece + 1 == PIECES {
                        0
                    } else {
                        (value + (1 << (PIECE_BITS - 1))) >> PIECE_BITS
                    };
                    flat[((PIECES * digit + piece) * lines + across) * width + along] =
                        value - (above << PIECE_BITS);
                    value = above;
                }
            }
        }
        flat
    }

    /// Adds the products that some `terms` stand for.
    pub fn add(&self, terms: &[Term], sum: &mut Sum, pace: &mut Pace) -> Result<()> {
        let pair = |term: &Term| {
            [term.row as usize / self.tables[1].len(), term.row as usize % self.tables[1].len()]
        };
        let mut by_transform = Vec::new();
        for term in terms {
            if self.transformed.is_some()
                && term.factor.unsigned_abs() as usize * self.overlap <= MOST_PRODUCTS
            {
                by_transform.push(*term);
                continue;
            }
            let mut rows = [0, 1].map(|side| self.tables[side].get(pair(term)[side]));
            rows.sort_by_key(|row| row.words.len());
            for ([digit, across, along], values) in rows[0].runs() {
                for (along, &value) in (along + usize::from(term.along)..).zip(values) {
                    pace.spend(rows[1].words.len())?;
                    sum.add(
                        rows[1],
                        i128::from(value) * i128::from(term.factor),
                        [digit, across, along],
                    );
                }
            }
        }
        let Some((transform, [left, right])) = &self.transformed else { return Ok(()) };
        by_transform.sort_by_key(|term| term.along);
        let (mut rest, [_, lines, width]) = (by_transform.iter().peekable(), self.shape);
        while let Some(&&Term { along, .. }) = rest.peek() {
            let (mut sums, mut room) = (vec![0; self.length()], MOST_PRODUCTS / self.overlap);
            while let Some(term) = rest
                .next_if(|term| term.along == along && term.factor.unsigned_abs() as usize <= room)
            {
                pace.spend(sums.len())?;
                room -= term.factor.unsigned_abs() as usize;
                Transform::add_product(
                    &mut sums,
                    &left[pair(term)[0]],
                    &right[pair(term)[1]],
                    term.factor,
                );
            }
            let flat = transform.inverse(sums);
            for (line, values) in
                flat.chunks_exact(width).take(PIECES * self.shape[0] * lines).enumerate()
            {
                let (piece, across) = (line / lines, line % lines);
                let scale = 1 << (PIECE_BITS as usize * (piece % PIECES));
                sum.add_wide(values, scale, [piece / PIECES, across, along.into()]);
            }
        }
        Ok(())
    }
}
