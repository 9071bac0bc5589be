//! The adjacency matrix as rows of bits, for engines on dense graphs.

use super::Adjacency;
use crate::Result;
use crate::budget::Meter;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BitMatrix {
    vertices: usize,
    words: usize,
    bits: Vec<u64>,
}

impl BitMatrix {
    pub(crate) fn empty(vertices: usize, meter: &Meter) -> Result<Self> {
        let words = vertices.div_ceil(64);
        meter.reserve(8 * words as u64 * vertices as u64, "the adjacency matrix")?;
        Ok(Self { vertices, words, bits: vec![0; words * vertices] })
    }

    pub(crate) fn new(adjacency: &Adjacency, meter: &Meter) -> Result<Self> {
        let mut matrix = Self::empty(adjacency.len(), meter)?;
        for u in 0..adjacency.len() {
            for &v in adjacency.of(u) {
                matrix.join(u, v as usize);
            }
        }
        Ok(matrix)
    }

    pub(crate) fn len(&self) -> usize {
        self.vertices
    }

    /// The length of a row.
    pub(crate) fn words(&self) -> usize {
        self.words
    }

    /// The row that holds every vertex.
    pub(crate) fn full_row(&self) -> Vec<u64> {
        (0..self.words)
            .map(|at| u64::MAX >> (64 * (at + 1)).saturating_sub(self.vertices))
            .collect()
    }

    #[inline]
    pub(crate) fn row(&self, vertex: usize) -> &[u64] {
        &self.bits[vertex * self.words..][..self.words]
    }

    #[inline]
    pub(crate) fn joins(&self, u: usize, v: usize) -> bool {
        self.row(u)[v / 64] >> (v % 64) & 1 == 1
    }

    pub(crate) fn join(&mut self, u: usize, v: usize) {
        self.bits[u * self.words + v / 64] |= 1 << (v % 64);
        self.bits[v * self.words + u / 64] |= 1 << (u % 64);
    }
}

/// The positions of the set bits of `word`, from the lowest.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

/// The positions of the set bits of a row of words, from the lowest.
#[inline]
pub(crate) fn row_ones(row: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    row.into_iter().enumerate().flat_map(|(at, word)| ones(word).map(move |bit| 64 * at + bit))
}
