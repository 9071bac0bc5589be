//! What a user should know about a result that stands all the same.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::advice::{Advice, advised};
use crate::text::choice::choice;

choice! {
    /// What a [`Warning`] is about.
    pub enum WarningKind "kind of warning" {
        /// Directed edges are read as undirected.
        Directed = "directed",
        /// A line or a field is left out.
        Ignored = "ignored",
        /// The input could mean something else too.
        Assumed = "assumed",
        /// Two names may be meant as one, or a name may be a slip.
        Names = "names",
        /// The input disagrees with what it declares.
        Mismatch = "mismatch",
        /// An edge that is listed both ways counts once, though its weights differ.
        RepeatedEdges = "repeated-edges",
        /// A vertex is joined to itself.
        Loop = "loop",
        /// A format cannot hold all that is written to it.
        Loss = "loss",
        /// A search ended before it settled the question.
        Unsettled = "unsettled",
        /// A puzzle has no solution, or several.
        Improper = "improper",
    }
}

/// A remark with a type, so that a program can tell it from others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Warning {
    /// What it is about.
    pub kind: WarningKind,
    /// The whole remark, in words.
    pub message: String,
    /// The line that the message names, from 1.
    pub line: Option<u64>,
    /// What to try.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub advice: Vec<Advice>,
}

impl Warning {
    /// A warning that names no line.
    pub fn new(kind: WarningKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), line: None, advice: Vec::new() }
    }

    /// A sentence whose subject is a line: "line 3", and then the `rest`.
    pub(crate) fn of_line(kind: WarningKind, line: u64, rest: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(kind, format!("line {line}{rest}")) }
    }

    /// Adds something to try.
    #[must_use]
    pub(crate) fn advising(mut self, advice: Advice) -> Self {
        self.advice.push(advice);
        self
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&advised(&self.message, self.advice.iter().map(Advice::to_string)))
    }
}
