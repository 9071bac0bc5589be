//! The invariants that take polynomial time.

use super::definition::Cost::{Degrees, Linear, Quadratic};
use super::definition::Definition;
use crate::census::value::Measure;
use crate::census::value::Sort::{Number, Truth};
use crate::graph::small::{self, degrees};
use crate::graph::{Graph, info, invariants};

pub const VERTICES: Definition =
    Definition::new(Number, Degrees, |it| Ok(it.graph.vertex_count().into()))
        .small(|it| Some(it.rows().len().into()));

pub const EDGES: Definition =
    Definition::new(Number, Degrees, |it| Ok(it.graph.multiedge_count().into()))
        .small(|it| Some(small::edges(it.rows()).into()));

pub const MIN_DEGREE: Definition =
    Definition::new(Number, Degrees, |it| Ok(info(it.graph).min_degree.into()))
        .small(|it| Some(degrees(it.rows()).min().unwrap_or(0).into()));

pub const MAX_DEGREE: Definition =
    Definition::new(Number, Degrees, |it| Ok(info(it.graph).max_degree.into()))
        .small(|it| Some(degrees(it.rows()).max().unwrap_or(0).into()));

pub const REGULAR: Definition = Definition::new(Truth, Degrees, |it| {
    let found = info(it.graph);
    Ok((found.min_degree == found.max_degree).into())
})
.small(|it| Some((degrees(it.rows()).min() == degrees(it.rows()).max()).into()));

pub const COMPONENTS: Definition =
    Definition::new(Number, Linear, |it| Ok(info(it.graph).components.into()))
        .small(|it| Some(small::components(it.rows()).into()));

pub const CONNECTED: Definition =
    Definition::new(Truth, Linear, |it| Ok((info(it.graph).components < 2).into()))
        .small(|it| Some((small::components(it.rows()) < 2).into()));

pub const BIPARTITE: Definition = Definition::new(Truth, Linear, |it| {
    Ok((it.graph.loops().is_empty() && invariants::is_bipartite(it.graph.adjacency())).into())
})
.small(|it| Some(small::is_bipartite(it.rows()).into()));

pub const DEGENERACY: Definition = Definition::new(Number, Linear, |it| {
    Ok(invariants::degeneracy(it.graph.adjacency(), it.meter)?.into())
})
.small(|it| Some(small::degeneracy(it.rows()).into()));

pub const TRIANGLES: Definition = Definition::new(Number, Quadratic, |it| {
    Ok(Measure::Number(invariants::triangles(it.graph.adjacency(), it.meter)?))
})
.small(|it| Some(small::triangles(it.rows()).into()));

pub const GIRTH: Definition = Definition::new(Number, Quadratic, |it| {
    if !it.graph.loops().is_empty() {
        Ok(Measure::Number(1))
    } else if has_parallel_edges(it.graph) {
        Ok(Measure::Number(2))
    } else {
        Ok(invariants::girth(it.graph.adjacency(), it.meter)?.into())
    }
})
.small(|it| Some(small::girth(it.rows()).into()));

pub const DIAMETER: Definition = Definition::new(Number, Quadratic, |it| {
    Ok(invariants::diameter(it.graph.adjacency(), it.meter)?.into())
})
.small(|it| Some(small::diameter(it.rows()).into()));

pub const CHORDAL: Definition = Definition::new(Truth, Quadratic, |it| {
    Ok(invariants::is_chordal(it.graph.adjacency(), it.meter)?.into())
})
.small(|it| Some(small::is_chordal(it.rows()).into()));

pub const PLANAR: Definition = Definition::new(Truth, Quadratic, |it| {
    Ok(invariants::Planarity::default().holds(it.graph.adjacency()).into())
})
.small(|it| {
    it.adjacency.refill(it.graph.rows());
    Some(it.planarity.holds(&it.adjacency).into())
});

pub fn has_parallel_edges(graph: &Graph) -> bool {
    graph.multiedge_count() > graph.edge_count()
}
