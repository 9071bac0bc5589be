//! Edge lists: two names a row between any usual separator, and perhaps weights or attributes.

use super::counts::Counts;
use super::titles::{self, TITLES, has_attributes, is_foreign, is_numeric};
use super::write::{self, ISOLATED};
use crate::formats::graphs::builder::{Builder, Order};
use crate::formats::graphs::names::{self, exact_number, is_attributes, weight_among};
use crate::formats::graphs::reading::Reading;
use crate::formats::graphs::spec::{MARK, Reader, Request, Spec};
use crate::formats::table::{Row, SPACES, Table, number, plain};
use crate::formats::{Input, excerpt};
use crate::graph::Reverse;
use crate::{Error, Result, Warning, WarningKind};

pub const PLAIN: Spec = Spec {
    extensions: &["edgelist", "edges", "el"],
    has_columns: true,
    writer: Some(write::EDGE_LIST),
    ..Spec::new("an edge list", Reader::UntilError(|input, request| read(input, request, false)))
};

pub const CSV: Spec = Spec { extensions: &["csv"], writer: Some(write::CSV), ..PLAIN };

pub const COUNTED: Spec = Spec::new(
    "an edge list under its counts",
    Reader::UntilError(|input, request| read(input, request, true)),
);

const END_HEADINGS: [(&[&str], &[&str]); 3] = [
    (
        &["source", "sourceid", "sourcenode", "src"],
        &["target", "targetid", "targetnode", "dst", "dest", "destination"],
    ),
    (&["from", "fromid", "fromnode", "fromnodeid"], &["to", "toid", "tonode", "tonodeid"]),
    (&["node1", "nodea", "vertex1", "id1"], &["node2", "nodeb", "vertex2", "id2"]),
];

/// A row that names the columns of the two ends.
pub struct Header<'a> {
    row: &'a Row,
    ends: [usize; 2],
}

/// A header stands only above the first edge, so only titles may come before it.
pub fn header(rows: &[Row]) -> Option<Header<'_>> {
    let is_title = |at: usize| {
        !is_numeric(&rows[at]) && (rows[at].width() != 2 || is_foreign(&rows[at], &rows[at + 1..]))
    };
    let titles = (0..rows.len().min(TITLES - 1)).take_while(|&at| is_title(at)).count();
    rows.iter().take(titles + 1).enumerate().find_map(|(at, row)| {
        let ends = END_HEADINGS.iter().find_map(|(u, v)| Some([row.column(u)?, row.column(v)?]))?;
        // `node1 node2` is an edge among such names, and a title may say "from A to B".
        let below = &rows[at + 1..];
        let is_data = is_among_its_like(row, ends[0], below)
            || row
                .unquoted()
                .any(|field| field.starts_with(['(', '[', '{']) && names::is_fragment(field))
            || !is_foreign(row, below) && row.column(END_HEADINGS[0].0).is_none();
        let is_title = below.first().is_some_and(|next| next.len() <= ends[0].max(ends[1]));
        (!is_data && !is_title).then_some(Header { row, ends })
    })
}

/// Whether a heading like `node1` is just one of many names that differ only in their numbers.
fn is_among_its_like(row: &Row, column: usize, below: &[Row]) -> bool {
    let heading = plain(row.get(column).unwrap_or_default());
    let Some(stem) = heading.strip_suffix('1') else { return false };
    let is_alike = |name: &str| {
        plain(name).strip_prefix(stem).is_some_and(|rest| rest.starts_with(char::is_numeric))
    };
    row.values()
        .take_while(|field| !is_attributes(field))
        .all(|field| is_alike(field) || number(field).is_some())
        && below.iter().all(|next| next.get(0).is_some_and(is_alike))
}

/// A header in any words, whose empty first cell stands above the row numbers of a data frame.
fn indexed_header(rows: &[Row]) -> Option<Header<'_>> {
    let (row, below) = rows.split_first()?;
    let numbered = below.iter().all(|row| row.get(0).and_then(exact_number).is_some());
    (row.get(0).is_none() && row.get(1).and(row.get(2)).is_some() && numbered)
        .then_some(Header { row, ends: [1, 2] })
}

/// The header that the user chose by its `columns`, or else one in words that we know.
fn chosen<'a>(rows: &'a [Row], columns: &[String]) -> Result<Option<Header<'a>>> {
    let Some((row, found)) = titles::chosen(rows, columns)? else { return Ok(header(rows)) };
    let not_two = "an edge list takes two columns; for a student and exams, give --from enrolments";
    Ok(Some(Header { row, ends: found.try_into().map_err(|_| Error::input(not_two))? }))
}

