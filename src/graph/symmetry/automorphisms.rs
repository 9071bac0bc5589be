//! The front door: a graph's group, and its canonical form.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::analysis::{Analysis, analyse};
use super::generators::Orbits;
use super::search::Goal;
use crate::budget::Meter;
use crate::{Budget, Graph, Precolouring, Result};

/// What [`automorphisms`] and [`canonical`] must respect beside the edges and the loops.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SymmetryOptions {
    precolouring: Precolouring,
}

impl SymmetryOptions {
    /// A vertex may go only to one with the same list. The colours are not renamed.
    pub fn precolouring(mut self, precolouring: Precolouring) -> Self {
        self.precolouring = precolouring;
        self
    }
}

/// The permutations of a graph's vertices that keep its edges.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Automorphisms {
    /// How many there are.
    #[serde(rename = "automorphisms", with = "crate::decimal")]
    pub order: BigUint,
    /// The sets of vertices that they take to one another, all in rising order.
    pub orbits: Vec<Vec<usize>>,
    /// Some that generate all. Each is its cycles, without the vertices that it fixes.
    pub generators: Vec<Vec<Vec<usize>>>,
}

/// A graph in the one numbering that all graphs isomorphic to it get.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Canonical {
    /// The graph, labelled from 0, with no weights or parallel edges.
    pub graph: Graph,
    /// The precolouring, on the new vertices.
    pub precolouring: Precolouring,
    /// The vertex of the old graph that each new one stands for.
    pub vertices: Vec<usize>,
}

/// The automorphism group of a graph.
///
/// ```
/// use chromadoku::{Board, Budget, graph};
///
/// let group = graph::automorphisms(Board::classic().graph(), &Default::default(), &Budget::default())?;
/// assert_eq!((group.order, group.orbits.len()), (3_359_232u32.into(), 1));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The precolouring does not fit the graph, or the budget runs out.
pub fn automorphisms(
    graph: &Graph,
    options: &SymmetryOptions,
    budget: &Budget,
) -> Result<Automorphisms> {
    let analysis = search(graph, &options.precolouring, Goal::Group, &budget.start())?;
    let mut sets = Orbits::default();
    sets.reset(graph.vertex_count());
    analysis.generators.iter().flatten().for_each(|&(from, to)| sets.unite(from, to));
    let mut orbits = vec![Vec::new(); graph.vertex_count()];
    (0..orbits.len()).for_each(|vertex| orbits[sets.leader(vertex as u32) as usize].push(vertex));
    orbits.retain(|orbit| !orbit.is_empty());
    orbits.sort_unstable();
    let generators = analysis.generators.iter().map(cycles).collect();
    Ok(Automorphisms { order: analysis.group_order(), orbits, generators })
}

fn cycles(moves: &[(u32, u32)]) -> Vec<Vec<usize>> {
    let mut images = BTreeMap::from_iter(moves.iter().map(|&(u, v)| (u as usize, v as usize)));
    let next_cycle = || {
        let (_, second) = images.pop_first()?;
        let mut cycle = Vec::from_iter(std::iter::successors(Some(second), |v| images.remove(v)));
        cycle.rotate_right(1);
        Some(cycle)
    };
    std::iter::from_fn(next_cycle).collect()
}

/// Renumbers a graph so that two come out equal just when they are isomorphic. The forms are the same
/// on every machine and in every release, so they can be stored. They are not nauty's.
///
/// ```
/// use chromadoku::{Budget, graph};
///
/// let form = |name| graph::canonical(&graph::named(name, 0)?, &Default::default(), &Budget::default());
/// assert_eq!(form("petersen")?.graph, form("kneser:5,2")?.graph);
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The precolouring does not fit the graph, or the budget runs out.
pub fn canonical(graph: &Graph, options: &SymmetryOptions, budget: &Budget) -> Result<Canonical> {
    let meter = budget.start();
    let vertices = search(graph, &options.precolouring, Goal::Form, &meter)?.order;
    let mut place = vec![0; vertices.len()];
    vertices.iter().enumerate().for_each(|(at, &vertex)| place[vertex] = at);
    let edges = graph.edges_and_loops().map(|(u, v)| (place[u], place[v]));
    let mut precolouring = Precolouring::default();
    for (vertex, list) in options.precolouring.lists() {
        precolouring.allow(place[vertex], list.iter().copied());
    }
    Ok(Canonical {
        graph: Graph::from_edges_within(place.len(), edges, &meter)?,
        precolouring,
        vertices,
    })
}

fn search(graph: &Graph, lists: &Precolouring, goal: Goal, meter: &Meter) -> Result<Analysis> {
    lists.check(graph)?;
    let mut distinct = Vec::from_iter(lists.lists().map(|(_, list)| list));
    distinct.sort_unstable();
    distinct.dedup();
    let mut colours = vec![0; graph.vertex_count()];
    for (vertex, list) in lists.lists() {
        colours[vertex] = 2 + 2 * distinct.partition_point(|&other| other < list) as u32;
    }
    graph.loops().iter().for_each(|&vertex| colours[vertex] += 1);
    analyse(graph.adjacency(), &colours, goal, meter)
}
