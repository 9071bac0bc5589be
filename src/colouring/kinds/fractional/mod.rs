//! The least total weight of independent sets that cover each vertex once, as an exact fraction.
//!
//! Columns are generated in floating point until none is worth a pivot. The sets that it ends with then
//! start a simplex method in integers, whose prices are proved by a search for the heaviest set.

mod check;
mod programme;
mod solve;

pub(super) use solve::KIND;
