//! The symmetries of a graph of under 64 vertices, by individualisation and refinement
//! (McKay, *Practical graph isomorphism*, 1981).

use crate::Result;
use crate::budget::Meter;
use crate::graph::ones;

/// A group of permutations of the vertices.
#[derive(Clone)]
pub(super) struct Group {
    pub generators: Vec<Vec<usize>>,
    pub order: f64,
}

impl Group {
    /// The vertices to which the group can send `vertex`.
    pub fn orbit(&self, vertex: usize) -> u64 {
        let (mut orbit, mut fresh) = (0, 1u64 << vertex);
        while fresh != 0 {
            orbit |= fresh;
            let images = ones(fresh).flat_map(|v| self.generators.iter().map(move |map| map[v]));
            fresh = images.fold(0, |set, v| set | 1 << v) & !orbit;
        }
        orbit
    }
}

/// An ordered partition of the vertices.
type Cells = Vec<u64>;

/// The automorphisms that keep each of `cells` in place. `rows` holds each vertex's neighbours.
pub(super) fn automorphisms(rows: &[u64], mut cells: Cells, meter: &Meter) -> Result<Group> {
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

/// The first cell that has several vertices.
fn target(cells: &Cells) -> Option<u64> {
    cells.iter().copied().find(|cell| !cell.is_power_of_two())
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

fn individualised(rows: &[u64], cells: &Cells, vertex: usize) -> Cells {
    let single = 1 << vertex;
    refined(rows, cells.iter().map(|cell| cell & !single).chain([single]).collect(), vec![single])
}

/// Splits cells by their vertices' numbers of neighbours in each splitter, and splits by the
/// fragments in turn. No choice depends on the vertices' names.
fn refined(rows: &[u64], mut cells: Cells, mut splitters: Vec<u64>) -> Cells {
    while let Some(splitter) = splitters.pop() {
        let degree = |vertex: usize| (rows[vertex] & splitter).count_ones();
        for at in 0..cells.len() {
            if cells[at].is_power_of_two() {
                continue;
            }
            let degrees = ones(cells[at]).fold(0u64, |set, v| set | 1 << degree(v));
            for wanted in ones(degrees).skip(1) {
                let members = ones(cells[at]).filter(|&v| degree(v) as usize == wanted);
                let fragment = members.fold(0, |set, v| set | 1 << v);
                cells[at] ^= fragment;
                cells.push(fragment);
                splitters.push(fragment);
            }
        }
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::polynomial::piece::Piece;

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
            let rows = Piece::new(n, graph.edges()).rows(&Vec::from_iter(0..n));
            let group = automorphisms(&rows, vec![(1 << n) - 1], &crate::Budget::default().start());
            assert_eq!(group.unwrap().order, f64::from(order), "{name}");
        }
    }
}
