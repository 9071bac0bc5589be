//! The fewest colours for the edges, when those that meet must differ.

mod index;
mod vizing;

pub(super) use index::{KIND, busiest_vertex};
