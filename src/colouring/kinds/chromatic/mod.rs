//! The fewest colours, when neighbours must differ and vertices may have lists.

mod attempts;
mod in_words;
mod lineup;
mod methods;
mod problem;
mod solve;

pub(crate) use problem::Chromatic;
pub use solve::colour;
pub(crate) use solve::{certified, solve};
