//! Layouts in rows: two for a bipartite graph, and one for each depth of a tree.

use crate::Graph;
use crate::plot::canvas::{Point, at};

/// The vertices of a connected graph from the nearest to `root`, each with its distance.
fn by_distance(graph: &Graph, root: usize) -> Vec<(usize, usize)> {
    let (mut reached, mut seen, mut next) = (vec![(root, 0)], vec![false; graph.vertex_count()], 0);
    seen[root] = true;
    while let Some(&(vertex, far)) = reached.get(next) {
        let fresh =
            graph.neighbours(vertex).filter(|&other| !std::mem::replace(&mut seen[other], true));
        reached.extend(fresh.map(|other| (other, far + 1)));
        next += 1;
    }
    reached
}

/// Two rows, if the connected graph is bipartite. Each is sorted in turn by where its neighbours lie.
pub(super) fn bipartite(graph: &Graph) -> Option<Vec<Point>> {
    let n = graph.vertex_count();
    let (mut rows, mut points) = ([Vec::new(), Vec::new()], vec![Point::zeros(); n]);
    for (vertex, far) in by_distance(graph, 0) {
        rows[far % 2].push(vertex);
        points[vertex].y = (far % 2) as f64 * (n as f64 / 4.0).max(1.5);
    }
    if graph.edges().any(|(u, v)| points[u].y == points[v].y) {
        return None;
    }
    for row in &mut rows {
        row.sort_unstable();
    }
    // In a dense graph no order helps, and that of the numbers reads best.
    let rounds =
        if 2 * graph.edge_count() > rows[0].len() * rows[1].len() && n > 8 { 2 } else { 12 };
    for round in 0..rounds {
        let row = &mut rows[round % 2];
        let middle = |v: usize| {
            graph.neighbours(v).map(|u| points[u].x).sum::<f64>() / graph.degree(v) as f64
        };
        if round >= 2 {
            row.sort_by(|&u, &v| middle(u).total_cmp(&middle(v)));
        }
        for (place, &vertex) in row.iter().enumerate() {
            points[vertex].x = place as f64 - (row.len() - 1) as f64 / 2.0;
        }
    }
    Some(points)
}

/// A tree hung from its centre, with each vertex above the middle of its leaves. A path lies flat.
pub(super) fn tree(graph: &Graph) -> Vec<Point> {
    let n = graph.vertex_count();
    let from_an_end = by_distance(graph, by_distance(graph, 0)[n - 1].0);
    let (mut points, (end, diameter)) = (vec![Point::zeros(); n], from_an_end[n - 1]);
    if diameter == n - 1 {
        for (vertex, far) in from_an_end {
            points[vertex].x = -(far as f64);
        }
        return points;
    }
    let is_central = |&(vertex, far): &(usize, usize)| {
        far == diameter / 2 && from_an_end.contains(&(vertex, diameter - far))
    };
    let order = by_distance(
        graph,
        by_distance(graph, end).into_iter().find(is_central).map_or(0, |found| found.0),
    );
    for &(vertex, far) in &order {
        points[vertex].y = far as f64;
    }
    let depths = Vec::from_iter(points.iter().map(|point| point.y));
    let children = |v: usize| {
        graph.neighbours(v).filter(|&child| depths[child] > depths[v]).collect::<Vec<_>>()
    };
    let (mut leaves, mut left) = (vec![1.0; n], vec![0.0; n]);
    for &(vertex, _) in order.iter().rev() {
        leaves[vertex] = children(vertex).iter().map(|&child| leaves[child]).sum::<f64>().max(1.0);
    }
    let storey = (leaves[order[0].0] / diameter as f64).max(1.0);
    for &(vertex, far) in &order {
        points[vertex] = at(left[vertex] + leaves[vertex] / 2.0, storey * far as f64);
        let mut edge = left[vertex];
        for child in children(vertex) {
            (left[child], edge) = (edge, edge + leaves[child]);
        }
    }
    points
}
