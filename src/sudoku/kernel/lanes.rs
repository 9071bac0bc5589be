//! Nodes side by side, and the arithmetic that works on three fields of each at once.

use fearless_simd::prelude::*;

use super::node::{DIGITS, FIELD_BITS, Node, ONES, PLACED, WORDS, diagonal_of};

/// The same on every instruction set, which takes them a vector's worth at a time.
pub const LANES: usize = 64;

/// A bit for each lane.
pub type LaneSet = u64;

/// One word of every lane's node.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [u32; LANES]);

impl Default for Row {
    fn default() -> Self {
        Self([0; LANES])
    }
}

/// A [`Node`] in each lane, stored so that a vector holds the same word of several.
#[derive(Default)]
pub struct Lanes {
    pub words: [Row; WORDS],
    /// Where each stuck lane should split.
    pub choice: Row,
}

pub const ALL: u32 = DIGITS * ONES;
pub const GUARDS: u32 = ONES << 9;

pub type Vector<S> = <S as Simd>::u32s;

impl Lanes {
    #[inline(always)]
    pub fn copy(&self, lane: usize, node: &mut Node) {
        for (word, row) in node.words.iter_mut().zip(&self.words) {
            *word = row.0[lane];
        }
    }

    /// Puts a puzzle in a lane.
    #[inline(never)]
    pub fn begin(&mut self, lane: usize, cells: &[u8; 81]) {
        let words = [diagonal_of::<0>(cells), diagonal_of::<1>(cells), diagonal_of::<2>(cells)];
        for (row, &word) in self.words.iter_mut().zip(words.as_flattened()) {
            row.0[lane] = word;
        }
        self.words[PLACED].0[lane] = 0;
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, node: &Node) {
        for (row, &word) in self.words.iter_mut().zip(&node.words) {
            row.0[lane] = word;
        }
    }
}

/// The lanes that one vector covers.
#[derive(Clone, Copy)]
pub struct Vectors<S> {
    pub simd: S,
    pub first: usize,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn load(self, row: &Row) -> Vector<S> {
        Vector::<S>::from_slice(self.simd, &row.0[self.first..][..Vector::<S>::LEN])
    }

    #[inline(always)]
    pub fn store(self, vector: Vector<S>, row: &mut Row) {
        vector.store_slice(&mut row.0[self.first..][..Vector::<S>::LEN]);
    }

    #[inline(always)]
    pub fn splat(self, word: u32) -> Vector<S> {
        Vector::<S>::splat(self.simd, word)
    }

    #[inline(always)]
    pub fn diagonal(self, words: &[Row; WORDS], diagonal: usize) -> [Vector<S>; 9] {
        let mut cells = [self.splat(0); 9];
        for (cell, row) in cells.iter_mut().zip(&words[9 * diagonal..]) {
            *cell = self.load(row);
        }
        cells
    }
}

/// Rotates the fields, leaving stray bits above the top one.
#[inline(always)]
pub fn moved_down<S: Simd>(mut words: [Vector<S>; 3], bands: u32) -> [Vector<S>; 3] {
    for word in &mut words {
        *word = *word << (bands * FIELD_BITS) | *word >> ((3 - bands) * FIELD_BITS);
    }
    words
}

/// Adding 511 to a field subtracts 1 from it, and carries into its guard unless it was empty.
#[inline(always)]
pub fn occupied<S: Simd>(word: Vector<S>) -> Vector<S> {
    (word + ALL) & GUARDS
}

#[inline(always)]
pub fn without_lowest<S: Simd>(word: Vector<S>) -> Vector<S> {
    (word + ALL) & word
}

/// Every digit of each field whose guard is set.
#[inline(always)]
pub fn whole_fields<S: Simd>(guards: Vector<S>) -> Vector<S> {
    guards - (guards >> 9)
}
