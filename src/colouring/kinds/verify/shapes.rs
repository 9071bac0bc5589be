//! What each kind forbids. A check gives the first fault that it finds.

use std::collections::BTreeSet;

use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use crate::colouring::Class;
use crate::{Graph, Result};

fn listed(graph: &Graph, vertices: &[usize]) -> String {
    Vec::from_iter(vertices.iter().map(|&vertex| graph.label(vertex))).join(" ")
}

/// A graph on what is coloured, which joins those that meet and have one colour. They are the `edges`
/// with their parallels, or else the vertices and then the edges.
pub(super) fn meetings(graph: &Graph, colouring: &[u32], edges: bool) -> Result<Graph> {
    let vertices = if edges { 0 } else { graph.vertex_count() };
    let ends = graph.repeated_edges(edges);
    let touches = (vertices..).zip(ends).flat_map(|(thing, (u, v))| [(u, thing), (v, thing)]);
    let mut last = FxHashMap::default();
    let pairs = (0..vertices)
        .map(|vertex| (vertex, vertex))
        .chain(touches)
        .filter_map(|(end, thing)| Some((last.insert((end, colouring[thing]), thing)?, thing)));
    Graph::from_edges(colouring.len(), pairs.chain(graph.edges_and_loops().filter(|_| !edges)))
}

pub(super) fn imbalance(classes: &[Class], count: u32) -> Option<String> {
    let sizes = classes.iter().map(|class| class.vertices.len());
    let least = if classes.len() < count as usize { 0 } else { sizes.clone().min()? };
    let most = sizes.max().filter(|&most| most > least + 1)?;
    Some(format!("the {count} classes have from {least} to {most} vertices"))
}

/// The middle edge of such a path has at each end a second neighbour with the colour of the other end.
pub(super) fn two_coloured_path(graph: &Graph, colouring: &[u32]) -> Option<String> {
    let repeated = Vec::from_iter((0..colouring.len()).map(|vertex| {
        let mut seen = Vec::from_iter(graph.neighbours(vertex).map(|other| colouring[other]));
        seen.sort_unstable();
        Vec::from_iter(seen.chunk_by(u32::eq).filter(|run| run.len() > 1).map(|run| run[0]))
    }));
    let goes_on = |end: usize, other: usize| repeated[end].binary_search(&colouring[other]).is_ok();
    let (u, v) = graph.edges().find(|&(u, v)| goes_on(u, v) && goes_on(v, u))?;
    let beyond = |end, other| {
        graph.neighbours(end).find(|&w| w != other && colouring[w] == colouring[other])
    };
    Some(format!(
        "the path {} has only two colours",
        listed(graph, &[beyond(u, v)?, u, v, beyond(v, u)?])
    ))
}

pub(super) fn two_coloured_cycle(graph: &Graph, colouring: &[u32]) -> Option<String> {
    let pair =
        |(u, v): (usize, usize)| (colouring[u].min(colouring[v]), colouring[u].max(colouring[v]));
    let mut edges = Vec::from_iter(graph.edges().map(|edge| (pair(edge), edge)));
    edges.sort_unstable();
    let mut place = FxHashMap::default();
    for alike in edges.chunk_by(|a, b| a.0 == b.0) {
        let mut trees = UnionFind::<usize>::new(2 * alike.len());
        place.clear();
        let closing = alike.iter().enumerate().position(|(at, &(_, (u, v)))| {
            !trees.union(*place.entry(u).or_insert(2 * at), *place.entry(v).or_insert(2 * at + 1))
        });
        if let Some(at) = closing {
            let forest = UnGraph::<(), ()>::from_edges(
                alike[..at].iter().map(|&(_, (u, v))| (u as u32, v as u32)),
            );
            let (u, v) = alike[at].1;
            let (_, path) = petgraph::algo::astar(
                &forest,
                NodeIndex::new(u),
                |end| end.index() == v,
                |_| 1,
                |_| 0,
            )?;
            let cycle = Vec::from_iter(path.into_iter().map(NodeIndex::index));
            return Some(format!("the cycle {} has only two colours", listed(graph, &cycle)));
        }
    }
    None
}

fn seen_by(graph: &Graph, colouring: &[u32], vertex: usize) -> BTreeSet<u32> {
    graph.neighbours(vertex).map(|other| colouring[other]).filter(|&colour| colour != 0).collect()
}

pub(super) fn skipped_colour(graph: &Graph, colouring: &[u32]) -> Option<String> {
    (0..colouring.len()).find_map(|vertex| {
        let seen = seen_by(graph, colouring, vertex);
        let lower = (1..colouring[vertex]).find(|colour| !seen.contains(colour))?;
        Some(format!("{} has no neighbour of the lower colour {lower}", graph.label(vertex)))
    })
}

pub(super) fn undominated_class(graph: &Graph, colouring: &[u32], highest: u32) -> Option<String> {
    let sees_all =
        |&vertex: &usize| seen_by(graph, colouring, vertex).len() + 1 >= highest as usize;
    let served =
        BTreeSet::from_iter((0..colouring.len()).filter(sees_all).map(|vertex| colouring[vertex]));
    let colour = (1..=highest).find(|colour| !served.contains(colour))?;
    Some(format!("no vertex of colour {colour} sees all the other colours"))
}
