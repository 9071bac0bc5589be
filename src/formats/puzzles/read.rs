//! Puzzle files: one puzzle a line, grids, tables and JSON.
//!
//! `line` says what a line holds, `block` cuts grids out of rows, and `text` decides which lines
//! are puzzles, rows, titles or faults. `nested` feeds it JSON, and `classic` is a shortcut past all.
//! `marks`, `hodoku`, `pls` and `qqwing` each know one notation within text, and `opensudoku` reads XML.

mod block;
mod cell;
mod classic;
mod hodoku;
mod line;
mod marks;
mod nested;
mod opensudoku;
mod pls;
mod qqwing;
mod text;

use std::{fmt, io, mem};

use serde::{Deserialize, Serialize};

use super::input::named;
use super::{Input, only};
use crate::choice::choice;
use crate::graph::{Family, Variant};
use crate::{Board, Error, Puzzle, Result, limits};

choice! {
    /// A way to keep puzzles in a file.
    #[derive(Default)]
    pub enum PuzzleFormat "puzzle format" {
        /// One puzzle a line, perhaps with a note or among other columns.
        #[default]
        Line = "line",
        /// One row a line: plain, bordered, Markdown, CSV, `.sdk` or `.ss`.
        Grid = "grid",
        /// JSON arrays, or objects that hold them.
        Json = "json",
        /// Candidates: a line of 729 characters, a grid of them, or `.sdx`.
        PencilMarks = "pencil-marks",
        /// Lines of HoDoKu's library, with their deleted candidates.
        Hodoku = "hodoku",
        /// OpenSudoku's XML.
        OpenSudoku = "opensudoku",
        /// What qqwing prints, in which a solution below its puzzle is no further puzzle.
        Qqwing = "qqwing",
        /// Partial Latin squares, with digits from 0 and -1 for a blank.
        Pls = "pls",
    }
}

/// How to read puzzles, and which board to put them on.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PuzzleOptions {
    format: Option<PuzzleFormat>,
    boxes: Option<(usize, usize)>,
    variants: Vec<Variant>,
    board: Option<Board>,
}

impl PuzzleOptions {
    /// Reads this format, instead of telling it from the content.
    pub fn format(mut self, format: PuzzleFormat) -> Self {
        self.format = Some(format);
        self
    }

    /// Gives the boxes this shape, instead of the squarest.
    pub fn box_shape(mut self, rows: usize, columns: usize) -> Self {
        self.boxes = Some((rows, columns));
        self
    }

    /// Adds a variant to the board.
    pub fn variant(mut self, variant: Variant) -> Self {
        self.variants.push(variant);
        self
    }

    /// Puts every puzzle on this board, such as a jigsaw. Variants are added to it.
    pub fn board(mut self, board: Board) -> Self {
        self.board = Some(board);
        self
    }

    /// The board that these options give a puzzle of this side.
    fn board_of_side(&self, side: usize) -> Result<Board> {
        let misfit =
            |other: String| Error::input(format!("the puzzle is {side}×{side}, but {other}"));
        let board = match (&self.board, self.boxes) {
            (Some(board), Some(boxes)) if board.box_shape() != Some(boxes) => {
                return Err(Error::input("give either a box shape or regions, not both"));
            }
            (Some(board), _) if board.side() == side => board.clone(),
            (Some(board), _) => return Err(misfit(format!("the board is {0}×{0}", board.side()))),
            (None, Some((rows, columns))) if rows.checked_mul(columns) == Some(side) => {
                Board::with_box_shape(rows, columns)?
            }
            (None, Some((rows, columns))) => {
                return Err(misfit(format!("boxes of {rows}×{columns} do not fit that")));
            }
            (None, None) => Board::sudoku(side)?,
        };
        self.variants.iter().try_fold(board, |board, &variant| board.with_variant(variant))
    }

    /// The side, if the options leave no choice.
    fn side(&self) -> Option<usize> {
        self.board.as_ref().map(Board::side).or(self.boxes.map(|(r, c)| r.saturating_mul(c)))
    }
}

/// A puzzle, with what else its file says about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PuzzleRecord {
    /// The puzzle. Its givens may clash.
    pub puzzle: Puzzle,
    /// Its title, or its entry in a column of names.
    pub name: Option<String>,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// How it was read. A record from release 0.1 does not say, and opens as a line.
    #[serde(default)]
    pub format: PuzzleFormat,
}

/// The puzzles of an [`Input`], in order. See [`read_puzzles`].
pub struct Puzzles {
    input: Input,
    reader: text::Reader,
    /// Set if the input is JSON.
    nested: Option<nested::Reader>,
    /// Set if the input is XML, in which case it has taken the input over.
    xml: Option<Box<opensudoku::Reader>>,
    /// The 9×9 board, while a line of 81 cells can only be a puzzle on it.
    shortcut: Option<Board>,
    started: bool,
    ended: bool,
}

