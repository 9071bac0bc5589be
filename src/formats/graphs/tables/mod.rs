//! Formats that are plain rows of fields.

pub mod adjacency_list;
mod cells;
mod clashes;
pub mod counts;
mod dense;
pub mod edge_list;
mod enrolments;
pub mod headed;
pub mod header;
pub mod headings;
mod lists;
pub mod matrix;
pub mod multiline;
mod roles;
pub mod titles;
pub mod toronto;
mod write;
