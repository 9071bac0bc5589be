//! What a file says about a puzzle's rules.

use std::sync::Arc;

use crate::graph::{Description, Variant};
use crate::{Board, Error, Precolouring, Result};

/// What holds for some puzzles, or else why each of them is refused.
pub(super) type Statement = Arc<Result<Stated>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Stated {
    pub board: Description,
    /// Whether that is all of the board, so that options can add nothing to it.
    pub is_whole: bool,
    /// The digits that some cells are held to.
    pub candidates: Precolouring,
    /// The variants that its prose speaks of, which the board must have.
    pub mentioned: Vec<Variant>,
    /// Whether it is called a jigsaw, so that the board must have regions.
    pub is_jigsaw: bool,
}

impl Stated {
    /// The board that it gives together with the one that was `asked` for, in which the shape of
    /// the boxes may be the user's choice or only the default.
    pub fn board(&self, asked: &Board, shape_is_chosen: bool) -> Result<Board> {
        let (mut own, wish) = (self.board.clone(), asked.description().unwrap_or_default());
        if !self.is_whole {
            own.variants.extend(&wish.variants);
            if own.regions().is_none() && own.box_shape.is_none() {
                own.box_shape = wish.box_shape;
                if let Some(regions) = wish.regions() {
                    own.set_regions(regions)?;
                }
            }
        }
        let board = own.board(asked.side())?;
        if let Some(variant) = wish.variants.iter().find(|it| !board.variants().contains(it)) {
            return Err(contradiction(&board, &format!("the variant {variant}")));
        } else if wish.regions().is_some() && wish.regions() != own.regions() {
            return Err(contradiction(&board, "the regions"));
        } else if shape_is_chosen && asked.box_shape() != board.box_shape() {
            return Err(contradiction(&board, "the boxes"));
        } else if self.is_jigsaw && own.regions().is_none() {
            return Err(Error::input("the puzzle is called a jigsaw, but its regions are missing"));
        }
        match self.mentioned.iter().find(|variant| !board.variants().contains(variant)) {
            Some(variant) => Err(Error::input(format!(
                "the puzzle's rules speak of the variant {variant}, but its board lacks that"
            ))),
            None => Ok(board),
        }
    }
}

fn contradiction(board: &Board, asked: &str) -> Error {
    let own = board.description().map_or("usual".into(), |own| own.to_string());
    Error::input(format!("the puzzle's own board is `{own}`, which contradicts {asked} asked for"))
}
