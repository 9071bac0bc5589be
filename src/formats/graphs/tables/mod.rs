//! Formats that are plain rows of fields.

pub mod adjacency_list;
mod clashes;
pub mod counts;
pub mod dense;
pub mod edge_list;
pub mod enrolments;
pub mod matrix;
pub mod multiline;
pub mod titles;
pub mod toronto;
mod write;
