//! The further keys of a node-link graph. One that could change an answer is used or refused.

use rustc_hash::FxHashSet;
use serde_json::Value;

use crate::formats::graphs::builder::{Builder, Id, is_list};
use crate::formats::graphs::lists::{LIST, ORDER};
use crate::formats::{excerpt, json};
use crate::{Error, Result};

/// Keys of a graph that say how to draw it, and so never change an answer.
const LOOKS: [&str; 5] = ["pos", "positions", "layout", "labels", "style"];

/// What a key may speak of.
pub struct Parts<'a> {
    /// The vertices that `nodes` lists, in order.
    pub nodes: &'a [Id],
    /// Those, and the ends of the edges.
    pub vertices: FxHashSet<Id>,
    pub edges: usize,
}

/// Uses an entry of the whole graph if it gives weights or lists, and refuses any other that says
/// something of its vertices or edges.
pub fn describe_graph(
    key: &str,
    value: &Value,
    parts: &Parts,
    builder: &mut Builder,
) -> Result<()> {
    let attribute = match key {
        ORDER => return builder.describe_graph(ORDER, &json::text(value)),
        "weights" => Some("weight"),
        _ if key == "lists" || is_list(key) => Some(LIST),
        _ => None,
    };
    let &Parts { nodes, ref vertices, edges } = parts;
    let vertex = |name: &str| builder.known(name).filter(|id| vertices.contains(id));
    let each: Option<Vec<(Id, &Value)>> = match value {
        Value::Object(entries) => entries.iter().map(|(k, v)| Some((vertex(k)?, v))).collect(),
        Value::Array(values) if values.len() == nodes.len() => {
            Some(nodes.iter().copied().zip(values).collect())
        }
        _ => None,
    };
    let is_per_edge = value.as_array().is_some_and(|values| values.len() == edges);
    let bears_on_graph = match (attribute, &each, value) {
        (_, _, Value::Null) => false,
        (Some(attribute), Some(each), _) if !(attribute == "weight" && is_per_edge) => {
            for (id, value) in each.iter().filter(|(_, value)| !value.is_null()) {
                builder.describe(*id, attribute, &json::text(value), None)?;
            }
            false
        }
        (Some(_), ..) => true,
        _ if LOOKS.contains(&key) => false,
        (_, _, Value::Number(_)) => ["colours", "colors", "capacity"].contains(&key),
        (_, Some(each), Value::Object(_)) => !each.is_empty(),
        (_, _, Value::Array(values)) if !values.is_empty() => {
            let is_one_each = each.is_some() || is_per_edge;
            is_one_each && values.iter().all(Value::is_number)
                || values.iter().all(|value| names_vertices(value, &vertex))
        }
        _ => false,
    };
    if bears_on_graph {
        return Err(Error::input(format!(
            "{} may change the answer, but is not read; take it out, \
             or give each node or edge its own `weight` or `{LIST}`",
            excerpt(key)
        )));
    }
    Ok(())
}

/// Whether it is the name of a vertex, a list of such names, or an edge.
fn names_vertices(value: &Value, vertex: &impl Fn(&str) -> Option<Id>) -> bool {
    match value {
        Value::Array(values) => values.iter().take(2).all(|value| names_vertices(value, vertex)),
        Value::Object(_) => value.get("source").or(value.get("from")).is_some(),
        _ => vertex(&json::text(value)).is_some(),
    }
}
