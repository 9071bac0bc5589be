//! What factoring gives.

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use super::Polynomial;

/// A polynomial as a product.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Factorisation {
    /// The integer in front: 1 for a graph.
    #[serde(with = "crate::text::decimal")]
    pub constant: BigInt,
    /// Factors that share no root and repeat none, by rising degree.
    pub factors: Vec<Factor>,
}

/// A power of a polynomial.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Factor {
    /// The base.
    #[serde(rename = "coefficients")]
    pub polynomial: Polynomial,
    /// The exponent.
    pub multiplicity: usize,
    /// Whether the base is proved to have no factor over the integers.
    pub irreducible: bool,
}
