//! Exact arithmetic that knows of no graph: polynomials, fractions, residues, factors and roots.
//! One linear programme is in floating point, and whoever uses it checks the result in integers.

mod basis;
mod bivariate;
mod convolution;
mod covering;
mod factor;
mod factorisation;
mod fixed;
mod fraction;
mod hessenberg;
mod horner;
mod irreducible;
mod modular;
mod notation;
mod polynomial;
mod residues;
mod roots;
mod secular;
mod simplex;
mod symmetric;

pub use basis::{Basis, Expansion};
pub use bivariate::{Bivariate, Term};
pub(crate) use convolution::Transform;
pub(crate) use covering::{Column, ExactCover};
pub use factorisation::{Factor, Factorisation};
pub use fraction::parse_fraction;
pub(crate) use fraction::to_float;
pub(crate) use hessenberg::characteristic;
pub(crate) use modular::{Prime, Reconstruction};
pub use notation::Notation;
pub(crate) use notation::decimals;
pub use polynomial::Polynomial;
pub use roots::Root;
pub(crate) use simplex::Simplex;
pub(crate) use symmetric::Parts;
pub use symmetric::{SymmetricBasis, SymmetricFunction, SymmetricTerm};
