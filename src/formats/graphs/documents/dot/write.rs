//! Graphs as DOT.

use std::io::Write;

use crate::formats::graphs::lists::{Attributes, LIST, ORDER};
use crate::formats::graphs::names::exact_number;
use crate::formats::graphs::spec::Output;
use crate::{Graph, Precolouring, Result};

fn quoted(text: &str) -> String {
    if exact_number(text).is_some() {
        return text.to_owned();
    }
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

pub fn write(output: &mut Output, graph: &Graph, lists: &Precolouring) -> Result<()> {
    let ids: Vec<_> = (0..graph.vertex_count()).map(|v| quoted(&graph.label(v))).collect();
    let lists = Attributes::of(lists);
    writeln!(output, "graph {{")?;
    if let Some(order) = &lists.order {
        writeln!(output, "  {ORDER}={};", quoted(order))?;
    }
    for (vertex, id) in ids.iter().enumerate() {
        let attributes = [
            // Graphviz would draw `&lt;` as `<`.
            id.contains('&').then(|| format!("label={}", id.replace('&', "&amp;"))),
            graph.vertex_weights().map(|weights| format!("weight={}", weights[vertex])),
            lists.list(vertex).map(|list| format!("{LIST}={}", quoted(&list))),
        ];
        match Vec::from_iter(attributes.into_iter().flatten()).join(", ").as_str() {
            "" => writeln!(output, "  {id};")?,
            attributes => writeln!(output, "  {id} [{attributes}];")?,
        }
    }
    for (u, v, weight) in graph.multiedges() {
        match weight {
            Some(weight) => writeln!(output, "  {} -- {} [weight={weight}];", ids[u], ids[v])?,
            None => writeln!(output, "  {} -- {};", ids[u], ids[v])?,
        }
    }
    Ok(writeln!(output, "}}")?)
}
