//! Local searches for a colouring with K colours. They never prove that there is none.

mod head;
mod partialcol;
mod tabu;
mod tabucol;

pub(crate) use head::Head;
pub(crate) use partialcol::Partialcol;
pub(crate) use tabucol::Tabucol;
