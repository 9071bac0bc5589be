//! A table in which each row has a puzzle, and the words beside a puzzle where no header names them.

use serde_json::Value;

use super::cell::{Cell, LONG_WORD, is_square};
use super::headings::{NAME_HEADINGS, PUZZLE_HEADINGS};
use super::line::{self, Line};
use super::stated::Stated;
use super::{links, note, qqwing, regions, rules};
use crate::Result;
use crate::formats::table::{Row, plain};

pub(super) struct Header {
    pub separator: u8,
    headings: Row,
    pub puzzle: usize,
    pub name: Option<usize>,
    /// The columns that may bear on the rules, once a row has shown what each column holds.
    rules: Option<Vec<usize>>,
}

impl Header {
    /// The header that a line is, if one of its columns names puzzles or their rules.
    pub fn of(text: &str) -> Option<Self> {
        b"\t;,|".iter().find_map(|&separator| {
            let row = Some(Row::of_line(text, separator)).filter(|row| row.values().count() > 1)?;
            let column = |names: &[&str]| names.iter().find_map(|&name| row.column(&[name]));
            // qqwing's `Givens` is their number.
            let is_qqwings = column(&[qqwing::HEADING]).is_some();
            let puzzles = if is_qqwings { &["puzzle", "solution"][..] } else { &PUZZLE_HEADINGS };
            let of_rules = || (0..row.len()).find(|&at| row.get(at).is_some_and(rules::is_key));
            let (puzzle, name) = (column(puzzles).or_else(of_rules)?, column(&NAME_HEADINGS));
            Some(Self { separator, puzzle, name, rules: None, headings: row })
        })
    }

    /// Whether a row is this header again, or another that starts a table of its own.
    pub fn is_repeated_by(&self, row: &Row) -> bool {
        let field = row.get(self.puzzle);
        field.is_some() && field == self.headings.get(self.puzzle)
            || PUZZLE_HEADINGS.contains(&&*plain(field.unwrap_or("")))
    }

    /// Whether the first field of a row is all that counts.
    pub fn is_plain(&self) -> bool {
        self.puzzle == 0 && self.name.is_none() && self.rules.as_ref().is_some_and(Vec::is_empty)
    }

    /// Lets the first row with a puzzle say where that is. A column headed `puzzle` may only number them.
    pub fn settle(&mut self, row: &Row) {
        if self.rules.is_some() {
            return;
        }
        let field = |at| row.get(at).unwrap_or("");
        let heading = |at| self.headings.get(at).unwrap_or("");
        let is_map = |at| regions::is_map(&regions::names(field(at)));
        let holds_puzzle = |&at: &usize| !is_map(at) && is_puzzle(field(at));
        let others = (0..row.len()).filter(|&at| !rules::is_harmless(heading(at)));
        let found = std::iter::once(self.puzzle).chain(others).find(holds_puzzle);
        let Some(puzzle) = found else { return };
        let bears = |&at: &usize| {
            at != puzzle
                && (rules::is_key(heading(at)) || is_map(at) || field(at).starts_with(['[', '{']))
        };
        (self.rules, self.puzzle) = (Some((0..row.len()).filter(bears).collect()), puzzle);
    }

    /// What the other columns of a row say of its puzzle's rules, if they can say anything.
    pub fn stated(&self, row: &Row) -> Option<Result<Stated>> {
        let columns = self.rules.as_ref().filter(|columns| !columns.is_empty())?;
        let mut stated = Stated::default();
        for &at in columns {
            let (heading, field) = (self.headings.get(at).unwrap_or(""), row.get(at).unwrap_or(""));
            // Python prints a pair in round brackets, and text in single quotes.
            let json = field.replace('(', "[").replace(')', "]").replace('\'', "\"");
            let nested = serde_json::from_str(&json).ok().filter(|_| field.starts_with(['[', '{']));
            let value = nested.unwrap_or_else(|| Value::from(field));
            if let Err(error) = rules::read(heading, &value, &mut stated) {
                return Some(Err(error));
            }
        }
        Some(Ok(stated))
    }
}

fn is_puzzle(field: &str) -> bool {
    match line::classify(note::split(field).0) {
        Line::Cells(cells) if cells.len() >= LONG_WORD && is_square(cells.len()) => true,
        Line::Notation(..) => true,
        Line::Damaged(count, _) if count > 4 * LONG_WORD => true,
        Line::Cells(cells) if cells.len() > 4 * LONG_WORD => true,
        _ => links::read(field).is_some_and(|puzzle| puzzle.is_ok()),
    }
}

/// The puzzle of a line and the word that maps its regions, if the line has such a word, or has
/// the solution first. Otherwise the first long word is the puzzle, and the rest are notes.
pub(super) fn puzzle_among_words(text: &str) -> Option<(&str, Option<&str>)> {
    if text.len() <= 2 * LONG_WORD {
        return None;
    }
    let is_long = |word: &&str| word.len() >= LONG_WORD && is_square(word.len());
    let mut words = Vec::from_iter(line::split_words(text.split('#').next()?).filter(is_long));
    if !(2..=3).contains(&words.len()) || words.iter().any(|word| word.len() != words[0].len()) {
        return None;
    }
    let map = words.iter().position(|word| regions::is_map(&regions::names(word)));
    let map = map.map(|at| words.remove(at));
    let is_given = |c| Cell::of_char(c).is_some_and(Cell::is_given);
    let is_solved_by_first = |word: &&&str| {
        words[0].chars().all(is_given)
            && !word.chars().all(is_given)
            && word.chars().zip(words[0].chars()).all(|(own, full)| own == full || !is_given(own))
    };
    match words.iter().find(is_solved_by_first) {
        Some(puzzle) => Some((puzzle, map)),
        None => map.map(|map| (words[0], Some(map))),
    }
}
