//! Patterns that cannot stand, so that one of their *guardians*, the candidates outside the pattern, is true.

pub(super) mod deadly;
pub(super) mod graves;
mod guardians;
pub(super) mod tridagon;
