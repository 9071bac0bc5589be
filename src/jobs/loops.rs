//! What becomes of a vertex that is joined to itself.

use crate::choice::choice;
use crate::{Graph, Warning, WarningKind};

choice! {
    /// What becomes of a vertex that is joined to itself.
    pub enum Loops "treatment of loops" {
        /// A loop counts, and rules out every colouring.
        Keep = "keep",
        /// A loop is ignored.
        Drop = "drop",
    }
}

choice! {
    /// What a job does with a graph, which decides on its [`Loops`] unless the user does.
    pub enum Aim "aim" {
        /// It finds or checks a colouring or a set. A loop is likely a slip, and is dropped.
        Find = "find",
        /// It counts or encodes every colouring. A loop is part of the definition, and is kept.
        Count = "count",
    }
}

impl Aim {
    pub(super) fn usual_loops(self) -> Loops {
        match self {
            Self::Find => Loops::Drop,
            Self::Count => Loops::Keep,
        }
    }

    /// What to tell a user who has not said what becomes of the loops.
    pub(super) fn warning(self, graph: &Graph) -> Option<Warning> {
        let effect = match self.usual_loops() {
            Loops::Keep => "so no colouring is proper; --loops drop ignores loops",
            Loops::Drop => "and loops are ignored; --loops keep makes them count",
        };
        Some(Warning::new(WarningKind::Loop, format!("{}, {effect}", looped_vertices(graph)?)))
    }

    /// The same in Python's words, where the first vertex with a loop is the object `node`.
    #[cfg(feature = "python")]
    pub(crate) fn python_warning(self, node: &str) -> Warning {
        let effect = match self.usual_loops() {
            Loops::Keep => "so no colouring is proper",
            Loops::Drop => "which is ignored",
        };
        Warning::new(WarningKind::Loop, format!("vertex {node} has a loop, {effect}; see `loops`"))
    }
}

/// A clause that names the first vertex with a loop, if there is one.
pub(super) fn looped_vertices(graph: &Graph) -> Option<String> {
    let (&vertex, others) = graph.loops().split_first()?;
    let more = match others.len() {
        0 => String::new(),
        count => format!(", as have {count} more"),
    };
    Some(format!("vertex {} has a loop{more}", graph.label(vertex)))
}
