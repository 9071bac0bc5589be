//! Tells plain tables apart. The shape of their rows gives the likely formats. Where it leaves
//! several, each one's own reader is tried, so that a refusal names only those that really read.

use super::foreign;
use super::likeness::{self, Likeness, is_ragged};
use crate::formats::Input;
use crate::formats::graphs::format::GraphFormat::{self, *};
use crate::formats::graphs::numbered::metis;
use crate::formats::graphs::reading::Reading;
use crate::formats::graphs::spec::Reader;
use crate::formats::graphs::tables::counts::Counts;
use crate::formats::graphs::tables::matrix::frame::Frame;
use crate::formats::graphs::tables::{adjacency_list, edge_list, enrolments, titles};
use crate::formats::table::{Row, Sample, Table};
use crate::{Error, Graph, Result};

pub fn format(input: &mut Input, named: Option<GraphFormat>) -> Result<GraphFormat> {
    let mut table = Table::new(input)?;
    let (stamped, sample) = (titles::is_stamped(&table.preamble()?), table.sample()?);
    let plain = if table.separator == b',' { Csv } else { EdgeList };
    let Some(first) = sample.rows.first() else { return Ok(named.unwrap_or(plain)) };
    let mut likely = match named {
        Some(format @ (AdjacencyList | Matrix)) => vec![format],
        _ => by_shape(input, &sample, plain, named == Some(EdgeList), stamped)?,
    };
    let hint = input.name().and_then(GraphFormat::hinted_by);
    let is_open = likely.len() > 1 || likely == [plain];
    let could_be_metis = metis::could_start(&sample.rows);
    if could_be_metis && is_open && is_ragged(&sample.rows[1..]) {
        return Ok(Metis);
    }
    // These count what they hold, so a file that reads as one by chance is rare.
    for strict in [Metis, Multiline].into_iter().filter(|&f| f != Metis || could_be_metis) {
        let is_sound = |reading: Reading| reading.is_clean() || hint == Some(strict);
        if trial(input, strict).is_ok_and(is_sound) {
            likely.retain(|&rival| trial(input, rival).is_ok_and(|reading| reading.is_clean()));
            likely.insert(0, strict);
        }
    }
    if named.is_none() && !stamped {
        input.peek(foreign::refuse_tgf)?;
    }
    match likely[..] {
        [only] if only == plain && sample.whole => match trial(input, plain) {
            Err(fault) => or_other_formats(input, fault, hint),
            Ok(_) => Ok(plain),
        },
        [only] => Ok(only),
        _ => choose(input, &likely, hint).map_err(|error| error.at_line(first.line)),
    }
}

/// The likely formats, the likeliest first. `plain` is the one for an edge list.
fn by_shape(
    input: &mut Input,
    sample: &Sample,
    plain: GraphFormat,
    is_named: bool,
    stamped: bool,
) -> Result<Vec<GraphFormat>> {
    let rows = &sample.rows;
    let is_labelled = rows[0].get(0).is_none() && Frame::labelled(&rows[0], &rows[1..]).is_some();
    if is_labelled && !is_named {
        return Ok(vec![Matrix]);
    } else if edge_list::header(rows).is_some() {
        return Ok(vec![plain]);
    } else if enrolments::has_header(rows) && !is_named {
        return Ok(vec![Enrolments]);
    } else if !is_named && (stamped || adjacency_list::colon_separator(input)?.is_some()) {
        return Ok(vec![AdjacencyList]);
    }
    let likenesses = [
        (Pairs, likeness::pairs(input)),
        (Toronto, likeness::toronto(rows)),
        (Matrix, likeness::matrix(sample)),
        (AdjacencyList, likeness::adjacency_list(sample)),
    ];
    let mut likely = Vec::new();
    for (format, likeness) in likenesses.into_iter().take(if is_named { 1 } else { usize::MAX }) {
        likely.extend((likeness != Likeness::Unlike).then_some(format));
        if likeness == Likeness::Sure {
            return Ok(likely);
        }
    }
    if likely == [AdjacencyList] && is_ragged(rows) {
        likely.push(Toronto);
    }
    likely.extend(by_counts(input, rows, plain));
    Ok(likely)
}

