//! The working of the textbook methods, step by step.

mod backtracking;
mod construction;
mod record;
mod run;
mod slate;

pub use record::{Trace, TraceStep};
pub use run::trace;
