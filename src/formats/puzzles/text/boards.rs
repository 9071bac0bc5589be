//! Which board each puzzle lies on: notes, and maps of regions above or below the givens.

use std::mem;
use std::sync::Arc;

use super::{Latest, Reader};
use crate::formats::puzzles::cell::Cell;
use crate::formats::puzzles::jigsaw::{self, Order, Verdict};
use crate::formats::puzzles::spec::Findings;
use crate::formats::puzzles::stated::{Stated, Statement};
use crate::formats::puzzles::{PuzzleRecord, note};
use crate::{Board, Error, Result};

impl Reader {
    /// What holds for a puzzle with this `note` of its own.
    pub(super) fn stated(&self, note: Option<&Statement>) -> Result<Stated> {
        note.or(self.standing.as_ref()).map_or(Ok(Stated::default()), |it| Result::clone(it))
    }

    /// The side that the options ask for, or that the regions above have.
    pub(super) fn expected_side(&self) -> Option<usize> {
        let regions = || self.standing.as_deref()?.as_ref().ok()?.board.regions();
        self.options.side().or_else(|| Some(regions()?.len().isqrt()))
    }

    pub(super) fn board(&mut self, side: usize, stated: &Stated) -> Result<Board> {
        if let Some((.., board)) = self.boards.iter().find(|it| it.0 == side && it.1 == *stated) {
            return board.clone();
        }
        let board = self.options.board_for(side, stated);
        self.boards.retain(|known| known.0 != side);
        self.boards.push((side, stated.clone(), board.clone()));
        board
    }

    /// Passes a line on to `add`, once it is known to be no part of a map of regions.
    pub(super) fn look_for_map(&mut self, text: &str, line: u64, add: fn(&mut Self, &str, u64)) {
        // A list of puzzles on lines has maps from its start, or has none.
        let is_plain_list = matches!(self.latest, Latest::Line(_))
            && self.count > 1
            && self.maps.order == Order::Unknown;
        if self.maps.is_holding() || !is_plain_list && jigsaw::may_be_row(text) {
            self.maps.hold(text, line);
            self.release_lines(false, add);
        } else {
            add(self, text, line);
        }
    }

    pub(super) fn release_lines(&mut self, ended: bool, add: fn(&mut Self, &str, u64)) {
        loop {
            let is_between_grids = |side: usize| {
                let rows = self.block.rows.iter().filter(|row| row.cells.len() == side);
                !matches!(self.latest, Latest::Line(_))
                    && rows.filter(|row| row.void() != Some(Cell::Empty)).count() % side == 0
            };
            match self.maps.next(ended, is_between_grids) {
                Some(Verdict::Line(text, line)) => add(self, &text, line),
                Some(Verdict::Map(map, line)) => {
                    self.end_block();
                    self.add_map(map, line);
                }
                None => return,
            }
        }
    }

    pub(super) fn add_map(&mut self, map: Result<Stated>, line: u64) {
        if self.maps.order == Order::Unknown {
            self.maps.order = if self.count == 1 { Order::BelowGivens } else { Order::AboveGivens };
        }
        if self.maps.order == Order::AboveGivens {
            return self.add_standing(map, line);
        }
        self.titles.clear();
        let awaited = mem::take(&mut self.awaits_regions);
        let item = match self.items.pop_back_if(|_| awaited) {
            Some(Ok(record)) => map.and_then(|map| {
                let old = record.puzzle.board();
                let board = self.board(old.side(), &map)?.with_symbols(old.symbols());
                Ok(PuzzleRecord { puzzle: record.puzzle.on(board), ..record })
            }),
            _ => Err(Error::input("these regions come too late; put them above their givens")),
        };
        self.push(item.map_err(|error| error.at_line(line)));
    }

    /// Where regions come below their givens, a puzzle without them is a fault.
    pub(super) fn expect_no_regions(&mut self) {
        if mem::take(&mut self.awaits_regions)
            && self.maps.order == Order::BelowGivens
            && let Some(Ok(PuzzleRecord { line, .. })) = self.items.pop_back()
        {
            let message = "this puzzle has no regions below it, as those above it have";
            self.items.push_back(Err(Error::input(message).at_line(line)));
        }
    }

    fn add_standing(&mut self, stated: Result<Stated>, line: u64) {
        self.standing = Some(Arc::new(stated.map_err(|error| error.at_line(line))));
        self.unused = Some(line);
    }

    /// The text before a note that gives a board. On a line of its own, that holds from there on.
    pub(super) fn without_note<'a>(&mut self, text: &'a str, line: u64) -> &'a str {
        let (before, Some(stated)) = note::split(text) else { return text };
        if before.trim_start_matches([' ', '\t', '"']).is_empty() {
            self.end_block();
            self.add_standing(stated, line);
            return "#";
        }
        (self.note, self.unused) = (Some(Arc::new(stated)), Some(line));
        before
    }
}
