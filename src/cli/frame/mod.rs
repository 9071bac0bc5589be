//! What every command shares: flags, inputs, batches, ordered output and the exit status.

mod args;
mod batch;
mod console;
mod context;
mod files;
mod graph_item;
mod input;
mod items;
mod progress;
mod report;
mod signals;
mod source;
pub mod table;
pub mod words;

pub use args::{CommonArgs, choices};
pub use batch::Spread;
pub use console::Exit;
pub use context::Context;
pub use files::open;
pub use graph_item::GraphItem;
pub use input::{BoardArgs, GraphArgs, Loops, PuzzleArgs, graphs};
pub use items::Items;
pub use report::{Layout, Report};
