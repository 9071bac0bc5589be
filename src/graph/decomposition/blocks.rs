//! The blocks of a graph: its bridges, and the largest parts that no one vertex cuts (Hopcroft and
//! Tarjan, 1973).

use crate::graph::Adjacency;

/// The vertices of each block that has an edge.
pub(crate) fn blocks(graph: &Adjacency) -> Vec<Vec<usize>> {
    const UNSEEN: usize = usize::MAX;
    let (mut depth, mut blocks, mut open) = (vec![UNSEEN; graph.len()], Vec::new(), Vec::new());
    for root in 0..graph.len() {
        if depth[root] != UNSEEN {
            continue;
        }
        depth[root] = 0;
        // Each vertex of the path, its untried neighbours, the least depth that it reaches, and its place in `open`.
        let mut path = vec![(root, graph.neighbours(root), 0, 0)];
        while let Some((vertex, untried, low, start)) = path.last_mut() {
            match untried.next() {
                Some(next) if depth[next] != UNSEEN => *low = depth[next].min(*low),
                Some(next) => {
                    depth[next] = depth[*vertex] + 1;
                    path.push((next, graph.neighbours(next), depth[next], open.len()));
                    open.push(next);
                }
                None => {
                    let (reach, start) = (*low, *start);
                    path.pop();
                    let Some((parent, _, low, _)) = path.last_mut() else { break };
                    *low = reach.min(*low);
                    if reach == depth[*parent] {
                        blocks.push(open.drain(start..).chain([*parent]).collect());
                    }
                }
            }
        }
    }
    blocks
}
