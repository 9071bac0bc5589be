//! Puzzles: solving, counting, verifying, explaining, rating and generating.

mod batch;
mod count;
mod explain;
mod generate;
mod geometry;
mod kernel;
mod methods;
mod pencil;
mod puzzle;
mod rate;
mod solve;
mod technique;
mod verify;

#[doc(no_inline)]
pub use crate::Status;
#[doc(no_inline)]
pub use crate::colouring::{Count, Verification};
pub use batch::{count_batch, solve_batch};
pub use count::{CountOptions, count};
pub use explain::{Candidate, ExplainMethod, ExplainOptions, Explanation, Step, explain};
pub use generate::{GenerateOptions, Generator, Symmetry, generate};
pub use methods::Method;
pub use puzzle::Puzzle;
pub use rate::{Multiplicity, RateOptions, Rating, rate};
pub use solve::{Answer, Solutions, SolveOptions, solutions, solve};
pub use technique::{Level, Technique};
pub use verify::verify;
