//! Node-link JSON, as networkx and D3 have it: `nodes`, and `edges` or `links` between them.

use std::io::Write;

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::GraphRecord;
use super::builder::{Builder, Id, Order, exact_number};
use crate::formats::{Input, excerpt, json};
use crate::{Error, Graph, Result};

#[derive(Deserialize)]
struct Document {
    #[serde(default)]
    directed: bool,
    #[serde(default)]
    graph: Value,
    #[serde(alias = "vertices")]
    nodes: Option<Vec<Node>>,
    edges: Option<Vec<Link>>,
    links: Option<Vec<Link>>,
}

/// An object with these keys, or an array of the same.
#[derive(Deserialize)]
struct Link {
    #[serde(alias = "from")]
    source: Name,
    #[serde(alias = "to")]
    target: Name,
    #[serde(default)]
    _weight: IgnoredAny,
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
enum Name {
    Number(u64),
    Text(Box<str>),
}

impl TryFrom<Value> for Name {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        // D3 replaces the ends of a link with the nodes themselves.
        match value.get("id").unwrap_or(&value) {
            Value::Null => Err("an edge ends at null"),
            name => {
                Ok(name.as_u64().map_or_else(|| Self::Text(json::text(name).into()), Self::Number))
            }
        }
    }
}

impl Name {
    fn id(&self, builder: &mut Builder) -> Result<Id> {
        match self {
            Self::Number(n) => Id::of_number(*n).map_or_else(|| builder.id(&n.to_string()), Ok),
            Self::Text(text) => builder.id(text),
        }
    }
}

#[derive(Deserialize)]
#[serde(from = "Value")]
struct Node {
    name: Option<String>,
    has_id: bool,
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        let name = ["id", "key", "name", "label"].iter().find_map(|key| value.get(key));
        let bare = (!value.is_object()).then_some(&value);
        let has_id = bare.or(value.get("id")).or(value.get("key")).is_some();
        Self { name: name.or(bare).map(json::text), has_id }
    }
}

pub(super) fn read((input, objects): &mut (Input, json::Objects)) -> Result<Option<GraphRecord>> {
    // Comments, and Markdown's fences.
    while matches!(input.skip_space()?, Some(b'#' | b'%' | b'/' | b'`')) {
        input.advance()?;
    }
    if input.skip_space()? == Some(b'[') {
        let line = input.number() + 1;
        input.skip_to_line(|_| false)?;
        return Err(not_node_link().at_line(line));
    }
    let Some((document, line)) = objects.next(input)? else { return Ok(None) };
    build(document, line).map(Some).map_err(|error| error.at_line(line))
}

fn not_node_link() -> Error {
    Error::input("a JSON graph is an object with `nodes`, and `edges` or `links`")
}

fn build(document: Document, line: u64) -> Result<GraphRecord> {
    let links = match (document.edges, document.links) {
        (None, None) => return Err(not_node_link()),
        (Some(mut edges), Some(links)) => {
            edges.extend(links);
            edges
        }
        (Some(links), None) | (None, Some(links)) => links,
    };
    let nodes = document.nodes.as_deref().unwrap_or_default();
    let mut builder = Builder::default();
    let (mut ids, mut known) = (Vec::new(), FxHashSet::default());
    for (place, node) in nodes.iter().enumerate() {
        let name = node.name.clone().unwrap_or_else(|| place.to_string());
        ids.push(builder.vertex(&name)?);
        if !known.insert(ids[place]) {
            return Err(Error::input(format!("two nodes are both called {}", excerpt(name))));
        }
    }
    let ends = links.iter().flat_map(|link| [&link.source, &link.target]);
    let place = |end: &Name| match *end {
        Name::Number(place) => ids.get(usize::try_from(place).ok()?).copied(),
        Name::Text(_) => None,
    };
    let (mut strangers, mut two_readings) = (false, false);
    for end in ends.clone() {
        let id = end.id(&mut builder)?;
        let is_known = known.contains(&id);
        strangers |= !is_known;
        two_readings |= is_known && place(end) != Some(id);
    }
    // Older files point at a node by its place in the list.
    let by_place = (strangers || !nodes.iter().any(|node| node.has_id))
        && ends.into_iter().all(|end| place(end).is_some());
    if strangers && !by_place && document.nodes.is_some() {
        builder
            .warnings
            .push("some edges end at vertices that `nodes` lacks; they are added".into());
    } else if by_place && two_readings {
        builder
            .warnings
            .push("the ends of edges are read as places in `nodes`, from 0, not as names".into());
    }
    for link in &links {
        let mut id =
            |end: &Name| place(end).filter(|_| by_place).map_or_else(|| end.id(&mut builder), Ok);
        let (u, v) = (id(&link.source)?, id(&link.target)?);
        builder.join(u, v)?;
    }
    let name = document.graph["name"].as_str().filter(|name| !name.is_empty()).map(str::to_owned);
    let record = builder.finish(Order::Declared, line)?.warn_if_directed(document.directed);
    Ok(GraphRecord { name, ..record })
}

/// Writes one line, so that many graphs make JSON Lines.
pub(super) fn write(output: &mut impl Write, graph: &Graph) -> Result<()> {
    // JavaScript would round a longer number.
    let id = |label: &str| {
        exact_number(label).filter(|&n| n < 1 << 53).map_or(Value::from(label), Value::from)
    };
    let ids: Vec<_> = (0..graph.vertex_count()).map(|v| id(&graph.label(v)).to_string()).collect();
    let comma = |place| if place == 0 { "" } else { "," };
    write!(output, r#"{{"directed":false,"multigraph":false,"graph":{{}},"nodes":["#)?;
    for (place, id) in ids.iter().enumerate() {
        write!(output, r#"{}{{"id":{id}}}"#, comma(place))?;
    }
    write!(output, r#"],"edges":["#)?;
    for (place, (u, v)) in graph.edges_and_loops().enumerate() {
        write!(output, r#"{}{{"source":{},"target":{}}}"#, comma(place), ids[u], ids[v])?;
    }
    Ok(writeln!(output, "]}}")?)
}
