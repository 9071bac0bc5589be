//! Clauses, and where they go: to the solver, or to a file. Nothing here knows of graphs.
//!
//! As in DIMACS, a variable is a positive `i32` and its negation is the negative one.

#[cfg(feature = "sat")]
mod cardinality;
mod dimacs;
mod sink;
#[cfg(feature = "sat")]
mod solver;
#[cfg(feature = "sat")]
mod trace;

#[cfg(feature = "sat")]
pub(crate) use cardinality::exactly_one;
pub(crate) use dimacs::Dimacs;
pub(crate) use sink::Sink;
#[cfg(feature = "sat")]
pub(crate) use sink::Visitor;
#[cfg(feature = "sat")]
pub(crate) use solver::{Solver, Verdict};
#[cfg(feature = "sat")]
pub(crate) use trace::Refutation;
