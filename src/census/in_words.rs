//! The invariants of a graph of up to 64 vertices.

use super::invariant::Invariant;
use super::value::Measure;
use crate::Result;
use crate::graph::Adjacency;
use crate::graph::invariants::{Holes, Planarity};
use crate::graph::small::{self, Effort, SmallGraph, colouring_with, degrees, everyone, size};
use crate::graph::symmetry::{Goal, Labeller};
use crate::polynomial::in_words;

/// The memory of the searches that work on lists of neighbours, kept from one graph to the next.
#[derive(Default)]
pub(super) struct Tools {
    adjacency: Adjacency,
    labeller: Labeller,
    planarity: Planarity,
    holes: Holes,
}

impl Tools {
    /// `None` if it would take long, or has no method in words. `colours` is the chromatic number, if the invariant needs it.
    #[inline]
    pub fn measure(
        &mut self,
        invariant: Invariant,
        graph: &SmallGraph,
        colours: usize,
    ) -> Option<Measure> {
        let (rows, effort) = (graph.rows(), &mut Effort::new());
        Some(match invariant {
            Invariant::Vertices => rows.len().into(),
            Invariant::Edges => small::edges(rows).into(),
            Invariant::MinDegree => degrees(rows).min().unwrap_or(0).into(),
            Invariant::MaxDegree => degrees(rows).max().unwrap_or(0).into(),
            Invariant::Components => small::components(rows).into(),
            Invariant::Triangles => small::triangles(rows).into(),
            Invariant::Girth => small::girth(rows).into(),
            Invariant::Diameter => small::diameter(rows).into(),
            Invariant::Degeneracy => small::degeneracy(rows).into(),
            Invariant::CliqueNumber => {
                size(small::largest_clique(rows, everyone(rows), effort)?).into()
            }
            Invariant::IndependenceNumber => {
                size(small::largest_independent_set(rows, effort)?).into()
            }
            Invariant::ChromaticNumber => small::fewest_colours(rows, effort)?.colours.into(),
            Invariant::ChromaticIndex => small::chromatic_index(rows, effort)?.into(),
            Invariant::Automorphisms => Measure::Count(self.automorphisms(rows)?),
            Invariant::ChromaticPolynomial => {
                Measure::Coefficients(in_words::chromatic(rows, effort)?[..=rows.len()].into())
            }
            Invariant::Connected => (small::components(rows) < 2).into(),
            Invariant::Bipartite => small::is_bipartite(rows).into(),
            Invariant::Regular => (degrees(rows).min() == degrees(rows).max()).into(),
            Invariant::Planar => {
                self.adjacency.refill(rows);
                self.planarity.holds(&self.adjacency).into()
            }
            Invariant::Chordal => small::is_chordal(rows).into(),
            Invariant::Perfect => self.is_perfect(graph)?.into(),
            Invariant::VertexCritical => is_vertex_critical(rows, colours, effort)?.into(),
            Invariant::EdgeCritical => is_edge_critical(graph, colours, effort)?.into(),
            Invariant::Treewidth => small::narrowest_order(graph, effort)?.width.into(),
            _ => return None,
        })
    }

    fn automorphisms(&mut self, rows: &[u64]) -> Option<u64> {
        self.adjacency.refill(rows);
        self.labeller.run(&self.adjacency, &[], Goal::Group, &stop).ok()?;
        self.labeller
            .factors
            .iter()
            .try_fold(1u64, |order, &factor| order.checked_mul(factor.into()))
    }

    fn is_perfect(&mut self, graph: &SmallGraph) -> Option<bool> {
        let mut has_hole = |graph: &SmallGraph| {
            self.adjacency.refill(graph.rows());
            self.holes.has_odd(&self.adjacency, &stop).ok()
        };
        Some(
            small::is_chordal(graph.rows()) || !has_hole(graph)? && !has_hole(&graph.complement())?,
        )
    }
}

/// Ends a search as soon as it is long enough to ask.
fn stop() -> Result<()> {
    Err(crate::Error::limit("it is long"))
}

fn is_vertex_critical(rows: &[u64], colours: usize, effort: &mut Effort) -> Option<bool> {
    if degrees(rows).any(|degree| degree + 1 < colours) {
        return Some(false);
    }
    for vertex in 0..rows.len() {
        if !colouring_with(rows, everyone(rows) ^ 1 << vertex, colours - 1, effort)? {
            return Some(false);
        }
    }
    Some(true)
}

fn is_edge_critical(graph: &SmallGraph, colours: usize, effort: &mut Effort) -> Option<bool> {
    if !is_vertex_critical(graph.rows(), colours, effort)? {
        return Some(false);
    }
    let mut less = graph.clone();
    for (u, v) in graph.edges() {
        less.toggle(u, v);
        if !colouring_with(less.rows(), everyone(less.rows()), colours - 1, effort)? {
            return Some(false);
        }
        less.toggle(u, v);
    }
    Some(true)
}
