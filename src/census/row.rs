//! One graph of a census.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::invariants::Invariant;
use super::value::Value;
use crate::Status;

/// A graph that meets the condition, or may. It serialises with each invariant under its name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// Its position in the input, from 0.
    pub index: u64,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// The graph as graph6, or as sparse6 if it has a loop, a repeated edge or over 2,000 vertices.
    pub graph6: String,
    /// The graph as DIMACS, if it has weights or lists, for which `graph6` has no room.
    pub dimacs: Option<String>,
    /// What was to be shown.
    pub values: Vec<(Invariant, Value)>,
    /// Whether a limit ran out before it was known to meet the condition.
    pub undecided: bool,
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("index", &self.index)?;
        if let Some(name) = &self.name {
            fields.serialize_entry("name", name)?;
        }
        fields.serialize_entry("graph6", &self.graph6)?;
        if let Some(dimacs) = &self.dimacs {
            fields.serialize_entry("dimacs", dimacs)?;
        }
        serialize_values(&mut fields, &self.values, self.undecided)?;
        fields.end()
    }
}

/// The values, with a `status` if anything is unknown, and a `where` if the condition is.
pub(super) fn serialize_values<M: SerializeMap>(
    fields: &mut M,
    values: &[(Invariant, Value)],
    undecided: bool,
) -> Result<(), M::Error> {
    for (invariant, value) in values {
        fields.serialize_entry(invariant, value)?;
    }
    if undecided {
        fields.serialize_entry("where", &Value::Unknown)?;
    }
    if is_unknown(values, undecided) {
        fields.serialize_entry("status", &Status::Unknown)?;
    }
    Ok(())
}

pub(super) fn is_unknown(values: &[(Invariant, Value)], undecided: bool) -> bool {
    undecided || values.iter().any(|(_, value)| *value == Value::Unknown)
}
