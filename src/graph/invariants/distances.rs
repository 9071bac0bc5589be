//! What breadth-first search tells: the diameter, the girth, and whether a graph is bipartite.

use crate::Result;
use crate::budget::Meter;
use crate::budget::step::Pace;
use crate::graph::Adjacency;

const UNSEEN: u32 = u32::MAX;

/// Extends `depth` and `reached` by the component of `start`, in breadth-first order.
fn explore(graph: &Adjacency, start: usize, depth: &mut [u32], reached: &mut Vec<usize>) {
    let mut next = reached.len();
    depth[start] = 0;
    reached.push(start);
    while let Some(&vertex) = reached.get(next) {
        next += 1;
        for other in graph.neighbours(vertex) {
            if depth[other] == UNSEEN {
                depth[other] = depth[vertex] + 1;
                reached.push(other);
            }
        }
    }
}

pub(crate) fn is_bipartite(graph: &Adjacency) -> bool {
    let (mut depth, mut reached) = (vec![UNSEEN; graph.len()], Vec::new());
    for start in 0..graph.len() {
        if depth[start] == UNSEEN {
            explore(graph, start, &mut depth, &mut reached);
        }
    }
    graph.edges().all(|(u, v)| depth[u] != depth[v])
}

/// `None` if the graph is not connected. Each search bounds every vertex's eccentricity, so that few
/// need their own (Takes and Kosters, 2011).
pub(crate) fn diameter(graph: &Adjacency, meter: &Meter) -> Result<Option<usize>> {
    let (mut depth, mut reached) = (vec![UNSEEN; graph.len()], Vec::new());
    let (mut least, mut most) = (vec![0; graph.len()], vec![UNSEEN; graph.len()]);
    let mut longest = 0;
    for turn in 0usize.. {
        meter.check()?;
        let open = (0..graph.len()).filter(|&v| most[v] > longest);
        let outermost = open.clone().max_by_key(|&v| most[v]);
        let Some(start) = (if turn % 2 == 0 { outermost } else { open.min_by_key(|&v| least[v]) })
        else {
            break;
        };
        depth.fill(UNSEEN);
        reached.clear();
        explore(graph, start, &mut depth, &mut reached);
        if reached.len() < graph.len() {
            return Ok(None);
        }
        let furthest = depth[reached[graph.len() - 1]];
        longest = longest.max(furthest);
        for (vertex, &distance) in depth.iter().enumerate() {
            least[vertex] = least[vertex].max(distance).max(furthest - distance);
            most[vertex] = most[vertex].min(furthest + distance);
        }
    }
    Ok(Some(longest as usize))
}

/// `None` for a forest. A vertex leaves after its search, and so does any that is then on no cycle.
pub(crate) fn girth(graph: &Adjacency, meter: &Meter) -> Result<Option<usize>> {
    let mut degree = Vec::from_iter((0..graph.len()).map(|v| graph.degree(v)));
    let mut leaving = Vec::from_iter((0..graph.len()).filter(|&v| degree[v] < 2));
    let (mut is_gone, mut depth) = (vec![false; graph.len()], vec![UNSEEN; graph.len()]);
    let (mut shortest, mut reached, mut pace) = (UNSEEN, Vec::new(), Pace::new(meter));
    for start in 0..graph.len() {
        while let Some(vertex) = leaving.pop() {
            if !std::mem::replace(&mut is_gone[vertex], true) {
                for other in graph.neighbours(vertex) {
                    degree[other] -= 1;
                }
                leaving.extend(graph.neighbours(vertex).filter(|&other| degree[other] == 1));
            }
        }
        if is_gone[start] {
            continue;
        }
        depth[start] = 0;
        reached.push(start);
        let mut next = 0;
        while let Some(&vertex) = reached.get(next).filter(|&&v| 2 * depth[v] + 1 < shortest) {
            next += 1;
            pace.spend(graph.degree(vertex))?;
            for other in graph.neighbours(vertex).filter(|&other| !is_gone[other]) {
                if depth[other] == UNSEEN {
                    depth[other] = depth[vertex] + 1;
                    reached.push(other);
                } else if depth[other] >= depth[vertex] {
                    shortest = shortest.min(depth[vertex] + depth[other] + 1);
                }
            }
        }
        if shortest == 3 {
            break;
        }
        for vertex in reached.drain(..) {
            depth[vertex] = UNSEEN;
        }
        leaving.push(start);
    }
    Ok((shortest != UNSEEN).then_some(shortest as usize))
}
