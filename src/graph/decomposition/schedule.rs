//! A tree decomposition as work for an engine that keeps a stack of tables.
//!
//! A table stands for some vertices that are summed out, and is indexed by states of their frontier:
//! their other neighbours. A bag is a vertex with the frontier that it leaves.

use super::order::advance_frontier;
use crate::graph::Adjacency;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    /// Puts a table for no vertex on the stack.
    Start,
    /// Sums a vertex out of the top table, with its edges to later vertices.
    Sum(usize),
    /// Makes the top two tables one.
    Join,
}

pub(crate) struct Schedule {
    /// The graph, numbered in the order in which its vertices are summed out.
    pub graph: Adjacency,
    /// The old number of each.
    pub vertices: Vec<usize>,
    /// Each action, with the frontier of the top table after it, in rising order.
    pub stages: Vec<(Action, Vec<usize>)>,
}

impl Schedule {
    /// One table, which takes the vertices in an `order`.
    pub fn path(graph: &Adjacency, order: &[usize]) -> Self {
        let actions = [Action::Start].into_iter().chain((0..order.len()).map(Action::Sum));
        Self::new(graph, order.to_vec(), actions)
    }

    /// A table for each connected part of the vertices so far in an `order`. The largest branch of the
    /// tree goes first, so that few tables wait at a time.
    pub fn tree(graph: &Adjacency, order: &[usize]) -> Self {
        let (ordered, n) = (graph.reordered(order), order.len());
        // Liu's elimination tree, under a root that stands for no vertex.
        let (mut ancestor, mut children, mut sizes) =
            (Vec::from_iter(0..n), vec![Vec::new(); n + 1], vec![1; n]);
        for vertex in 0..n {
            for mut below in ordered.neighbours(vertex).take_while(|&other| other < vertex) {
                while below != vertex {
                    let above = std::mem::replace(&mut ancestor[below], vertex);
                    if above == below {
                        children[vertex].push(below);
                        sizes[vertex] += sizes[below];
                        break;
                    }
                    below = above;
                }
            }
        }
        children[n] = (0..n).filter(|&vertex| ancestor[vertex] == vertex).collect();
        for branches in children.iter_mut() {
            branches.sort_by_key(|&branch| sizes[branch]);
        }
        let (mut path, mut actions, mut vertices) =
            (vec![(n, 0)], Vec::new(), Vec::with_capacity(n));
        while let Some((vertex, done)) = path.last_mut() {
            if let Some(child) = children[*vertex].pop() {
                path.push((child, 0));
                continue;
            }
            actions.extend((*done == 0).then_some(Action::Start));
            if let Some(&old) = order.get(*vertex) {
                actions.push(Action::Sum(vertices.len()));
                vertices.push(old);
            }
            path.pop();
            if let Some((_, done)) = path.last_mut() {
                actions.extend((*done > 0).then_some(Action::Join));
                *done += 1;
            }
        }
        Self::new(graph, vertices, actions)
    }

    fn new(
        graph: &Adjacency,
        vertices: Vec<usize>,
        actions: impl IntoIterator<Item = Action>,
    ) -> Self {
        let (graph, mut stack) = (graph.reordered(&vertices), Vec::<Vec<usize>>::new());
        let stages = actions.into_iter().map(|action| {
            let mut frontier =
                if action == Action::Start { Vec::new() } else { stack.pop().unwrap_or_default() };
            match action {
                Action::Start => {}
                Action::Sum(vertex) => advance_frontier(&mut frontier, vertex, &graph),
                Action::Join => {
                    frontier.extend(stack.pop().unwrap_or_default());
                    frontier.sort_unstable();
                    frontier.dedup();
                }
            }
            stack.push(frontier.clone());
            (action, frontier)
        });
        Self { stages: stages.collect(), graph, vertices }
    }
}
