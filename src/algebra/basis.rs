//! A polynomial as a sum of the polynomials of empty graphs, complete graphs or trees.

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use super::Polynomial;
use crate::text::choice::choice;
use crate::{Budget, Result};

choice! {
    /// The polynomials of which an [`Expansion`] is a sum. Each basis starts with the constant 1.
    #[derive(Default)]
    pub enum Basis "basis" {
        /// Powers of λ: the polynomials of graphs with no edge.
        #[default]
        Power = "power",
        /// Falling factorials λ(λ − 1)…(λ − k + 1): those of complete graphs. A graph's
        /// coefficient k counts its partitions into k independent sets.
        Falling = "falling",
        /// λ(λ − 1)ᵏ⁻¹: those of trees.
        Tree = "tree",
    }
}

/// A polynomial written in a [`Basis`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Expansion {
    /// The basis.
    pub basis: Basis,
    /// The multiple of each of its polynomials, from degree 0 up.
    #[serde(with = "crate::text::decimal")]
    pub coefficients: Vec<BigInt>,
}

impl Polynomial {
    /// Writes a polynomial in another basis.
    ///
    /// ```
    /// use chromadoku::{Budget, Polynomial, polynomial::Basis};
    ///
    /// let square = Polynomial::from_coefficients([0, -3, 6, -4, 1]);
    /// let falling = square.expand(Basis::Falling, &Budget::default())?;
    /// assert_eq!(falling.to_string(), "(λ)_4 + 2(λ)_3 + (λ)_2");
    /// # Ok::<(), chromadoku::Error>(())
    /// ```
    ///
    /// # Errors
    /// The budget runs out.
    pub fn expand(&self, basis: Basis, budget: &Budget) -> Result<Expansion> {
        let meter = budget.start();
        let terms = match basis {
            Basis::Power => self.copied(&meter)?,
            Basis::Falling => self.to_newton(|k| k as i64, &meter)?,
            Basis::Tree => self.to_newton(|k| k.min(1) as i64, &meter)?,
        };
        Ok(Expansion { basis, coefficients: terms.into_coefficients() })
    }
}
