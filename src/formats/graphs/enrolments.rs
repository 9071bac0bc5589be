//! Rows of a student and one or more exams. Two exams clash when a student sits both.

use rustc_hash::FxHashMap;

use super::GraphRecord;
use super::builder::{Builder, Id, Order, look_alikes};
use super::titles::{self, TITLES};
use crate::formats::Input;
use crate::formats::table::{Row, SPACES, Table, plain};
use crate::{Error, Result, limits};

const STUDENTS: [&str; 5] = ["student", "candidate", "pupil", "learner", "person"];
const EXAMS: [&str; 7] = ["exam", "paper", "course", "module", "subject", "class", "unit"];

pub(super) struct Header<'a> {
    row: &'a Row,
    student: usize,
    exams: Vec<usize>,
}

pub(super) fn header(rows: &[Row]) -> Option<Header<'_>> {
    rows.iter().take(TITLES).enumerate().find_map(|(at, row)| {
        let student = *columns(row, &STUDENTS).first()?;
        let exams = columns(row, &EXAMS);
        // `student1,exam1` is an enrolment.
        let numbered = row.get(student)?.ends_with(|c: char| c.is_ascii_digit());
        let fits = rows.get(at + 1).is_none_or(|next| next.len() >= row.width() || exams.len() > 1);
        (!exams.is_empty() && !numbered && fits).then_some(Header { row, student, exams })
    })
}

/// The columns under the best of these headings: `exam id` before `exam`, `exam name` or `exam 2`.
fn columns(row: &Row, nouns: &[&str]) -> Vec<usize> {
    let headed = |heading: &str| -> Vec<usize> {
        let matches = |text: &str| plain(text).trim_end_matches(char::is_numeric) == heading;
        (0..row.len()).filter(|&at| row.get(at).is_some_and(matches)).collect()
    };
    let endings = ["id", "code", "number", "no", "", "s", "name"];
    let headings = nouns.iter().flat_map(|noun| endings.map(|ending| format!("{noun}{ending}")));
    headings.map(|heading| headed(&heading)).find(|found| !found.is_empty()).unwrap_or_default()
}

pub(super) fn read(input: &mut Input) -> Result<Option<GraphRecord>> {
    let mut table = Table::new(input)?;
    let rows = table.sample()?.rows;
    let Some(first) = rows.first() else { return Ok(None) };
    let mut builder = Builder::default();
    // The columns that the header names, and the first of those that it does not reach.
    let (student_column, exam_columns, unheaded) = match header(&rows) {
        Some(Header { row, student, exams }) => {
            table.skip_header(row)?;
            let runs_on = exams.last() == Some(&(row.width() - 1));
            (student, exams, if runs_on { row.width() } else { usize::MAX })
        }
        None => {
            table.skip_to(rows[skip_titles(&rows, &mut builder.warnings)].line)?;
            (0, Vec::new(), 1)
        }
    };
    let mut students: FxHashMap<String, Vec<Id>> = FxHashMap::default();
    while let Some(row) = table.next()? {
        let student = row.get(student_column).filter(|_| row.len() > 1).ok_or_else(|| {
            let message = format!("expected a student and an exam, not {}", titles::shown(row));
            Error::input(message).at_line(row.line)
        })?;
        let exams = students.entry(student.to_owned()).or_default();
        for column in exam_columns.iter().copied().chain(unheaded..row.len()) {
            exams.extend(row.get(column).map(|exam| builder.vertex(exam)).transpose()?);
        }
    }
    builder.warnings.extend(table.warnings());
    builder.warnings.extend(look_alikes(students.keys().map(String::as_str)));
    join_clashes(students.into_values().collect(), &mut builder)?;
    builder.finish(Order::Numeric, first.line).map(Some)
}

/// The number of rows above the first enrolment, where no header says what the columns are.
fn skip_titles(rows: &[Row], warnings: &mut Vec<String>) -> usize {
    let is_title = |at: &usize| {
        rows[*at]
            .values()
            .skip(2)
            .take(TITLES)
            .all(|word| rows[at + 1..].iter().flat_map(Row::values).all(|name| name != word))
    };
    let titles = (0..titles::count(rows)).take_while(is_title).count();
    warnings.extend(rows[..titles].iter().map(titles::skipped));
    let (first, below) = (&rows[titles], &rows[titles + 1..]);
    if below.len() > 1 && titles::is_foreign(first, below) && is_title(&titles) {
        warnings.push(titles::kept(first, "an enrolment"));
    }
    if first.width() > 2 && below.iter().all(|row| row.width() == first.width()) {
        warnings.push("every column after the first is read as an exam; a header with `student` and `exam` picks two".into());
    }
    titles
}

/// Adds each clash once, however many students share it.
fn join_clashes(mut timetables: Vec<Vec<Id>>, builder: &mut Builder) -> Result<()> {
    for exams in &mut timetables {
        exams.sort_unstable();
        exams.dedup();
        let count = exams.len() as u128;
        limits::check(count * count.saturating_sub(1) / 2, limits::EDGES, "edges")?;
    }
    let mut later_exams: FxHashMap<Id, Vec<&[Id]>> = FxHashMap::default();
    for exams in &timetables {
        for (at, &exam) in exams.iter().enumerate() {
            later_exams.entry(exam).or_default().push(&exams[at + 1..]);
        }
    }
    for (exam, lists) in later_exams {
        let mut others = lists.concat();
        others.sort_unstable();
        others.dedup();
        others.into_iter().try_for_each(|other| builder.join(exam, other))?;
    }
    Ok(())
}
