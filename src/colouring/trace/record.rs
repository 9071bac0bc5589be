//! What a trace holds.

use serde::{Deserialize, Serialize};

use crate::colouring::Method;
use crate::{Error, Graph, Result};

/// How a method went about colouring a graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trace {
    /// The method.
    pub method: Method,
    /// The given colours, and then each choice.
    pub steps: Vec<TraceStep>,
    /// Where the steps end, or `None` if there is no colouring.
    pub colouring: Option<Vec<u32>>,
}

/// A vertex takes a colour, or gives it back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TraceStep {
    /// The vertex.
    pub vertex: usize,
    /// The colour that it takes or gives back.
    pub colour: u32,
    /// Why it is next.
    pub reason: String,
    /// The colours on its neighbours, in rising order.
    pub seen: Vec<u32>,
    /// Whether the colour is given back.
    pub undo: bool,
    /// Whether the precolouring fixes the colour.
    pub given: bool,
    /// For an undo, the vertex that the colour left with none, if there is one.
    pub blocked: Option<usize>,
    /// In backtracking, the number of colours that is being tried.
    pub colours: Option<u32>,
}

impl TraceStep {
    /// Takes the step in a partial colouring, where 0 is no colour.
    pub fn apply(&self, colouring: &mut [u32]) {
        if let Some(colour) = colouring.get_mut(self.vertex) {
            *colour = if self.undo { 0 } else { self.colour };
        }
    }
}

impl Trace {
    /// The givens, and the steps after them.
    pub(crate) fn parts(&self) -> (&[TraceStep], &[TraceStep]) {
        self.steps.split_at(self.steps.iter().take_while(|step| step.given).count())
    }

    #[cfg_attr(not(feature = "plot"), expect(dead_code))]
    pub(crate) fn check(&self, graph: &Graph) -> Result<()> {
        let mut named =
            self.steps.iter().flat_map(|step| step.blocked.into_iter().chain([step.vertex]));
        let is_foreign = named.any(|vertex| vertex >= graph.vertex_count());
        if is_foreign { Err(Error::input("the trace is of another graph")) } else { Ok(()) }
    }
}
