//! Edge lists: two names a row between any usual separator, and perhaps weights or attributes.

use std::io::Write;

use super::builder::{Builder, Id, Order, exact_number};
use super::titles::{self, TITLES, has_attributes, is_foreign, is_numeric};
use super::{GraphFormat, GraphRecord, dashed, is_numbered, layout};
use crate::formats::table::{Row, SPACES, Table, csv_cell, quoted};
use crate::formats::{Input, excerpt};
use crate::{Error, Graph, Result, limits};

/// Names a vertex that has no edge, in a comment that other programs pass over.
const ISOLATED: &str = "#isolated ";

const END_HEADINGS: [(&[&str], &[&str]); 3] = [
    (
        &["source", "sourceid", "sourcenode", "src"],
        &["target", "targetid", "targetnode", "dst", "dest", "destination"],
    ),
    (&["from", "fromid", "fromnode", "fromnodeid"], &["to", "toid", "tonode", "tonodeid"]),
    (&["node1", "nodea", "vertex1", "id1"], &["node2", "nodeb", "vertex2", "id2"]),
];

/// A row that names the columns of the two ends.
pub(super) struct Header<'a> {
    row: &'a Row,
    ends: [usize; 2],
}

pub(super) fn header(rows: &[Row]) -> Option<Header<'_>> {
    rows.iter().take(TITLES).enumerate().find_map(|(at, row)| {
        let ends = END_HEADINGS.iter().find_map(|(u, v)| Some([row.column(u)?, row.column(v)?]))?;
        // `node1 node2` is an edge if other rows use those names, and a title may say "from A to B".
        let below = &rows[at + 1..];
        let is_data = !is_foreign(row, below) && row.column(END_HEADINGS[0].0).is_none();
        let is_title = below.first().is_some_and(|next| next.len() <= ends[0].max(ends[1]));
        (!is_data && !is_title).then_some(Header { row, ends })
    })
}

/// A header in any words, whose empty first cell stands above the row numbers of a data frame.
fn indexed_header(rows: &[Row]) -> Option<Header<'_>> {
    let (row, below) = rows.split_first()?;
    let numbered = below.iter().all(|row| row.get(0).and_then(exact_number).is_some());
    (row.get(0).is_none() && row.get(1).and(row.get(2)).is_some() && numbered)
        .then_some(Header { row, ends: [1, 2] })
}

/// If the format is `certain`, nothing is refused for looking like another. `columns` are the
/// headings of the two ends, if the user chose them.
pub(super) fn read(
    input: &mut Input,
    certain: bool,
    columns: &[String],
) -> Result<Option<GraphRecord>> {
    let mut table = Table::new(input)?;
    let comments = table.preamble()?;
    let ours = comments.contains(&layout::mark(GraphFormat::EdgeList));
    if ours {
        table.separator = SPACES;
    }
    let rows = if ours { Vec::new() } else { table.sample()?.rows };
    if rows.is_empty() && !ours {
        return Ok(None);
    }
    let chosen = match titles::chosen(&rows, columns)? {
        Some((row, found)) => {
            let not_two = |_| {
                Error::input(
                    "an edge list takes two columns; for a student and exams, give --from enrolments",
                )
            };
            Some(Header { row, ends: found.try_into().map_err(not_two)? })
        }
        None if dashed::fits(&rows) => return dashed::read(table, rows[0].line).map(Some),
        None => None,
    };
    let mut reader = Reader {
        builder: Builder::default(),
        ends: [0, 1],
        type_column: None,
        directed: comments.iter().any(|comment| comment.starts_with("# Directed")),
        spaced: table.separator == SPACES,
        headings: None,
        width: None,
        certain,
    };
    let mut counts = None;
    let indexed = || {
        indexed_header(&rows)
            .inspect(|header| reader.builder.warnings.push(titles::skipped(header.row)))
    };
    if let Some(Header { row, ends }) = chosen.or_else(|| header(&rows)).or_else(indexed) {
        reader.headings = Some(row.len());
        (reader.ends, reader.type_column) = (ends, row.column(&["type"]));
        table.skip_header(row)?;
    } else if !ours {
        let (above, body) = rows.split_at(titles::count(&rows));
        reader.builder.warnings.extend(above.iter().map(titles::skipped));
        counts = Counts::of(body);
        reader.survey(&body[usize::from(counts.is_some())..])?;
        table.hash_names = !reader.spaced && !above.is_empty();
        table.skip_to(body[0].line)?;
        if counts.is_some() {
            table.next()?;
        }
    }
    table.directive = Some(ISOLATED);
    while let Some(row) = table.next()? {
        reader.add(row).map_err(|error| error.at_line(row.line))?;
    }
    if let Some(counts) = counts {
        counts.settle(&mut reader).map_err(|error| error.at_line(counts.row.line))?;
    }
    reader.builder.warnings.extend(table.warnings());
    let line = rows.first().map_or(1, |row| row.line);
    Ok(Some(reader.builder.finish(Order::Numeric, line)?.warn_if_directed(reader.directed)))
}

