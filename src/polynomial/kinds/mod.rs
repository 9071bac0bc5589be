//! The relatives of the chromatic polynomial.

mod cliques;
mod compute;
mod counting;
mod formula;
mod kind;
mod multigraph;
mod potts;
mod stable_partitions;
mod tutte;

pub use compute::{GraphPolynomial, KindOptions, compute, tutte_factors};
pub use formula::Formula;
pub use kind::Kind;
