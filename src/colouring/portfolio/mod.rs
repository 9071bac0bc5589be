//! Runs many tasks against one pair of bounds, for any [`Problem`].

mod bounds;
mod problem;
mod reduce;
mod schedule;
#[cfg(test)]
mod tests;

pub(crate) use bounds::Bounds;
pub(crate) use problem::{Problem, Reductions};
pub(crate) use reduce::Reduction;
pub(crate) use schedule::{Schedule, Task, Turn};
