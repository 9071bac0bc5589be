//! Values as text: the names of choices, big numbers in JSON, and LaTeX.

pub(crate) mod choice;
pub(crate) mod decimal;
pub(crate) mod latex;
