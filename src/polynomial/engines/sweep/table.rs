//! States with their polynomials.

use super::moves::Key;
use super::rows::{Row, Shape};

/// Where a row lies.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub start: usize,
    pub length: u32,
    pub shard: u32,
    pub weight: u16,
}

/// The rows of a table. Each shard was written by one thread.
pub(super) struct Rows {
    pub places: Vec<Place>,
    pub shards: Vec<Vec<i64>>,
    pub shape: Shape,
}

impl Rows {
    #[inline(always)]
    pub fn get(&self, row: usize) -> Row<'_> {
        let Place { start, length, shard, weight } = self.places[row];
        Row {
            words: &self.shards[shard as usize][start..][..length as usize],
            weight: weight.into(),
        }
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn mean_words(&self) -> usize {
        self.shards.iter().map(Vec::len).sum::<usize>() / self.len().max(1)
    }
}

pub(super) struct Table<const WORDS: usize> {
    pub keys: Vec<Key<WORDS>>,
    pub rows: Rows,
}

impl<const WORDS: usize> Table<WORDS> {
    /// The empty state, with the polynomial 1.
    pub fn start() -> Self {
        let place = Place { start: 0, length: Row::ONE.words.len() as u32, shard: 0, weight: 1 };
        Self {
            keys: vec![[0; WORDS]],
            rows: Rows { places: vec![place], shards: vec![Row::ONE.words.into()], shape: [1; 3] },
        }
    }
}
