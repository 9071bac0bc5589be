//! Node-link JSON, as networkx and D3 have it: `nodes`, and `edges` or `links` between them.

use std::io::Write;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

use crate::formats::graphs::builder::{Builder, Id, Order};
use crate::formats::graphs::lists::{Attributes, LIST, ORDER};
use crate::formats::graphs::names::exact_number;
use crate::formats::graphs::reading::Reading;
use crate::formats::graphs::spec::{Output, Reader, Readings, Request, Spec, Writer};
use crate::formats::{Input, json};
use crate::graph::Reverse;
use crate::{Error, Graph, Precolouring, Result, WarningKind};

pub const SPEC: Spec = Spec {
    extensions: &["json", "jsonl"],
    opens,
    has_attributes: true,
    writer: Some(Writer { holds_many: true, ..Writer::new(write) }),
    ..Spec::new("node-link JSON", Reader::Stateful(start))
};

/// Whether an object comes next, or a list of them, and not a set of quoted names.
fn opens(input: &mut Input) -> Result<bool> {
    let mut take = |mark: u8| -> Result<bool> {
        let found = input.skip_space()? == Some(mark);
        input.consume(found.into());
        Ok(found)
    };
    take(b'[')?;
    if !(take(b'{')? && take(b'"')?) {
        return Ok(false);
    }
    input.take_while(|byte| byte != b'"' && byte != b'\n')?;
    input.take_while(|byte| byte == b'"')?;
    Ok(input.skip_space()? != Some(b','))
}

#[derive(Deserialize)]
struct Document {
    #[serde(default)]
    directed: bool,
    #[serde(default)]
    multigraph: Value,
    #[serde(default)]
    graph: Value,
    #[serde(alias = "vertices")]
    nodes: Option<Vec<Value>>,
    edges: Option<Vec<Link>>,
    links: Option<Vec<Link>>,
}

/// An object with `source` and `target`, or else `from` and `to`. Or an array of both ends, and
/// perhaps a weight or attributes.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Link {
    ends: [Name; 2],
    weight: Option<f64>,
}

impl TryFrom<Value> for Link {
    type Error = &'static str;

    fn try_from(link: Value) -> Result<Self, Self::Error> {
        let under = |[u, v]: [&str; 2]| link.get(u).zip(link.get(v));
        let ((u, v), attributes) = match link.as_array().map(Vec::as_slice) {
            Some([u, v]) => ((u, v), &Value::Null),
            Some([u, v, attributes]) => ((u, v), attributes),
            Some(_) => return Err("an edge has two ends, and at most a weight"),
            None => {
                let ends = under(["source", "target"]).or_else(|| under(["from", "to"]));
                (ends.ok_or("an edge needs a `source` and a `target`")?, &link)
            }
        };
        // D3 replaces the ends of a link with the nodes themselves.
        let end =
            |end: &Value| Name::of(end.get("id").unwrap_or(end)).ok_or("an edge ends at null");
        let weight = attributes.get("weight").unwrap_or(attributes).as_f64();
        Ok(Self { ends: [end(u)?, end(v)?], weight })
    }
}

enum Name {
    Number(u64),
    /// A whole number written some other way, such as `2.0`. It is the same vertex as `2`.
    Whole(i64, Box<str>),
    Text(Box<str>),
}

impl Name {
    fn of(value: &Value) -> Option<Self> {
        let whole = value.as_f64().filter(|real| real.fract() == 0.0 && real.abs() < 2f64.powi(53));
        Some(match (value.as_u64(), whole) {
            _ if value.is_null() => return None,
            (Some(number), _) => Self::Number(number),
            (None, Some(whole)) => Self::Whole(whole as i64, json::text(value).into()),
            (None, None) => Self::Text(json::text(value).into()),
        })
    }
}

/// Gives each whole number the vertex of its first spelling.
#[derive(Default)]
struct Vertices {
    builder: Builder,
    spellings: FxHashMap<i64, Box<str>>,
}

impl Vertices {
    fn spelling(&mut self, name: &Name) -> String {
        match name {
            Name::Text(text) => text.to_string(),
            Name::Whole(value, text) => {
                self.spellings.entry(*value).or_insert(text.clone()).to_string()
            }
            Name::Number(number) => match i64::try_from(*number) {
                Ok(value) => self
                    .spellings
                    .entry(value)
                    .or_insert_with(|| value.to_string().into())
                    .to_string(),
                Err(_) => number.to_string(),
            },
        }
    }

    fn id(&mut self, name: &Name) -> Result<Id> {
        let spelling = self.spelling(name);
        self.builder.id(&spelling)
    }

    fn declare(&mut self, place: usize, node: &Value, label: Option<&str>) -> Result<Id> {
        let named = ["id", "key", "name", "label"].iter().find_map(|key| node.get(key));
        let name = match named.or((!node.is_object()).then_some(node)) {
            Some(value) => Name::of(value).map_or_else(|| json::text(value), |n| self.spelling(&n)),
            None => place.to_string(),
        };
        let id = self.builder.node(&name)?;
        for key in label.into_iter().chain(["weight", LIST, "x", "y", "pos"]) {
            if let Some(value) = node.get(key).filter(|value| !value.is_null()) {
                self.builder.describe(id, key, &json::text(value), label)?;
            }
        }
        Ok(id)
    }
}

