//! Tells the format of a graph file. A signature in the content counts most, then the extension,
//! and then, for plain tables, their [`layout`](super::layout).

use super::{GraphFormat, dimacs, dot, graph6, layout, matrix_market};
use crate::formats::table::{SAMPLE_BYTES, SAMPLE_ROWS, is_comment};
use crate::formats::{Input, whole_number};
use crate::{Error, Result};

pub(super) fn format(input: &mut Input) -> Result<GraphFormat> {
    use GraphFormat::{AdjacencyList, Csv, EdgeList, Matrix};
    if let Some(name) = input.name().and_then(foreign_extension) {
        return Err(not_read(name));
    }
    let named = input.name().and_then(GraphFormat::of_path);
    let is_table = matches!(named, Some(AdjacencyList | Csv | EdgeList | Matrix));
    // A document may be one line that is longer than any line may be.
    let signed = match document(input.buffered().trim_ascii_start()) {
        None => input.peek(|input| signature(input, is_table))?,
        found => found,
    };
    match (signed, named) {
        (Some(format), _) => Ok(format),
        (None, None | Some(Csv)) => layout::format(input),
        (None, Some(format)) => Ok(format),
    }
}

fn document(start: &[u8]) -> Option<GraphFormat> {
    let is_xml = ["<?xml", "<!--", "<!DOCTYPE", "<graphml", "<gexf"]
        .iter()
        .any(|tag| start.starts_with(tag.as_bytes()));
    let is_json = matches!(start, [b'{' | b'[', rest @ ..]
        if matches!(rest.trim_ascii_start(), [] | [b'"', ..] | [b'{' | b'[', b'"' | b'0'..=b'9', ..]));
    is_xml.then_some(GraphFormat::GraphMl).or(is_json.then_some(GraphFormat::Json))
}

/// Reads no further than the first line that settles the matter, since a pipe may stay open.
fn signature(input: &mut Input, is_table: bool) -> Result<Option<GraphFormat>> {
    let (mut lines, mut bytes) = (0, 0);
    let (mut dimacs_edges, mut sound_graph6, mut like_graph6) = (0, 0, 0);
    let (mut starts_with_length, mut after_keyword) = (false, false);
    while lines < SAMPLE_ROWS && bytes < SAMPLE_BYTES && input.advance()? {
        let line = input.line().trim_ascii();
        bytes += line.len() + 1;
        if let Some(name) = line.strip_prefix(layout::MARK.as_bytes()).filter(|_| lines == 0)
            && let Ok(format) = String::from_utf8_lossy(name).parse()
        {
            return Ok(Some(format));
        } else if lines == 0 && (line.starts_with(b"source,target") || line.starts_with(b",")) {
            // Below the header of a CSV file, a name may look like anything.
            return Ok(None);
        } else if matrix_market::is_banner(line) {
            return Ok(Some(GraphFormat::MatrixMarket));
        } else if line.is_empty() || is_comment(line) || line.starts_with(b"//") {
            continue;
        } else if dimacs::is_problem(line) {
            let binary = starts_with_length.then_some(GraphFormat::DimacsBinary);
            return Ok(binary.or(Some(GraphFormat::Dimacs)));
        } else if after_keyword && line.starts_with(b"{")
            || lines == 0 && line.starts_with(b"/*")
            || dot::opens(line) && !is_table
        {
            return Ok(Some(GraphFormat::Dot));
        } else if let Some(name) = foreign(line, after_keyword).filter(|_| lines < 5) {
            return Err(not_read(name).at_line(input.number()));
        } else if let Some(format) = document(line).filter(|_| lines < 5 && !is_table) {
            return Ok(Some(format));
        } else if !is_table && graph6::is_graph(line) {
            if like_graph6 == lines {
                return Ok(Some(GraphFormat::Graph6));
            }
            sound_graph6 += 1;
        }
        after_keyword = dot::is_heading(line);
        starts_with_length |= input.number() == 1 && whole_number(line).is_some();
        like_graph6 += usize::from(graph6::has_alphabet(line));
        dimacs_edges += usize::from(dimacs::is_edge(line));
        // Any number of DIMACS comments may come before the `p` line.
        lines += usize::from(lines == 0 || !line.starts_with(b"c "));
    }
    Ok(if is_table || lines == 0 {
        None
    } else if 2 * sound_graph6 >= lines || like_graph6 == lines {
        Some(GraphFormat::Graph6)
    } else {
        (dimacs_edges + 1 >= lines.max(3)).then_some(GraphFormat::Dimacs)
    })
}

/// Formats that would otherwise pass for a table of names.
fn foreign(line: &[u8], after_keyword: bool) -> Option<&'static str> {
    let starts = |start: &str| {
        line.get(..start.len()).is_some_and(|s| s.eq_ignore_ascii_case(start.as_bytes()))
    };
    if line == b"graph [" || starts("graph [ ") || after_keyword && line == b"[" {
        Some("GML")
    } else if starts("*vertices") {
        Some("Pajek's format")
    } else if starts("nodedef>") {
        Some("GDF")
    } else {
        starts("LEDA.GRAPH").then_some("LEDA's format")
    }
}

/// Such formats with no signature.
fn foreign_extension(file: &str) -> Option<&'static str> {
    let extension = super::extension(file.as_ref())?;
    ["TGF", "SIF", "LGL"].into_iter().find(|name| name.eq_ignore_ascii_case(&extension))
}

fn not_read(format: &str) -> Error {
    Error::input(format!("{format} is not read; export the graph as GraphML"))
}
