//! Tables that give vertices their colours.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};

use serde_json::Value;

use super::table::{Row, Table, csv_cell, number};
use super::{Input, excerpt, json};
use crate::{Error, Graph, Precolouring, Result, limits};

const VERTEX_HEADINGS: &[&str] = &["vertex", "node", "cell", "exam", "label", "name", "id"];
const COLOUR_HEADINGS: &[&str] =
    &["colour", "color", "colours", "colors", "slot", "sitting", "period", "session"];

/// The colours of a vertex, and the line that first gives it any.
type Lists = BTreeMap<usize, (Vec<u32>, u64)>;

/// Reads the colour of each vertex of `graph`, with 0 for one that the input leaves out.
///
/// It takes what [`read_precolouring`] takes, with at most one colour for a vertex.
///
/// ```
/// use chromadoku::formats::{Input, read_colouring};
///
/// let path = chromadoku::graph::named("path:3", 0)?;
/// assert_eq!(read_colouring(Input::text("vertex,colour\n0,2\n2,1"), &path)?, [2, 0, 1]);
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// As for [`read_precolouring`], or a vertex has several colours.
pub fn read_colouring(input: Input, graph: &Graph) -> Result<Vec<u32>> {
    input.read_with(|input| {
        let mut colouring = vec![0; graph.vertex_count()];
        for (vertex, (colours, line)) in read_lists(input, graph)? {
            if let Some(other) = colours.iter().find(|&&other| other != colours[0]) {
                let (label, first) = (excerpt(&*graph.label(vertex)), colours[0]);
                let message = format!("vertex {label} is given both colour {first} and {other}");
                return Err(Error::input(message).at_line(line));
            }
            colouring[vertex] = colours[0];
        }
        Ok(colouring)
    })
}

/// Reads the colours allowed for some vertices of `graph`, which it names by their labels.
///
/// The input is a table of a vertex and its colours, with or without a header; DIMACS `f` lines; or
/// a JSON object from label to colour or colours, which may lie under the key `colouring`.
/// A vertex with an empty cell is free, and one on several rows may take the colours of them all.
///
/// ```
/// use chromadoku::formats::{Input, read_precolouring};
///
/// let path = chromadoku::graph::named("path:3", 0)?;
/// let lists = read_precolouring(Input::text("0 2\n1 1 3"), &path)?;
/// assert_eq!((lists.fixed(0), lists.allowed(1)), (Some(2), Some(&[1, 3][..])));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The input is malformed, names a vertex that the graph lacks, or has a colour below 1 or past
/// [`limits::COLOUR`].
pub fn read_precolouring(input: Input, graph: &Graph) -> Result<Precolouring> {
    let mut precolouring = Precolouring::default();
    for (vertex, (colours, _)) in input.read_with(|input| read_lists(input, graph))? {
        precolouring.allow(vertex, colours);
    }
    Ok(precolouring)
}

/// Writes a CSV table of each vertex and its colour, with an empty cell for colour 0.
///
/// ```
/// let mut table = Vec::new();
/// chromadoku::formats::write_colouring(&mut table, &chromadoku::graph::named("path:2", 0)?, &[1, 2])?;
/// assert_eq!(table, b"vertex,colour\n0,1\n1,2\n");
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The colours are not one for each vertex, or writing fails.
pub fn write_colouring(output: impl Write, graph: &Graph, colouring: &[u32]) -> Result<()> {
    let (colours, vertices) = (colouring.len(), graph.vertex_count());
    if colours != vertices {
        return Err(Error::input(format!("{colours} colours were given for {vertices} vertices")));
    }
    let mut output = BufWriter::new(output);
    writeln!(output, "vertex,colour")?;
    for (vertex, &colour) in colouring.iter().enumerate() {
        let colour = if colour == 0 { String::new() } else { colour.to_string() };
        writeln!(output, "{},{colour}", csv_cell(&graph.label(vertex))?)?;
    }
    Ok(output.into_inner().map(drop).map_err(|error| error.into_error())?)
}

fn read_lists(input: &mut Input, graph: &Graph) -> Result<Lists> {
    input.expect_text()?;
    let is_json = input.peek(|input| {
        let opens = input.skip_space()? == Some(b'{');
        input.consume(usize::from(opens));
        Result::<_>::Ok(opens && matches!(input.skip_space()?, Some(b'"' | b'}')))
    })?;
    if is_json { read_json(input, graph) } else { read_table(input, graph) }
}

