//! A heaviest independent set.
//!
//! Two reductions come first, which alone solve forests and all chordal graphs. Each component of
//! what is left then gets a greedy set, a tabu search, and branch and bound.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::heavy_sets::{Heaviest, find_by_tabu};
use super::transversal::clique_cover;
use crate::budget::Meter;
use crate::budget::step::{Pace, next_find};
use crate::graph::Adjacency;
use crate::random::{self, Random};
use crate::{Graph, Result};

/// Both searches take quadratic time to start, so a larger component goes without them.
const SEARCHED_VERTICES: usize = 5_000;
/// Branch and bound settles a component this small sooner than the tabu search would help it.
const TINY_VERTICES: usize = 60;
const TABU_MOVES: u32 = 10_000;
/// The tabu search adds weights in an `i32`, so it sees them scaled to about this total.
const TABU_TOTAL: f64 = 1e9;

pub(super) struct HeavySet {
    pub vertices: Vec<usize>,
    /// No independent set weighs more than this one by more than this.
    pub gap: u64,
    pub nodes: u64,
}

/// A vertex of weight 0 is left out. However soon the budget ends, there is a set.
pub(super) fn heaviest(graph: &Graph, weights: &[u64], seed: u64, meter: &Meter) -> HeavySet {
    let (adjacency, mut left) = (graph.adjacency(), weights.to_vec());
    for &vertex in graph.loops() {
        left[vertex] = 0;
    }
    let mut deferred = Vec::new();
    _ = reduce(adjacency, &mut left, &mut deferred, meter);

    let mut closed = Vec::from_iter(left.iter().map(|&weight| weight == 0));
    let mut parts = Vec::new();
    for start in 0..left.len() {
        if !closed[start] {
            parts.push(Component::new(
                adjacency,
                adjacency.flood(start, &mut closed),
                &left,
                meter,
            ));
        }
    }
    parts.sort_by_key(|part| part.vertices.len());
    let (mut taken, mut random) = (vec![false; left.len()], random::seeded(seed));
    let (mut gap, mut nodes) = (0, 0);
    for mut part in parts {
        // A search that is cut short leaves its best set and its bound behind.
        _ = part.improve(&mut random, meter);
        gap += part.bound - part.weight_of(&part.set);
        nodes += part.nodes;
        for &member in &part.set {
            taken[part.vertices[member]] = true;
        }
    }
    for &vertex in deferred.iter().rev() {
        taken[vertex] = adjacency.neighbours(vertex).all(|other| !taken[other]);
    }
    HeavySet { vertices: (0..taken.len()).filter(|&vertex| taken[vertex]).collect(), gap, nodes }
}

/// Removes vertices, by giving them weight 0. Each that is `deferred` belongs to a heaviest set
/// unless a neighbour that outlasted it does.
///
/// If a vertex outweighs its neighbours together, they go with it. If they form a clique, each
/// loses its weight, since taking one of them is the only reason to leave it out (Frank, 1976).
fn reduce(
    graph: &Adjacency,
    weights: &mut [u64],
    deferred: &mut Vec<usize>,
    meter: &Meter,
) -> Result<()> {
    let entry = |vertex: usize| Reverse((graph.degree(vertex), vertex));
    let mut queue = BinaryHeap::from_iter((0..graph.len()).map(entry));
    let (mut is_queued, mut pace) = (vec![true; graph.len()], Pace::new(meter));
    'vertices: while let Some(Reverse((degree, vertex))) = queue.pop() {
        pace.spend(10 + degree)?;
        is_queued[vertex] = false;
        let weight = weights[vertex];
        if weight == 0 {
            continue;
        }
        let neighbours = Vec::from_iter(graph.neighbours(vertex).filter(|&v| weights[v] > 0));
        if weight < neighbours.iter().map(|&v| weights[v]).sum() {
            for (at, &neighbour) in neighbours.iter().enumerate() {
                pace.spend(at)?;
                if !graph.joins_all(neighbour, &neighbours[..at]) {
                    continue 'vertices;
                }
            }
        }
        weights[vertex] = 0;
        deferred.push(vertex);
        let mut affected = neighbours.clone();
        for &neighbour in &neighbours {
            weights[neighbour] = weights[neighbour].saturating_sub(weight);
            if weights[neighbour] == 0 {
                affected.extend(graph.neighbours(neighbour));
            }
        }
        for other in affected {
            if !std::mem::replace(&mut is_queued[other], true) {
                queue.push(entry(other));
            }
        }
    }
    Ok(())
}

/// Its fields other than `vertices` name a vertex by its place there.
struct Component {
    vertices: Vec<usize>,
    graph: Adjacency,
    weights: Vec<u64>,
    set: Vec<usize>,
    bound: u64,
    nodes: u64,
}

impl Component {
    /// Starts from a greedy set, and the bound that a cover by cliques gives.
    fn new(whole: &Adjacency, mut vertices: Vec<usize>, weights: &[u64], meter: &Meter) -> Self {
        vertices.sort_unstable();
        let graph = whole.induced(&vertices);
        let weights = Vec::from_iter(vertices.iter().map(|&vertex| weights[vertex]));
        let heaviest_of = |clique: &Vec<usize>| clique.iter().map(|&v| weights[v]).max();
        let bound = match clique_cover(&graph, meter) {
            Ok(cover) => cover.iter().filter_map(heaviest_of).sum(),
            Err(_) => weights.iter().sum(),
        };
        let worth = |vertex: usize| weights[vertex] as f64 / (graph.degree(vertex) + 1) as f64;
        let mut order = Vec::from_iter(0..graph.len());
        order.sort_by(|&u, &v| worth(v).total_cmp(&worth(u)));
        let (mut set, mut is_barred) = (Vec::new(), vec![false; graph.len()]);
        for vertex in order {
            if !is_barred[vertex] {
                set.push(vertex);
                for neighbour in graph.neighbours(vertex) {
                    is_barred[neighbour] = true;
                }
            }
        }
        Self { vertices, graph, weights, set, bound, nodes: 0 }
    }

    fn weight_of(&self, set: &[usize]) -> u64 {
        set.iter().map(|&vertex| self.weights[vertex]).sum()
    }

    fn offer(&mut self, set: Vec<u16>) {
        let set = Vec::from_iter(set.into_iter().map(usize::from));
        if self.weight_of(&set) > self.weight_of(&self.set) {
            self.set = set;
        }
    }

    fn improve(&mut self, random: &mut Random, meter: &Meter) -> Result<()> {
        if self.graph.len() > SEARCHED_VERTICES || self.weight_of(&self.set) == self.bound {
            return Ok(());
        }
        meter.check()?;
        if self.graph.len() > TINY_VERTICES {
            let scale = TABU_TOTAL / self.weights.iter().sum::<u64>() as f64;
            let scaled = |weight: u64| (weight as f64 * scale) as i32;
            let weights = Vec::from_iter(self.weights.iter().copied().map(scaled));
            let bar = scaled(self.weight_of(&self.set));
            for set in find_by_tabu(&self.graph, &weights, bar, TABU_MOVES, random) {
                self.offer(set);
            }
        }
        let (joins, bar) = (|u, v| self.graph.joins(u, v), self.weight_of(&self.set));
        let mut search = Heaviest::new(joins, &self.weights, bar, meter)?.splitting().pivoting();
        loop {
            let found = next_find(meter, || search.advance());
            self.nodes = search.nodes();
            let Some(set) = found? else { break };
            self.offer(set);
        }
        self.bound = search.bar();
        Ok(())
    }
}
