//! The deletion-contraction tree, and the ways to write it out.

mod handout;
mod steps;
mod tutte;

pub use steps::{Step, StepRule, StepStyle, Steps, StepsOptions, steps};
pub use tutte::tutte_steps;
