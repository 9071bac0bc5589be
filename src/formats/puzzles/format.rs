//! The table of puzzle formats.

use super::spec::Reader;
use super::{hodoku, nested, opensudoku};
use crate::text::choice::choice;

macro_rules! formats {
    ($($(#[$doc:meta])* $variant:ident = $name:literal => $reader:expr,)+) => {
        choice! {
            /// A way to keep puzzles in a file.
            #[derive(Default)]
            pub enum PuzzleFormat "puzzle format" { $($(#[$doc])* $variant = $name,)+ }
        }

        impl PuzzleFormat {
            pub(super) fn reader(self) -> Reader {
                match self {
                    $(Self::$variant => $reader,)+
                }
            }
        }
    };
}

// Documents, and then notations, are tried in this order. A new row goes last.
formats! {
    /// One puzzle a line, perhaps with a note or among other columns.
    #[default]
    Line = "line" => Reader::Text,
    /// One row a line: plain, bordered, Markdown, CSV, `.sdk` or `.ss`.
    Grid = "grid" => Reader::Text,
    /// JSON arrays, or objects that hold them.
    Json = "json" => nested::READER,
    /// Candidates: a line of 729 characters, a grid of them, or `.sdx`.
    PencilMarks = "pencil-marks" => Reader::Text,
    /// Lines of HoDoKu's library, with their deleted candidates.
    Hodoku = "hodoku" => hodoku::READER,
    /// OpenSudoku's XML.
    OpenSudoku = "opensudoku" => opensudoku::READER,
    /// What qqwing prints, in which a solution below its puzzle is no further puzzle.
    Qqwing = "qqwing" => Reader::Text,
    /// Partial Latin squares, with digits from 0 and -1 for a blank.
    Pls = "pls" => Reader::Text,
    /// Links that hold a whole puzzle: those of f-puzzles, SudokuPad and SudokuWiki.
    Link = "link" => Reader::Text,
}
