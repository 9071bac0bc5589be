//! Edge colouring.

mod index;
mod vizing;

pub use index::colour_edges;
