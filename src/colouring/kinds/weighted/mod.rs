//! The least sum of each class's heaviest vertex.
//!
//! Cut the weights into *levels*. The sum is, over the levels, each one's height times the number of
//! classes that reach it. That gives the bound in [`levels`], and the formula in `clauses`.

#[cfg(has_sat)]
mod clauses;
mod ejection;
mod levels;
mod plan;

pub(super) use plan::KIND;
