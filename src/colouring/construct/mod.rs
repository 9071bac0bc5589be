//! Colourings made in one pass, with no going back.

mod dsatur;
mod first;
mod greedy;
mod queue;
mod rlf;

pub(crate) use dsatur::dsatur;
pub(crate) use first::first_colouring;
#[cfg(has_sat)]
pub(crate) use greedy::incidence_order;
pub(crate) use greedy::{check_sequence, lowest_free};
