//! Checking a colouring. This shares no code with the solvers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::step::Pace;
use crate::{Budget, Error, Graph, Precolouring, Result};

/// What [`verify`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verification {
    /// Whether every vertex has a colour that it is allowed, and every class is independent.
    pub valid: bool,
    /// The vertices of each colour that is used, by rising colour.
    pub classes: Vec<Class>,
    /// The edges whose ends have one colour, and then the loops at coloured vertices.
    pub conflicts: Vec<(usize, usize)>,
    /// The vertices whose colour is 0.
    pub uncoloured: Vec<usize>,
    /// The vertices whose colour the precolouring does not allow.
    pub off_list: Vec<usize>,
}

/// The vertices of one colour.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Class {
    /// Their colour.
    pub colour: u32,
    /// The vertices, in rising order.
    pub vertices: Vec<usize>,
    /// Whether no edge or loop lies among them.
    pub independent: bool,
}

/// Splits a colouring into its classes, checks that each is an independent set, and names all
/// that is wrong. `colouring` has a colour from 1 for each vertex, or 0 for none.
///
/// ```
/// use chromadoku::{Precolouring, colouring, graph};
///
/// let path = graph::named("path:3", 0)?;
/// let check = colouring::verify(&path, &[1, 2, 2], &Precolouring::default())?;
/// assert!(!check.valid && check.classes[0].independent);
/// assert_eq!(check.conflicts, [(1, 2)]);
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The colouring or the precolouring does not fit the graph.
pub fn verify(
    graph: &Graph,
    colouring: &[u32],
    precolouring: &Precolouring,
) -> Result<Verification> {
    precolouring.check(graph)?;
    if colouring.len() != graph.vertex_count() {
        let (colours, vertices) = (colouring.len(), graph.vertex_count());
        return Err(Error::input(format!("{colours} colours were given for {vertices} vertices")));
    }
    let mut classes = BTreeMap::new();
    for (vertex, &colour) in colouring.iter().enumerate() {
        let empty = || Class { colour, vertices: Vec::new(), independent: true };
        classes.entry(colour).or_insert_with(empty).vertices.push(vertex);
    }
    let uncoloured = classes.remove(&0).map_or(Vec::new(), |class| class.vertices);

    let edges = graph.edges_and_loops();
    let conflicts: Vec<_> =
        edges.filter(|&(u, v)| colouring[u] == colouring[v] && colouring[u] != 0).collect();
    for &(vertex, _) in &conflicts {
        classes.entry(colouring[vertex]).and_modify(|class| class.independent = false);
    }
    let off_list: Vec<usize> = precolouring
        .lists()
        .filter(|&(vertex, list)| colouring[vertex] != 0 && !list.contains(&colouring[vertex]))
        .map(|(vertex, _)| vertex)
        .collect();
    Ok(Verification {
        valid: conflicts.is_empty() && uncoloured.is_empty() && off_list.is_empty(),
        classes: classes.into_values().collect(),
        conflicts,
        uncoloured,
        off_list,
    })
}

/// [`verify`] for a colouring of the edges, as on the [line graph](Graph::line_graph) but without
/// building it. Vertex i stands for the i-th of [`Graph::edges`].
///
/// ```
/// use chromadoku::{Budget, Precolouring, colouring, graph};
///
/// let (path, free) = (graph::named("path:4", 0)?, Precolouring::default());
/// let check = colouring::verify_edges(&path, &[1, 2, 2], &free, &Budget::default())?;
/// assert_eq!(check.conflicts, [(1, 2)]);
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// As for [`verify`], or the budget runs out while the conflicts are listed.
pub fn verify_edges(
    graph: &Graph,
    colouring: &[u32],
    precolouring: &Precolouring,
    budget: &Budget,
) -> Result<Verification> {
    let meter = budget.start();
    let mut pace = Pace::new(&meter);
    let ends = coloured_ends(graph, colouring);
    let mut conflicts = Vec::new();
    for alike in ends.chunk_by(|a, b| a.0 == b.0) {
        for (at, &(_, edge)) in alike.iter().enumerate().skip(1) {
            pace.spend(at)?;
            conflicts.extend(alike[..at].iter().map(|&(_, other)| (other as usize, edge as usize)));
        }
    }
    meter.reserve(48 * conflicts.len() as u64, "the conflicts")?;
    verify(&Graph::from_edges(graph.edge_count(), conflicts)?, colouring, precolouring)
}

/// Each end of a coloured edge, with the colour and then the edge, in rising order.
fn coloured_ends(graph: &Graph, colouring: &[u32]) -> Vec<((u32, u32), u32)> {
    let coloured = graph.edges().zip(colouring).zip(0..).filter(|&((_, &colour), _)| colour != 0);
    let mut ends: Vec<_> = coloured
        .flat_map(|(((u, v), &c), edge)| [u, v].map(|end| ((end as u32, c), edge)))
        .collect();
    ends.sort_unstable();
    ends
}

/// Whether each edge has a colour, and no two that meet have the same.
pub(crate) fn is_edge_colouring(graph: &Graph, colouring: &[u32]) -> bool {
    let mut ends = coloured_ends(graph, colouring);
    ends.dedup_by_key(|end| end.0);
    ends.len() == 2 * graph.edge_count()
}