/// A first row that counts the rest is no edge, unless it would fit among them as one.
fn by_counts(input: &mut Input, rows: &[Row], plain: GraphFormat) -> Vec<GraphFormat> {
    let body = &rows[titles::count(rows)..];
    let counts = Counts::of(body).filter(|counts| counts.fits_in && body.len() > 1);
    let Some((counts, graph)) =
        counts.and_then(|counts| Some((counts, trial(input, CountedEdgeList).ok()?.graph)))
    else {
        return vec![plain];
    };
    // From 0 it would be the only edge of the last vertex, which is chance enough in a small graph.
    let descends = |row: &Row| row.get(0) > row.get(1);
    let blends_in = counts.vertices < 10
        && body[1..].iter().any(descends)
        && (0..graph.vertex_count()).all(|vertex| graph.degree(vertex) > 0);
    if counts.edges < Some(counts.vertices) && (graph.label(0) == "1" || blends_in) {
        return vec![plain, CountedEdgeList];
    }
    vec![CountedEdgeList]
}

/// What a format's reader makes of the first graph. The input stays unread.
fn trial(input: &mut Input, format: GraphFormat) -> Result<Reading> {
    let reading = match format.spec().reader {
        Reader::Recovering(read) | Reader::UntilError(read) => {
            input.peek(|input| read(input, &Default::default()))?
        }
        Reader::Stateful(_) => None,
    };
    reading.ok_or_else(|| Error::input("found no graph"))
}

fn reads(input: &mut Input, format: GraphFormat) -> Result<Reading> {
    let reading = trial(input, format)?;
    reading.remarks.doubt.clone().map_or(Ok(reading), Err)
}

/// The one that the extension hints at, or the first if all give the same graph.
fn choose(
    input: &mut Input,
    likely: &[GraphFormat],
    hint: Option<GraphFormat>,
) -> Result<GraphFormat> {
    let (mut fitting, mut graphs, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    for &format in likely {
        match reads(input, format) {
            Ok(_) if hint == Some(format) => return Ok(format),
            Ok(reading) => {
                fitting.push(format);
                graphs.push(reading.graph);
            }
            Err(fault) => faults.push((format, fault)),
        }
    }
    let agree = graphs.len() > 1 && graphs.iter().all(|graph| are_alike(graph, &graphs[0]));
    match (&fitting[..], faults.first()) {
        (&[first, ..], _) if agree => Ok(first),
        ([], Some((_, fault))) => Err(fault.clone()),
        (&[only], Some((other, fault))) => Err(Error::input(format!(
            "this could be {}, or {} with a fault ({fault}); for the first, give --from {only}",
            only.title(),
            other.title()
        ))),
        _ => Err(Error::input(format!("this could be {}", alternatives(&fitting)))),
    }
}

/// Whether two graphs have the same labels and edges, in whatever order.
fn are_alike(one: &Graph, other: &Graph) -> bool {
    let twins = (0..one.vertex_count()).map(|vertex| other.vertex(&one.label(vertex)));
    let size = |graph: &Graph| (graph.vertex_count(), graph.edges_and_loops().count());
    twins.collect::<Option<Vec<_>>>().is_some_and(|twin| {
        size(one) == size(other)
            && one.edges_and_loops().all(|(u, v)| other.has_edge(twin[u], twin[v]))
    })
}

/// Adds to the `fault` of an edge list the formats under which the file does read.
fn or_other_formats(
    input: &mut Input,
    fault: Error,
    hint: Option<GraphFormat>,
) -> Result<GraphFormat> {
    let others = [AdjacencyList, Multiline, Matrix, Toronto, Pairs].into_iter();
    let fitting: Vec<_> = others.filter(|&format| reads(input, format).is_ok()).collect();
    if let Some(hint) = hint.filter(|hint| *hint == Metis || fitting.contains(hint)) {
        return Ok(hint);
    } else if fitting.is_empty() {
        return Err(fault);
    }
    let message = format!("{}; the file could be {}", fault.message(), alternatives(&fitting));
    Err(fault.line().into_iter().fold(Error::input(message), Error::at_line))
}

fn alternatives(formats: &[GraphFormat]) -> String {
    let list =
        |word: fn(&GraphFormat) -> String| Vec::from_iter(formats.iter().map(word)).join(" or ");
    let (titles, flags) = (list(|f| f.title().into()), list(|f| format!("--from {f}")));
    format!("{titles}; say {} with {flags}", if formats.len() > 1 { "which" } else { "so" })
}