struct Reader {
    builder: Builder,
    ends: [usize; 2],
    /// Gephi's column that says whether an edge is directed.
    type_column: Option<usize>,
    directed: bool,
    spaced: bool,
    /// The number of fields in the header.
    headings: Option<usize>,
    /// The width of all the first rows, if they agree and have no header.
    width: Option<usize>,
    certain: bool,
}

impl Reader {
    /// Looks over the first rows of a table with no header, and owns up to any doubt about them.
    fn survey(&mut self, rows: &[Row]) -> Result<()> {
        let Some((first, below)) = rows.split_first() else { return Ok(()) };
        self.width = Some(first.width()).filter(|&w| below.iter().all(|row| row.width() == w));
        expect_pairs(first, below).map_err(|error| error.at_line(first.line))?;
        if self.certain || has_attributes(first) {
            return Ok(());
        }
        let among_numbers = is_numeric(first) && below.iter().any(is_numeric);
        if !is_numeric(first) && below.len() > 1 && below.iter().all(is_numeric) {
            return Err(Error::input(format!(
                "{} could be a title or an edge; put # before it, or give --from edgelist",
                titles::shown(first)
            ))
            .at_line(first.line));
        } else if !among_numbers && below.len() > 1 && is_foreign(first, below) {
            self.builder.warnings.push(titles::kept(first, "an edge"));
        }
        let mut extras =
            rows.iter().filter_map(|row| row.get(2 + usize::from(self.arrow(row).is_some())));
        if extras.any(|extra| !extra.starts_with('{')) {
            self.builder.warnings.push(
                "columns after the second are ignored; if they are neighbours, give --from adjlist"
                    .into(),
            );
        }
        Ok(())
    }

    fn add(&mut self, row: &Row) -> Result<()> {
        if row.is_directive {
            return row.values().skip(1).try_for_each(|name| self.builder.vertex(name).map(drop));
        }
        let usual = if self.spaced { 2 } else { self.headings.unwrap_or(usize::MAX) };
        let ends = if row.len() > usual { self.ends_in_wide_row(row)? } else { self.ends };
        let kind = self.type_column.and_then(|column| row.get(column));
        self.directed |= kind.is_some_and(|kind| kind.eq_ignore_ascii_case("directed"));
        match ends.map(|column| row.get(column)) {
            [Some(u), Some(v)] => self.builder.edge(u, v),
            [Some(u), None] if row.len() > ends[1] && row.width() <= ends[0].max(ends[1]) + 1 => {
                self.builder.vertex(u).map(drop)
            }
            _ => Err(Error::input(format!(
                "{} is not an edge, which takes two names; --from adjlist allows a lone vertex",
                titles::shown(row)
            ))),
        }
    }

    /// Whether an arrow between the two names is directed, if there is one.
    fn arrow(&self, row: &Row) -> Option<bool> {
        let named = row.get(2).is_some_and(|name| !name.starts_with('{'));
        row.get(1).filter(|_| self.spaced && self.ends == [0, 1] && named).and_then(layout::arrow)
    }

    /// A third field may be the rest of a name, or a neighbour.
    fn ends_in_wide_row(&mut self, row: &Row) -> Result<[usize; 2]> {
        let arrow = self.arrow(row);
        self.directed |= arrow == Some(true);
        let ends = if arrow.is_some() { [0, 2] } else { self.ends };
        let attributes = row.values().position(|field| field.starts_with('{'));
        let extra = usize::from(arrow.is_some());
        let fields = attributes.unwrap_or(row.width()).saturating_sub(extra);
        if let Some(headings) = self.headings.filter(|&headings| fields > headings) {
            return Err(layout::unheaded(fields, headings));
        } else if self.spaced && attributes.is_some() && fields > 2 {
            return Err(Error::input("a name seems to hold a space; put it in double quotes"));
        }
        let surprising =
            self.spaced && fields > 2 && self.width.is_some_and(|width| width != row.len());
        if surprising && !self.certain {
            return Err(layout::ambiguous(row, "an adjacency list", "adjlist"));
        }
        Ok(ends)
    }
}

