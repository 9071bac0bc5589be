//! Rows of bits in one flat array: an adjacency matrix, or any other table of sets.

use super::{Adjacency, BitRow};
use crate::Result;
use crate::budget::Meter;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct BitMatrix {
    columns: usize,
    words: usize,
    bits: Vec<u64>,
}

impl BitMatrix {
    /// A table with no bit set. The caller has made sure of the room for it.
    pub(crate) fn blank(rows: usize, columns: usize) -> Self {
        let words = columns.div_ceil(64);
        Self { columns, words, bits: vec![0; words * rows] }
    }

    /// The adjacency matrix of a graph with no edge.
    pub(crate) fn empty(vertices: usize, meter: &Meter) -> Result<Self> {
        meter
            .reserve(8 * vertices.div_ceil(64) as u64 * vertices as u64, "the adjacency matrix")?;
        Ok(Self::blank(vertices, vertices))
    }

    pub(crate) fn new(adjacency: &Adjacency, meter: &Meter) -> Result<Self> {
        let mut matrix = Self::empty(adjacency.len(), meter)?;
        for u in 0..adjacency.len() {
            let row = matrix.row_mut(u);
            for v in adjacency.neighbours(u) {
                row.put(v);
            }
        }
        Ok(matrix)
    }

    /// The number of columns, or of vertices.
    pub(crate) fn len(&self) -> usize {
        self.columns
    }

    /// The length of a row.
    pub(crate) fn words(&self) -> usize {
        self.words
    }

    /// The row that holds every vertex.
    pub(crate) fn full_row(&self) -> Vec<u64> {
        (0..self.words).map(|at| u64::MAX >> (64 * (at + 1)).saturating_sub(self.columns)).collect()
    }

    #[inline]
    pub(crate) fn row(&self, vertex: usize) -> &[u64] {
        &self.bits[vertex * self.words..][..self.words]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, vertex: usize) -> &mut [u64] {
        &mut self.bits[vertex * self.words..][..self.words]
    }

    #[inline]
    pub(crate) fn joins(&self, u: usize, v: usize) -> bool {
        self.row(u).has(v)
    }

    #[inline]
    pub(crate) fn join(&mut self, u: usize, v: usize) {
        self.row_mut(u).put(v);
        self.row_mut(v).put(u);
    }
}
