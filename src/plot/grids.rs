//! Puzzles and solutions as grids.

use std::collections::BTreeSet;

use super::Picture;
use super::canvas::{Canvas, Lettering, Point, at};
use super::palette::{self, ALARM, GREY, INK, Ink, PAPER};
use crate::graph::UnitKind;
use crate::{Board, Puzzle, Result, sudoku};

/// A grid with each digit in its own colour.
///
/// The `givens` are bold on white discs. A red frame marks each cell that clashes with another or
/// does not keep its given. Diagonals and windows are drawn, and a caption names every variant.
///
/// ```
/// use chromadoku::{Board, Puzzle, plot};
///
/// let grid = Puzzle::new(Board::sudoku(4)?, &[1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1])?;
/// assert_eq!(plot::grid(&grid, None)?.svg().matches("<text").count(), 16);
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The grid and the givens are on different boards.
pub fn grid(grid: &Puzzle, givens: Option<&Puzzle>) -> Result<Picture> {
    let (board, digits) = (grid.board_beside(givens)?, grid.cells());
    let side = board.side();
    let check = sudoku::verify(grid, givens)?;
    let clashing = check.conflicts.iter().flat_map(|&(u, v)| [u, v]);
    let faulty: BTreeSet<usize> = clashing.chain(check.off_list).collect();
    let given = |cell: usize| givens.map_or(0, |givens| givens.cells()[cell]);
    let mut sheet = Sheet::new(board, (720.0 / side as f64).clamp(20.0, 40.0));
    for (cell, digit) in grid.givens() {
        sheet.shade(cell, digit_colour(digit));
    }
    sheet.rule();
    for (cell, &digit) in digits.iter().enumerate() {
        let wrong = faulty.contains(&cell) || (digit == 0 && given(cell) != 0);
        let kept = digit != 0 && given(cell) == digit;
        if kept {
            sheet.canvas.disc(sheet.centre(cell), sheet.cell * 0.39, PAPER.or_grey(215));
        }
        if wrong {
            sheet.outline(cell, ALARM);
        }
        sheet.digit(cell, digit, kept, if wrong { ALARM } else { INK });
    }
    let variants: Vec<_> = board.variants().iter().map(|variant| variant.name()).collect();
    if !variants.is_empty() {
        sheet.canvas.caption(&variants.join(", "), Lettering::NOTE);
    }
    Ok(Picture::of(sheet.canvas))
}

/// Pale enough to write on.
pub(super) fn digit_colour(digit: u8) -> Ink {
    let ink = usize::from(digit).checked_sub(1).map_or(PAPER, palette::series);
    palette::tint(ink, 0.55).or_grey(u8::MAX)
}

/// A board being drawn: shade its cells, then rule it, then write on it.
pub(super) struct Sheet<'a> {
    pub canvas: Canvas,
    /// The side of a cell.
    pub cell: f64,
    pub board: &'a Board,
}

impl<'a> Sheet<'a> {
    pub fn new(board: &'a Board, cell: f64) -> Self {
        Self { canvas: Canvas::default(), cell, board }
    }

    /// The upper left corner of a cell.
    pub fn corner(&self, cell: usize) -> Point {
        let side = self.board.side();
        at((cell % side) as f64, (cell / side) as f64) * self.cell
    }

    pub fn centre(&self, cell: usize) -> Point {
        self.corner(cell).add_scalar(self.cell / 2.0)
    }

    pub fn shade(&mut self, cell: usize, colour: Ink) {
        let corner = self.corner(cell);
        self.canvas.rectangle(corner, corner.add_scalar(self.cell), colour);
    }

    pub fn outline(&mut self, cell: usize, colour: Ink) {
        let (centre, half) = (self.centre(cell), self.cell * 0.44);
        self.canvas.frame(
            centre.add_scalar(-half),
            centre.add_scalar(half),
            self.cell * 0.06,
            colour,
        );
    }

    pub fn digit(&mut self, cell: usize, digit: u8, bold: bool, colour: Ink) {
        if digit != 0 {
            let size = self.cell * if self.board.side() > 9 { 0.44 } else { 0.54 };
            let style = Lettering { bold, colour, ..Lettering::sized(size) };
            self.canvas.text(self.centre(cell), &self.board.symbol(digit), style);
        }
    }

    /// Draws the lines between cells, the borders of boxes or regions, and the units of variants.
    pub fn rule(&mut self) {
        let side = self.board.side();
        let (length, thick) = (side as f64 * self.cell, (self.cell * 0.055).max(1.4));
        for offset in (1..side).map(|line| line as f64 * self.cell) {
            self.canvas.rule(at(offset, 0.0), at(offset, length), 0.5, GREY);
            self.canvas.rule(at(0.0, offset), at(length, offset), 0.5, GREY);
        }
        for unit in self.board.units() {
            let (first, last) = (unit.cells[0], unit.cells[side - 1]);
            let (low, high) = (self.corner(first), self.corner(last).add_scalar(self.cell));
            match unit.kind {
                UnitKind::Box => self.canvas.frame(low, high, thick, INK),
                UnitKind::Region => self.border(&unit.cells, thick),
                UnitKind::Diagonal => {
                    let ends = if unit.number == 1 {
                        [at(0.0, 0.0), at(length, length)]
                    } else {
                        [at(length, 0.0), at(0.0, length)]
                    };
                    self.canvas.line(ends, thick, INK.mix(0.25));
                }
                UnitKind::Window => {
                    let inset = self.cell * 0.08;
                    self.canvas.rectangle(low, high, INK.mix(0.08));
                    self.canvas.frame(
                        low.add_scalar(inset),
                        high.add_scalar(-inset),
                        thick * 0.7,
                        GREY,
                    );
                }
                _ => {}
            }
        }
        self.canvas.frame(at(0.0, 0.0), at(length, length), thick, INK);
    }

    /// Draws the right and lower borders of a region. Its neighbours draw the others.
    fn border(&mut self, cells: &[usize], width: f64) {
        for &cell in cells {
            let end = self.corner(cell).add_scalar(self.cell);
            let sides = [(1, at(0.0, self.cell)), (self.board.side(), at(self.cell, 0.0))];
            for (step, along) in sides {
                if !cells.contains(&(cell + step)) {
                    self.canvas.rule(end - along, end, width, INK);
                }
            }
        }
    }
}
