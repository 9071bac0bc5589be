//! Splits the vertices into cells that no count of neighbours tells apart.
//!
//! A cell is a word, and `rows` holds each vertex's neighbours as one.

use crate::graph::ones;

/// An ordered partition of the vertices.
pub(super) type Cells = Vec<u64>;

/// The first cell that has several vertices.
pub(super) fn target(cells: &Cells) -> Option<u64> {
    cells.iter().copied().find(|cell| !cell.is_power_of_two())
}

/// Puts `vertex` in a cell of its own, and refines.
pub(super) fn individualised(rows: &[u64], cells: &Cells, vertex: usize) -> Cells {
    let single = 1 << vertex;
    refined(rows, cells.iter().map(|cell| cell & !single).chain([single]).collect(), vec![single])
}

/// Splits cells by their vertices' numbers of neighbours in each splitter, and splits by the
/// fragments in turn. No choice depends on the vertices' names.
pub(super) fn refined(rows: &[u64], mut cells: Cells, mut splitters: Vec<u64>) -> Cells {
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
