//! Adjacency matrices, with or without labels. Any entry but 0 or an empty cell is an edge.

use std::io::Write;

use super::layout::{self, Likeness};
use super::titles::{self, TITLES};
use super::{GraphFormat, GraphRecord, from_arcs, is_numbered, push_edge};
use crate::formats::table::{Row, SPACES, Sample, Table, csv_cell, number};
use crate::formats::{Input, excerpt};
use crate::{Error, Graph, Result};

/// Where the entries lie among the first rows of a table.
struct Frame<'a> {
    /// The labels of the columns.
    header: Option<Vec<&'a str>>,
    /// Whether each row starts with its label.
    row_labels: bool,
    body: &'a [Row],
    side: usize,
}

impl<'a> Frame<'a> {
    fn of(rows: &'a [Row]) -> Option<Self> {
        (0..rows.len().min(TITLES))
            .find_map(|at| Self::labelled(&rows[at], &rows[at + 1..]))
            .or_else(|| Self::bare(rows))
    }

    /// A header whose labels come again at the start of the rows.
    fn labelled(header: &'a Row, body: &'a [Row]) -> Option<Self> {
        let mut labels: Vec<&str> = header.values().collect();
        let side = body.first()?.len().checked_sub(1)?.min(labels.len());
        if labels.len() == side + 1 && number(labels[0]).is_none() {
            labels.remove(0);
        }
        let known: rustc_hash::FxHashSet<_> = labels.iter().copied().collect();
        let heads: Option<rustc_hash::FxHashSet<_>> = body.iter().map(|row| row.get(0)).collect();
        let sound = labels.len() == side
            && known.len() == side
            && (side > 1 || header.get(0).is_none())
            && heads.is_some_and(|heads| heads.len() == body.len() && heads.is_subset(&known))
            && body.iter().any(|row| row.values().skip(1).all(|field| entry(field).is_some()));
        sound.then_some(Self { header: Some(labels), row_labels: true, body, side })
    }

    /// Rows of one length, perhaps under a header or each with its label, but not both.
    fn bare(rows: &'a [Row]) -> Option<Self> {
        let model = rows.get(2 * rows.len() / 3)?;
        let row_labels =
            model.len() > 1 && model.get(0).is_some_and(|field| entry(field).is_none());
        let length = |row| entries(row, row_labels).ok().map(|entries| entries.len());
        let side = length(model)?;
        let mut start = rows.iter().take(TITLES).position(|row| length(row) == Some(side))?;
        // A data frame numbers its columns.
        let counts_up =
            |first| rows[start].values().map(str::parse).eq((first..first + side).map(Ok));
        start += usize::from(
            side > 2 && rows.len() - start != side && !row_labels && (counts_up(0) || counts_up(1)),
        );
        let header = start.checked_sub(1).map(|above| rows[above].values().collect::<Vec<_>>());
        let header = header.filter(|labels| labels.len() == side && side > 1 && !row_labels);
        Some(Self { header, row_labels, body: &rows[start..], side })
    }
}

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
        entry(field)
            .ok_or_else(|| Error::input(format!("the entry {} is not a number", excerpt(field))))
    };
    (usize::from(labelled)..row.len()).map(|at| row.get(at).map_or(Ok(0.0), value)).collect()
}

/// The side of a matrix whose rows all end with a separator is one less than they suggest.
fn trimmed<'a>(mut frame: Frame<'a>, sample: &Sample) -> Frame<'a> {
    let padded = frame.body.iter().all(|row| row.width() < row.len());
    if padded && sample.whole && frame.header.is_none() && frame.body.len() < frame.side {
        let widest = frame.body.iter().map(Row::width).max().unwrap_or(0);
        frame.side = frame.body.len().max(widest.saturating_sub(frame.row_labels.into()));
    }
    frame
}

/// Whether the first row labels the columns, and the rest start with the same labels.
pub(super) fn is_labelled(rows: &[Row]) -> bool {
    rows.split_first().is_some_and(|(header, body)| Frame::labelled(header, body).is_some())
}

