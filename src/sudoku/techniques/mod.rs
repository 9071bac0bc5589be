//! The patterns that a person looks for on a sheet of pencil marks.
//!
//! `table` has a row for each technique. A pattern's own file finds it and puts it into words, and
//! does not know its name or its level. A `strategy` says which to look for, and in what order.

mod contradictions;
mod deduction;
mod guesses;
mod hall;
mod intersections;
mod sheet;
mod simple_colouring;
mod singles;
mod strategy;
mod subsets;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod wings;

pub(super) use deduction::{Deduction, Effect, Link};
pub(super) use sheet::Sheet;
pub(super) use strategy::Strategy;
pub use table::{Level, Technique};
