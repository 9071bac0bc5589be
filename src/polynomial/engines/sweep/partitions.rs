//! Partitions of a frontier as states: how they are packed, and how two are laid over each other.
//!
//! A key has two fields for each vertex of the frontier. One is its distance from the first vertex of
//! its block. The other, used only at that first vertex, has a bit for each of its own colours that
//! the block has lost. So a key is the XOR of a code for each block, and an untouched vertex has code 0.

use smallvec::SmallVec;

use super::moves::{Dealer, Frontiers, Key};
use crate::Result;
use crate::graph::{Adjacency, ones, row_ones};

/// A bit for each named colour that is allowed, and [`UNNAMED`].
pub(super) type Palette = u128;
/// Stands for all the colours that no given or list names.
pub(super) const UNNAMED: Palette = 1 << (Palette::BITS - 1);

/// A palette has a bit for each named colour, and one for all the others.
pub(crate) const NAMED_COLOURS: usize = Palette::BITS as usize - 1;

/// Where one vertex's fields lie, in bits from the start of a key.
struct Slot {
    distance_at: usize,
    distance_mask: u64,
    lost_at: usize,
    /// The colours that it has and some other vertex lacks.
    losable: SmallVec<[u8; 16]>,
}

/// How the states of one frontier are packed.
struct Layout {
    slots: Vec<Slot>,
    bits: usize,
}

impl Layout {
    /// `shared` holds the colours of every palette.
    fn new(frontier: &[usize], palettes: &[Palette], shared: Palette) -> Self {
        let (mut slots, mut bits) = (Vec::new(), 0usize);
        for (place, &vertex) in frontier.iter().enumerate() {
            let width = (usize::BITS - place.leading_zeros()) as usize;
            let distance_at = if bits % 64 + width > 64 { bits.next_multiple_of(64) } else { bits };
            let at_risk = palettes[vertex] & !shared;
            let colours = row_ones([at_risk as u64, (at_risk >> 64) as u64]);
            let losable: SmallVec<_> = colours.map(|colour| colour as u8).collect();
            let lost_at = distance_at + width;
            bits = lost_at + losable.len();
            slots.push(Slot { distance_at, distance_mask: (1 << width) - 1, lost_at, losable });
        }
        Self { slots, bits }
    }

    fn words(&self) -> usize {
        self.bits.div_ceil(64)
    }
}

/// Vertices that belong together. Its sets are over the places of a [`Stage`].
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub members: u64,
    neighbours: u64,
    pub palette: Palette,
}

impl Block {
    #[inline(always)]
    pub fn merged(self, other: Self) -> Self {
        Self {
            members: self.members | other.members,
            neighbours: self.neighbours | other.neighbours,
            palette: self.palette & other.palette,
        }
    }

    /// Whether it holds no edge, and has a colour left.
    #[inline(always)]
    pub fn is_possible(self) -> bool {
        self.members & self.neighbours == 0 && self.palette != 0
    }
}

/// What blocks may be.
pub(super) struct Partitions<'a> {
    /// The edges that no block may hold, if there are such.
    apart: Option<&'a Adjacency>,
    palettes: Vec<Palette>,
    /// The colours of every palette.
    shared: Palette,
}

impl<'a> Partitions<'a> {
    pub fn new(apart: Option<&'a Adjacency>, palettes: Vec<Palette>) -> Self {
        Self { apart, shared: shared_colours(&palettes), palettes }
    }

    /// The words of a key on this frontier.
    pub fn words(&self, frontier: &[usize]) -> usize {
        Layout::new(frontier, &self.palettes, self.shared).words()
    }

    /// The `vertex` that leaves has place 0, and the next frontier has the places from 1.
    pub fn stage(&self, vertex: Option<usize>, before: &[usize], after: &[usize]) -> Stage {
        let neighbours = |v: usize| -> u64 {
            let joined =
                |&(u, _): &(&usize, u32)| self.apart.is_some_and(|graph| graph.joins(v, *u));
            after.iter().zip(1..).filter(joined).map(|(_, place)| 1 << place).sum()
        };
        let own = Block {
            members: 1,
            neighbours: 0,
            palette: vertex.map_or(UNNAMED, |v| self.palettes[v]),
        };
        let single = |(&v, place): (&usize, u32)| Block {
            members: 1 << place,
            neighbours: neighbours(v),
            palette: self.palettes[v],
        };
        let singles = Vec::from_iter([own].into_iter().chain(after.iter().zip(1..).map(single)));
        Stage {
            before: Layout::new(before, &self.palettes, self.shared),
            after: Layout::new(after, &self.palettes, self.shared),
            places: before.iter().map(|v| after.binary_search(v).map_or(0, |at| at + 1)).collect(),
            blocks: singles.clone(),
            singles,
            first_of: IN_PLACE,
        }
    }

