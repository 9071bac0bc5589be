//! Formats that declare how many vertices there are, and number them from 1.

pub mod dimacs;
pub mod dimacs_binary;
mod fields;
pub mod harwell_boeing;
pub mod matrix_market;
pub mod metis;
pub mod pace;
pub mod pajek;
mod problem;
mod sparse;
