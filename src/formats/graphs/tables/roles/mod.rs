//! Finds what each column of a table is for, from its cells.
//!
//! A column that follows from another only describes it, and those that are left are the keys.
//! Keys that draw on the same names are the [`ends`] of edges. Keys with no name in common are
//! students and exams, in a [`long`] table with a row for each enrolment, or in a [`wide`] one with
//! a row for each student or exam. Where the cells leave a [`Doubt`], the user has [`chosen`].

pub mod chosen;
mod doubt;
mod ends;
mod find;
mod groups;
mod layout;
mod long;
mod ticks;
mod wide;
mod words;

pub use self::doubt::Doubt;
pub use self::find::find;
pub use self::layout::{Roles, Side, Wanted, titles};
pub use ticks::holds_names;
