//! Puzzle files: one puzzle a line, grids, tables, JSON and XML. `format` has a row for each format.
//!
//! `line` says what a line holds, `block` cuts grids out of rows, and `text` decides which lines
//! are puzzles, rows, titles or faults. `nested` feeds it JSON, and `classic` is a shortcut past all.
//! `marks`, `hodoku`, `pls` and `qqwing` each know one notation within text, and `opensudoku` reads XML.

mod block;
mod cell;
mod classic;
mod format;
mod headings;
mod hodoku;
mod line;
mod marks;
mod nested;
mod opensudoku;
mod options;
mod pls;
mod qqwing;
mod read;
mod record;
mod spec;
mod text;

pub use format::PuzzleFormat;
pub use options::PuzzleOptions;
pub use read::{Puzzles, parse_puzzle, read_puzzles};
pub use record::PuzzleRecord;
