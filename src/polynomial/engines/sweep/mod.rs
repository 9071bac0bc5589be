//! The sweep, for graphs of low treewidth: sums out one vertex at a time, and joins the branches of a
//! tree decomposition (as in Bedini and Jacobsen, *A tree-decomposed transfer matrix*, 2010).
//!
//! Once some vertices are summed out, all that is left of them is a table: a polynomial for each *state*
//! of their frontier. A kind of polynomial is a [`rule`](moves::Rule), which says what a state is and lists the
//! [`moves`] from old states to new. The [`engine`] adds up the [`rows`] that the moves bring together.
//!
//! | Rule | A state | For |
//! |---|---|---|
//! | [`colourings`] | A partition into blocks that must each have one colour | The chromatic polynomial, or one value |
//! | [`classes`] | A colouring, up to the names of the colours | A count with few colours |
//! | [`connectivity`] | A partition into blocks that are connected | The Tutte, flow and reliability polynomials |
//! | [`subsets`] | The vertices that are no longer free | The independence and matching polynomials |

mod classes;
mod colourings;
mod connectivity;
mod engine;
mod models;
mod moves;
mod partitions;
mod products;
mod rows;
mod subsets;
mod sweeps;
mod table;

pub(crate) use partitions::NAMED_COLOURS;
pub(crate) use sweeps::{Lists, Sweep, Task};
