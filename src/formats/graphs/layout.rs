//! Tells an edge list, an adjacency list and an adjacency matrix apart.

use rustc_hash::FxHashSet;

use super::{GraphFormat, adjacency_list, dashed, edge_list, enrolments, matrix, titles};
use crate::formats::table::{Row, Sample, Table, number};
use crate::formats::{Input, whole_number};
use crate::{Error, Result};

/// Starts the comment in which our own files say what they are, where their layout might not.
pub(super) const MARK: &str = "# format: ";

pub(super) fn mark(format: GraphFormat) -> String {
    format!("{MARK}{format}")
}

/// networkx puts the time above its adjacency lists, and above nothing else.
pub(super) fn is_stamped(comments: &[String]) -> bool {
    comments.iter().any(|comment| comment.starts_with("# GMT "))
}

pub(super) fn format(input: &mut Input) -> Result<GraphFormat> {
    use GraphFormat::{AdjacencyList, EdgeList, Matrix};
    let has_colons = adjacency_list::colon_separator(input)?.is_some();
    let mut table = Table::new(input)?;
    let stamped = is_stamped(&table.preamble()?);
    let sample = table.sample()?;
    let rows = &sample.rows;
    if dashed::fits(rows) {
        return Ok(EdgeList);
    } else if matrix::is_labelled(rows) {
        return Ok(Matrix);
    } else if rows.is_empty() || edge_list::header(rows).is_some() {
        return Ok(EdgeList);
    } else if let Some(row) =
        rows.iter().find(|row| row.get(1).is_some_and(|v| v == "{}" || v.starts_with("{'")))
    {
        let message = "a multiline adjacency list is not read; write a plain one";
        return Err(Error::input(message).at_line(row.line));
    } else if enrolments::has_header(rows) {
        return Err(ambiguous(&rows[0], "enrolments", "enrolments"));
    } else if has_colons || stamped {
        return Ok(AdjacencyList);
    }
    match matrix::likeness(&sample) {
        Likeness::Sure => return Ok(Matrix),
        Likeness::Possible => return Err(ambiguous(&rows[0], "an adjacency matrix", "matrix")),
        Likeness::Unlike => {}
    }
    let body = &rows[titles::above_numbers(rows)..];
    match list_likeness(body, &sample) {
        Likeness::Sure => Ok(AdjacencyList),
        Likeness::Possible => Err(ambiguous(&body[0], "an adjacency list", "adjlist")),
        Likeness::Unlike => Ok(EdgeList),
    }
}

/// How far a table looks like something other than an edge list.
pub(super) enum Likeness {
    Sure,
    Possible,
    Unlike,
}

pub(super) fn ambiguous(row: &Row, other: &str, flag: &str) -> Error {
    Error::input(format!(
        "this could be an edge list or {other}; say which with --from edgelist or --from {flag}"
    ))
    .at_line(row.line)
}

/// An extra field could be a row number on the left as well as a note on the right.
pub(super) fn unheaded(fields: usize, headings: usize) -> Error {
    Error::input(format!(
        "this row has {fields} fields, but the header has {headings}; \
         head every column, and quote a name that holds a separator"
    ))
}

/// Whether a field that joins two names is directed, if it is such a field.
pub(super) fn arrow(field: &str) -> Option<bool> {
    match field {
        "-" | "--" | "–" | "<->" | "↔" => Some(false),
        "->" | "-->" | "=>" | "<-" | "→" => Some(true),
        _ => None,
    }
}

/// In an adjacency list the rows differ in length, and each vertex heads exactly one.
fn list_likeness(rows: &[Row], sample: &Sample) -> Likeness {
    let is_attribute = |field: &str| {
        field.starts_with('{')
            || number(field).is_some() && whole_number(field.as_bytes()).is_none()
    };
    if rows.iter().any(|row| row.values().skip(2).any(is_attribute)) {
        return Likeness::Unlike;
    }
    let heads: FxHashSet<&str> = rows.iter().filter_map(|row| row.get(0)).collect();
    let distinct = heads.len() == rows.len();
    let closed = rows.iter().flat_map(Row::values).all(|name| heads.contains(name));
    let widest = rows.iter().map(Row::width).max().unwrap_or(0);
    let ragged = |rows: &[Row]| rows.iter().any(|row| row.width() != rows[0].width());
    let titles = titles::count(rows);
    if distinct && closed && ragged(&rows[titles..]) {
        return Likeness::Sure;
    }
    // The first rows of an edge list may be titles or counts.
    let body = &rows[titles.max(1).min(rows.len())..];
    if !ragged(body) {
        let arcs = rows.iter().flat_map(|row| row.values().skip(1).map(|v| (row.get(0), Some(v))));
        let arcs: FxHashSet<_> = arcs.collect();
        let regular = widest > 2 && distinct && arcs.iter().all(|&(u, v)| arcs.contains(&(v, u)));
        let lone = rows.len() <= 2 && widest > 3;
        return if regular || lone { Likeness::Possible } else { Likeness::Unlike };
    }
    match (distinct, widest) {
        (true, _) if !sample.whole => Likeness::Sure,
        (_, ..=2) | (false, 3) => Likeness::Unlike,
        _ => Likeness::Possible,
    }
}