pub(super) fn likeness(sample: &Sample) -> Likeness {
    let Some(frame) = Frame::of(&sample.rows).map(|frame| trimmed(frame, sample)) else {
        return Likeness::Unlike;
    };
    let Frame { side, body, row_labels, .. } = frame;
    let matrix: Vec<_> = body.iter().filter_map(|row| entries(row, row_labels).ok()).collect();
    let binary = matrix.iter().flatten().all(|&value| value == 0.0 || value == 1.0);
    let even = matrix.len() == body.len() && matrix.iter().all(|row| row.len() >= side);
    let square = if sample.whole { body.len() == side } else { body.len() <= side };
    if !even || !square {
        // Nothing else is all zeros and ones, so let the reader say what is wrong with it.
        let broken =
            binary && (side > 2 || side == 2 && row_labels) && 2 * matrix.len() > body.len();
        return if broken { Likeness::Sure } else { Likeness::Unlike };
    }
    let seen = 0..matrix.len();
    let hollow = seen.clone().all(|at| matrix[at][at] == 0.0);
    let symmetric = seen.into_iter().all(|u| (0..u).all(|v| matrix[u][v] == matrix[v][u]));
    let packed = body[0].width() == 1;
    match side {
        _ if row_labels && frame.header.is_some() => {
            if binary || hollow || symmetric || side > 2 {
                Likeness::Sure
            } else {
                Likeness::Unlike
            }
        }
        2 if binary && (packed || hollow && symmetric) => Likeness::Sure,
        2 if binary => Likeness::Possible,
        ..=2 => Likeness::Unlike,
        _ if binary || hollow && (symmetric || side > 3) => Likeness::Sure,
        3 if !hollow && !symmetric => Likeness::Unlike,
        _ => Likeness::Possible,
    }
}

pub(super) fn read(input: &mut Input) -> Result<Option<GraphRecord>> {
    let mut table = Table::new(input)?;
    let ours = table.preamble()?.contains(&layout::mark(GraphFormat::Matrix));
    let sample = table.sample()?;
    let Some(last) = sample.rows.last() else {
        return ours.then(|| Ok(GraphRecord::new(Graph::from_edges(0, [])?, 1))).transpose();
    };
    let frame =
        Frame::of(&sample.rows).filter(|frame| !frame.body.is_empty()).ok_or_else(|| {
            let cause = entries(last, true).err();
            cause
                .unwrap_or_else(|| Error::input("the rows of this matrix differ in length"))
                .at_line(last.line)
        })?;
    let Frame { header, row_labels, body, side } = trimmed(frame, &sample);
    // The rows may come in another order than the columns.
    let columns = header.as_ref().map(|labels| Graph::from_edges(side, [])?.with_labels(labels));
    let columns = columns.transpose().map_err(|error| error.at_line(body[0].line - 1))?;
    let (mut arcs, mut labels, mut done) = (Vec::new(), Vec::new(), vec![false; side]);
    let mut count = 0;
    table.skip_to(body[0].line)?;
    table.hash_names = row_labels;
    while let Some(row) = table.next()? {
        let fault = |message: String| Error::input(message).at_line(row.line);
        let values = entries(row, row_labels).map_err(|error| error.at_line(row.line))?;
        if values.len() < side
            || row.width() > side + usize::from(row_labels)
            || row.width() == 1 && values.len() > side.max(row.len())
        {
            return Err(fault(format!(
                "this row has {} entries, but the matrix has {side} columns",
                values.len()
            )));
        }
        let label = row.get(0).filter(|_| row_labels);
        let u = label
            .zip(columns.as_ref())
            .map_or(Some(count), |(label, columns)| columns.vertex(label));
        let u = u.filter(|&u| u < side && !std::mem::replace(&mut done[u], true));
        let u = u.ok_or_else(|| {
            fault(format!(
                "this row matches none of the {side} columns; an adjacency matrix is square"
            ))
        })?;
        labels.extend(label.map(str::to_owned));
        for v in (0..side).filter(|&v| values[v] != 0.0) {
            push_edge(&mut arcs, (u as u32, v as u32))?;
        }
        count += 1;
    }
    if count < side {
        let message = format!("the matrix has {side} columns but {count} rows");
        return Err(Error::input(message).at_line(body[0].line));
    }
    let (graph, directed) = from_arcs(side, arcs)?;
    let above = sample.rows.len() - body.len();
    let mut warnings = Vec::new();
    let graph = match header {
        Some(header) => {
            if !row_labels && table.separator == SPACES {
                warnings.push(titles::kept(&sample.rows[above - 1], "labels"));
            }
            graph.with_labels(header)?
        }
        None if row_labels => graph.with_labels(labels)?,
        None => {
            // A row of numbers above the matrix may be one of its own, gone wrong.
            let doubtful = sample.rows[..above]
                .iter()
                .filter(|row| row.width() > 1 && entries(row, false).is_ok());
            warnings.extend(doubtful.map(titles::skipped));
            graph
        }
    };
    Ok(Some(
        GraphRecord { warnings, ..GraphRecord::new(graph, body[0].line) }
            .warn_if_directed(directed),
    ))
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
