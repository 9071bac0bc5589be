//! Graph files. [`detect`] tells the format, and then that format's own file reads it.

mod builder;
mod detect;
mod documents;
mod format;
mod graph6;
mod names;
mod numbered;
mod read;
mod reading;
mod spec;
mod tables;
mod write;

pub use format::GraphFormat;
pub use read::{GraphOptions, GraphRecord, Graphs, parse_graph, read_graphs};
pub use spec::Loss;
pub use write::{losses, write_enclosed_graph, write_graph};
