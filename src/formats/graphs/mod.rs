//! Graph files: one module a format.

mod adjacency_list;
mod builder;
mod dashed;
mod detect;
mod dimacs;
mod dimacs_binary;
mod dot;
mod edge_list;
mod enrolments;
mod graph6;
mod graphml;
mod layout;
mod matrix;
mod matrix_market;
mod node_link;
mod titles;

use std::io::{BufWriter, Write};
use std::path::Path;
use std::{fmt, iter};

use serde::{Deserialize, Serialize};

use super::input::named;
use super::{Input, only};
use crate::choice::choice;
use crate::graph::{self, Family};
use crate::{Error, Graph, Precolouring, Result, limits};

choice! {
    /// A way to keep graphs in a file.
    pub enum GraphFormat "graph format" {
        /// nauty's graph6: one graph a line.
        Graph6 = "graph6",
        /// nauty's sparse6: one graph a line, loops included.
        Sparse6 = "sparse6",
        /// DIMACS text, with `f` lines for a precolouring.
        Dimacs = "dimacs",
        /// The binary DIMACS of `.col.b` files. Only read.
        DimacsBinary = "dimacs-binary",
        /// Two names a line, written with a space between them.
        EdgeList = "edgelist",
        /// An edge list written with commas, under the header `source,target`.
        Csv = "csv",
        /// A vertex and its neighbours on each line.
        AdjacencyList = "adjlist",
        /// An adjacency matrix, with or without labels.
        Matrix = "matrix",
        /// Matrix Market.
        MatrixMarket = "mtx",
        /// Graphviz's DOT.
        Dot = "dot",
        /// GraphML.
        GraphMl = "graphml",
        /// The node-link JSON of networkx and D3.
        Json = "json",
        /// Rows of a student and an exam. Exams that share a student are joined. Only read.
        Enrolments = "enrolments",
    }
}

impl GraphFormat {
    /// The format that a file's extension stands for, looking past `.gz`.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        Some(match extension(path.as_ref())?.as_str() {
            "g6" | "graph6" | "d6" => Self::Graph6,
            "s6" | "sparse6" => Self::Sparse6,
            "col" | "clq" | "dimacs" => Self::Dimacs,
            "b" => Self::DimacsBinary,
            "edgelist" | "edges" | "el" => Self::EdgeList,
            "csv" => Self::Csv,
            "adjlist" => Self::AdjacencyList,
            "matrix" => Self::Matrix,
            "mtx" | "mm" => Self::MatrixMarket,
            "dot" | "gv" => Self::Dot,
            "graphml" => Self::GraphMl,
            "json" | "jsonl" => Self::Json,
            _ => return None,
        })
    }

    /// Whether [`write_graph`] takes it.
    pub fn is_writable(self) -> bool {
        !matches!(self, Self::DimacsBinary | Self::Enrolments)
    }

    /// Whether graphs written one after another read back apart.
    pub fn holds_many(self) -> bool {
        use GraphFormat::{Dimacs, Dot, Graph6, GraphMl, Json, Sparse6};
        matches!(self, Graph6 | Sparse6 | Dimacs | Dot | GraphMl | Json)
    }
}

choice! {
    /// Something that a [`GraphFormat`] has no way to hold.
    pub enum Loss "loss" {
        /// The vertices are numbered afresh.
        Labels = "labels",
        /// Loops are left out.
        Loops = "loops",
        /// The lists of allowed colours are left out.
        Precolouring = "precolouring",
    }
}

/// How to read graphs.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GraphOptions {
    format: Option<GraphFormat>,
    columns: Vec<String>,
    seed: u64,
}

impl GraphOptions {
    /// Reads this format, instead of telling it from the name and content.
    pub fn format(mut self, format: GraphFormat) -> Self {
        self.format = Some(format);
        self
    }

    /// Reads a table's columns with these headings: the two ends of an edge, or for
    /// [`GraphFormat::Enrolments`] the student and then the exams.
    pub fn columns(mut self, headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.columns = headings.into_iter().map(Into::into).collect();
        self
    }

    /// Seeds a random family in [`parse_graph`].
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }
}

/// A graph, with what else its file says about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GraphRecord {
    /// The graph, loops included.
    pub graph: Graph,
    /// The lists of allowed colours, from DIMACS `f` lines.
    pub precolouring: Precolouring,
    /// Its name, if the file gives one.
    pub name: Option<String>,
    /// Its graph6 text, if it came as that.
    pub graph6: Option<String>,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// What a user should know about how it was read.
    pub warnings: Vec<String>,
}

