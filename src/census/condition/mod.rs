//! Conditions on invariants: their words, their grammar and their exact arithmetic.

mod number;
mod parse;
mod tokens;
mod tree;

pub use parse::Condition;
pub(super) use tree::Truth;
