//! What qqwing prints around its puzzles: solutions, statistics, timings and the steps that it took.

use crate::Puzzle;

/// Whole lines, in which `#` stands for a number.
const REMARKS: [&str; 18] = [
    "Number of Givens: #",
    "Number of Singles: #",
    "Number of Hidden Singles: #",
    "Number of Naked Pairs: #",
    "Number of Hidden Pairs: #",
    "Number of Pointing Pairs/Triples: #",
    "Number of Box/Line Intersections: #",
    "Number of Guesses: #",
    "Number of Backtracks: #",
    "Time: # milliseconds",
    "The solution to the puzzle is unique.",
    "There are # solutions to the puzzle.",
    "There are no solutions to the puzzle.",
    "# puzzle generated in # seconds.",
    "# puzzles generated in # seconds.",
    "# puzzle solved in # seconds.",
    "# puzzles solved in # seconds.",
    NO_STEPS,
];
/// In CSV the rest of a row follows these, and a step is followed by its description.
const OPENINGS: [&str; 4] =
    ["Puzzle is not possible.", "Puzzle has no solution.", "Round: # - ", "# Round: # - "];
/// In CSV it breaks its row in two.
const NO_STEPS: &str = "No solve instructions - Puzzle is not possible to solve.";
/// A column that only its statistics have.
pub(super) const HEADING: &str = "backtracks";
const DIFFICULTIES: [&str; 5] = ["Unknown", "Simple", "Easy", "Intermediate", "Expert"];

/// Follows a file, to tell whether it is qqwing's. If so, a remark comes by the end of its second grid.
pub(super) struct Watch {
    certain: bool,
    grids: usize,
    last: Option<Puzzle>,
    row_is_broken: bool,
}

impl Watch {
    pub fn new(certain: bool) -> Self {
        Self { certain, grids: 0, last: None, row_is_broken: false }
    }

    pub fn is_certain(&self) -> bool {
        self.certain
    }

    /// Whether it still needs to see each grid.
    pub fn is_watching(&self) -> bool {
        self.certain || self.grids < 2
    }

    /// Whether qqwing wrote this line about a puzzle. A difficulty alone counts if it can be `no_title`.
    pub fn is_remark(&mut self, line: &str, no_title: bool) -> bool {
        // Every remark has one of these letters, and few lines of puzzles do.
        if !self.row_is_broken && memchr::memchr3(b'i', b'o', b'z', line.as_bytes()).is_none() {
            return false;
        }
        let spaced = line.contains('\u{a0}').then(|| line.replace('\u{a0}', " "));
        let line = spaced.as_deref().unwrap_or(line).trim_matches([' ', '\t', ',', ';', '"']);
        let is_broken = line.ends_with(NO_STEPS) && line.contains(',');
        let goes_on = std::mem::replace(&mut self.row_is_broken, is_broken)
            && line
                .split(',')
                .all(|field| DIFFICULTIES.contains(&field) || after("#", field) == Some(""));
        let is_difficulty =
            line.strip_prefix("Difficulty: ").is_some_and(|level| DIFFICULTIES.contains(&level));
        let is_worded = REMARKS.iter().any(|remark| after(remark, line) == Some(""))
            || OPENINGS.iter().any(|opening| after(opening, line).is_some());
        let is_remark = goes_on || is_worded || is_difficulty && (self.certain || no_title);
        self.certain |= is_remark;
        is_remark
    }

    /// Takes note of a grid, and says whether it is a solution of the puzzle before it.
    pub fn solves_the_last(&mut self, grid: &Puzzle) -> bool {
        let is_watching = self.is_watching();
        self.grids += 1;
        let is_full = !grid.cells().contains(&0);
        let open = (is_watching && !is_full && grid.board().side() == 9).then(|| grid.clone());
        std::mem::replace(&mut self.last, open).is_some_and(|last| {
            is_watching
                && is_full
                && last.board() == grid.board()
                && last.givens().all(|(cell, digit)| grid.cells()[cell] == digit)
                && grid.clash().is_none()
        })
    }
}

/// What is left of a line that starts like the `pattern`.
fn after<'a>(pattern: &str, line: &'a str) -> Option<&'a str> {
    /// A longer run of digits is a puzzle.
    const LONGEST_NUMBER: usize = 15;
    let mut parts = pattern.split('#');
    let first = line.strip_prefix(parts.next()?)?;
    parts.try_fold(first, |rest, part| {
        let beyond = rest.trim_start_matches(|c| matches!(c, '0'..='9' | '.' | 'e' | '+' | '-'));
        (1..=LONGEST_NUMBER)
            .contains(&(rest.len() - beyond.len()))
            .then_some(beyond.strip_prefix(part)?)
    })
}
