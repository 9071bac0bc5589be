//! Graphs, precolourings and Sudoku boards, with their invariants.

mod adjacency;
mod bit_matrix;
mod board;
mod clique;
mod degeneracy;
mod families;
mod independent_set;
mod info;
mod listing;
mod precolouring;
mod simple;
mod spectrum;
mod transform;
mod weights;

pub(crate) use adjacency::Adjacency;
pub(crate) use bit_matrix::{BitMatrix, ones, row_ones};
pub use board::{Board, Unit, UnitKind, Variant};
pub use clique::{Clique, CliqueOptions, clique};
pub(crate) use clique::{CliqueSearch, brief_clique, greedy_clique, grow_clique};
pub(crate) use degeneracy::smallest_last;
pub use families::{Family, named, named_within};
pub use independent_set::{
    Independence, IndependentSet, IndependentSetOptions, independent_set, verify_independent_set,
};
pub(crate) use independent_set::{IndependentSets, SetSearch, set_search};
pub use info::{Info, components, info};
pub(crate) use listing::{Listing, Reverse};
pub use precolouring::Precolouring;
pub use simple::Graph;
pub use spectrum::{Eigenvalue, spectrum};
