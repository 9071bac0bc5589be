//! What every command shares: flags, inputs, batches, ordered output and the exit status.

mod advice;
mod args;
mod batch;
mod certificates;
mod choices;
mod console;
mod context;
mod files;
pub mod graph_output;
mod input;
mod items;
mod loads;
mod look;
mod outputs;
mod pipe;
mod progress;
mod report;
mod signals;
mod source;
pub mod table;
mod turns;
pub mod words;

pub use advice::Message;
pub use args::CommonArgs;
pub use batch::Spread;
pub use certificates::{CertificateFiles, certificate_of};
pub use choices::{choices, exact_choices};
pub use console::Exit;
pub use context::{Context, lock};
pub use files::{open, open_file};
pub use input::{BoardArgs, GraphArgs, KindArgs, ListArgs, Purpose, PuzzleArgs, graphs, one_graph};
pub use items::Items;
pub use outputs::{OutputPath, check_outputs};
pub use report::{Layout, Report};
pub use source::typed_or_file;
