//! Tells the format of a graph file. A signature in the content counts most, then the extension,
//! and then, for plain [`tables`], the shape of their rows.

mod foreign;
mod likeness;
mod tables;

use serde::de::IgnoredAny;

use super::documents::dictionary;
use super::format::GraphFormat::{self, *};
use super::numbered::{dimacs, matrix_market};
use super::spec::MARK;
use super::tables::titles::TITLES;
use super::{graph6, pair_lines};
use crate::Result;
use crate::formats::Input;
use crate::formats::table::{SAMPLE_BYTES, SAMPLE_ROWS, is_comment};

#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub format: GraphFormat,
    /// Whether neither the user nor the file itself named it.
    pub guessed: bool,
}

/// Where the job `wants_matrix`, a table is one.
pub fn format(
    input: &mut Input,
    asked: Option<GraphFormat>,
    wants_matrix: bool,
) -> Result<Verdict> {
    let named = input.name().and_then(GraphFormat::of_path);
    let is_planar_code = match asked {
        Some(asked) => asked == PlanarCode,
        None => input.peek(PlanarCode.spec().opens)?,
    };
    if is_planar_code {
        return Ok(Verdict { format: PlanarCode, guessed: false });
    }
    input.expect_text()?;
    let format = match asked.map_or_else(|| input.peek(declared), |asked| Ok(Some(asked)))? {
        // `edgelist` also takes rows of nothing but `A-B`, which could be no other edge list.
        Some(EdgeList | Csv) if asked.is_some() && likeness::is_dashed(input) => Pairs,
        Some(AdjacencyList | Dictionary) if asked.is_some() && is_json(input) => Json,
        Some(AdjacencyList) if asked.is_some() && opens(input, Dictionary) => Dictionary,
        Some(format) => format,
        None => return Ok(Verdict { format: guess(input, named, wants_matrix)?, guessed: true }),
    };
    Ok(Verdict { format, guessed: false })
}

/// Passes over the comments at the top, up to any that names the format.
fn declared(input: &mut Input) -> Result<Option<GraphFormat>> {
    // A document may be one line that is longer than any line may be.
    while matches!(input.skip_space()?, Some(b'#' | b'%' | b'/' | b'`')) && input.advance()? {
        let line = input.line().trim_ascii();
        let marked = line.strip_prefix(MARK.as_bytes()).map(String::from_utf8_lossy);
        if let Some(Ok(format)) = marked.map(|name| name.parse()) {
            return Ok(Some(format));
        } else if matrix_market::is_banner(line) {
            return Ok(Some(MatrixMarket));
        } else if !is_comment(line) {
            input.unread();
            break;
        }
    }
    Ok(None)
}

fn guess(input: &mut Input, named: Option<GraphFormat>, wants_matrix: bool) -> Result<GraphFormat> {
    let is_table = matches!(named, Some(AdjacencyList | Csv | EdgeList | Matrix));
    foreign::refuse_extension(input)?;
    input.peek(foreign::refuse_itc)?;
    match (input.peek(|input| signed(input, is_table))?, named) {
        (Some(Json), _) if !is_json(input) && is_dictionary(input) => Ok(Dictionary),
        (Some(format), _) => Ok(format),
        (None, Some(Toronto)) if likeness::has_students(input) => Ok(Enrolments),
        (None, Some(format)) if !is_table => Ok(format),
        (None, None | Some(Csv)) if wants_matrix && !tables::is_graph(input)? => Ok(Matrix),
        (None, None) if input.peek(pair_lines::opens)? => Ok(PairLines),
        (None, _) => tables::format(input, named),
    }
}

fn opens(input: &mut Input, format: GraphFormat) -> bool {
    input.peek(format.spec().opens).unwrap_or(false)
}

/// Whether an object comes next, and what has arrived of it is sound JSON.
fn is_json(input: &mut Input) -> bool {
    if !opens(input, Json) {
        return false;
    }
    let mut values = serde_json::Deserializer::from_slice(input.buffered()).into_iter();
    !values.next().is_some_and(|value: Result<IgnoredAny, _>| value.is_err_and(|e| e.is_syntax()))
}

