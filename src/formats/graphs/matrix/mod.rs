//! Adjacency matrices, with or without labels. Any entry but 0 or an empty cell is an edge.

mod frame;

use std::io::Write;

use rustc_hash::FxHashMap;

use self::frame::Frame;
pub(super) use self::frame::{is_labelled, likeness};
use super::{GraphFormat, GraphRecord, from_arcs, is_numbered, layout, push_edge, titles};
use crate::formats::table::{Row, SPACES, Table, csv_cell, number, plain};
use crate::formats::{Input, excerpt};
use crate::{Error, Graph, Result};

fn entry(field: &str) -> Option<f64> {
    match field {
        "0" | "False" | "FALSE" | "false" => Some(0.0),
        "1" | "True" | "TRUE" | "true" => Some(1.0),
        _ => number(field),
    }
}

fn entries(row: &Row, labelled: bool) -> Result<Vec<f64>> {
    let packed = |field: &&str| {
        row.width() == 1 && field.len() > 1 && field.bytes().all(|b| b"01".contains(&b))
    };
    if let Some(bits) = row.get(0).filter(packed).filter(|_| !labelled) {
        return Ok(bits.bytes().map(|bit| f64::from(bit - b'0')).collect());
    }
    let value = |field| {
        entry(field).ok_or_else(|| {
            Error::input(format!(
                "the entry {} is not a number; write 0 for no edge and 1 for an edge",
                excerpt(field)
            ))
        })
    };
    (usize::from(labelled)..row.len()).map(|at| row.get(at).map_or(Ok(0.0), value)).collect()
}

pub(super) fn read(input: &mut Input) -> Result<Option<GraphRecord>> {
    let mut table = Table::new(input)?;
    let ours = table.preamble()?.contains(&layout::mark(GraphFormat::Matrix));
    let sample = table.sample()?;
    let Some(last) = sample.rows.last() else {
        return ours.then(|| Ok(GraphRecord::new(Graph::from_edges(0, [])?, 1))).transpose();
    };
    let frame = Frame::of(&sample).ok_or_else(|| {
        let uneven = || Error::input("the rows of this matrix differ in length");
        entries(last, true).err().unwrap_or_else(uneven).at_line(last.line)
    })?;
    let (above, line) = (&sample.rows[..sample.rows.len() - frame.body.len()], frame.body[0].line);
    match above.last().filter(|_| frame.header.is_some() && frame.row_labels) {
        // The sample may have taken the first row for a comment.
        Some(header) => table.skip_below(header)?,
        None => table.skip_to(line)?,
    }
    table.hash_names = true;
    let mut reader = Reader::new(&frame);
    while let Some(row) = table.next()? {
        reader.add(row).map_err(|error| error.at_line(row.line))?;
    }
    let (graph, directed) = reader.finish().map_err(|error| error.at_line(line))?;
    let mut warnings = Vec::from_iter(totals(&graph));
    warnings.extend(above.last().and_then(|row| doubt(row, &frame, table.separator == SPACES)));
    Ok(Some(GraphRecord { warnings, ..GraphRecord::new(graph, line) }.warn_if_directed(directed)))
}

struct Reader<'a> {
    frame: &'a Frame<'a>,
    /// The column of each label, if the rows have the same labels. They may come in another order.
    columns: Option<FxHashMap<&'a str, usize>>,
    row_labels: Vec<String>,
    /// Whether each vertex has had its row.
    done: Vec<bool>,
    rows: usize,
    arcs: Vec<(u32, u32)>,
}

impl<'a> Reader<'a> {
    fn new(frame: &'a Frame) -> Self {
        let header = frame.header.as_ref().filter(|_| frame.row_labels);
        let columns = header.map(|labels| labels.iter().copied().zip(0..).collect());
        let done = vec![false; frame.side];
        Self { frame, columns, row_labels: Vec::new(), done, rows: 0, arcs: Vec::new() }
    }

    fn add(&mut self, row: &Row) -> Result<()> {
        let Frame { side, row_labels, .. } = *self.frame;
        let values = entries(row, row_labels)?;
        let is_packed = values.len() > row.len();
        let filled = if is_packed { values.len() } else { row.width() - usize::from(row_labels) };
        if values.len() < side || filled > side {
            let count = values.len();
            return Err(Error::input(format!(
                "this row has {count} entries, but the matrix has {side} columns"
            )));
        }
        let u = self.vertex(row)?;
        self.done[u] = true;
        self.rows += 1;
        let mut neighbours = (0..side).filter(|&v| values[v] != 0.0);
        neighbours.try_for_each(|v| push_edge(&mut self.arcs, (u as u32, v as u32)))
    }

