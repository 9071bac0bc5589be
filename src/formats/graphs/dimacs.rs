//! DIMACS text: `p edge VERTICES EDGES`, and then `e U V` for each edge, counting from 1.
//!
//! Published files also say `p col` and `p edges`, list each edge twice or count it twice, and
//! hold loops, vertex weights (`n`) and lists of allowed colours (`f VERTEX COLOURS`).

use std::collections::BTreeMap;
use std::io::Write;

use super::{GraphRecord, push_edge};
use crate::formats::{Input, excerpt, whole_number};
use crate::{Error, Graph, Precolouring, Result, limits};

/// Reads up to the next `p` line, which starts another graph.
pub(super) fn read(input: &mut Input) -> Result<Option<GraphRecord>> {
    let mut reader = Reader::default();
    let mut fault = None;
    let mut begun = false;
    while input.advance()? {
        let (text, line) = (input.line(), input.number());
        if words(text).next().is_some_and(|word| word.eq_ignore_ascii_case(b"p"))
            && std::mem::replace(&mut begun, true)
        {
            input.unread();
            break;
        } else if fault.is_none() {
            fault = reader.add_line(text, line).err().map(|error| error.at_line(line));
        }
    }
    fault.map_or_else(|| reader.finish(), Err)
}

/// Whether this is a `p` line, and not an edge from a vertex named `p`.
pub(super) fn is_problem(line: &[u8]) -> bool {
    const KINDS: [&str; 9] = ["edge", "edges", "col", "clq", "graph", "sp", "tw", "td", "cnf"];
    let is = |word: &[u8], wanted: &str| word.eq_ignore_ascii_case(wanted.as_bytes());
    let mut words = words(line);
    words.next().is_some_and(|word| is(word, "p"))
        && words.next().is_some_and(|word| KINDS.iter().any(|kind| is(word, kind)))
        && words.next().is_some()
}

/// Whether this is an `e` line.
pub(super) fn is_edge(line: &[u8]) -> bool {
    let mut words = words(line);
    words.next() == Some(b"e") && words.map_while(whole_number).count() >= 2
}

/// Commas and semicolons come from spreadsheets, and 0x1a ends a DOS file.
pub(super) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| matches!(byte, b' ' | b'\t' | b',' | b';' | 0x1a))
        .filter(|word| !word.is_empty())
}

/// Whether a line of many words is one edge all the same, with a note or a decimal comma.
fn is_one_edge(line: &[u8]) -> bool {
    let line = line.split(|&byte| byte == b'#').next().unwrap_or(line);
    let cells = line.split(|byte| b" \t;".contains(byte)).filter(|cell| !cell.is_empty());
    let has_decimal = cells.skip(3).any(|weight| words(weight).count() == 2);
    words(line).count() <= 4 + usize::from(has_decimal)
}

/// What the `p` line says.
#[derive(Clone, Copy)]
pub(super) struct Problem {
    pub vertices: usize,
    edges: Option<u64>,
    line: u64,
}

#[derive(Default)]
pub(super) struct Reader {
    pub problem: Option<Problem>,
    pub edges: Vec<(u32, u32)>,
    lists: BTreeMap<usize, Vec<u32>>,
    directed: bool,
}

impl Reader {
    pub fn add_line(&mut self, text: &[u8], line: u64) -> Result<()> {
        let mut words = words(text);
        match words.next().unwrap_or(b"c") {
            kind @ (b"e" | b"E" | b"a") => {
                let edge = (self.vertex(words.next())?, self.vertex(words.next())?);
                if words.nth(1).is_some() && !is_one_edge(text) {
                    return Err(Error::input("an edge has two vertices, and at most a weight"));
                }
                self.directed |= kind == b"a";
                push_edge(&mut self.edges, edge)?;
            }
            b"p" | b"P" => self.problem = Some(problem(words, line)?),
            b"f" | b"F" => {
                let vertex = self.vertex(words.next())?;
                let list = self.lists.entry(vertex as usize).or_default();
                for word in words {
                    list.push(in_range(word, limits::COLOUR as usize, "colour")?);
                }
            }
            // Comments, then weights and the notes of geometric generators.
            [b'c' | b'C' | b'#' | b'%', ..] | b"n" | b"d" | b"v" | b"x" => {}
            _ => {
                let text = excerpt(text);
                return Err(Error::input(format!("{text} is not DIMACS; a comment starts with c")));
            }
        }
        Ok(())
    }

