//! The deletion-contraction tree, and the ways to write it out.

mod handout;
mod steps;

pub use steps::{Step, StepRule, StepStyle, Steps, StepsOptions, steps};
