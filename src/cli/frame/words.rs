//! Vertices under the names that the user knows.

use crate::Graph;

/// What the user calls these vertices.
pub fn labels(graph: &Graph, vertices: impl IntoIterator<Item = usize>) -> Vec<String> {
    vertices.into_iter().map(|vertex| graph.label(vertex).into_owned()).collect()
}

/// The labels between spaces, in quotes where one could be taken for two.
pub fn listed(graph: &Graph, vertices: &[usize]) -> String {
    let mut text = String::with_capacity(4 * vertices.len());
    for &vertex in vertices {
        text.extend((!text.is_empty()).then_some(' '));
        match graph.label(vertex) {
            label if label.is_empty() || label.contains(char::is_whitespace) => {
                text += &format!("{label:?}")
            }
            label => text += &label,
        }
    }
    text
}
