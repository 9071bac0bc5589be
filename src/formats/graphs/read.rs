//! Reading graphs from a file or a text.

use std::{fmt, iter};

use serde::{Deserialize, Serialize};

use super::detect::{self, Verdict};
use super::format::GraphFormat;
use super::graph6;
use super::reading::{Reading, Remarks};
use super::spec::{Readings, Request};
use crate::formats::input::named;
use crate::formats::{Input, only};
use crate::graph::{self, Family};
use crate::{Error, Graph, Precolouring, Result, Warning, WarningKind};

/// How to read graphs.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GraphOptions {
    format: Option<GraphFormat>,
    request: Request,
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
        self.request.columns = headings.into_iter().map(Into::into).collect();
        self
    }

    /// Names the vertices by this attribute of GraphML, GML, GEXF, DOT or node-link JSON.
    /// A vertex that lacks it keeps its id.
    pub fn label(mut self, attribute: impl Into<String>) -> Self {
        self.request.label = Some(attribute.into());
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
    /// The graph, with its loops, weights and repeated edges.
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
    /// The same warnings, each with its kind.
    #[serde(default)]
    pub typed_warnings: Vec<Warning>,
    /// The format that it was read as. A graph built from its name has none.
    #[serde(default)]
    pub format: Option<GraphFormat>,
}

impl GraphRecord {
    fn new(reading: Reading, verdict: Option<Verdict>) -> Result<Self> {
        let Reading { graph, precolouring, name, graph6, line, remarks } = reading;
        let Remarks { mut warnings, hedges, doubt } = remarks;
        if let Some(Verdict { format, guessed: true }) = verdict {
            if let Some(doubt) = doubt {
                let advice = format!("if this is {}, give --from {format}", format.title());
                let error = Error::input(format!("{}; {advice}", doubt.message()));
                return Err(error.at_line(doubt.line().unwrap_or(line)));
            }
            warnings.extend(hedges);
        } else if let Some(doubt) = doubt {
            let warning = Warning::new(WarningKind::Assumed, doubt.to_string());
            warnings.push(Warning { line: doubt.line(), ..warning });
        }
        Ok(Self {
            graph,
            precolouring,
            name,
            graph6,
            line,
            warnings: warnings.iter().map(Warning::to_string).collect(),
            typed_warnings: warnings,
            format: verdict.map(|verdict| verdict.format),
        })
    }
}

/// The graphs of an [`Input`], in order. See [`read_graphs`].
pub struct Graphs {
    name: Option<String>,
    /// The input, until the first graph is asked for.
    unopened: Option<(Input, GraphOptions)>,
    verdict: Option<Verdict>,
    readings: Readings,
}

impl Graphs {
    /// Tells the format, and reads the first graph.
    fn open(&mut self, mut input: Input, options: GraphOptions) -> Result<Reading> {
        input.expect_text()?;
        let GraphOptions { format, request, .. } = options;
        let asked = format.or((!request.columns.is_empty()).then_some(GraphFormat::EdgeList));
        let verdict = detect::format(&mut input, asked)?;
        let (format, spec) = (verdict.format, verdict.format.spec());
        if !request.columns.is_empty() && !spec.has_columns {
            return Err(Error::input(format!("{format} has no columns to choose")));
        } else if request.label.is_some() && !spec.has_attributes {
            return Err(Error::input(format!("{format} has no attributes for --label to choose")));
        }
        (self.verdict, self.readings) = (Some(verdict), spec.reader.start(input, request));
        self.readings.next().unwrap_or_else(|| Err(Error::input("found no graph")))
    }
}

impl Iterator for Graphs {
    type Item = Result<GraphRecord>;

    fn next(&mut self) -> Option<Self::Item> {
        let reading = match self.unopened.take() {
            None => self.readings.next()?,
            Some((input, options)) => self.open(input, options),
        };
        let record = reading.and_then(|reading| GraphRecord::new(reading, self.verdict));
        Some(record.map_err(|error| named(error, self.name.as_deref())))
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
    let unopened = Some((input, options.clone()));
    Graphs { name, unopened, verdict: None, readings: Box::new(iter::empty()) }
}

/// Reads one graph that is typed out, such as `Cl`, `A-B,B-C` or `{1,2},{2,3}`, or builds one with a name from a [`Family`].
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
        let built = Reading::new(graph::named(name, options.seed)?, 1, Remarks::default());
        return GraphRecord::new(Reading { name: Some(name.to_owned()), ..built }, None);
    }
    // One word would be read as a table, in which `K3,3` is an edge.
    let is_word = !name.contains(|c: char| c.is_whitespace() || "-–→↔{<>".contains(c))
        && !name.starts_with(['(', '['])
        && !name.contains('=');
    if is_word && options.format.is_none() && !graph6::has_alphabet(name.as_bytes()) {
        let families = Vec::from_iter(Family::ALL.iter().map(|family| family.name())).join(", ");
        return Err(Error::input(format!(
            "expected graph6, edges like A-B,B-C, or a name like bipartite:3x3; the families are {families}"
        )));
    }
    only(read_graphs(Input::text(text), options), "graph")
}