fn start(mut input: Input, request: Request) -> Readings {
    let mut objects = json::Objects::default();
    let next = move || read(&mut input, &mut objects, &request).transpose();
    Box::new(std::iter::from_fn(next).fuse())
}

fn read(
    input: &mut Input,
    objects: &mut json::Objects,
    request: &Request,
) -> Result<Option<Reading>> {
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
    build(document, request, line).map(Some).map_err(|error| error.at_line(line))
}

fn not_node_link() -> Error {
    Error::input("a JSON graph is an object with `nodes`, and `edges` or `links`")
}

fn build(document: Document, request: &Request, line: u64) -> Result<Reading> {
    let links = match (document.edges, document.links) {
        (None, None) => return Err(not_node_link()),
        (Some(mut edges), Some(links)) => {
            edges.extend(links);
            edges
        }
        (Some(links), None) | (None, Some(links)) => links,
    };
    let nodes = document.nodes.as_deref().unwrap_or_default();
    let (mut vertices, label) = (Vertices::default(), request.label.as_deref());
    vertices.builder.heed(request);
    let ids = nodes.iter().enumerate().map(|(place, node)| vertices.declare(place, node, label));
    let ids = ids.collect::<Result<Vec<_>>>()?;
    let ends = links.iter().flat_map(|link| &link.ends);
    let named = ends.clone().map(|end| vertices.id(end)).collect::<Result<Vec<_>>>()?;
    let place = |end: &Name| match *end {
        Name::Number(place) => ids.get(usize::try_from(place).ok()?).copied(),
        _ => None,
    };
    let mut builder = vertices.builder;
    let strangers = named.iter().any(|&id| !builder.is_node(id));
    let has_id = |node: &Value| !node.is_object() || node.get("id").or(node.get("key")).is_some();
    let without_ids = nodes.iter().filter(|node| !has_id(node)).count();
    // Older files point at a node by its place in the list.
    let placed: Option<Vec<_>> =
        ends.map(|end| place(end).filter(|_| strangers || ids.len() == without_ids)).collect();
    let two_readings = |placed: &[Id]| {
        named.iter().zip(placed).any(|(&name, &place)| builder.is_node(name) && name != place)
    };
    if placed.is_none() && strangers && document.nodes.is_some() {
        let message = "some edges end at vertices that `nodes` lacks; they are added";
        builder.remarks.warn(WarningKind::Mismatch, message);
    } else if placed.as_deref().is_some_and(two_readings) {
        let message = "the ends of edges are read as places in `nodes`, from 0, not as names";
        builder.remarks.warn(WarningKind::Assumed, message);
    }
    for (ends, link) in placed.unwrap_or(named).chunks(2).zip(&links) {
        builder.join(ends[0], ends[1], link.weight)?;
    }
    builder.expect_labels(label)?;
    builder.directed = document.directed;
    if let Some(order) = document.graph.get(ORDER) {
        builder.describe_graph(ORDER, &json::text(order))?;
    }
    let reverse = if document.multigraph == true { Reverse::Parallel } else { Reverse::Either };
    let name = document.graph["name"].as_str().filter(|name| !name.is_empty()).map(str::to_owned);
    Ok(Reading { name, ..builder.finish(Order::Declared, reverse, line)? })
}

/// Writes one line, so that many graphs make JSON Lines.
fn write(output: &mut Output, graph: &Graph, lists: &Precolouring) -> Result<()> {
    // JavaScript would round a longer number.
    let id = |label: &str| {
        exact_number(label).filter(|&n| n < 1 << 53).map_or(Value::from(label), Value::from)
    };
    let ids: Vec<_> = (0..graph.vertex_count()).map(|v| id(&graph.label(v)).to_string()).collect();
    let comma = |place| if place == 0 { "" } else { "," };
    let (is_multigraph, lists) = (graph.multiplicities().is_some(), Attributes::of(lists));
    write!(output, r#"{{"directed":false,"multigraph":{is_multigraph},"graph":{{"#)?;
    if let Some(order) = &lists.order {
        write!(output, r#""{ORDER}":{order}"#)?;
    }
    write!(output, r#"}},"nodes":["#)?;
    for (place, id) in ids.iter().enumerate() {
        write!(output, r#"{}{{"id":{id}"#, comma(place))?;
        if let Some(list) = lists.list(place) {
            write!(output, r#","{LIST}":{list}"#)?;
        }
        close(output, graph.vertex_weights().map(|weights| weights[place]))?;
    }
    write!(output, r#"],"edges":["#)?;
    for (place, (u, v, weight)) in graph.multiedges().enumerate() {
        write!(output, r#"{}{{"source":{},"target":{}"#, comma(place), ids[u], ids[v])?;
        close(output, weight)?;
    }
    Ok(writeln!(output, "]}}")?)
}

/// Ends a node or an edge with its weight.
fn close(output: &mut Output, weight: Option<f64>) -> Result<()> {
    if let Some(weight) = weight {
        write!(output, r#","weight":{weight}"#)?;
    }
    Ok(write!(output, "}}")?)
}
