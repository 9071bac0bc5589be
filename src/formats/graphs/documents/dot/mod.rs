//! Graphviz's DOT, by the grammar of its page "DOT Language". A vertex is labelled with its ID.
//! Ports are passed over, and an edge to a subgraph reaches each of its vertices.

mod tokens;

use std::io::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use self::tokens::{Keyword, Token, Tokens, unexpected};
use crate::formats::graphs::builder::{Builder, Id, Order, weight};
use crate::formats::graphs::names::exact_number;
use crate::formats::graphs::reading::Reading;
use crate::formats::graphs::spec::{Output, Reader, Request, Spec, Writer};
use crate::formats::{Input, utf8};
use crate::graph::Reverse;
use crate::{Error, Graph, Precolouring, Result, limits};

pub const SPEC: Spec = Spec {
    extensions: &["dot", "gv"],
    opens,
    has_attributes: true,
    writer: Some(Writer { holds_many: true, ..Writer::new(write) }),
    ..Spec::new("DOT", Reader::Recovering(read))
};

/// Whether a graph starts, and not networkx's edge from a vertex named `graph`.
fn opens(input: &mut Input) -> Result<bool> {
    let has_heading = Parser::new(input, None).heading()?.is_some();
    Ok(has_heading && input.byte()? != Some(b'\''))
}

fn read(input: &mut Input, request: &Request) -> Result<Option<Reading>> {
    let mut parser = Parser::new(input, request.label.as_deref());
    parser.builder.heed(request.weighs);
    let reading = parser.graph().map_err(|error| error.at_line(parser.tokens.line));
    while reading.is_err() && input.advance()? && input.skip_space()?.is_some() {
        if input.peek(opens).unwrap_or(false) {
            break;
        }
    }
    reading
}

/// A pair of braces that is still open.
#[derive(Default)]
struct Scope {
    /// Its place among the subgraphs, from 1. The graph itself is 0.
    number: usize,
    members: Vec<Id>,
    /// The vertices before an edge mark whose far end is still being read.
    tails: Vec<Id>,
    /// The edges of the statement in hand, whose weight comes last.
    edges: Vec<(Id, Id)>,
}

struct Heading {
    name: Option<String>,
    line: u64,
    strict: bool,
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    builder: Builder,
    label: Option<&'a str>,
    /// The vertices of each subgraph. One with a name may be opened again within the same parent.
    subgraphs: Vec<Vec<Id>>,
    named: FxHashMap<(usize, String), usize>,
}

impl<'a> Parser<'a> {
    fn new(input: &'a mut Input, label: Option<&'a str>) -> Self {
        let (builder, subgraphs, named) = Default::default();
        Self { tokens: Tokens::new(input), builder, label, subgraphs, named }
    }

    /// Reads up to the brace that opens a graph.
    fn heading(&mut self) -> Result<Option<Heading>> {
        while self.tokens.take(&Token::Mark(b';'))? {}
        let strict = self.tokens.take(&Token::Keyword(Keyword::Strict))?;
        self.builder.directed = match self.tokens.next()? {
            Token::End => return Ok(None),
            Token::Keyword(kind @ (Keyword::Graph | Keyword::Digraph)) => kind == Keyword::Digraph,
            other => return Err(unexpected(&other, "`graph` or `digraph`")),
        };
        let line = self.tokens.line;
        Ok(Some(Heading { name: self.name_and_brace()?, line, strict }))
    }

    fn graph(&mut self) -> Result<Option<Reading>> {
        let Some(Heading { name, line, strict }) = self.heading()? else { return Ok(None) };
        self.statements()?;
        let mut builder = std::mem::take(&mut self.builder);
        builder.directed |= self.tokens.arrows;
        builder.expect_labels(self.label).map_err(|error| error.at_line(line))?;
        let mut reading = builder.finish(Order::Declared, Reverse::Parallel, line)?;
        if strict && let Some(counts) = reading.graph.multiplicities() {
            let once = vec![1; counts.len()];
            reading.graph = reading.graph.with_multiplicities(once)?;
        }
        reading.graph = with_single_backslashes(reading.graph)?;
        Ok(Some(Reading { name: name.map(|name| name.replace("\\\\", "\\")), ..reading }))
    }

    fn name_and_brace(&mut self) -> Result<Option<String>> {
        let name = self.tokens.name()?;
        match self.tokens.next()? {
            Token::Mark(b'{') => Ok(name),
            other => Err(unexpected(&other, "{")),
        }
    }

    fn open(&mut self, parent: usize) -> Result<Scope> {
        let new = self.subgraphs.len() + 1;
        let name = self.name_and_brace()?;
        let number = name.map_or(new, |name| *self.named.entry((parent, name)).or_insert(new));
        self.subgraphs.resize(self.subgraphs.len().max(number), Vec::new());
        Ok(Scope { number, ..Scope::default() })
    }

