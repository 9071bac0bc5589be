//! What becomes of a vertex that is joined to itself.

use crate::text::choice::choice;
use crate::{Advice, Graph, Warning, WarningKind};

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
        Some(self.loop_warning(&looped_vertices(graph)?))
    }

    /// The same after a clause that names the vertices with loops.
    pub fn loop_warning(self, looped: &str) -> Warning {
        let (effect, advice) = match self.usual_loops() {
            Loops::Keep => (
                "so no colouring is proper",
                Advice::new("to ignore loops").set("loops", Loops::Drop),
            ),
            Loops::Drop => (
                "and loops are ignored",
                Advice::new("to make them count").set("loops", Loops::Keep),
            ),
        };
        Warning::new(WarningKind::Loop, format!("{looped}, {effect}")).advising(advice)
    }
}

/// A clause that names the first vertex with a loop, if there is one.
fn looped_vertices(graph: &Graph) -> Option<String> {
    let (&vertex, others) = graph.loops().split_first()?;
    let more = match others.len() {
        0 => String::new(),
        count => format!(", as have {count} more"),
    };
    Some(format!("vertex {} has a loop{more}", graph.label(vertex)))
}
