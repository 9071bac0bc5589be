//! A graph as the user of a reader gets it.

use serde::{Deserialize, Serialize};

use super::detect::Verdict;
use super::format::GraphFormat;
use super::reading::{Reading, Remarks};
use crate::graph::Pattern;
use crate::{Error, Graph, Precolouring, Result, Warning, WarningKind};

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
    /// The matrix, if one was [asked for](super::GraphOptions::problem) and the file is one. The graph
    /// then has only a vertex for each of its columns or rows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pattern: Option<Box<Pattern>>,
}

impl GraphRecord {
    pub(super) fn new(reading: Reading, verdict: Option<Verdict>) -> Result<Self> {
        let Reading { graph, precolouring, name, graph6, line, remarks, pattern } = reading;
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
            pattern,
            format: verdict.map(|verdict| verdict.format),
        })
    }
}

/// The record of a graph that was not read.
impl From<Graph> for GraphRecord {
    fn from(graph: Graph) -> Self {
        Self::new(Reading::new(graph, 1, Remarks::default()), None).expect("nothing is in doubt")
    }
}
