//! Graph polynomials, exactly.
//!
//! [`chromatic`] computes the chromatic one, and [`compute`] any [`Kind`]. [`expand`], [`factor`] and
//! [`roots`] study one, and [`steps`] shows how a small one is found by hand.

mod chromatic;
mod counter;
mod engines;
mod givens;
mod kinds;
mod tree;

pub(crate) use chromatic::extensions;
pub use chromatic::{Chromatic, ChromaticOptions, Summary, chromatic};
pub(crate) use counter::Counter;
pub use engines::Method;
pub(crate) use engines::in_words;
pub use kinds::{Formula, GraphPolynomial, Kind, KindOptions, compute, tutte_factors};
pub use tree::{Step, StepRule, StepStyle, Steps, StepsOptions, steps};

pub use crate::algebra::{
    Basis, Bivariate, Expansion, Factor, Factorisation, Fraction, Notation, Polynomial, Root,
    SymmetricBasis, SymmetricFunction, SymmetricTerm, Term, decimals, expand, factor, roots, value,
};
