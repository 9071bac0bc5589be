//! Exact arithmetic that knows of no graph: polynomials, fractions, residues, factors and roots.
//! The linear programme is in floating point, and whoever uses it checks the result in integers.

mod basis;
mod factor;
mod factorisation;
mod fraction;
mod irreducible;
mod modular;
mod notation;
mod polynomial;
mod residues;
mod roots;
mod simplex;

pub use basis::{Basis, Expansion, expand};
pub use factor::factor;
pub use factorisation::{Factor, Factorisation};
pub use fraction::{Fraction, value};
pub(crate) use modular::{Prime, Reconstruction};
pub use notation::{Notation, decimals};
pub use polynomial::Polynomial;
pub use roots::{Root, roots};
pub(crate) use simplex::Simplex;
