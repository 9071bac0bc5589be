//! The experts' techniques, for [`grade`](super::grade()) and for the advanced explanation.
//!
//! A *hunter* looks over the [`marks`] for one sort of pattern, and reports each find to a [`hunt`]. That keeps
//! all the easiest for a rating, the one easiest for an explanation, or every one for a chain that nests it.
//! `ladder` orders the hunters as the scale does, and `repertoire` by the names that people use.

mod chains;
mod guarded;
mod hunt;
mod known;
mod ladder;
mod marks;
mod patterns;
mod repertoire;
mod rules;

pub(super) use hunt::Finding;
pub(super) use known::Known;
pub(super) use ladder::climb;
pub(super) use marks::Marks;
pub(super) use repertoire::{find, repertoire};
pub(super) use rules::{Fact, Mark, Rules};
