//! Orders in which to eliminate the vertices, and the cuts that they reveal.

mod degeneracy;
mod order;
mod separators;

pub(crate) use degeneracy::smallest_last;
pub(crate) use order::{Frontier, Order, advance_frontier};
pub(crate) use separators::atoms;