/// A first row that could be an edge is one, unless the list is `counted`.
fn read(input: &mut Input, request: &Request, counted: bool) -> Result<Option<Reading>> {
    let mut table = Table::new(input)?;
    let comments = table.preamble()?;
    let ours = comments.contains(&format!("{MARK}edgelist"));
    if ours {
        table.separator = SPACES;
    }
    let rows = if ours { Vec::new() } else { table.sample()?.rows };
    if rows.is_empty() && !ours {
        return Ok(None);
    }
    let mut edges = Edges { ends: [0, 1], spaced: table.separator == SPACES, ..Edges::default() };
    edges.builder.heed(request);
    edges.builder.directed = comments.iter().any(|comment| comment.starts_with("# Directed"));
    let mut counts = None;
    let header = chosen(&rows, &request.columns)?.or_else(|| {
        indexed_header(&rows).inspect(|header| edges.warn(titles::skipped(header.row)))
    });
    if let Some(header) = header {
        edges.head(&header, &rows);
        table.skip_header(header.row)?;
    } else if !ours {
        let (above, body) = rows.split_at(titles::count(&rows));
        above.iter().for_each(|title| edges.warn(titles::skipped(title)));
        counts = Counts::of(body).filter(|counts| counted || !counts.fits_in);
        edges.survey(&body[usize::from(counts.is_some())..])?;
        table.hash_names = !edges.spaced && !above.is_empty();
        table.skip_to(body[0].line)?;
        if counts.is_some() {
            table.next()?;
        }
    }
    table.directive = Some(ISOLATED);
    while let Some(row) = table.next()? {
        edges.add(row).map_err(|error| error.at_line(row.line))?;
    }
    let line = rows.first().map_or(1, |row| row.line);
    edges.settle(counts, counted).map_err(|error| error.at_line(line))?;
    edges.builder.remarks.warnings.extend(table.warnings());
    edges.builder.finish(Order::Numeric, Reverse::Either, line).map(Some)
}

#[derive(Default)]
struct Edges {
    builder: Builder,
    ends: [usize; 2],
    /// Gephi's column that says whether an edge is directed.
    type_column: Option<usize>,
    weight_column: Option<usize>,
    spaced: bool,
    /// The number of fields in the header.
    headings: Option<usize>,
    /// The width of all the first rows, if they agree and have no header.
    width: Option<usize>,
    /// Whether to watch for a name that seems cut out of another notation.
    wary: bool,
}

impl Edges {
    fn warn(&mut self, warning: Warning) {
        self.builder.remarks.warnings.push(warning);
    }

    fn head(&mut self, &Header { row, ends }: &Header, rows: &[Row]) {
        (self.ends, self.headings) = (ends, Some(row.len()));
        (self.type_column, self.weight_column) = (row.column(&["type"]), row.column(&["weight"]));
        // Two words above the header are a title if they are written like one.
        let initials = |title: &Row| {
            [0, 1].map(|at| title.get(at).map(|word| word.starts_with(char::is_uppercase)))
        };
        for title in rows.iter().take_while(|title| title.line < row.line) {
            if title.width() == row.width() && initials(title) != [Some(true), Some(false)] {
                self.warn(titles::skipped(title));
            }
        }
    }

    /// Looks over the first rows of a table with no header, and owns up to any doubt about them.
    fn survey(&mut self, rows: &[Row]) -> Result<()> {
        let Some((first, below)) = rows.split_first() else { return Ok(()) };
        self.width = Some(first.width()).filter(|&w| below.iter().all(|row| row.width() == w));
        expect_pairs(first, below).map_err(|error| error.at_line(first.line))?;
        if has_attributes(first) {
            return Ok(());
        }
        let mut extras =
            rows.iter().filter_map(|row| row.get(2 + usize::from(self.arrow(row).is_some())));
        let has_extras = extras.any(|extra| !extra.starts_with('{'));
        let remarks = &mut self.builder.remarks;
        let misread = names::misread(rows.iter().flat_map(|row| row.unquoted().take(2)));
        self.wary = misread.is_none();
        let among_numbers = is_numeric(first) && below.iter().any(is_numeric);
        if let Some(cause) = misread {
            remarks.doubt(first.line, || cause);
        } else if !is_numeric(first) && below.len() > 1 && below.iter().all(is_numeric) {
            let text = titles::shown(first);
            remarks.doubt(first.line, || {
                format!("{text} could be an edge, or a title that needs a #")
            });
        } else if !among_numbers && below.len() > 1 && is_foreign(first, below) {
            remarks.hedges.push(titles::kept(first, "an edge"));
        }
        if has_extras {
            let message =
                "columns after the second are ignored; if they are neighbours, give --from adjlist";
            let grade =
                if self.width.is_some() { &mut remarks.hedges } else { &mut remarks.warnings };
            grade.push(Warning::new(WarningKind::Ignored, message));
        }
        Ok(())
    }