impl GraphRecord {
    fn new(graph: Graph, line: u64) -> Self {
        let precolouring = Precolouring::default();
        Self { graph, precolouring, name: None, graph6: None, line, warnings: Vec::new() }
    }

    fn warn_if_directed(mut self, directed: bool) -> Self {
        if directed {
            self.warnings.push("the graph is directed, and is read as undirected".into());
        }
        self
    }
}

type Records = Box<dyn Iterator<Item = Result<GraphRecord>> + Send>;

/// The graphs of an [`Input`], in order. See [`read_graphs`].
pub struct Graphs {
    name: Option<String>,
    /// The input, until the first graph is asked for.
    unopened: Option<(Input, GraphOptions)>,
    records: Records,
}

impl Iterator for Graphs {
    type Item = Result<GraphRecord>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = match self.unopened.take() {
            None => self.records.next()?,
            Some((input, options)) => open(input, &options).and_then(|records| {
                self.records = records;
                self.records.next().unwrap_or_else(|| Err(Error::input("found no graph")))
            }),
        };
        Some(item.map_err(|error| named(error, self.name.as_deref())))
    }
}

impl fmt::Debug for Graphs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graphs").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Reads graphs one at a time. A bad graph is one error, and the rest go on where the format
/// allows it. An input with no graph at all gives an error too.
///
/// ```
/// use chromadoku::formats::{GraphOptions, Input, read_graphs};
///
/// let graphs = read_graphs(Input::text("Bw\nC\nCl\n"), &GraphOptions::default());
/// let edges: Vec<_> = graphs.map(|item| item.ok().map(|r| r.graph.edge_count())).collect();
/// assert_eq!(edges, [Some(3), None, Some(4)]);
/// ```
pub fn read_graphs(input: Input, options: &GraphOptions) -> Graphs {
    let name = input.name().map(str::to_owned);
    Graphs { name, unopened: Some((input, options.clone())), records: Box::new(iter::empty()) }
}

/// A file's extension in lower case, looking past `.gz`.
fn extension(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    Some(name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1.to_owned())
}

fn open(mut input: Input, options: &GraphOptions) -> Result<Records> {
    input.expect_text()?;
    let asked = options.format.or((!options.columns.is_empty()).then_some(GraphFormat::EdgeList));
    let format = asked.map_or_else(|| detect::format(&mut input), Ok)?;
    let has_headings =
        matches!(format, GraphFormat::EdgeList | GraphFormat::Csv | GraphFormat::Enrolments);
    if !options.columns.is_empty() && !has_headings {
        return Err(Error::input(format!("{format} has no columns to choose")));
    }
    let record = match format {
        GraphFormat::Graph6 | GraphFormat::Sparse6 => return Ok(each(input, graph6::read)),
        GraphFormat::Dimacs => return Ok(each(input, dimacs::read)),
        GraphFormat::Dot => return Ok(each(input, dot::read)),
        GraphFormat::GraphMl => {
            return Ok(each(graphml::Reader::new(input), graphml::Reader::read));
        }
        GraphFormat::Json => return Ok(each((input, Default::default()), node_link::read)),
        GraphFormat::DimacsBinary => dimacs_binary::read(&mut input),
        GraphFormat::EdgeList | GraphFormat::Csv => {
            edge_list::read(&mut input, asked.is_some(), &options.columns)
        }
        GraphFormat::AdjacencyList => adjacency_list::read(&mut input),
        GraphFormat::Matrix => matrix::read(&mut input),
        GraphFormat::MatrixMarket => matrix_market::read(&mut input),
        GraphFormat::Enrolments => enrolments::read(&mut input, &options.columns),
    }?;
    Ok(Box::new(record.into_iter().map(Ok)))
}

/// Calls `read` until it finds no more graphs.
fn each<S: Send + 'static>(
    mut source: S,
    read: fn(&mut S) -> Result<Option<GraphRecord>>,
) -> Records {
    Box::new(iter::from_fn(move || read(&mut source).transpose()).fuse())
}

/// Reads one graph that is typed out, such as `Cl` or `A-B,B-C`, or builds one with a name from a [`Family`].
///
/// ```
/// use chromadoku::formats::parse_graph;
///
/// let options = Default::default();
/// assert_eq!(parse_graph("IheA@GUAo", &options)?.graph, parse_graph("petersen", &options)?.graph);
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The text is malformed, or holds more than one graph.
pub fn parse_graph(text: &str, options: &GraphOptions) -> Result<GraphRecord> {
    let name = text.trim();
    if Family::of(name).is_some() && !name.contains('\n') {
        let record = GraphRecord::new(graph::named(name, options.seed)?, 1);
        return Ok(GraphRecord { name: Some(name.to_owned()), ..record });
    }
    // One word would be read as a table, in which `K3,3` is an edge.
    let is_word = !name.contains(|c: char| c.is_whitespace() || "-{<>".contains(c));
    if is_word && options.format.is_none() && !graph6::has_alphabet(name.as_bytes()) {
        let families = Vec::from_iter(Family::ALL.iter().map(|family| family.name())).join(", ");
        return Err(Error::input(format!(
            "expected graph6, edges like A-B,B-C, or a name like bipartite:3x3; the families are {families}"
        )));
    }
    only(read_graphs(Input::text(text), options), "graph")
}

