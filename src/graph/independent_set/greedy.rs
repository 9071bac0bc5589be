//! A first independent set, by taking a vertex of least degree again and again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Graph;
use crate::budget::Meter;
use crate::budget::step::Pace;

pub(super) struct Start {
    pub(super) taken: Vec<bool>,
    /// The vertices that were left at the first choice that might be wrong. Outside them,
    /// `taken` agrees with some largest set.
    pub(super) kernel: Vec<usize>,
    /// Whether the budget ran out, so that the last vertices were taken as they came.
    pub(super) hurried: bool,
}

pub(super) fn least_degree_first(graph: &Graph, meter: &Meter) -> Start {
    let (vertices, mut pace) = (graph.vertex_count(), Pace::new(meter));
    let mut alive = vec![true; vertices];
    for &vertex in graph.loops() {
        alive[vertex] = false;
    }
    let mut degree: Vec<u32> =
        (0..vertices).map(|v| graph.neighbours(v).filter(|&u| alive[u]).count() as u32).collect();
    let mut queue: BinaryHeap<_> = (0..vertices).map(|v| Reverse((degree[v], v as u32))).collect();
    let (mut taken, mut kernel) = (vec![false; vertices], Vec::new());
    let mut hurried = false;
    while !hurried && let Some(Reverse((_, vertex))) = queue.pop() {
        let vertex = vertex as usize;
        hurried = pace.spend(10).is_err();
        if !alive[vertex] {
            continue;
        }
        let neighbours: Vec<usize> = graph.neighbours(vertex).filter(|&v| alive[v]).collect();
        // If its neighbours form a clique, the vertex can replace whichever of them a set holds.
        let in_clique = |(at, &u)| neighbours[..at].iter().all(|&v| graph.has_edge(u, v));
        if kernel.is_empty() && !neighbours.iter().enumerate().all(in_clique) {
            kernel = (0..vertices).filter(|&v| alive[v]).collect();
        }
        taken[vertex] = true;
        alive[vertex] = false;
        for &neighbour in &neighbours {
            alive[neighbour] = false;
        }
        for &neighbour in &neighbours {
            hurried = hurried || pace.spend(graph.degree(neighbour)).is_err();
            if hurried {
                break;
            }
            for other in graph.neighbours(neighbour).filter(|&v| alive[v]) {
                degree[other] -= 1;
                queue.push(Reverse((degree[other], other as u32)));
            }
        }
    }
    if kernel.is_empty() {
        kernel = (0..vertices).filter(|&v| alive[v]).collect();
    }
    for vertex in (0..vertices).filter(|&v| alive[v]) {
        taken[vertex] = graph.neighbours(vertex).all(|v| !taken[v]);
    }
    Start { taken, kernel, hurried }
}
