//! How far the first rows of a table look like something other than an edge list.

use rustc_hash::FxHashSet;

use crate::formats::graphs::documents::pairs::items::{Item, Parser};
use crate::formats::graphs::documents::pairs::next_line;
use crate::formats::graphs::tables::matrix::entries::{ends_square, entries};
use crate::formats::graphs::tables::matrix::frame::{Frame, Shape, has_words};
use crate::formats::graphs::tables::titles::{self, TITLES};
use crate::formats::table::{Row, SAMPLE_ROWS, Sample, Table, number};
use crate::formats::{Input, whole_number};

#[derive(PartialEq)]
pub enum Likeness {
    Sure,
    Possible,
    Unlike,
}
use Likeness::{Possible, Sure, Unlike};

pub fn is_ragged(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.width() != rows[0].width())
}

/// A matrix with a fault is `Sure` where it can be, so that its reader says what is wrong.
pub fn matrix(sample: &Sample) -> Likeness {
    let rows = &sample.rows;
    let is_binary =
        |row| entries(row, false).is_ok_and(|row| row.iter().all(|&e| e == 0.0 || e == 1.0));
    if rows.iter().all(is_binary) && (1..rows.len()).any(|at| ends_square(&rows[..at], &rows[at])) {
        return Sure;
    }
    let Some(frame) = Frame::of(sample) else { return Unlike };
    let Frame { side, body, row_labels, .. } = frame;
    let Shape { sound, binary, hollow, symmetric } = Shape::of(&frame, sample.whole);
    let labels = frame.header.as_deref().filter(|_| row_labels);
    let under_numbers = frame.header.as_deref().is_some_and(|header| !has_words(header));
    let full = frame.is_square(sample.whole)
        && body.iter().all(|row| row.len() >= side + usize::from(row_labels));
    let mirrored = || (0..body.len()).all(|u| (0..u).all(|v| body[u].get(v) == body[v].get(u)));
    let numeric = || entries(&body[0], row_labels).is_ok();
    match side {
        3.. if labels.is_some_and(|labels| full || has_words(labels) && numeric()) => Sure,
        _ if !sound && binary && (side > 2 || side == 2 && row_labels) => Sure,
        3.. if !sound && full && mirrored() => Possible,
        _ if !sound => Unlike,
        _ if labels.is_some() && (binary || hollow || symmetric) => Sure,
        2 if binary && !under_numbers && (body[0].width() == 1 || hollow && symmetric) => Sure,
        2 if binary || frame.header.is_some() && hollow && symmetric => Possible,
        ..=2 => Unlike,
        _ if binary || hollow && (symmetric || side > 3) => Sure,
        3 if !hollow && !symmetric => Unlike,
        _ => Possible,
    }
}

/// In an adjacency list the rows differ in length, and each vertex heads exactly one.
pub fn adjacency_list(sample: &Sample) -> Likeness {
    let rows = &sample.rows[titles::above_numbers(&sample.rows)..];
    let is_attribute = |field: &str| {
        field.starts_with('{')
            || number(field).is_some() && whole_number(field.as_bytes()).is_none()
    };
    if rows.iter().any(|row| row.values().skip(2).any(is_attribute)) {
        return Unlike;
    }
    let (distinct, closed) = heads(rows);
    let widest = rows.iter().map(Row::width).max().unwrap_or(0);
    let titles = titles::count(rows);
    if distinct && closed && is_ragged(&rows[titles..]) {
        return Sure;
    }
    // The first rows of an edge list may be titles or counts.
    if !is_ragged(&rows[titles.max(1).min(rows.len())..]) {
        let arcs = rows.iter().flat_map(|row| row.values().skip(1).map(|v| (row.get(0), Some(v))));
        let arcs: FxHashSet<_> = arcs.collect();
        let regular = widest > 2 && distinct && arcs.iter().all(|&(u, v)| arcs.contains(&(v, u)));
        return if regular || rows.len() <= 2 && widest > 3 { Possible } else { Unlike };
    }
    match (distinct, widest) {
        (true, _) if !sample.whole => Sure,
        (_, ..=2) | (false, 3) => Unlike,
        _ => Possible,
    }
}

/// Whether no name heads two rows, and whether every name heads one.
fn heads(rows: &[Row]) -> (bool, bool) {
    let heads: FxHashSet<&str> = rows.iter().filter_map(|row| row.get(0)).collect();
    (heads.len() == rows.len(), rows.iter().flat_map(Row::values).all(|name| heads.contains(name)))
}

