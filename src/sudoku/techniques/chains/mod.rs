//! Chains. A link between two candidates is *strong* if one of them is true, and *weak* if one is false.

pub(super) mod alternating;
pub(super) mod colours;
pub(super) mod forcing;
mod link_graph;
mod trail;
mod wording;
