//! Puzzles for printing, with their solutions at the back.

use super::canvas::{Align, Canvas, Lettering, Point, at};
use super::grids::Sheet;
use super::paint::Document;
use super::palette::INK;
use crate::sudoku::{self, GradeOptions, SolveOptions};
use crate::{Budget, Error, Puzzle, Result};

/// A4, with margins that also fit on US Letter.
const PAGE: Point = Point::new(595.0, 842.0);
const MARGINS: Point = Point::new(44.0, 76.0);
/// The space between two grids, which holds a heading.
const GAP: f64 = 30.0;

/// How to lay out a [`booklet`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct BookletOptions {
    per_page: Option<usize>,
}

impl BookletOptions {
    /// The puzzles on a page: 1, 2, 4 or 6. Up to 9×9 the default is 4, and above that 2, or 1 above 16×16.
    pub fn per_page(mut self, per_page: usize) -> Self {
        self.per_page = Some(per_page);
        self
    }
}

/// A PDF file in black and white, with each puzzle's rating, and the solutions at the back.
///
/// Each rating has the budget to itself, and one that it cannot cover is left out.
///
/// # Errors
/// There is no puzzle, one has no solution or several, or the budget runs out.
pub fn booklet(puzzles: &[Puzzle], options: &BookletOptions, budget: &Budget) -> Result<Vec<u8>> {
    let side = puzzles.iter().map(|puzzle| puzzle.board().side()).max();
    let (usual, for_solutions) =
        match side.ok_or_else(|| Error::input("a booklet needs a puzzle"))? {
            ..=9 => (4, (3, 4)),
            10..=16 => (2, (2, 3)),
            _ => (1, (1, 2)),
        };
    let for_puzzles = match options.per_page.unwrap_or(usual) {
        count @ (1 | 2) => (1, count),
        count @ (4 | 6) => (2, count / 2),
        count => {
            return Err(Error::input(format!("a page takes 1, 2, 4 or 6 puzzles, not {count}")));
        }
    };
    let (mut front, mut back) = (Vec::new(), Vec::new());
    for (number, puzzle) in (1..).zip(puzzles) {
        let answer = sudoku::solve(puzzle, &SolveOptions::default(), budget)?;
        let improper =
            || Error::input(format!("puzzle {number} is not known to have exactly one solution"));
        let solution =
            answer.solution.filter(|_| answer.unique == Some(true)).ok_or_else(improper)?;
        let rating = sudoku::grade(puzzle, &GradeOptions::default(), budget)
            .ok()
            .and_then(|grade| grade.rating);
        let variants = puzzle.board().variants().iter().map(|variant| variant.name().to_owned());
        let note = Vec::from_iter(variants.chain(rating.map(|rating| format!("rating {rating}"))))
            .join(", ");
        front.push(Entry {
            heading: format!("Puzzle {number}"),
            note,
            puzzle,
            grid: puzzle.clone(),
        });
        back.push(Entry {
            heading: format!("Solution {number}"),
            note: String::new(),
            puzzle,
            grid: solution,
        });
    }
    let (mut document, mut number) = (Document::new(), 0);
    for (title, entries, shape) in
        [("Puzzles", front, for_puzzles), ("Solutions", back, for_solutions)]
    {
        for entries in entries.chunks(shape.0 * shape.1) {
            let mut canvas = page(entries, shape);
            number += 1;
            canvas.text(
                at(PAGE.x / 2.0, MARGINS.y - 24.0),
                title,
                Lettering { bold: true, ..Lettering::sized(15.0) },
            );
            canvas.text(
                at(PAGE.x / 2.0, PAGE.y - MARGINS.y + 20.0),
                &number.to_string(),
                Lettering::sized(10.0),
            );
            document.add(&canvas, Point::zeros(), PAGE, &budget.start())?;
        }
    }
    document.finish()
}

struct Entry<'a> {
    heading: String,
    note: String,
    puzzle: &'a Puzzle,
    grid: Puzzle,
}

fn page(entries: &[Entry], (across, down): (usize, usize)) -> Canvas {
    let room = (PAGE - 2.0 * MARGINS + at(GAP, 0.0)).component_div(&at(across as f64, down as f64));
    let (mut canvas, length) = (Canvas::default(), room.min() - GAP);
    for (index, Entry { heading, note, puzzle, grid }) in entries.iter().enumerate() {
        let mut sheet = Sheet::new(grid.board(), length / grid.board().side() as f64);
        sheet.rule();
        grid.givens()
            .for_each(|(cell, digit)| sheet.digit(cell, digit, puzzle.cells()[cell] != 0, INK));
        let bold = Lettering { bold: true, align: Align::Start, ..Lettering::sized(10.0) };
        let size = 9f64
            .min(9.0 * (length - bold.width(heading) - 8.0) / Lettering::sized(9.0).width(note));
        sheet.canvas.text(at(0.0, -10.0), heading, bold);
        sheet.canvas.text(at(length, -10.0), note, Lettering::sized(size).aligned(Align::End));
        let middle =
            at((index % across) as f64 + 0.5, (index / across) as f64 + 0.5).component_mul(&room);
        canvas
            .place(sheet.canvas, MARGINS + middle.add_scalar(-length / 2.0) + at(-GAP, GAP) / 2.0);
    }
    canvas
}