    /// Reads up to the brace that closes the graph, and no further.
    fn statements(&mut self) -> Result<()> {
        let (mut scope, mut outer) = (Scope::default(), Vec::new());
        let mut after_edge = false;
        loop {
            let mut are_nodes = false;
            let heads = match self.tokens.next()? {
                text @ Token::Text(_) => {
                    self.tokens.put_back(text);
                    are_nodes = !after_edge;
                    self.nodes(after_edge)?
                }
                opening @ (Token::Keyword(Keyword::Subgraph) | Token::Mark(b'{')) => {
                    if opening == Token::Mark(b'{') {
                        self.tokens.put_back(opening);
                    }
                    let inner = self.open(scope.number)?;
                    outer.push(std::mem::replace(&mut scope, inner));
                    limits::check(outer.len() as u128, limits::NESTING, "levels of subgraphs")?;
                    after_edge = false;
                    continue;
                }
                other if after_edge => return Err(unexpected(&other, "a vertex or a subgraph")),
                Token::Mark(b'}') => match outer.pop() {
                    Some(parent) => self.close(std::mem::replace(&mut scope, parent)),
                    None => return Ok(()),
                },
                Token::Keyword(Keyword::Graph | Keyword::Node | Keyword::Edge) => {
                    if self.attributes()?.is_none() {
                        return Err(Error::input(
                            "a vertex named graph, node or edge needs quotes",
                        ));
                    }
                    continue;
                }
                Token::Mark(b';') => continue,
                other => return Err(unexpected(&other, "a statement or }")),
            };
            let tails = std::mem::take(&mut scope.tails);
            let edges = scope.edges.len() as u128 + tails.len() as u128 * heads.len() as u128;
            limits::check(edges, limits::EDGES, "edges")?;
            scope.edges.extend(tails.iter().flat_map(|&u| heads.iter().map(move |&v| (u, v))));
            if !outer.is_empty() {
                scope.members.extend(&heads);
            }
            after_edge = self.tokens.take(&Token::Edge)?;
            if after_edge {
                scope.tails = heads;
            } else {
                self.end_statement(if are_nodes { &heads } else { &[] }, &mut scope.edges)?;
            }
        }
    }

    /// Reads vertices between commas, or else passes over `NAME = VALUE`.
    fn nodes(&mut self, after_edge: bool) -> Result<Vec<Id>> {
        let mut nodes = Vec::new();
        while let Some(name) = self.tokens.name()? {
            if nodes.is_empty() && !after_edge && self.tokens.take(&Token::Mark(b'='))? {
                self.tokens.expect_text("a value")?;
                break;
            }
            nodes.push(self.builder.vertex(&name)?);
            while self.tokens.take(&Token::Mark(b':'))? {
                self.tokens.expect_text("a port")?;
            }
            if !self.tokens.take(&Token::Mark(b','))? {
                break;
            }
        }
        Ok(nodes)
    }

    /// The vertices of a subgraph that has just closed.
    fn close(&mut self, Scope { number, mut members, .. }: Scope) -> Vec<Id> {
        let known = &mut self.subgraphs[number - 1];
        known.append(&mut members);
        known.sort_unstable();
        known.dedup();
        known.clone()
    }

    /// Gives any attributes to the `nodes` or the `edges` of a statement.
    fn end_statement(&mut self, nodes: &[Id], edges: &mut Vec<(Id, Id)>) -> Result<()> {
        let (mut edge_weight, line) = (None, self.tokens.line);
        for (key, value) in self.attributes()?.unwrap_or_default() {
            let key = String::from_utf8_lossy(&key);
            // Only names need be UTF-8. `\N` stands for the ID.
            let is_label = self.label == Some(&key) && !nodes.is_empty();
            let value =
                if is_label { utf8(&value)?.into() } else { String::from_utf8_lossy(&value) };
            for &id in nodes.iter().filter(|_| value != "\\N") {
                self.builder.describe(id, &key, &value, self.label).map_err(|e| e.at_line(line))?;
            }
            edge_weight = weight(&key, &value).or(edge_weight);
        }
        let joined = edges.drain(..).try_for_each(|(u, v)| self.builder.join(u, v, edge_weight));
        joined.map_err(|error| error.at_line(line))
    }

    /// The keys and values in any lists in square brackets that come next.
    fn attributes(&mut self) -> Result<Option<Vec<Attribute>>> {
        let mut lists = None;
        while self.tokens.take(&Token::Mark(b'['))? {
            let attributes: &mut Vec<_> = lists.get_or_insert_default();
            loop {
                match self.tokens.next()? {
                    Token::Mark(b']') => break,
                    Token::Text(key) if self.tokens.take(&Token::Mark(b'='))? => {
                        attributes.extend(self.tokens.text()?.map(|value| (key, value)));
                    }
                    Token::Text(_) | Token::Keyword(_) | Token::Mark(b'=' | b',' | b';' | b'+') => {
                    }
                    other => return Err(unexpected(&other, "an attribute or ]")),
                }
            }
        }
        Ok(lists)
    }
}

type Attribute = (Vec<u8>, Vec<u8>);

/// Graphviz draws a doubled backslash as one, but tells `a\\b` from `a\b`. So do the labels.
fn with_single_backslashes(graph: Graph) -> Result<Graph> {
    let labels = (0..graph.vertex_count()).map(|vertex| graph.label(vertex));
    if !labels.clone().any(|label| label.contains('\\')) {
        return Ok(graph);
    }
    let drawn: Vec<_> = labels.map(|label| label.replace("\\\\", "\\")).collect();
    let are_distinct = FxHashSet::from_iter(&drawn).len() == drawn.len();
    if are_distinct { graph.with_labels(drawn) } else { Ok(graph) }
}

fn quoted(text: &str) -> String {
    if exact_number(text).is_some() {
        return text.to_owned();
    }
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn write(output: &mut Output, graph: &Graph, _: &Precolouring) -> Result<()> {
    let ids: Vec<_> = (0..graph.vertex_count()).map(|v| quoted(&graph.label(v))).collect();
    writeln!(output, "graph {{")?;
    for id in &ids {
        // Graphviz would draw `&lt;` as `<`.
        if id.contains('&') {
            writeln!(output, "  {id} [label={}];", id.replace('&', "&amp;"))?;
        } else {
            writeln!(output, "  {id};")?;
        }
    }
    for (u, v) in graph.edges_and_loops() {
        writeln!(output, "  {} -- {};", ids[u], ids[v])?;
    }
    Ok(writeln!(output, "}}")?)
}
