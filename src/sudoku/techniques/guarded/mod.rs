//! Patterns that cannot stand, so that one of their *guardians*, the candidates outside the pattern, is true.

pub(super) mod bug;
pub(super) mod deadly;
mod guardians;
pub(super) mod tridagon;
