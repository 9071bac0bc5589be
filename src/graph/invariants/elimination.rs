//! What an order of the vertices tells: the degeneracy, the triangles, and whether a graph is chordal.

use crate::Result;
use crate::budget::Meter;
use crate::budget::step::Pace;
use crate::graph::{Adjacency, smallest_last};

/// The neighbours of a vertex that come before it.
fn earlier(graph: &Adjacency, vertex: usize) -> &[u32] {
    let all = graph.of(vertex);
    &all[..all.partition_point(|&other| (other as usize) < vertex)]
}

pub(crate) fn degeneracy(graph: &Adjacency, meter: &Meter) -> Result<usize> {
    let graph = graph.reordered(&smallest_last(graph, meter)?);
    Ok((0..graph.len()).map(|vertex| earlier(&graph, vertex).len()).max().unwrap_or(0))
}

pub(crate) fn triangles(graph: &Adjacency, meter: &Meter) -> Result<u64> {
    let graph = graph.reordered(&smallest_last(graph, meter)?);
    let (mut seen_by, mut count, mut pace) = (vec![0; graph.len()], 0, Pace::new(meter));
    for last in 0..graph.len() {
        for &middle in earlier(&graph, last) {
            seen_by[middle as usize] = last;
            let firsts = earlier(&graph, middle as usize);
            pace.spend(firsts.len())?;
            count += firsts.iter().filter(|&&first| seen_by[first as usize] == last).count() as u64;
        }
    }
    Ok(count)
}

/// In the order of maximum cardinality search, each vertex of a chordal graph has a clique for its
/// earlier neighbours. It is enough to check the last of them (Tarjan and Yannakakis, 1984).
pub(crate) fn is_chordal(graph: &Adjacency, meter: &Meter) -> Result<bool> {
    const WAITING: usize = usize::MAX;
    let (mut weight, mut place) = (vec![0; graph.len()], vec![WAITING; graph.len()]);
    let mut heap = std::collections::BinaryHeap::from_iter((0..graph.len()).map(|v| (0, v)));
    let (mut placed, mut pace) = (0, Pace::new(meter));
    while let Some((_, vertex)) = heap.pop() {
        if place[vertex] != WAITING {
            continue;
        }
        pace.spend(10 * graph.degree(vertex))?;
        let before = graph.neighbours(vertex).filter(|&other| place[other] != WAITING);
        if let Some(last) = before.clone().max_by_key(|&other| place[other])
            && !before.into_iter().all(|other| other == last || graph.joins(last, other))
        {
            return Ok(false);
        }
        (place[vertex], placed) = (placed, placed + 1);
        for other in graph.neighbours(vertex).filter(|&other| place[other] == WAITING) {
            weight[other] += 1;
            heap.push((weight[other], other));
        }
    }
    Ok(true)
}
