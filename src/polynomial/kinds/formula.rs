//! A polynomial of any kind.

use serde::{Deserialize, Serialize};

use super::kind::Kind;
use crate::algebra::{Bivariate, Notation, Polynomial, SymmetricFunction};
use crate::{Budget, Result};

/// The three shapes that a [`Kind`] of polynomial can have.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Formula {
    /// Most kinds.
    OneVariable(Polynomial),
    /// The Tutte polynomial.
    TwoVariables(Bivariate),
    /// The symmetric function.
    Symmetric(SymmetricFunction),
}

impl Formula {
    /// The formula in the variable of a `kind`.
    ///
    /// # Errors
    /// The budget runs out.
    pub fn written(&self, kind: Kind, notation: Notation, budget: &Budget) -> Result<String> {
        match self {
            Self::OneVariable(one) => {
                Ok(notation.renamed(one.written(notation, budget)?, kind.variable()))
            }
            Self::TwoVariables(two) => two.written(notation, budget),
            Self::Symmetric(function) => function.written(notation, budget),
        }
    }
}