fn read_json(input: &mut Input, graph: &Graph) -> Result<Lists> {
    input.skip_space()?;
    let line = input.number() + 1;
    let object: serde_json::Map<String, Value> = json::value(input)?;
    if input.skip_space()?.is_some() {
        let message = "expected one colouring, but found more";
        return Err(Error::input(message).at_line(input.number() + 1));
    }
    let inner = ["colouring", "coloring"].iter().find_map(|&key| object.get(key)?.as_object());
    if inner.is_none() && object.contains_key("index") && graph.vertex("index").is_none() {
        return Err(Error::input("this result holds no colouring").at_line(line));
    }
    let mut lists = Lists::new();
    for (label, value) in inner.unwrap_or(&object) {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let colours: Vec<_> = values.iter().filter(|v| !v.is_null()).map(json::text).collect();
        add(&mut lists, graph, label, colours.iter().map(String::as_str), line)?;
    }
    Ok(lists)
}

fn read_table(input: &mut Input, graph: &Graph) -> Result<Lists> {
    let mut table = Table::new(input)?;
    table.hash_names = (0..graph.vertex_count()).any(|v| graph.label(v).starts_with(['#', '%']));
    let sample = table.sample()?.rows;
    let dimacs = |row: &Row| match row.get(0) {
        Some("f") => graph.vertex("f").is_none() && row.width() > 2,
        Some("p") => matches!(row.get(1), Some("edge" | "edges" | "col")),
        _ => false,
    };
    let mut lists = Lists::new();
    if sample.iter().any(dimacs) {
        while let Some(row) = table.next()? {
            match (row.get(0), row.get(1)) {
                (Some("f"), Some(label)) => {
                    add(&mut lists, graph, label, row.values().skip(2), row.line)?;
                }
                (Some("c" | "p" | "e" | "n"), _) => {}
                _ => return Err(Error::input("expected `f VERTEX COLOURS`").at_line(row.line)),
            }
        }
        return Ok(lists);
    }

    // Titles and a header come before the first row that names a vertex or holds a colour.
    let is_data = |row: &Row| {
        let known = row.get(0).is_some_and(|label| graph.vertex(label).is_some());
        let coloured =
            row.get(1).is_some_and(|cell| colour_words(cell).all(|c| number(c).is_some()));
        row.column(COLOUR_HEADINGS).is_none_or(|column| column == 0 && coloured)
            && (known || coloured)
    };
    let headed =
        |row: &Row| row.column(COLOUR_HEADINGS).is_some() && row.width() > 1 && !is_data(row);
    let first = sample.iter().position(is_data);
    let header = sample[..first.unwrap_or(sample.len())].iter().rfind(|row| headed(row));
    let (mut vertex_column, mut colour_columns) = (0, 1..usize::MAX);
    if let Some(header) = header {
        let colour = header.column(COLOUR_HEADINGS).unwrap_or(1);
        let named = VERTEX_HEADINGS.iter().find_map(|&name| header.column(&[name]));
        vertex_column = named.unwrap_or(usize::from(colour == 0));
        colour_columns = colour..if colour + 1 < header.width() { colour + 1 } else { usize::MAX };
        table.skip_header(header)?;
    } else if let Some(first) = first {
        table.skip_to(sample[first].line)?;
    } else if sample.is_empty() {
        return Err(Error::input("found no colours"));
    }
    while let Some(row) = table.next()? {
        let label = row
            .get(vertex_column)
            .filter(|_| row.len() > 1)
            .ok_or_else(|| Error::input("expected a vertex and its colour").at_line(row.line))?;
        let cells =
            (colour_columns.start..colour_columns.end.min(row.len())).filter_map(|at| row.get(at));
        add(&mut lists, graph, label, cells.flat_map(colour_words), row.line)?;
    }
    Ok(lists)
}

fn colour_words(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([' ', ',', ';', '|', '[', ']', '{', '}']).filter(|word| !word.is_empty())
}

fn add<'a>(
    lists: &mut Lists,
    graph: &Graph,
    label: &str,
    colours: impl Iterator<Item = &'a str>,
    line: u64,
) -> Result<()> {
    let fault = |message: String| Error::input(message).at_line(line);
    let vertex = graph.vertex(label);
    let vertex =
        vertex.ok_or_else(|| fault(format!("the graph has no vertex {}", excerpt(label))))?;
    for word in colours {
        let colour =
            number(word).filter(|c| c.fract() == 0.0 && (1.0..=limits::COLOUR.into()).contains(c));
        let colour = colour.ok_or_else(|| {
            fault(format!(
                "colours run from 1 to {}, and {} is not one",
                limits::COLOUR,
                excerpt(word)
            ))
        })?;
        lists.entry(vertex).or_insert((Vec::new(), line)).0.push(colour as u32);
    }
    Ok(())
}