    /// Lays each pair of partitions over each other. If that leaves every block possible, `deal` gets the
    /// new key, the pair's row, and the number of cycles that it closes.
    pub fn join<const WORDS: usize>(
        &self,
        Frontiers { before, other, after }: Frontiers,
        [left, right]: [&[Key<WORDS>]; 2],
        dealer: &mut Dealer<WORDS>,
        deal: impl Fn(&mut Dealer<WORDS>, Key<WORDS>, usize, usize),
    ) -> Result<()> {
        let (mut ours, mut theirs) =
            (self.stage(None, before, after), self.stage(None, other, after));
        let rights = Vec::from_iter(right.iter().map(|key| theirs.changed_blocks(key)));
        let mut blocks = Vec::new();
        for (row, key) in left.iter().enumerate() {
            dealer.pace.spend(20 * rights.len())?;
            let own = ours.changed_blocks(key);
            'pairs: for (row, theirs) in (row * right.len()..).zip(&rights) {
                blocks.clone_from(&own);
                let mut cycles = 0;
                for &block in theirs {
                    let mut merged = block;
                    for met in blocks.extract_if(.., |met| met.members & block.members != 0) {
                        cycles += (met.members & block.members).count_ones() as usize - 1;
                        merged = merged.merged(met);
                    }
                    if !merged.is_possible() {
                        continue 'pairs;
                    }
                    blocks.push(merged);
                }
                deal(
                    dealer,
                    blocks.iter().fold([0; WORDS], |key, &block| ours.toggle(key, block)),
                    row,
                    cycles,
                );
            }
        }
        Ok(())
    }
}

pub(super) fn shared_colours(palettes: &[Palette]) -> Palette {
    palettes.iter().fold(Palette::MAX, |shared, palette| shared & palette)
}

const IN_PLACE: [u8; 64] = {
    let (mut places, mut at) = ([0; 64], 0);
    while at < 64 {
        places[at] = at as u8;
        at += 1;
    }
    places
};

/// Reads the states of one frontier, and writes those of the next.
pub(super) struct Stage {
    before: Layout,
    after: Layout,
    /// The place of each vertex of the old frontier.
    places: Vec<usize>,
    /// Each place as a block of its own, without the edges of place 0.
    singles: Vec<Block>,
    /// The blocks of the state that was last unpacked, each at its first place.
    pub blocks: Vec<Block>,
    /// The first place of each place's block.
    pub first_of: [u8; 64],
}

impl Stage {
    /// Fills in the blocks of an old state, and returns the set of their first places.
    #[inline(always)]
    fn unpack<const WORDS: usize>(&mut self, key: &Key<WORDS>) -> u64 {
        let Self { blocks, first_of, singles, .. } = self;
        let mut firsts = u64::MAX >> (64 - blocks.len());
        blocks.copy_from_slice(singles);
        *first_of = IN_PLACE;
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
                blocks[first] = blocks[first].merged(singles[place]);
                first_of[place] = first as u8;
                firsts ^= 1 << place;
            }
        }
        firsts
    }

    /// Unpacks an old state, and gives the new key of its blocks but the one at place 0.
    #[inline(always)]
    pub fn open<const WORDS: usize>(&mut self, key: &Key<WORDS>) -> Key<WORDS> {
        let mut others = [0; WORDS];
        for first in ones(self.unpack(key) & !1) {
            others = self.toggle(others, self.blocks[first]);
        }
        others
    }

    /// The blocks of an old state that are more than an untouched vertex.
    fn changed_blocks<const WORDS: usize>(&mut self, key: &Key<WORDS>) -> Vec<Block> {
        let firsts = ones(self.unpack(key));
        let is_changed = |&at: &usize| {
            self.blocks[at].members != 1 << at
                || self.blocks[at].palette != self.singles[at].palette
        };
        firsts.filter(is_changed).map(|at| self.blocks[at]).collect()
    }

    /// Adds a block to a new state's key, or takes it out again.
    #[inline(always)]
    pub fn toggle<const WORDS: usize>(&self, mut key: Key<WORDS>, block: Block) -> Key<WORDS> {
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