/// Toronto pads its exams to four digits. Rows of two are the same graph as an edge list.
pub fn toronto(rows: &[Row]) -> Likeness {
    let fields = rows.iter().flat_map(Row::values);
    let digits = fields.clone().map(str::len).min().unwrap_or(0);
    let is_padded =
        fields.clone().all(|f| f.len() == digits && whole_number(f.as_bytes()).is_some())
            && fields.clone().any(|field| field.starts_with('0'));
    let is_packed_matrix =
        rows.iter().all(|row| entries(row, false).is_ok_and(|e| e.len() > row.len()));
    match digits {
        _ if !is_padded || is_packed_matrix || rows.iter().all(|row| row.width() == 2) => Unlike,
        4 if heads(rows) != (true, true) => Sure,
        3.. => Possible,
        _ => Unlike,
    }
}

/// Whether each row is a student such as `s1` and one exam, as in some files that end in `.stu`.
pub fn has_students(input: &mut Input) -> bool {
    let is_enrolment = |row: &Row| row.width() == 2 && row.get(0).and_then(number).is_none();
    let sample = Table::new(input).and_then(|mut table| table.sample());
    sample.is_ok_and(|sample| !sample.rows.is_empty() && sample.rows.iter().all(is_enrolment))
}

/// The items of each of the first lines, if they parse as typed pairs, and whether commas part them.
fn typed_rows(input: &mut Input) -> Option<(Vec<Vec<Item>>, bool)> {
    let (mut parser, mut rows, mut any) = (Parser::default(), Vec::new(), false);
    while rows.len() < if any { SAMPLE_ROWS } else { 4 * TITLES } {
        let Some((text, _)) = next_line(input).ok()? else { break };
        let items = parser.line(text).ok().filter(|_| !parser.is_open())?;
        any |= items.iter().any(is_edge);
        rows.extend((!items.is_empty()).then_some(items));
    }
    any.then_some((rows, parser.has_commas))
}

fn is_edge(item: &Item) -> bool {
    !matches!(item, Item::Name(_))
}

/// Whether the rows hold nothing but edges like `A-B`, and not two each, which would be two names.
pub fn is_dashed(input: &mut Input) -> bool {
    input.peek(typed_rows).is_some_and(|(rows, _)| {
        rows.iter().flatten().all(|item| matches!(item, Item::Link { .. }))
            && rows.iter().any(|row| row.len() != 2)
    })
}

/// `a-1` and `(0, 1)` may be names as well as edges. Names come again, and edges seldom do.
pub fn pairs(input: &mut Input) -> Likeness {
    let Some((rows, has_commas)) = input.peek(typed_rows) else { return Unlike };
    let items: Vec<&Item> = rows.iter().flatten().collect();
    let names: Vec<&String> = items.iter().flat_map(|item| item.names()).collect();
    let edges = items.iter().filter(|item| is_edge(item)).count();
    let recurs = FxHashSet::from_iter(&items).len() < items.len();
    let has_lone_edge = rows.iter().any(|row| matches!(&row[..], [item] if is_edge(item)));
    let are_linked = FxHashSet::from_iter(&names).len() < names.len();
    let are_codes = names.iter().all(|name| name.len() < 3 || name.ends_with(char::is_numeric));
    let are_short =
        names.iter().all(|name| name.len() < 3 || whole_number(name.as_bytes()).is_some());
    let are_tuples = !has_commas && items.iter().any(|item| matches!(item, Item::Group(..)));
    let is_plain = edges == items.len() || are_codes || are_linked;
    let width = rows[0].len();
    let is_tabular = rows.iter().all(|row| row.len() == width);
    match (rows.len(), is_tabular.then_some(width)) {
        _ if items.iter().any(|item| item.is_dict()) => Unlike,
        (_, Some(1)) => Sure,
        (1, Some(2)) if !are_tuples && (are_short || are_linked) => Sure,
        (1, Some(3..)) if is_plain && (has_commas || edges > 1) => Sure,
        (1, _) => Possible,
        (_, Some(2)) if are_codes && !recurs => Possible,
        _ if recurs || 2 * edges < items.len() && !has_lone_edge => Unlike,
        (_, Some(3..)) if edges == items.len() => Sure,
        (_, None) if is_plain => Sure,
        _ => Possible,
    }
}
