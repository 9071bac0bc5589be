//! What the file of a kind is given, and what it gives back.

use serde::{Deserialize, Serialize};

use crate::algebra::{Bivariate, Polynomial, SymmetricBasis, SymmetricFunction};
use crate::budget::Meter;
use crate::polynomial::engines::Method;
use crate::{Graph, Precolouring};

pub(crate) struct Problem<'a> {
    pub graph: &'a Graph,
    /// It is empty unless the kind is the chromatic one.
    pub precolouring: &'a Precolouring,
    /// `Auto`, or one that the kind's row lists.
    pub method: Method,
    pub basis: SymmetricBasis,
    pub meter: &'a Meter,
}

/// The polynomial, and the engines that did the work.
pub(super) type Found = (Formula, Vec<Method>);

/// The three shapes that a [`Kind`](super::Kind) of polynomial can have.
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
