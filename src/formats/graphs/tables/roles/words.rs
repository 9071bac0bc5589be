//! The words by which a user chooses columns.

use super::layout::Roles;
use crate::formats::graphs::tables::cells::Cells;
use crate::formats::table::{Row, plain};
use crate::graph::folded;

/// In place of the students' column, it makes each row a student.
pub const ROW: &str = "0";

/// The columns with this heading, or else with its letters and digits.
pub fn headed(header: &Row, word: &str) -> Vec<usize> {
    let columns = |spelling: fn(&str) -> String| {
        let wanted = spelling(word);
        let matches = |&at: &usize| header.get(at).is_some_and(|text| spelling(text) == wanted);
        Vec::from_iter((0..header.len()).filter(|_| !wanted.is_empty()).filter(matches))
    };
    match columns(|text| folded(text).into()) {
        exact if exact.is_empty() && !word.contains("..") && !word.contains('+') => columns(plain),
        exact => exact,
    }
}

/// The words that choose these roles.
pub fn words(cells: &Cells, roles: &Roles) -> Vec<String> {
    let each =
        |columns: &[usize]| Vec::from_iter(columns.iter().map(|&column| word(cells, column)));
    let range =
        |run: &[usize]| format!("{}..{}", word(cells, run[0]), word(cells, run[run.len() - 1]));
    let in_runs = |columns: &[usize]| {
        let runs = columns.chunk_by(|&one, &next| one + 1 == next && next < cells.width);
        Vec::from_iter(
            runs.flat_map(|run| if run.len() > 2 { vec![range(run)] } else { each(run) }),
        )
    };
    match roles {
        Roles::Edges { ends, weight } => each(&[ends, weight.as_slice()].concat()),
        Roles::Neighbours { vertex, neighbours } => {
            [each(&[*vertex]), in_runs(neighbours)].concat()
        }
        Roles::Enrolments { students, exams } => {
            let students = match students.columns() {
                [] => ROW.into(),
                &[column] => word(cells, column),
                columns => range(columns),
            };
            [vec![students], in_runs(exams.columns())].concat()
        }
    }
}

/// A column's heading if that chooses it and no other, and otherwise its number.
fn word(cells: &Cells, column: usize) -> String {
    if !cells[column].parts.is_empty() {
        return Vec::from_iter(cells[column].parts.iter().map(|&part| word(cells, part))).join("+");
    }
    let text = &cells[column].heading.text;
    let is_plain = !text.contains(|c: char| c.is_control() || ",+\"".contains(c))
        && !text.contains("..")
        && !text.starts_with(['-', '.'])
        && !text.ends_with('.')
        && text != ROW;
    let is_alone = cells.header.as_ref().is_some_and(|row| headed(row, text) == [column]);
    let bare = text.trim_end_matches('.');
    match cells.header.as_ref() {
        _ if is_plain && is_alone => text.clone(),
        // A full stop would run into those of a range.
        Some(row)
            if is_alone
                && bare.chars().all(|c| c.is_alphanumeric() || c == ' ')
                && headed(row, bare) == [column] =>
        {
            bare.to_owned()
        }
        _ => (column + 1).to_string(),
    }
}
