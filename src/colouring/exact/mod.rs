//! Complete searches: they decide, list and count, and can say why there is no colouring.

mod backtracking;
mod count;
pub(crate) mod direct;
mod enumerate;
mod exact_cover;
#[cfg(feature = "sat")]
mod partial_order;
#[cfg(feature = "sat")]
mod refutation;
#[cfg(feature = "sat")]
mod sat;
mod uniqueness;

pub(crate) use backtracking::Backtracking;
pub use count::count;
pub use enumerate::{Colourings, Count, colourings};
pub(crate) use exact_cover::ExactCover;
#[cfg(feature = "sat")]
pub(crate) use sat::Sat;
pub(crate) use uniqueness::{Other, other_colouring};
