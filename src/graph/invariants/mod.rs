//! Measures of a graph that need no search.

mod info;
mod spectrum;

pub use info::{Info, components, info};
pub use spectrum::{Eigenvalue, spectrum};