/// Writes a graph, ending with a newline. See [`losses`] for what a format leaves out.
///
/// ```
/// use chromadoku::formats::{GraphFormat, write_graph};
///
/// let (path, mut text) = (chromadoku::graph::named("path:3", 0)?, Vec::new());
/// write_graph(&mut text, &path, &Default::default(), GraphFormat::Dimacs)?;
/// assert_eq!(text, b"p edge 3 2\ne 1 2\ne 2 3\n");
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The format is only for reading, the graph is too large for it, the precolouring does not fit
/// the graph, or writing fails.
pub fn write_graph(
    output: impl Write,
    graph: &Graph,
    precolouring: &Precolouring,
    format: GraphFormat,
) -> Result<()> {
    precolouring.check(graph)?;
    let mut buffered = BufWriter::new(output);
    let output = &mut buffered;
    match format {
        GraphFormat::Graph6 => graph6::write_dense(output, graph),
        GraphFormat::Sparse6 => graph6::write_sparse(output, graph),
        GraphFormat::Dimacs => dimacs::write(output, graph, precolouring),
        GraphFormat::EdgeList => edge_list::write(output, graph),
        GraphFormat::Csv => edge_list::write_csv(output, graph),
        GraphFormat::AdjacencyList => adjacency_list::write(output, graph),
        GraphFormat::Matrix => matrix::write(output, graph),
        GraphFormat::MatrixMarket => matrix_market::write(output, graph),
        GraphFormat::Dot => dot::write(output, graph),
        GraphFormat::GraphMl => graphml::write(output, graph),
        GraphFormat::Json => node_link::write(output, graph),
        GraphFormat::DimacsBinary | GraphFormat::Enrolments => {
            Err(Error::input(format!("{format} can be read but not written")))
        }
    }?;
    Ok(buffered.into_inner().map(drop).map_err(|error| error.into_error())?)
}

/// What [`write_graph`] would leave out. Labels that merely count the vertices from 0 or from 1
/// are no loss.
///
/// ```
/// use chromadoku::formats::{GraphFormat, Loss, losses};
///
/// let board = chromadoku::Board::classic();
/// assert_eq!(losses(board.graph(), &Default::default(), GraphFormat::Graph6), [Loss::Labels]);
/// ```
pub fn losses(graph: &Graph, precolouring: &Precolouring, format: GraphFormat) -> Vec<Loss> {
    use GraphFormat::{Dimacs, Graph6, MatrixMarket, Sparse6};
    let numbered = matches!(format, Graph6 | Sparse6 | Dimacs | MatrixMarket);
    let lost = [
        (Loss::Labels, numbered && !is_numbered(graph)),
        (Loss::Loops, format == Graph6 && !graph.loops().is_empty()),
        (Loss::Precolouring, format != Dimacs && !precolouring.is_empty()),
    ];
    lost.into_iter().filter_map(|(loss, lost)| lost.then_some(loss)).collect()
}

/// Whether the labels count up from 0 or from 1.
fn is_numbered(graph: &Graph) -> bool {
    let vertices = 0..graph.vertex_count();
    (0..=1).any(|first| vertices.clone().all(|v| graph.label(v) == (first + v).to_string()))
}

/// The graph of some ordered pairs, and whether any of them lacks its reverse.
fn from_arcs(vertices: usize, mut arcs: Vec<(u32, u32)>) -> Result<(Graph, bool)> {
    arcs.sort_unstable();
    arcs.dedup();
    let count = arcs.len();
    let graph =
        Graph::from_edges(vertices, arcs.into_iter().map(|(u, v)| (u as usize, v as usize)))?;
    let directed = count != 2 * graph.edge_count() + graph.loops().len();
    Ok((graph, directed))
}

/// Adds to a list that may hold each edge in both directions.
fn push_edge<T>(edges: &mut Vec<T>, edge: T) -> Result<()> {
    edges.push(edge);
    limits::check(edges.len() as u128 / 2, limits::EDGES, "edges").map(drop)
}
