//! Graphs to and from the page.

use std::io::Cursor;

use chromadoku::formats::{self, GraphOptions, GraphRecord, Input};
use chromadoku::jobs::GraphItem;
use chromadoku::plot::{self, Layout};
use chromadoku::{Budget, Error, Graph, Precolouring, Result, limits};
use serde::Deserialize;
use serde_json::{Value, json};

/// A graph as the page holds it.
#[derive(Deserialize)]
pub struct Drawn {
    labels: Vec<String>,
    edges: Vec<(usize, usize)>,
    lists: Vec<(usize, Vec<u32>)>,
}

impl Drawn {
    pub fn item(self) -> Result<GraphItem> {
        let graph = Graph::from_edges(self.labels.len(), self.edges)?.with_labels(self.labels)?;
        let mut precolouring = Precolouring::default();
        for (vertex, list) in self.lists {
            precolouring.allow(vertex, list);
        }
        Ok(GraphItem::new(graph, precolouring))
    }

    pub fn picture(self, points: &[(f64, f64)], colours: &[u32]) -> Result<String> {
        let GraphItem { graph, precolouring, .. } = self.item()?;
        let picture =
            plot::graph(&graph, colours.iter().any(|&colour| colour != 0).then_some(colours))?;
        Ok(picture.marking(&precolouring).positioned(points)?.svg())
    }

    pub fn file(self, format: &str) -> Result<String> {
        let (item, mut bytes) = (self.item()?, Vec::new());
        formats::write_graph(&mut bytes, &item.graph, &item.precolouring, format.parse()?)
            .map(|()| String::from_utf8_lossy(&bytes).into())
    }
}

fn options(format: Option<String>) -> Result<GraphOptions> {
    let format = format.map(|name| name.parse()).transpose()?;
    Ok(format.into_iter().fold(GraphOptions::default(), GraphOptions::format))
}

pub fn read_text(text: &str, format: Option<String>, seed: u64, budget: &Budget) -> Result<Value> {
    of_record(formats::parse_graph(text, &options(format)?.seed(seed))?, budget)
}

pub fn read_file(
    name: &str,
    bytes: Vec<u8>,
    format: Option<String>,
    budget: &Budget,
) -> Result<Value> {
    let mut records = formats::read_graphs(Input::new(name, Cursor::new(bytes)), &options(format)?);
    let mut first = records.next().unwrap_or_else(|| Err(Error::input("found no graph")))?;
    first.warnings.extend(
        records.next().map(|_| format!("{name} holds more than one graph, and this is the first")),
    );
    of_record(first, budget)
}

fn of_record(mut record: GraphRecord, budget: &Budget) -> Result<Value> {
    let warnings = std::mem::take(&mut record.warnings);
    describe(&record.into(), warnings, budget)
}

/// The graph with a point for each vertex.
pub fn describe(item: &GraphItem, warnings: Vec<String>, budget: &Budget) -> Result<Value> {
    let graph = &item.graph;
    if graph.vertex_count() > limits::DRAWN_VERTICES || graph.edge_count() > limits::DRAWN_EDGES {
        return Err(Error::input(format!(
            "the page holds up to {} vertices and {} edges, and this has {} and {}; the command takes it",
            limits::DRAWN_VERTICES,
            limits::DRAWN_EDGES,
            graph.vertex_count(),
            graph.edge_count()
        )));
    }
    Ok(json!({
        "labels": Vec::from_iter((0..graph.vertex_count()).map(|vertex| graph.label(vertex))),
        "edges": Vec::from_iter(graph.edges_and_loops()),
        "lists": Vec::from_iter(item.precolouring.lists()),
        "points": plot::positions(graph, Layout::Auto, budget)?,
        "warnings": warnings,
    }))
}
