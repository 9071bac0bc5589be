//! The sweep's states: how they are packed, and what summing out a vertex does to one.
//!
//! A key has two fields for each vertex of the frontier. One is its distance from the first vertex of
//! its block. The other, used only at that first vertex, has a bit for each of its own colours that
//! the block has lost. So a key is the XOR of a code for each block, and an untouched vertex has code 0.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::Result;
use crate::budget::Meter;
use crate::graph::{Adjacency, ones, row_ones};

/// A bit for each named colour that is allowed, and [`UNNAMED`].
pub(super) type Palette = u128;
/// Stands for all the colours that no given or list names.
pub(super) const UNNAMED: Palette = 1 << (Palette::BITS - 1);

pub(super) type Key<const WORDS: usize> = [u64; WORDS];

/// The state `key` gains `term`.
#[derive(Clone, Copy)]
pub(super) struct Move<const WORDS: usize> {
    pub key: Key<WORDS>,
    pub term: Term,
}

/// An old state's polynomial, times the sum of `constant` and, if `linear`, the variable.
#[derive(Clone, Copy, Default)]
pub(super) struct Term {
    pub row: u32,
    pub shard: u8,
    pub linear: bool,
    pub constant: i16,
}

/// Where one vertex's fields lie, in bits from the start of a key.
struct Slot {
    vertex: usize,
    distance_at: usize,
    distance_mask: u64,
    lost_at: usize,
    /// The colours that it has and some other vertex lacks.
    losable: SmallVec<[u8; 16]>,
}

/// How the states of one frontier are packed.
pub(super) struct Layout {
    slots: Vec<Slot>,
    bits: usize,
}

impl Layout {
    /// `shared` holds the colours of every palette.
    pub fn new(frontier: &[usize], palettes: &[Palette], shared: Palette) -> Self {
        let (mut slots, mut bits) = (Vec::new(), 0usize);
        for (place, &vertex) in frontier.iter().enumerate() {
            let width = (usize::BITS - place.leading_zeros()) as usize;
            let distance_at = if bits % 64 + width > 64 { bits.next_multiple_of(64) } else { bits };
            let at_risk = palettes[vertex] & !shared;
            let colours = row_ones([at_risk as u64, (at_risk >> 64) as u64]);
            let losable: SmallVec<_> = colours.map(|colour| colour as u8).collect();
            let lost_at = distance_at + width;
            bits = lost_at + losable.len();
            slots.push(Slot {
                vertex,
                distance_at,
                distance_mask: (1 << width) - 1,
                lost_at,
                losable,
            });
        }
        Self { slots, bits }
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn words(&self) -> usize {
        self.bits.div_ceil(64)
    }
}

/// Vertices that must have one colour. Its sets are over the places of a [`Summation`].
#[derive(Clone, Copy)]
struct Block {
    members: u64,
    neighbours: u64,
    palette: Palette,
}

impl Block {
    #[inline]
    fn merged(self, other: Self) -> Self {
        Self {
            members: self.members | other.members,
            neighbours: self.neighbours | other.neighbours,
            palette: self.palette & other.palette,
        }
    }
}

/// The summing out of one vertex. It has place 0, and the next frontier has the places from 1.
pub(super) struct Summation<'a> {
    before: &'a Layout,
    after: &'a Layout,
    /// The place of each vertex of the old frontier.
    places: Vec<usize>,
    /// Each place as a block of its own, without the edges of place 0.
    singles: Vec<Block>,
    neighbours: u64,
    /// The number of unnamed colours, less the variable.
    unnamed: i16,
}

impl<'a> Summation<'a> {
    pub fn new(
        graph: &Adjacency,
        palettes: &[Palette],
        vertex: usize,
        (before, after): (&'a Layout, &'a Layout),
        unnamed: i16,
    ) -> Self {
        let later = after.slots.iter().map(|slot| slot.vertex);
        let vertices: Vec<usize> = std::iter::once(vertex).chain(later).collect();
        let neighbours = |v: usize| -> u64 {
            (1..vertices.len()).map(|at| u64::from(graph.joins(v, vertices[at])) << at).sum()
        };
        let single = |(place, &v): (usize, &usize)| Block {
            members: 1 << place,
            neighbours: if place == 0 { 0 } else { neighbours(v) },
            palette: palettes[v],
        };
        Self {
            before,
            after,
            places: before
                .slots
                .iter()
                .map(|s| vertices.partition_point(|&v| v < s.vertex))
                .collect(),
            singles: vertices.iter().enumerate().map(single).collect(),
            neighbours: neighbours(vertex),
            unnamed,
        }
    }