/// Refuses a list out of some program's source, whose punctuation would pass for part of a name.
fn expect_pairs(first: &Row, below: &[Row]) -> Result<()> {
    let name = first.get(0).unwrap_or_default();
    let is_lone = |row: &Row| row.width() == 1 && row.len() > 1;
    if name.starts_with(['(', '[']) && !name.contains([')', ']']) {
        let name = excerpt(name);
        Err(Error::input(format!("{name} opens a bracket; write the edges without brackets")))
    } else if is_lone(first) && below.iter().all(is_lone) {
        let name = excerpt(name);
        Err(Error::input(format!("{name} is one name, since a separator ends every row")))
    } else {
        Ok(())
    }
}

/// A first row that may give the number of vertices, and of edges, instead of an edge.
#[derive(Clone, Copy)]
struct Counts<'a> {
    row: &'a Row,
    vertices: u64,
    edges: Option<u64>,
    /// Whether it is as wide as the rows below it.
    fits_in: bool,
}

impl<'a> Counts<'a> {
    fn of(rows: &'a [Row]) -> Option<Self> {
        let (row, below) = rows.split_first()?;
        let (vertices, edges) = match row.values().map(exact_number).collect::<Option<Vec<_>>>()?[..]
        {
            [vertices] => (vertices, None),
            [vertices, edges] => (vertices, Some(edges)),
            [vertices, again, edges] if again == vertices => (vertices, Some(edges)),
            _ => return None,
        };
        let mut ends = below.iter().flat_map(|row| row.values().take(2));
        let within = ends.all(|end| exact_number(end).is_some_and(|end| end <= vertices));
        within.then_some(Self {
            row,
            vertices,
            edges,
            fits_in: below.first()?.width() == row.width(),
        })
    }

    /// Decides what the row was, now that the edges have been counted.
    fn settle(self, reader: &mut Reader) -> Result<()> {
        let Self { row, vertices, edges, fits_in } = self;
        let listed = reader.builder.edges();
        let ends = listed.iter().flat_map(|&(u, v)| [u.number(), v.number()]);
        let first = u64::from(ends.clone().all(|end| end != Some(0)));
        let within = ends.into_iter().all(|end| end.is_some_and(|end| end - first < vertices));
        if !within
            || edges.is_some_and(|edges| edges != listed.len() as u64)
            || reader.certain && fits_in
        {
            if !fits_in && !reader.certain {
                return Err(Error::input(format!(
                    "{} looks like a count, but not of what follows; if it is an edge, give --from edgelist",
                    titles::shown(row)
                )));
            }
            return reader.add(row);
        } else if fits_in && edges.is_some_and(|edges| edges < vertices) && first == 1 {
            return Err(Error::input(format!(
                "{} could be an edge, or count the vertices and edges; put # before it, or give --from edgelist",
                titles::shown(row)
            )));
        }
        limits::check(vertices.into(), limits::VERTICES, "vertices")?;
        (first..first + vertices)
            .filter_map(Id::of_number)
            .for_each(|id| reader.builder.declare(id));
        reader.builder.warnings.push(format!(
            "line {} is read as a count of {vertices} vertices, not as an edge",
            row.line
        ));
        Ok(())
    }
}

fn isolated(graph: &Graph) -> impl Iterator<Item = usize> {
    let mut touched = vec![false; graph.vertex_count()];
    graph.edges_and_loops().for_each(|(u, v)| (touched[u], touched[v]) = (true, true));
    (0..graph.vertex_count()).filter(move |&vertex| !touched[vertex])
}

pub(super) fn write(output: &mut impl Write, graph: &Graph) -> Result<()> {
    // Three rows of rising numbers can be nothing else, and some programs take no comments.
    if graph.edge_count() < 3 || !is_numbered(graph) {
        writeln!(output, "{}", layout::mark(GraphFormat::EdgeList))?;
    }
    for (u, v) in graph.edges_and_loops() {
        writeln!(output, "{} {}", quoted(&graph.label(u)), quoted(&graph.label(v)))?;
    }
    for vertex in isolated(graph) {
        writeln!(output, "{ISOLATED}{}", quoted(&graph.label(vertex)))?;
    }
    Ok(())
}

pub(super) fn write_csv(output: &mut impl Write, graph: &Graph) -> Result<()> {
    let cells = (0..graph.vertex_count()).map(|vertex| csv_cell(&graph.label(vertex)));
    let cells = cells.collect::<Result<Vec<_>>>()?;
    writeln!(output, "source,target")?;
    for (u, v) in graph.edges_and_loops() {
        // The other way round, this edge would repeat the header.
        let (u, v) = if cells[u] == "source" && cells[v] == "target" { (v, u) } else { (u, v) };
        writeln!(output, "{},{}", cells[u], cells[v])?;
    }
    Ok(isolated(graph).try_for_each(|vertex| writeln!(output, "{},", cells[vertex]))?)
}