    fn add(&mut self, row: &Row) -> Result<()> {
        if row.is_directive {
            return row.values().skip(1).try_for_each(|name| self.builder.vertex(name).map(drop));
        }
        let (ends, weight) = if row.len() > 2 { self.in_wide_row(row)? } else { (self.ends, None) };
        match ends.map(|column| row.get(column)) {
            [Some(_), Some(v)] if is_attributes(v) && !row.is_quoted(ends[1]) => Err(Error::input(
                format!("{} holds attributes, where a name should be", excerpt(v)),
            )),
            [Some(u), Some(v)] => {
                let (u, v) = (self.builder.id(u)?, self.builder.id(v)?);
                if self.wary && u.number().and(v.number()).is_none() {
                    self.watch(row);
                }
                self.builder.join(u, v, weight)
            }
            [Some(u), None] if row.len() > ends[1] && row.width() <= ends[0].max(ends[1]) + 1 => {
                self.builder.vertex(u).map(drop)
            }
            _ => Err(not_an_edge(row)),
        }
    }

    fn watch(&mut self, row: &Row) {
        if let Some(name) = row.unquoted().take(2).find(|name| names::is_fragment(name)) {
            let rest = format!(": {}", names::holds_punctuation(name));
            self.warn(Warning::of_line(WarningKind::Names, row.line, rest));
            self.wary = false;
        }
    }

    /// Whether an arrow between the two names is directed, if there is one.
    fn arrow(&self, row: &Row) -> Option<bool> {
        let named = !row.is_quoted(1) && row.get(2).is_some_and(|name| !name.starts_with('{'));
        row.get(1).filter(|_| self.spaced && self.ends == [0, 1] && named).and_then(names::arrow)
    }

    /// The columns of the ends, and the weight. A third field may also be the rest of a name.
    fn in_wide_row(&mut self, row: &Row) -> Result<([usize; 2], Option<f64>)> {
        let (arrow, kind) = (self.arrow(row), self.type_column.and_then(|column| row.get(column)));
        self.builder.directed |=
            arrow == Some(true) || kind.is_some_and(|kind| kind.eq_ignore_ascii_case("directed"));
        let extra = usize::from(arrow.is_some());
        let attributes = (2..row.len()).find(|&at| row.get(at).is_some_and(|f| f.starts_with('{')));
        let fields = attributes.unwrap_or(row.width()).saturating_sub(extra);
        if let Some(headings) = self.headings.filter(|&headings| fields > headings) {
            return Err(titles::unheaded(fields, headings));
        } else if self.spaced && attributes.is_some() && fields > 2 && self.headings.is_none() {
            return Err(Error::input("a name seems to hold a space; put it in double quotes"));
        } else if let Some(width) = self.width.filter(|&width| fields > 2 && width != row.width()) {
            self.own_up_to_width(row, width);
        }
        let column = self.weight_column.or(self.headings.is_none().then_some(2 + extra));
        let weight = match attributes {
            Some(_) => row.values().skip(2).find_map(weight_among),
            None => column.and_then(|column| row.get(column)).and_then(number),
        };
        Ok((if arrow.is_some() { [0, 2] } else { self.ends }, weight))
    }

    fn own_up_to_width(&mut self, row: &Row, usual: usize) {
        self.width = None;
        let cause = format!("has {} fields, but the first rows have {usual}", row.width());
        if self.spaced {
            let cause = format!("this row {cause}, as in an adjacency list (--from adjlist)");
            self.builder.remarks.doubt(row.line, || cause);
        } else {
            let rest = format!(" {cause}; those after the second are ignored");
            self.warn(Warning::of_line(WarningKind::Ignored, row.line, rest));
        }
    }

    /// Decides what a first row of numbers was, now that the edges have been counted.
    fn settle(&mut self, counts: Option<Counts>, counted: bool) -> Result<()> {
        if counts.map_or(Ok(false), |counts| counts.declare(&mut self.builder))? {
            return Ok(());
        } else if counted {
            return Err(Error::input("this row does not count the vertices and edges below it"));
        }
        let Some(Counts { row, .. }) = counts else { return Ok(()) };
        let cause = format!("{} looks like a count, but not of what follows", titles::shown(row));
        self.width = None;
        self.add(row).map_err(|_| Error::input(&cause).at_line(row.line))?;
        self.builder.remarks.doubt(row.line, || cause);
        Ok(())
    }
}

fn not_an_edge(row: &Row) -> Error {
    Error::input(format!("{} is not an edge, which takes two names", titles::shown(row)))
}

/// Refuses a list out of some program's source, whose punctuation would pass for part of a name.
fn expect_pairs(first: &Row, below: &[Row]) -> Result<()> {
    let name = first.get(0).unwrap_or_default();
    let is_lone = |row: &Row| row.width() == 1 && row.len() > 1;
    if name.starts_with(['(', '[', '{']) && !name.contains([')', ']', '}']) && !first.is_quoted(0) {
        Err(Error::input(format!(
            "{} opens a bracket, which no name of an edge list may",
            excerpt(name)
        )))
    } else if is_lone(first) && below.iter().all(is_lone) {
        let name = excerpt(name);
        Err(Error::input(format!("{name} is one name, since a separator ends every row")))
    } else {
        Ok(())
    }
}
