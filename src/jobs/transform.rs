//! Making a graph from others.

use super::item::GraphItem;
use crate::budget::Meter;
use crate::graph::{self, Product, SymmetryOptions};
use crate::{Budget, Error, Result};

/// One step of [`transform`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Transformation {
    /// See [`Graph::product`](crate::Graph::product).
    Product(Product, GraphItem),
    /// See [`Graph::join`](crate::Graph::join).
    Join(GraphItem),
    /// See [`Graph::union`](crate::Graph::union).
    Union(GraphItem),
    /// See [`Graph::mycielskian`](crate::Graph::mycielskian).
    Mycielskian,
    /// See [`Graph::line_graph`](crate::Graph::line_graph).
    LineGraph,
    /// See [`Graph::power`](crate::Graph::power).
    Power(usize),
    /// See [`Graph::complement`](crate::Graph::complement).
    Complement,
    /// See [`graph::canonical`].
    Canonical,
}

/// Takes a graph through some `steps`, which share the budget. Its vertices keep their lists.
///
/// # Errors
/// A step has no place for the lists, a result would pass the limits, or the budget runs out.
pub fn transform(item: GraphItem, steps: &[Transformation], budget: &Budget) -> Result<GraphItem> {
    let meter = budget.start();
    steps.iter().try_fold(item, |item, step| step.apply(item, &meter))
}

impl Transformation {
    fn apply(&self, item: GraphItem, meter: &Meter) -> Result<GraphItem> {
        let (GraphItem { graph, mut precolouring, .. }, budget) = (item, &meter.remaining());
        let no_place =
            |what| Error::input(format!("{what} has no place for the vertices' colours"));
        if let Self::Join(other) | Self::Union(other) = self {
            for (vertex, list) in other.precolouring.lists() {
                precolouring.allow(graph.vertex_count() + vertex, list.iter().copied());
            }
        }
        let graph = match self {
            Self::Product(_, other)
                if !(precolouring.is_empty() && other.precolouring.is_empty()) =>
            {
                Err(no_place("a product"))
            }
            Self::Product(product, other) => graph.product(&other.graph, *product, budget),
            Self::Join(other) => graph.join(&other.graph, budget),
            Self::Union(other) => graph.union(&other.graph, budget),
            Self::Mycielskian => graph.mycielskian(budget),
            Self::LineGraph if !precolouring.is_empty() => Err(no_place("a line graph")),
            Self::LineGraph => graph.line_graph(budget),
            Self::Power(distance) => graph.power(*distance, budget),
            Self::Complement => graph.complement(budget),
            Self::Canonical => {
                let form = graph::canonical(
                    &graph,
                    &SymmetryOptions::default().precolouring(precolouring),
                    budget,
                )?;
                return Ok(GraphItem::new(form.graph, form.precolouring));
            }
        };
        Ok(GraphItem::new(graph?, precolouring))
    }
}
