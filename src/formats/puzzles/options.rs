//! What the user asks of a reader of puzzles.

use super::format::PuzzleFormat;
use super::stated::Stated;
use crate::graph::Variant;
use crate::{Board, Error, Result};

/// How to read puzzles, and which board to put them on.
///
/// A puzzle whose file gives its board keeps that, and is an error if these options contradict it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct PuzzleOptions {
    pub(super) format: Option<PuzzleFormat>,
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
    pub(super) fn board_of_side(&self, side: usize) -> Result<Board> {
        let misfit =
            |other: String| Error::input(format!("the puzzle is {side}×{side}, but {other}"));
        let mut board = match (&self.board, self.boxes) {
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
        for &variant in &self.variants {
            board = board.with_variant(variant)?;
        }
        Ok(board)
    }

    /// The same, for a puzzle whose file has `stated` something about its board.
    pub(super) fn board_for(&self, side: usize, stated: &Stated) -> Result<Board> {
        stated.board(&self.board_of_side(side)?, self.side().is_some())
    }

    /// The side, if the options leave no choice.
    pub(super) fn side(&self) -> Option<usize> {
        self.board.as_ref().map(Board::side).or(self.boxes.map(|(r, c)| r.saturating_mul(c)))
    }
}
