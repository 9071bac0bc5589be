//! Chromatic polynomials, exactly.
//!
//! [`chromatic`] computes one. [`expand`], [`factor`] and [`roots`] study it, and [`steps`] shows
//! how a small one is found by hand.

mod chromatic;
mod engines;
mod givens;
mod tree;

pub(crate) use chromatic::extensions;
pub use chromatic::{Chromatic, ChromaticOptions, Summary, chromatic};
pub use engines::Method;
pub(crate) use engines::in_words;
pub use tree::{Step, StepRule, StepStyle, Steps, StepsOptions, steps};

pub use crate::algebra::{
    Basis, Expansion, Factor, Factorisation, Fraction, Notation, Polynomial, Root, decimals,
    expand, factor, roots, value,
};
