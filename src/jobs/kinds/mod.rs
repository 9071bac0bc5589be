//! Finding and checking the other kinds of colouring.

mod colour;
mod problem;
mod verify;

pub use colour::{KindColourReport, colour_of_kind};
pub use problem::Problem;
pub use verify::{KindVerifyReport, verify_of_kind};
