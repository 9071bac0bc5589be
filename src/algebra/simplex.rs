//! The revised simplex method for covering elements by sets, with a dense inverse.

use fearless_simd::{Level, dispatch};
use rand::RngExt;

use crate::random::Random;

const TOLERANCE: f64 = 1e-7;

/// Minimises the total amount of sets, so that each element is covered at least once.
#[derive(Clone)]
pub(crate) struct Simplex {
    /// The set of each column in the basis. It is empty for a surplus.
    basis: Vec<Vec<u16>>,
    /// The inverse of the basis, with a column for each element, stored one after another.
    inverse: Vec<f64>,
    /// The amount of each column in the basis.
    amounts: Vec<f64>,
    /// The dual solution: a price for each element.
    prices: Vec<f64>,
}

impl Simplex {
    /// Starts with each element covered by itself.
    pub(crate) fn new(elements: usize, random: &mut Random) -> Self {
        let mut inverse = vec![0.0; elements * elements];
        for entry in inverse.iter_mut().step_by(elements + 1) {
            *entry = 1.0;
        }
        // Slightly uneven demands keep the method from stalling on ties.
        let amounts = (0..elements).map(|_| 1.0 + 1e-4 * random.random::<f64>()).collect();
        let basis = (0..elements as u16).map(|element| vec![element]).collect();
        Self { basis, inverse, amounts, prices: vec![1.0; elements] }
    }

    pub(crate) fn prices(&self) -> &[f64] {
        &self.prices
    }

    /// The sets of the basis, with their amounts.
    pub(crate) fn sets(&self) -> impl Iterator<Item = (&[u16], f64)> {
        let columns = self.basis.iter().zip(&self.amounts);
        columns.filter(|(set, _)| !set.is_empty()).map(|(set, &amount)| (&set[..], amount))
    }

    /// The elements that are covered more than once.
    pub(crate) fn surplus(&self) -> Vec<u16> {
        let rows = (0..self.basis.len()).filter(|&row| self.basis[row].is_empty());
        // A surplus is the one column of the basis whose own column of the inverse is minus a unit vector.
        let size = self.basis.len();
        let is_own = |row: usize, column: &[f64]| {
            (column[row] + 1.0).abs() < 1e-6
                && column.iter().filter(|value| value.abs() > 1e-6).count() == 1
        };
        rows.filter_map(|row| self.inverse.chunks(size).position(|column| is_own(row, column)))
            .map(|element| element as u16)
            .collect()
    }

    /// Gives the sets of the basis other costs than 1, for as long as they stay in it.
    pub(crate) fn charge(&mut self, cost: impl Fn(&[u16]) -> f64) {
        let costs = Vec::from_iter(
            self.basis.iter().map(|set| if set.is_empty() { 0.0 } else { cost(set) }),
        );
        for (column, price) in self.inverse.chunks(costs.len()).zip(&mut self.prices) {
            *price = column.iter().zip(&costs).map(|(value, cost)| value * cost).sum();
        }
    }

    /// Lets the element of the most negative price be covered more than once, if there is one.
    pub(crate) fn enter_surplus(&mut self) -> bool {
        let prices = self.prices.iter().copied().enumerate();
        let cheapest =
            prices.filter(|&(_, price)| price < -TOLERANCE).min_by(|a, b| a.1.total_cmp(&b.1));
        cheapest.is_some_and(|(element, price)| self.pivot(&[element as u16], -1.0, price))
    }

    /// Brings in a set whose price is above 1. Returns false if rounding errors prevent it.
    pub(crate) fn enter_set(&mut self, set: &[u16]) -> bool {
        self.pivot(set, 1.0, 1.0 - self.price(set))
    }

    pub(crate) fn price(&self, set: &[u16]) -> f64 {
        set.iter().map(|&element| self.prices[usize::from(element)]).sum()
    }

    /// Brings in the column that has `entry` at each of `elements`.
    fn pivot(&mut self, elements: &[u16], entry: f64, reduced_cost: f64) -> bool {
        dispatch!(Level::new(), _ => self.pivot_in_vectors(elements, entry, reduced_cost))
    }

    #[inline(always)]
    fn pivot_in_vectors(&mut self, elements: &[u16], entry: f64, reduced_cost: f64) -> bool {
        let size = self.amounts.len();
        let mut direction = vec![0.0; size];
        for &element in elements {
            let column = &self.inverse[usize::from(element) * size..][..size];
            for (sum, value) in direction.iter_mut().zip(column) {
                *sum += entry * value;
            }
        }
        let room = |row: usize| (self.amounts[row].max(0.0) + 1e-11) / direction[row];
        let blocking = (0..size).filter(|&row| direction[row] > TOLERANCE);
        let Some(leaving) = blocking.min_by(|&a, &b| room(a).total_cmp(&room(b))) else {
            return false;
        };
        self.basis[leaving] = if entry > 0.0 { elements.to_vec() } else { Vec::new() };
        let eliminate = |column: &mut [f64]| {
            let scaled = column[leaving] / direction[leaving];
            if scaled.abs() > 1e-14 {
                for (value, d) in column.iter_mut().zip(&direction) {
                    *value -= scaled * d;
                }
            }
            column[leaving] = scaled;
            scaled
        };
        eliminate(&mut self.amounts);
        for (column, price) in self.inverse.chunks_mut(size).zip(&mut self.prices) {
            *price += reduced_cost * eliminate(column);
        }
        true
    }
}