    /// The vertex that the next row belongs to.
    fn vertex(&mut self, row: &Row) -> Result<usize> {
        if self.frame.row_labels {
            let label = row.get(0).ok_or_else(|| Error::input("this row has no label"))?;
            let fault = |cause| Err(Error::input(format!("{cause} labelled {}", excerpt(label))));
            match self.columns.as_ref().map(|columns| columns.get(label)) {
                Some(Some(&vertex)) if self.done[vertex] => return fault("two rows are"),
                Some(Some(&vertex)) => return Ok(vertex),
                Some(None) => return fault("no column is"),
                None => self.row_labels.push(label.to_owned()),
            }
        }
        let side = self.frame.side;
        let surplus = || {
            Error::input(format!(
                "there are more rows than the {side} columns; an adjacency matrix is square"
            ))
        };
        (self.rows < side).then_some(self.rows).ok_or_else(surplus)
    }

    /// The graph, and whether it is directed.
    fn finish(self) -> Result<(Graph, bool)> {
        let (Frame { header, side, .. }, rows) = (self.frame, self.rows);
        if let Some(missing) = self.done.iter().position(|done| !done) {
            let label = self.columns.and(header.as_ref()).map(|labels| excerpt(labels[missing]));
            let hint = label.map(|label| format!(", and none for {label}")).unwrap_or_default();
            return Err(Error::input(format!(
                "the matrix has {side} columns but {rows} rows{hint}"
            )));
        }
        let (graph, directed) = from_arcs(*side, self.arcs)?;
        let graph = match header {
            Some(labels) => graph.with_labels(labels)?,
            None if self.frame.row_labels => graph.with_labels(self.row_labels)?,
            None => graph,
        };
        Ok((graph, directed))
    }
}

/// Owns up to any doubt about the `row` above the entries.
fn doubt(row: &Row, frame: &Frame, spaced: bool) -> Option<String> {
    let line = row.line;
    match (&frame.header, frame.row_labels) {
        // A symmetric table with an empty diagonal has its first row again as its first column.
        (Some(labels), true) => {
            let weights = labels.iter().all(|label| number(label).is_some_and(|n| n != 0.0));
            let hollow = frame.body.iter().zip(1..).all(|(row, at)| row.get(at).is_none());
            (weights && hollow && row.get(0).is_none()).then(|| {
                format!("line {line} is read as labels; if it holds entries, write 0 in its first cell")
            })
        }
        (Some(_), false) => spaced.then(|| titles::kept(row, "labels")),
        (None, true) => (row.values().count() >= frame.side).then(|| {
            format!("line {line} does not label the columns like the rows; they are taken to be in the same order")
        }),
        // It may be a row of the matrix, gone wrong.
        (None, false) => (row.width() > 1 && entries(row, false).is_ok()).then(|| titles::skipped(row)),
    }
}

/// Warns of the last row and column that a pivot table adds.
fn totals(graph: &Graph) -> Option<String> {
    let last = graph.vertex_count().checked_sub(1).filter(|&last| graph.has_edge(last, last))?;
    let label = graph.label(last);
    ["total", "grandtotal", "sum", "all"].contains(&&*plain(&label)).then(|| {
        format!(
            "{} is read as a vertex; if it holds totals, delete its row and column",
            excerpt(&*label)
        )
    })
}

/// Writes bare rows between spaces, or, if the vertices have names, CSV with both labels.
pub(super) fn write(output: &mut impl Write, graph: &Graph) -> Result<()> {
    let vertices = 0..graph.vertex_count();
    let named = if is_numbered(graph) { 0..0 } else { vertices.clone() };
    let labels = named.map(|vertex| csv_cell(&graph.label(vertex))).collect::<Result<Vec<_>>>()?;
    if !labels.is_empty() {
        writeln!(output, ",{}", labels.join(","))?;
    } else if vertices.len() < 3 {
        writeln!(output, "{}", layout::mark(GraphFormat::Matrix))?;
    }
    let separator = if labels.is_empty() { b' ' } else { b',' };
    for u in vertices.clone() {
        let mut row = [separator, b'0'].repeat(vertices.len());
        let itself = graph.has_edge(u, u).then_some(u);
        graph.neighbours(u).chain(itself).for_each(|v| row[2 * v + 1] = b'1');
        output.write_all(labels.get(u).map_or(b"", |label| label.as_bytes()))?;
        output.write_all(&row[usize::from(labels.is_empty())..])?;
        writeln!(output)?;
    }
    Ok(())
}
