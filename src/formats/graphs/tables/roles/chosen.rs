//! The columns that the user chose.
//!
//! A word is a heading, a column's number from 1, a range such as `3..9` or `Art..`, or columns to be
//! joined such as `Name+Form`. For students, `0` is the row itself.

use super::layout::{Roles, Side, Wanted, is_one_pool};
use super::words::{ROW, headed};
use super::{ends, groups, ticks};
use crate::formats::excerpt;
use crate::formats::graphs::tables::cells::Cells;
use crate::formats::graphs::tables::headings::Meaning;
use crate::formats::graphs::tables::lists::Lists;
use crate::formats::table::{Row, TITLES};
use crate::{Error, Result};

/// The row that has most of the headings among the `words`, if any has one.
pub fn header<'a>(rows: &'a [Row], words: &[String]) -> Option<&'a Row> {
    let parts = words.iter().flat_map(|word| word.split("..")).flat_map(|word| word.split('+'));
    let headings = words.iter().map(String::as_str).chain(parts);
    let headings = Vec::from_iter(headings.filter(|word| word.parse::<usize>().is_err()));
    let found = |row: &&Row| headings.iter().filter(|word| !headed(row, word).is_empty()).count();
    rows.iter().take(TITLES).rev().max_by_key(found).filter(|row| found(row) > 0)
}

fn columns(cells: &mut Cells, word: &str) -> Result<Vec<usize>> {
    let own = |word: &str| {
        let found = cells.header.as_ref().map(|row| headed(row, word)).unwrap_or_default();
        let numbered = word.trim().parse().ok().filter(|at| (1..=cells.width).contains(at));
        match numbered {
            _ if !found.is_empty() => Ok(found),
            Some(number) => Ok(vec![number - 1]),
            None => Err(Error::input(format!("no column is headed {}", excerpt(word)))),
        }
    };
    let whole = own(word);
    if whole.is_ok() {
        whole
    } else if let Some((first, last)) = word.split_once("..") {
        let last = if last.is_empty() { cells.width.saturating_sub(1) } else { own(last)?[0] };
        let first = own(first)?[0];
        Ok((first.min(last)..=last.max(first)).collect())
    } else if word.contains('+') {
        let parts: Result<Vec<usize>> = word.split('+').map(|part| Ok(own(part)?[0])).collect();
        Ok(vec![cells.join(&parts?)])
    } else {
        whole
    }
}

pub fn roles(cells: &mut Cells, words: &[String], wanted: Wanted) -> Result<Roles> {
    if wanted == Wanted::Enrolments {
        cells.fill_down();
    }
    let by_row = words[0] == ROW && matches!(wanted, Wanted::Anything | Wanted::Enrolments);
    let first = if by_row { Vec::new() } else { columns(cells, &words[0])? };
    let mut rest = Vec::new();
    for word in &words[1..] {
        rest.extend(columns(cells, word)?);
    }
    let all = [&first[..], &rest].concat();
    let wanted = if wanted == Wanted::Anything { likely(cells, &first, &rest) } else { wanted };
    let are_own = all.iter().all(|&column| column < cells.width);
    match (wanted, &all[..]) {
        (Wanted::Edges, &[u, v]) if are_own => {
            Ok(Roles::Edges { ends: [u, v], weight: ends::headed_weight(cells) })
        }
        (Wanted::Edges, &[u, v, weight]) if are_own => {
            Ok(Roles::Edges { ends: [u, v], weight: Some(weight) })
        }
        (Wanted::Edges, _) => Err(Error::input(
            "an edge list takes the columns of its two ends, and then any weights",
        )),
        (Wanted::Neighbours, &[vertex, _, ..]) => {
            Ok(Roles::Neighbours { vertex, neighbours: groups::with_run_on(cells, &all[1..]) })
        }
        (Wanted::Enrolments, [_, _, ..]) if rest.is_empty() => {
            Ok(Roles::enrolments(Side::Names(first), Side::Headings))
        }
        (Wanted::Enrolments, _) if !rest.is_empty() => {
            let students = if by_row { Side::Row } else { side(cells, &first)? };
            Ok(Roles::enrolments(students, side(cells, &rest)?))
        }
        _ => Err(Error::input("name the column of the students or vertices, and then the others")),
    }
}

/// What the columns are, where the user has named no format.
fn likely(cells: &Cells, first: &[usize], rest: &[usize]) -> Wanted {
    let (&[key], &[second, ..]) = (first, rest) else {
        return if first.len() == 2 && rest.is_empty() {
            Wanted::Edges
        } else {
            Wanted::Enrolments
        };
    };
    let meanings = [key, second].map(|column| cells[column].meaning());
    let is_one_pool =
        is_one_pool(cells.shared(key, second), cells[key].distinct(), cells[second].distinct());
    let says_which = meanings[0] == Meaning::Student
        || meanings[1] == Meaning::Exam && meanings[0] != Meaning::Detail;
    let is_pair = rest.len() == 1 || rest.len() == 2 && cells[rest[1]].is_numeric;
    let are_alike = cells[key].heading.is_like(&cells[second].heading);
    if meanings == [Meaning::Student, Meaning::Exam] || says_which && !is_one_pool && !are_alike {
        Wanted::Enrolments
    } else if is_pair && Lists::of(cells, second, cells[key].is_unique()).is_none() {
        Wanted::Edges
    } else if groups::overlap(cells, key, rest) == groups::Overlap::Same {
        Wanted::Neighbours
    } else {
        Wanted::Enrolments
    }
}

fn side(cells: &Cells, columns: &[usize]) -> Result<Side> {
    let columns = groups::with_run_on(cells, columns);
    let mut ticked = columns.clone();
    ticked.retain(|&column| !ticks::holds_names(cells, column, &columns));
    let ticks: usize = ticked.iter().map(|&column| cells[column].ticks).sum();
    let filled: usize = ticked.iter().map(|&column| cells[column].filled).sum();
    if ticked.len() < 2 || cells.header.is_none() || 4 * ticks <= 3 * filled {
        let are_marks = ticks::are_marks(cells, &columns);
        return Ok(if are_marks { Side::Ticks(columns) } else { Side::Names(columns) });
    }
    match ticked.iter().find_map(|&column| ticks::fault(cells, column)) {
        Some(cause) => Err(Error::input(cause)),
        None => Ok(Side::Ticks(columns)),
    }
}