impl Iterator for Puzzles {
    type Item = Result<PuzzleRecord>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(board) = &self.shortcut
            && let Some((cells, length)) = classic::line(self.input.buffered())
        {
            self.input.skip_line(length);
            let puzzle = Puzzle::trusted(board.clone(), &cells);
            let (line, format) = (self.input.number(), PuzzleFormat::Line);
            return Some(Ok(PuzzleRecord { puzzle, name: None, line, format }));
        }
        self.next_in_any_form()
    }
}

impl Puzzles {
    fn next_in_any_form(&mut self) -> Option<Result<PuzzleRecord>> {
        let first = !mem::replace(&mut self.started, true);
        if first && let Err(error) = self.start() {
            self.reader.items.push_back(Err(error));
            self.ended = true;
        }
        while !self.reader.has_item() && !self.ended {
            match self.step() {
                Ok(true) => {}
                Ok(false) => {
                    self.reader.finish();
                    self.ended = true;
                }
                Err(error) => self.reader.fail(error),
            }
        }
        let nothing = || first.then(|| Err(Error::input("found no puzzle")));
        let item = self.reader.items.pop_front().or_else(nothing)?;
        self.shortcut = self
            .reader
            .board_for_shortcut()
            .filter(|_| self.nested.is_none() && self.xml.is_none());
        Some(item.map_err(|error| named(error, self.input.name())))
    }

    fn start(&mut self) -> Result<()> {
        self.input.expect_text()?;
        let format = match self.reader.options.format {
            None if nested::starts(&mut self.input)? => Some(PuzzleFormat::Json),
            None if opensudoku::starts(&mut self.input)? => Some(PuzzleFormat::OpenSudoku),
            told => told,
        };
        self.reader.in_json = format == Some(PuzzleFormat::Json);
        self.nested = self.reader.in_json.then(nested::Reader::default);
        if format == Some(PuzzleFormat::OpenSudoku) {
            // Errors still need the name.
            let spent =
                self.input.name().map_or(Input::text(""), |name| Input::new(name, io::empty()));
            self.xml =
                Some(Box::new(opensudoku::Reader::new(mem::replace(&mut self.input, spent))));
        }
        Ok(())
    }

    /// Reads a little more, and says whether the input goes on.
    fn step(&mut self) -> Result<bool> {
        if let Some(nested) = &mut self.nested {
            return nested.step(&mut self.input, &mut self.reader);
        } else if let Some(xml) = &mut self.xml {
            let Some((cells, line)) = xml.next_game()? else { return Ok(false) };
            self.reader.add_notation(cells, line, PuzzleFormat::OpenSudoku);
            return Ok(true);
        }
        let more = self.input.advance()?;
        if more {
            self.reader.add_line(&String::from_utf8_lossy(self.input.line()), self.input.number());
        }
        Ok(more)
    }
}

impl fmt::Debug for Puzzles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzles").field("input", &self.input).finish_non_exhaustive()
    }
}

/// Reads puzzles one at a time, in constant memory. A bad puzzle is one error, and the rest go on.
/// An input with no puzzle at all gives an error too.
///
/// ```
/// use chromadoku::formats::{Input, PuzzleOptions, read_puzzles};
///
/// let input = Input::text("Monday\n1...\n..2.\n.3..\n...4\n");
/// let record = read_puzzles(input, &PuzzleOptions::default()).next().unwrap()?;
/// assert_eq!(record.puzzle.to_string(), "1.....2..3.....4");
/// assert_eq!(record.name.as_deref(), Some("Monday"));
/// # Ok::<(), chromadoku::Error>(())
/// ```
pub fn read_puzzles(input: Input, options: &PuzzleOptions) -> Puzzles {
    Puzzles {
        input: input.with_line_limit(limits::PUZZLE_LINE),
        reader: text::Reader::new(options.clone()),
        nested: None,
        xml: None,
        shortcut: None,
        started: false,
        ended: false,
    }
}

/// Reads one puzzle that is typed out. A name such as `sudoku:9` or `latin:5` is the empty board.
///
/// ```
/// use chromadoku::formats::{PuzzleOptions, parse_puzzle};
///
/// let options = PuzzleOptions::default();
/// assert_eq!(parse_puzzle("1.....2..3.....4", &options)?.clues(), 4);
/// assert_eq!(parse_puzzle("latin:5", &options)?.board().units().len(), 10);
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The text is malformed, holds more than one puzzle, or does not fit the options.
pub fn parse_puzzle(text: &str, options: &PuzzleOptions) -> Result<Puzzle> {
    let name = text.trim();
    let Some(family) = Family::of(name).filter(|_| !name.contains(char::is_whitespace)) else {
        return Ok(only(read_puzzles(Input::text(text), options), "puzzle")?.puzzle);
    };
    let side = name.split_once(':').and_then(|(_, side)| side.parse().ok());
    let board = match (family, side) {
        (Family::Sudoku, Some(side)) => options.board_of_side(side),
        (Family::Latin, Some(side)) => options.clone().variant(Variant::Latin).board_of_side(side),
        _ => Err(Error::input("expected a board like sudoku:9 or latin:5, not another graph")),
    };
    board.map(Puzzle::empty).map_err(|error| error.in_file(name))
}
