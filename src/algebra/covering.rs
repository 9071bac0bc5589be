//! The same programme as in [`simplex`](super::simplex), in exact integers.
//!
//! The inverse of the basis is kept times its determinant, so that every division is exact (Edmonds,
//! 1967). Ties in the ratio test go by the rows of the inverse, against cycling.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

/// A column of the programme.
#[derive(Clone, PartialEq)]
pub(crate) enum Column {
    Set(Vec<u16>),
    /// It lets an element be covered more than once.
    Surplus(u16),
}

/// Minimises the total amount of sets, so that each element is covered at least once.
pub(crate) struct ExactCover {
    basis: Vec<Column>,
    /// For each column of the basis: its amount, and then its row of the inverse.
    rows: Vec<Vec<BigInt>>,
    /// The total amount, and then the price of each element.
    totals: Vec<BigInt>,
    /// What all those are to be divided by. It is positive.
    pub scale: BigInt,
}

impl Column {
    fn over(&self, row: &[BigInt]) -> BigInt {
        match self {
            Self::Set(set) => set.iter().map(|&element| &row[1 + usize::from(element)]).sum(),
            Self::Surplus(element) => -&row[1 + usize::from(*element)],
        }
    }
}

impl ExactCover {
    /// Starts with a surplus for each element, which is not feasible.
    pub fn new(elements: usize) -> Self {
        let row = |own| (0..=elements).map(|at| -BigInt::from(at == 0 || at == own + 1)).collect();
        Self {
            basis: (0..elements as u16).map(Column::Surplus).collect(),
            rows: (0..elements).map(row).collect(),
            totals: vec![BigInt::ZERO; elements + 1],
            scale: 1.into(),
        }
    }

    pub fn total(&self) -> &BigInt {
        &self.totals[0]
    }

    pub fn prices(&self) -> &[BigInt] {
        &self.totals[1..]
    }

    pub fn is_feasible(&self) -> bool {
        !self.rows.iter().any(|row| row[0].is_negative())
    }

    /// The sets whose amounts are not 0.
    pub fn sets(&self) -> impl Iterator<Item = (&[u16], &BigInt)> {
        self.basis.iter().zip(&self.rows).filter_map(|(column, row)| match column {
            Column::Set(set) if !row[0].is_zero() => Some((&set[..], &row[0])),
            _ => None,
        })
    }

    /// By how much its price passes its cost.
    fn gain(&self, column: &Column) -> BigInt {
        column.over(&self.totals)
            - if matches!(column, Column::Set(_)) { &self.scale } else { &BigInt::ZERO }
    }

    /// Brings in a set whatever the amounts become, in place of a surplus that is not to `stay`.
    pub fn force(&mut self, set: &[u16], stay: &[u16]) {
        let column = Column::Set(set.to_vec());
        let is_spare = |row: &usize| matches!(self.basis[*row], Column::Surplus(element) if !stay.contains(&element));
        if let Some(row) = (0..self.rows.len())
            .filter(is_spare)
            .find(|&row| !column.over(&self.rows[row]).is_zero())
        {
            self.pivot(row, column);
        }
    }

    /// A step of the dual method, which mends the most negative amount at the least cost.
    pub fn mend(&mut self, sets: &[Vec<u16>]) {
        let Some(row) = (0..self.rows.len()).min_by_key(|&row| &self.rows[row][0]) else { return };
        let own = (0..self.rows.len() as u16)
            .flat_map(|element| [Column::Surplus(element), Column::Set(vec![element])]);
        let helping = sets.iter().cloned().map(Column::Set).chain(own).filter_map(|column| {
            let relief = Some(-column.over(&self.rows[row])).filter(Signed::is_positive)?;
            Some(((-self.gain(&column)).max(BigInt::ZERO), relief, column))
        });
        let best =
            helping.min_by(|a, b| (&a.0 * &b.1).cmp(&(&b.0 * &a.1)).then_with(|| b.1.cmp(&a.1)));
        self.pivot(row, best.expect("the singletons are a cover").2);
    }

    /// A step of the primal method, if the column gains. Returns whether it does.
    pub fn enter(&mut self, column: Column) -> bool {
        if !self.gain(&column).is_positive() {
            return false;
        }
        let direction = Vec::from_iter(self.rows.iter().map(|row| column.over(row)));
        let scaled = |row: usize, by: usize| {
            let factor = &direction[by];
            self.rows[row].iter().map(move |value| value * factor)
        };
        let blocking = (0..direction.len()).filter(|&row| direction[row].is_positive());
        let leaving = blocking.min_by(|&a, &b| scaled(a, b).cmp(scaled(b, a)));
        self.pivot(leaving.expect("the total cannot fall below 0"), column);
        true
    }

    fn pivot(&mut self, leaving: usize, column: Column) {
        let (gain, direction) =
            (self.gain(&column), Vec::from_iter(self.rows.iter().map(|row| column.over(row))));
        let (mut own, pivot) = (std::mem::take(&mut self.rows[leaving]), direction[leaving].abs());
        if direction[leaving].is_negative() {
            for value in &mut own {
                *value = -std::mem::take(value);
            }
        }
        for (row, factor) in self.rows.iter_mut().zip(&direction).chain([(&mut self.totals, &gain)])
        {
            if factor.is_zero() && pivot == self.scale {
                continue;
            }
            for (value, other) in
                row.iter_mut().zip(&own).filter(|(a, b)| !(a.is_zero() && b.is_zero()))
            {
                *value = (&*value * &pivot - factor * other) / &self.scale;
            }
        }
        (self.rows[leaving], self.basis[leaving], self.scale) = (own, column, pivot);
    }
}
