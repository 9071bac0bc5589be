//! Finding a largest independent set.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::labels::List;
use super::usual_time;
use crate::graph::{self, IndependentSet, IndependentSetOptions};
use crate::{Budget, Graph, Result, Status, Warning};

/// What [`independent_set`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SetReport<'a> {
    /// The largest set that was found.
    pub set: IndependentSet,
    /// Whether it meets the target, or no set does. With no target it is solved.
    pub status: Status,
    /// What to know about the set.
    pub warnings: Vec<Warning>,
    graph: &'a Graph,
    target: Option<usize>,
}

/// Finds a largest independent set, or one of a target size. Without a time limit, the search
/// stops after ten seconds.
///
/// # Errors
/// As for [`graph::independent_set()`].
pub fn independent_set<'a>(
    graph: &'a Graph,
    options: &IndependentSetOptions,
    budget: &Budget,
) -> Result<SetReport<'a>> {
    let target = options.target;
    let usual = usual_time::imposed_on(budget);
    let set = graph::independent_set(graph, options, usual.as_ref().unwrap_or(budget))?;
    let status = match target {
        Some(size) if set.upper_bound < size => Status::Unsolvable,
        Some(size) if set.size < size => Status::Unknown,
        _ => Status::Solved,
    };
    let too_brief = usual.as_ref().filter(|_| target.is_none() && !set.optimal);
    let warnings = Vec::from_iter(too_brief.and_then(usual_time::advice));
    Ok(SetReport { set, status, warnings, graph, target })
}

impl SetReport<'_> {
    /// Why the set falls short of the target, if it does.
    pub fn refusal(&self) -> Option<String> {
        let size = self.target?;
        match self.status {
            Status::Solved => None,
            Status::Unsolvable => Some(format!("no independent set has {size} vertices")),
            Status::Unknown => {
                Some(format!("a limit ran out before a set of {size} was found or ruled out"))
            }
        }
    }
}

impl Serialize for SetReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("SetReport", 6)?;
        fields.serialize_field("size", &self.set.size)?;
        fields.serialize_field("vertices", &List::of(self.graph, &self.set.vertices))?;
        fields.serialize_field("upper_bound", &self.set.upper_bound)?;
        fields.serialize_field("optimal", &self.set.optimal)?;
        fields.serialize_field("nodes", &self.set.nodes)?;
        fields.serialize_field("status", &self.status)?;
        fields.end()
    }
}
