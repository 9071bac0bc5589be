//! Vertices under the names that the user knows.

use chromadoku::Graph;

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
