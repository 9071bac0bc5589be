//! DIMACS text: `p edge VERTICES EDGES`, and then `e U V` for each edge, counting from 1.
//!
//! Published files also say `p col` and `p edges`, list each edge twice or count it twice, and
//! hold loops, vertex weights (`n`) and lists of allowed colours (`f VERTEX COLOURS`).
//! Flow and shortest-path files have arcs (`a`) instead of edges.

use std::collections::BTreeMap;
use std::io::Write;

use super::fields::{self, in_range, real, words};
use super::problem::{self, Body, Problem};
use crate::formats::graphs::reading::Reading;
use crate::formats::graphs::spec::{Loss, Output, Reader, Request, Spec, Weighs, Writer};
use crate::formats::table::number;
use crate::formats::{Input, excerpt, whole_number};
use crate::graph::Listing;
use crate::{Error, Graph, Precolouring, Result, limits};

pub const SPEC: Spec = Spec {
    extensions: &["col", "clq", "dimacs"],
    opens: |input| Ok(problem::body(input)? == Some(Body::Lettered)),
    writer: Some(Writer { loses: &[Loss::Labels], holds_many: true, ..Writer::new(write) }),
    ..Spec::new("DIMACS", Reader::Recovering(read))
};

fn read(input: &mut Input, request: &Request) -> Result<Option<Reading>> {
    let mut lines = Lines::default();
    (lines.weighs, lines.edges.is_strict) = (request.weighs, request.weighs.edges);
    problem::each_line(input, |text, line| lines.add(text, line))?;
    lines.finish()
}

/// Whether this is an `e` line.
pub fn is_edge(line: &[u8]) -> bool {
    let mut words = words(line);
    words.next() == Some(b"e") && words.map_while(whole_number).count() >= 2
}

/// The weight on a line that goes on after its two vertices, perhaps with a note or a decimal comma.
fn weight(line: &[u8]) -> Result<Option<f64>> {
    let line = line.split(|&byte| byte == b'#').next().unwrap_or(line);
    let mut cells = line.split(|byte| b" \t;".contains(byte)).filter(|cell| !cell.is_empty());
    let decimal = cells.nth(3).filter(|cell| words(cell).count() == 2);
    if words(line).count() > 4 + usize::from(decimal.is_some()) {
        return Err(Error::input("an edge has two vertices, and at most a weight"));
    }
    Ok(decimal.or(words(line).nth(3)).and_then(|word| number(str::from_utf8(word).ok()?)))
}

/// What the lines of one graph have said so far.
#[derive(Default)]
pub(super) struct Lines {
    pub problem: Option<Problem>,
    pub edges: Listing,
    weights: BTreeMap<u32, f64>,
    lists: BTreeMap<usize, Vec<u32>>,
    directed: bool,
    weighs: Weighs,
}

impl Lines {
    pub fn add(&mut self, text: &[u8], line: u64) -> Result<()> {
        let mut words = words(text);
        match words.next().unwrap_or(b"c") {
            kind @ (b"e" | b"E" | b"a") => {
                let (u, v) = (self.vertex(words.next())?, self.vertex(words.next())?);
                self.directed |= kind == b"a";
                let weight = match words.count() {
                    0 => None,
                    // The least flow, the capacity and the cost.
                    3 if self.is_one_of(&["min"]) => None,
                    _ => weight(text)?,
                };
                self.edges.push(u, v, weight)?;
            }
            b"p" | b"P" => self.problem = Some(Problem::parse(text, line)?),
            b"f" | b"F" => {
                let vertex = self.vertex(words.next())?;
                let list = self.lists.entry(vertex as usize).or_default();
                for word in words {
                    list.push(in_range(word, limits::COLOUR as usize, "colour")?);
                }
            }
            // In a flow, such a line marks a source or a sink.
            b"n" if !self.is_one_of(&["max", "min", "asn"]) => {
                let weight = words.clone().nth(1).and_then(|word| real(word).ok());
                let weight = weight.filter(|weight| weight.is_finite());
                let vertex = self.vertex(words.next());
                if self.weighs.vertices {
                    vertex.clone()?;
                    self.weighs.vet_vertex(
                        weight.ok_or_else(|| Error::input("expected `n VERTEX WEIGHT`"))?,
                    )?;
                }
                self.weights.extend(vertex.ok().zip(weight));
            }
            // Comments, then the notes of flows and of geometric generators.
            [b'c' | b'C' | b'#' | b'%', ..] | b"n" | b"d" | b"v" | b"x" => {}
            _ => {
                let text = excerpt(text);
                return Err(Error::input(format!("{text} is not DIMACS; a comment starts with c")));
            }
        }
        Ok(())
    }

    fn is_one_of(&self, kinds: &[&str]) -> bool {
        self.problem.as_ref().is_some_and(|problem| kinds.contains(&&*problem.kind))
    }

    fn vertex(&self, word: Option<&[u8]>) -> Result<u32> {
        fields::vertex(word, self.problem.as_ref().ok_or_else(Problem::missing)?.vertices)
    }

    pub fn finish(self) -> Result<Option<Reading>> {
        let Some(problem) = self.problem else { return Ok(None) };
        let mut reading = problem.finish(self.edges, self.directed)?;
        if !self.weights.is_empty() {
            let missing = |vertex: u32| {
                self.weighs
                    .missing(&(vertex + 1).to_string())
                    .map_err(|error| error.at_line(reading.line))
            };
            let weight =
                |vertex| self.weights.get(&vertex).copied().map_or_else(|| missing(vertex), Ok);
            let weights: Result<Vec<f64>> = (0..problem.vertices as u32).map(weight).collect();
            reading.graph = reading.graph.with_vertex_weights(weights?)?;
        }
        for (vertex, colours) in self.lists {
            reading.precolouring.allow(vertex, colours);
        }
        Ok(Some(reading))
    }
}

fn write(output: &mut Output, graph: &Graph, lists: &Precolouring) -> Result<()> {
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
