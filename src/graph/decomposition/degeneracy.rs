//! The smallest-last order of Matula and Beck.

use crate::Result;
use crate::budget::Meter;
use crate::budget::step::Pace;
use crate::graph::Adjacency;

/// Removes a vertex of least degree until none is left, and returns them from the last removed
/// to the first. So each vertex has few neighbours before it. Takes linear time.
pub(crate) fn smallest_last(adjacency: &Adjacency, meter: &Meter) -> Result<Vec<usize>> {
    const REMOVED: u32 = u32::MAX;
    let mut pace = Pace::new(meter);
    let mut degree: Vec<u32> = (0..adjacency.len()).map(|v| adjacency.degree(v) as u32).collect();
    let mut with_degree = vec![Vec::new(); degree.iter().max().map_or(0, |&d| d as usize + 1)];
    for (vertex, &degree) in degree.iter().enumerate() {
        with_degree[degree as usize].push(vertex as u32);
    }
    let mut order = Vec::with_capacity(adjacency.len());
    let mut least = 0;
    while order.len() < adjacency.len() {
        let Some(vertex) = with_degree[least].pop() else {
            least += 1;
            continue;
        };
        // A vertex is not taken out of the lists of its former degrees.
        if std::mem::replace(&mut degree[vertex as usize], REMOVED) == REMOVED {
            continue;
        }
        order.push(vertex as usize);
        pace.spend(adjacency.degree(vertex as usize))?;
        for &other in adjacency.of(vertex as usize) {
            let left = &mut degree[other as usize];
            if *left != REMOVED {
                *left -= 1;
                with_degree[*left as usize].push(other);
            }
        }
        least = least.saturating_sub(1);
    }
    order.reverse();
    Ok(order)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::ones;
    use crate::graph::samples::small_graphs;

    #[test]
    fn the_most_earlier_neighbours_are_the_highest_least_degree_of_a_subgraph() {
        for graph in small_graphs(9) {
            let order =
                smallest_last(graph.adjacency(), &crate::Budget::default().start()).unwrap();
            let rows = graph.adjacency().rows(&order);
            let earlier = (0..rows.len()).map(|at| (rows[at] % (1 << at)).count_ones());
            let least = |set: u64| ones(set).map(|v| (rows[v] & set).count_ones()).min();
            assert_eq!(earlier.max(), (1..1 << rows.len()).filter_map(least).max(), "{graph:?}");
        }
    }
}
