//! Checking a colouring of any kind. This shares no code with the solvers.

mod assignment;
mod check;
mod sets;
mod shapes;

pub use assignment::{Assignment, KindVerification};
pub use check::{verify_groups, verify_kind};
