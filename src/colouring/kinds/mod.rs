//! The colouring problems. Each is a [`Problem`](super::portfolio::Problem) and a plan of tasks.
//!
//! The [`chromatic`] one has tasks of its own. Some [`Kind`]s are that problem on a [`derived`] graph.
//! The others plan a [`shared`] contest, for which they supply a construction, a bound and a tree.

mod acyclic;
mod b;
mod capacity;
pub(crate) mod chromatic;
mod clashes;
mod columns;
mod derived;
mod equitable;
mod fractional;
mod grundy;
mod kind;
mod multi;
mod optimise;
mod options;
mod outcome;
mod shared;
mod star;
mod sum;
mod verify;
mod weighted;
mod weights;

pub use columns::group;
pub use kind::Kind;
pub use optimise::optimise;
pub use options::KindOptions;
pub use outcome::{Outcome, Refusal, Solution};
pub use verify::{Assignment, KindVerification, verify_groups, verify_kind};