    /// The moves from the states of one shard, dealt into `count` hands by their new state.
    ///
    /// The vertex's edges give a term for each set of neighbouring blocks, which merges them with
    /// its own block and has the sign of the set's size.
    pub fn moves<const WORDS: usize>(
        &self,
        shard: u8,
        keys: &[Key<WORDS>],
        count: usize,
        meter: &Meter,
    ) -> Result<Vec<Vec<Move<WORDS>>>> {
        let mut hands = vec![Vec::new(); count];
        let mut deal = |key: Key<WORDS>, term: Term| {
            if term.linear || term.constant != 0 {
                // Salted, so that the keys of one hand still differ in the hash that will group them.
                let hash = u64::from(FxBuildHasher.hash_one((count, key)) as u32);
                hands[((hash * count as u64) >> 32) as usize].push(Move { key, term });
            }
        };
        let (mut blocks, mut first_of) = (self.singles.clone(), [0; 64]);
        let (mut pending, mut work) = (Vec::new(), 0u32);
        for (row, key) in (0..).zip(keys) {
            let firsts = self.unpack(key, &mut blocks, &mut first_of);
            let others = ones(firsts & !1).fold([0; WORDS], |key, at| self.toggle(key, blocks[at]));
            let touched = ones(self.neighbours).fold(0u64, |set, at| set | 1 << first_of[at]);

            // The term that merges nothing. If the block ends here, its colour is chosen freely.
            let own = blocks[0];
            let plain_key = self.toggle(others, own);
            let mut plain = Term { row, shard, linear: false, constant: 1 };
            if own.members == 1 {
                plain.linear = own.palette & UNNAMED != 0;
                plain.constant = (own.palette & !UNNAMED).count_ones() as i16;
                plain.constant += if plain.linear { self.unnamed } else { 0 };
            }
            pending.push((own, others, touched, -1));
            while let Some((block, others, mut untried, sign)) = pending.pop() {
                if work.is_multiple_of(4096) {
                    meter.check()?;
                }
                work = work.wrapping_add(1);
                while untried != 0 {
                    let next = blocks[untried.trailing_zeros() as usize];
                    untried &= untried - 1;
                    let merged = block.merged(next);
                    if merged.members & merged.neighbours != 0 || merged.palette == 0 {
                        continue;
                    }
                    let others = self.toggle(others, next);
                    let key = self.toggle(others, merged);
                    if key == plain_key {
                        plain.constant += sign;
                    } else {
                        deal(key, Term { row, shard, linear: false, constant: sign });
                    }
                    pending.push((merged, others, untried, -sign));
                }
            }
            deal(plain_key, plain);
        }
        Ok(hands)
    }

    /// Puts each block of an old state at its first place, and returns the set of those places.
    fn unpack<const WORDS: usize>(
        &self,
        key: &Key<WORDS>,
        blocks: &mut [Block],
        first_of: &mut [u8; 64],
    ) -> u64 {
        let mut firsts = u64::MAX >> (64 - blocks.len());
        blocks.copy_from_slice(&self.singles);
        *first_of = const {
            let (mut places, mut at) = ([0; 64], 0);
            while at < 64 {
                places[at] = at as u8;
                at += 1;
            }
            places
        };
        for (at, (slot, &place)) in self.before.slots.iter().zip(&self.places).enumerate() {
            let distance =
                key[slot.distance_at / 64] >> (slot.distance_at % 64) & slot.distance_mask;
            if distance == 0 {
                for (bit, &colour) in (slot.lost_at..).zip(&slot.losable) {
                    blocks[place].palette ^=
                        Palette::from(key[bit / 64] >> (bit % 64) & 1) << colour;
                }
            } else {
                let first = self.places[at - distance as usize];
                blocks[first] = blocks[first].merged(self.singles[place]);
                first_of[place] = first as u8;
                firsts ^= 1 << place;
            }
        }
        firsts
    }

    /// Adds a block to a new state's key, or takes it out again.
    #[inline]
    fn toggle<const WORDS: usize>(&self, mut key: Key<WORDS>, block: Block) -> Key<WORDS> {
        let mut members = ones(block.members >> 1);
        let Some(first) = members.next() else { return key };
        let slot = &self.after.slots[first];
        for (bit, &colour) in (slot.lost_at..).zip(&slot.losable) {
            key[bit / 64] ^= ((!block.palette >> colour) as u64 & 1) << (bit % 64);
        }
        for member in members {
            let at = self.after.slots[member].distance_at;
            key[at / 64] ^= ((member - first) as u64) << (at % 64);
        }
        key
    }
}
