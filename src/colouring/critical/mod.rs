//! Why so many colours? A subgraph that needs them, from which nothing can go.

mod find;
mod obstacle;
mod rotation;

pub use find::{Critical, CriticalOptions, critical};
