//! Chromatic polynomials, exactly.
//!
//! [`chromatic`] computes one. [`expand`], [`factor`] and [`roots`] study it, and [`steps`] shows
//! how a small one is found by hand.

mod basis;
mod chromatic;
mod deletion_contraction;
mod engines;
mod exact;
mod factor;
mod fraction;
mod givens;
mod handout;
mod independent_sets;
mod irreducible;
mod modular;
mod notation;
mod order;
mod piece;
mod recurrence;
mod reductions;
mod residues;
mod roots;
mod steps;
mod subsets;
mod sweep;
mod symmetric;

pub use basis::{Basis, Expansion, expand};
pub(crate) use chromatic::extensions;
pub use chromatic::{Chromatic, ChromaticOptions, Method, Summary, chromatic};
pub use exact::Polynomial;
pub use factor::{Factor, Factorisation, factor};
pub use fraction::{Fraction, value};
pub use notation::{Notation, decimals};
pub use roots::{Root, roots};
pub use steps::{Step, StepRule, StepStyle, Steps, StepsOptions, steps};

/// Adds to a spent limit's message what was too large.
fn during(status: impl FnOnce() -> String) -> impl FnOnce(crate::Error) -> crate::Error {
    |error| match error.kind() {
        crate::ErrorKind::Limit => crate::Error::limit(format!("{error}: {}", status())),
        _ => error,
    }
}
