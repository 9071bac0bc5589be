//! The deletion-contraction tree, and the ways to write it out.

mod build;
mod handout;
mod steps;
mod tutte;

pub use build::steps;
pub use steps::{Step, StepRule, Steps};