    fn vertex(&self, word: Option<&[u8]>) -> Result<u32> {
        let problem = self.problem.ok_or_else(no_problem)?;
        let word = word.ok_or_else(|| Error::input("the line ends where a vertex should be"))?;
        Ok(in_range(word, problem.vertices, "vertex")? - 1)
    }

    pub fn finish(self) -> Result<Option<GraphRecord>> {
        let Some(problem) = self.problem else { return Ok(None) };
        let listed = self.edges.len() as u64;
        let edges = self.edges.into_iter().map(|(u, v)| (u as usize, v as usize));
        let graph = Graph::from_edges(problem.vertices, edges)?.numbered_from_one();
        let distinct = (graph.edge_count() + graph.loops().len()) as u64;
        let mut record = GraphRecord::new(graph, problem.line).warn_if_directed(self.directed);
        let counts = [listed, distinct, 2 * distinct];
        if let Some(declared) = problem.edges.filter(|declared| !counts.contains(declared)) {
            let doubt = if declared > listed { "; the file may be cut short" } else { "" };
            record.warnings.push(format!(
                "line {} declares {declared} edges, but {listed} are listed{doubt}",
                problem.line
            ));
        }
        for (vertex, colours) in self.lists {
            record.precolouring.allow(vertex, colours);
        }
        Ok(Some(record))
    }
}

pub(super) fn no_problem() -> Error {
    Error::input("a line like `p edge 4 3` must come first")
}

fn problem<'a>(mut words: impl Iterator<Item = &'a [u8]>, line: u64) -> Result<Problem> {
    let malformed = || Error::input("write this line as `p edge VERTICES EDGES`");
    let kind = words.next().filter(|kind| kind[0].is_ascii_alphabetic()).ok_or_else(malformed)?;
    if kind.ends_with(b"cnf") {
        return Err(Error::input("this is a SAT formula, not a graph"));
    }
    let size = |word: &[u8]| str::from_utf8(word).ok()?.parse::<u128>().ok();
    let vertices = words.next().and_then(size).ok_or_else(malformed)?;
    let vertices = limits::check(vertices, limits::VERTICES, "vertices")?;
    let edges = words.next().map(|word| size(word).ok_or_else(malformed)).transpose()?;
    if let Some(edges) = edges.filter(|&edges| edges > 2 * limits::EDGES as u128) {
        limits::check(edges, limits::EDGES, "edges")?;
    }
    Ok(Problem { vertices, edges: edges.map(|edges| edges as u64), line })
}

pub(super) fn in_range(word: &[u8], highest: usize, what: &str) -> Result<u32> {
    match whole_number(word) {
        Some(number) if (1..=highest as u64).contains(&number) => Ok(number as u32),
        Some(number) => Err(Error::input(format!("{what} {number} lies outside 1 to {highest}"))),
        None => Err(Error::input(format!("{} is not the number of a {what}", excerpt(word)))),
    }
}

pub(super) fn write(output: &mut impl Write, graph: &Graph, lists: &Precolouring) -> Result<()> {
    let edges = graph.edge_count() + graph.loops().len();
    writeln!(output, "p edge {} {edges}", graph.vertex_count())?;
    for (u, v) in graph.edges_and_loops() {
        writeln!(output, "e {} {}", u + 1, v + 1)?;
    }
    for (vertex, colours) in lists.lists() {
        write!(output, "f {}", vertex + 1)?;
        colours.iter().try_for_each(|colour| write!(output, " {colour}"))?;
        writeln!(output)?;
    }
    Ok(())
}
