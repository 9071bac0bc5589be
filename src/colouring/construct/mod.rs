//! Colourings made in one pass, with no going back.

mod dsatur;
mod greedy;
mod queue;
mod rlf;

pub(crate) use dsatur::dsatur;
#[cfg(feature = "sat")]
pub(crate) use greedy::incidence_order;
pub(crate) use greedy::{colour_listed, greedy, lowest_free};
pub(crate) use rlf::rlf;