/// Python may write a dictionary with double quotes, as JSON does, and yet with tuples or a last comma.
fn is_dictionary(input: &mut Input) -> bool {
    let reading = input.peek(|input| dictionary::read(input, &Default::default()));
    reading.is_ok_and(|reading| reading.is_some_and(|reading| reading.remarks.doubt.is_none()))
}

/// Whether the next line is a word, such as `AK` or `Emma`, above lines that are no graph6. It may
/// then be a vertex with no neighbour, even if it is sound graph6.
fn is_lone_name(input: &mut Input) -> Result<bool> {
    /// nauty's lines for the smallest graphs are words too, but a pipe of those soon has another.
    const LONGEST_CODE: usize = 3;
    if !input.advance()? || !input.line().trim_ascii().iter().all(u8::is_ascii_alphabetic) {
        return Ok(false);
    }
    let word = input.line().trim_ascii();
    if word.len() <= LONGEST_CODE && word.iter().all(u8::is_ascii_uppercase) {
        input.byte()?;
    }
    let mut below = input
        .buffered()
        .split(|byte| {
            b"
"
            .contains(byte)
        })
        .take(SAMPLE_ROWS);
    Ok(below.any(|line| !is_comment(line) && !graph6::has_alphabet(line)))
}

/// Reads no further than the first line that settles the matter, since a pipe may stay open.
/// A signature counts below a title too, so that the title is reported and no table is misread.
fn signed(input: &mut Input, is_table: bool) -> Result<Option<GraphFormat>> {
    let (mut lines, mut bytes) = (0, 0);
    let (mut dimacs_edges, mut sound_graph6, mut like_graph6) = (0, 0, 0);
    while lines < SAMPLE_ROWS && bytes < SAMPLE_BYTES {
        if let Some(format) = declared(input)? {
            return Ok((format == MatrixMarket).then_some(format));
        } else if lines == 0
            && [&b"source,target"[..], b","].iter().any(|h| input.buffered().starts_with(h))
        {
            // Below the header of a CSV file, a name may look like anything.
            return Ok(None);
        }
        // A short name is often sound graph6, and a vertex may be called `graph`.
        let may_be_graph6 = !is_table
            && like_graph6 == lines
            && !(opens(input, Graph6) && input.peek(is_lone_name)?);
        let is_trusted = |format: &GraphFormat| match format {
            Graph6 | Sparse6 => may_be_graph6,
            Dot => !is_table,
            Pairs => !is_table || lines == 0,
            _ => true,
        };
        let formats = GraphFormat::ALL.iter().copied().filter(is_trusted);
        let mut formats = formats.filter(|&format| lines < TITLES || format == Graph6);
        if let Some(format) = formats.find(|&format| opens(input, format)) {
            return Ok(Some(format));
        } else if !input.advance()? {
            break;
        }
        let line = input.line().trim_ascii();
        if breaks_cell(line) {
            // What follows is a table's cells, which may look like anything.
            return Ok(None);
        } else if lines < TITLES {
            foreign::refuse_line(line).map_err(|error| error.at_line(input.number()))?;
        }
        sound_graph6 += usize::from(graph6::is_graph(line));
        like_graph6 += usize::from(graph6::has_alphabet(line));
        dimacs_edges += usize::from(dimacs::is_edge(line));
        bytes += line.len() + 1;
        lines += usize::from(lines == 0 || !line.starts_with(b"c "));
    }
    // These have lost their signature, and their reader will say how.
    Ok(if is_table || lines == 0 {
        None
    } else if 2 * sound_graph6 >= lines || like_graph6 == lines {
        Some(Graph6)
    } else {
        (dimacs_edges + 1 >= lines.max(3)).then_some(Dimacs)
    })
}

/// Whether a line of CSV ends within a quoted cell.
fn breaks_cell(line: &[u8]) -> bool {
    let opens_cell = |pair: &[u8]| matches!(pair, [b',' | b';' | b'\t', b'"']);
    line.windows(2).any(opens_cell) && line.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
}
