//! Vertices and cells under the names that the user knows.

use chromadoku::{Graph, Puzzle};
use serde_json::{Value, json};

/// What the user calls these vertices.
pub fn labels(graph: &Graph, vertices: impl IntoIterator<Item = usize>) -> Vec<String> {
    vertices.into_iter().map(|vertex| graph.label(vertex).into_owned()).collect()
}

/// The labels between spaces, in quotes where one could be taken for two.
pub fn listed(graph: &Graph, vertices: &[usize]) -> String {
    let shown = vertices.iter().map(|&vertex| match graph.label(vertex) {
        label if label.is_empty() || label.contains(char::is_whitespace) => {
            format!("{label:?}").into()
        }
        label => label,
    });
    shown.collect::<Vec<_>>().join(" ")
}

/// The `labels` and the `pairs` that edges and loops join, as JSON fields.
pub fn graph_fields(graph: &Graph) -> Value {
    let pairs = graph.edges_and_loops().map(|(u, v)| labels(graph, [u, v]));
    json!({ "labels": labels(graph, 0..graph.vertex_count()), "pairs": pairs.collect::<Value>() })
}

/// Names two givens that clash, if any do.
pub fn clash(puzzle: &Puzzle) -> Option<String> {
    let (first, second) = puzzle.clash()?;
    let (board, digit) = (puzzle.board(), puzzle.cells()[first]);
    let (first, second) = (board.cell_name(first), board.cell_name(second));
    Some(format!("the givens clash: {first} and {second} both hold {digit}"))
}
