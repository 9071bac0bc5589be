//! Checks a set, and shares no code with the searches.

use serde::{Deserialize, Serialize};

use crate::{Error, Graph, Result};

/// What [`verify_independent_set`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Independence {
    /// Whether no edge or loop lies within the set.
    pub independent: bool,
    /// The number of distinct vertices in the set.
    pub size: usize,
    /// The first edge or loop within the set.
    pub edge: Option<(usize, usize)>,
}

/// Checks whether `vertices` are independent, and names an edge between two of them if not.
///
/// ```
/// use chromadoku::graph;
///
/// let check = graph::verify_independent_set(&graph::named("cycle:5", 0)?, &[0, 2, 3])?;
/// assert_eq!((check.independent, check.edge), (false, Some((2, 3))));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// A vertex is not in the graph.
pub fn verify_independent_set(graph: &Graph, vertices: &[usize]) -> Result<Independence> {
    let mut inside = vec![false; graph.vertex_count()];
    for &vertex in vertices {
        *inside.get_mut(vertex).ok_or_else(|| {
            let count = graph.vertex_count();
            Error::input(format!("the set names vertex {vertex} in a graph of {count} vertices"))
        })? = true;
    }
    let mut edges = graph.edges_and_loops();
    let edge = edges.find(|&(u, v)| inside[u] && inside[v]);
    let size = inside.iter().filter(|&&inside| inside).count();
    Ok(Independence { independent: edge.is_none(), size, edge })
}
