//! What the kinds share: one problem for the portfolio, and the tasks that serve several of them.

mod annealing;
mod balancing;
mod contest;
mod descent;
mod first_fit;
mod places;
mod reordering;
pub(super) mod two_colours;

pub(super) use annealing::{Annealing, Energy};
pub(super) use balancing::Balancing;
pub(super) use contest::{Contest, Plan};
pub(super) use descent::{Branches, Descent, Partial, Tree};
pub(super) use first_fit::{by_classes, first_fit, largest_first};
pub(super) use places::places;
pub(super) use reordering::Reordering;
