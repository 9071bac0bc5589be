//! Local searches for a colouring with few colours. They never prove that there is none.

mod cost;
mod costs;
mod extraction;
mod head;
mod partialcol;
mod reweighting;
mod table;
mod tabucol;
#[cfg(test)]
mod tests;
mod vertex_set;

pub(crate) use cost::Cost;
pub(crate) use extraction::Extraction;
pub(crate) use head::Head;
pub(crate) use partialcol::Partialcol;
pub(crate) use reweighting::{NOISY, QUIET, Reweighting};
pub(crate) use tabucol::Tabucol;
pub(crate) use vertex_set::VertexSet;
