//! The symmetries of a graph of under 64 vertices, by individualisation and refinement
//! (McKay, *Practical graph isomorphism*, 1981).

use super::Group;
use super::refinement::{Cells, individualised, refined, target};
use crate::Result;
use crate::budget::Meter;
use crate::graph::ones;

/// The automorphisms that keep each of `cells` in place. `rows` holds each vertex's neighbours.
pub(crate) fn automorphisms(rows: &[u64], mut cells: Cells, meter: &Meter) -> Result<Group> {
    cells.retain(|&cell| cell != 0);
    let kept = cells.clone();
    let mut path = vec![refined(rows, cells.clone(), cells)];
    while let Some(cell) = target(&path[path.len() - 1]) {
        let vertex = cell.trailing_zeros() as usize;
        path.push(individualised(rows, &path[path.len() - 1], vertex));
    }
    // From the bottom up, the group so far is all that fixes the vertices individualised above.
    let mut group = Group { generators: Vec::new(), order: 1.0 };
    for (depth, cells) in path.iter().enumerate().rev() {
        let Some(cell) = target(cells) else { continue };
        let base = cell.trailing_zeros() as usize;
        let mut decided = group.orbit(base);
        while let Some(image) = ones(cell & !decided).next() {
            let start = individualised(rows, cells, image);
            group.generators.extend(matching_leaf(rows, &kept, &path[depth + 1..], start, meter)?);
            decided |= group.orbit(image);
        }
        group.order *= f64::from(group.orbit(base).count_ones());
    }
    Ok(group)
}

/// Searches below `start` for a partition into single vertices that looks like the end of `path`,
/// under a map that leaves each of `kept` in place.
fn matching_leaf(
    rows: &[u64],
    kept: &Cells,
    path: &[Cells],
    start: Cells,
    meter: &Meter,
) -> Result<Option<Vec<usize>>> {
    let sizes = |cells: &Cells| cells.iter().map(|cell| cell.count_ones()).collect::<Vec<_>>();
    let mut trail: Vec<(Cells, u64)> = Vec::new();
    let mut cells = start;
    loop {
        meter.check()?;
        let model = &path[trail.len()];
        if sizes(&cells) == sizes(model) {
            if let Some(cell) = target(&cells) {
                trail.push((cells, cell));
            } else {
                let mut map = vec![0; rows.len()];
                for (from, to) in model.iter().zip(&cells) {
                    map[from.trailing_zeros() as usize] = to.trailing_zeros() as usize;
                }
                let image = |set| ones(set).fold(0, |image, v| image | 1u64 << map[v]);
                if (0..rows.len()).all(|v| image(rows[v]) == rows[map[v]])
                    && kept.iter().all(|&cell| image(cell) == cell)
                {
                    return Ok(Some(map));
                }
            }
        }
        while trail.pop_if(|(_, untried)| *untried == 0).is_some() {}
        let Some((parent, untried)) = trail.last_mut() else { return Ok(None) };
        cells = individualised(rows, parent, untried.trailing_zeros() as usize);
        *untried &= *untried - 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_a_group_is_the_number_of_permutations_that_keep_the_edges() {
        for graph in crate::graph::samples::small_graphs(8) {
            let n = graph.vertex_count();
            let mut maps = vec![Vec::new()];
            for vertex in 0..n {
                let longer = maps.iter().flat_map(|map: &Vec<usize>| {
                    let fits = |&to: &usize| {
                        (0..vertex).all(|v| {
                            map[v] != to && graph.has_edge(v, vertex) == graph.has_edge(map[v], to)
                        })
                    };
                    Vec::from_iter((0..n).filter(fits).map(|to| [&map[..], &[to]].concat()))
                });
                maps = longer.collect();
            }
            let rows = graph.adjacency().rows(&Vec::from_iter(0..n));
            let group = automorphisms(&rows, vec![(1 << n) - 1], &crate::Budget::default().start());
            assert_eq!(group.unwrap().order, maps.len() as f64, "{graph:?}");
        }
    }

    #[test]
    fn the_groups_of_named_graphs_have_their_published_orders() {
        let orders = [
            ("petersen", 120),
            ("sudoku:6", 3456),
            ("hypercube:5", 3840),
            ("queen:5x5", 8),
            ("latin:6", 1_036_800),
        ];
        for (name, order) in orders {
            let graph = crate::graph::named(name, 0).unwrap();
            let n = graph.vertex_count();
            let rows = graph.adjacency().rows(&Vec::from_iter(0..n));
            let group = automorphisms(&rows, vec![(1 << n) - 1], &crate::Budget::default().start());
            assert_eq!(group.unwrap().order, f64::from(order), "{name}");
        }
    }
}
