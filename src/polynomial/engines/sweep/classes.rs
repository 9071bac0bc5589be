//! The rule for a count with few colours. A state is a proper colouring of the frontier, in which the
//! unnamed colours are numbered as they first appear. Its value is the ways to extend any one such
//! colouring to the vertices that have gone.

use rustc_hash::FxHashMap;

use super::moves::{Dealer, Frontiers, Key, Rule};
use super::partitions::{Palette, UNNAMED};
use crate::Result;
use crate::graph::{Adjacency, ones};

/// The most colours, named or not. Each is a bit of a word.
pub(super) const MOST_COLOURS: u32 = 32;

pub(super) struct Classes<'a> {
    pub graph: &'a Adjacency,
    pub palettes: Vec<Palette>,
    pub named: u8,
    pub colours: u8,
}

/// The colour at each place of a bag.
type Colours = [u8; 64];

/// A bag, of which some places come with colours and the rest must be given them.
struct Bag {
    known: Vec<usize>,
    /// Each other place, its neighbours that have colours by then, and the colours that it may take.
    new: Vec<(usize, u64, u64)>,
}

impl Classes<'_> {
    /// The bits for a colour. They divide a word.
    fn bits(&self) -> usize {
        (u8::BITS - self.colours.saturating_sub(1).leading_zeros()).next_power_of_two() as usize
    }

    pub fn words(&self, frontier: &[usize]) -> usize {
        (frontier.len() * self.bits()).div_ceil(64)
    }

    fn bag(&self, vertices: &[usize], known: &[usize]) -> Bag {
        let known =
            Vec::from_iter(known.iter().map(|v| vertices.partition_point(|other| other < v)));
        let mut coloured: u64 = known.iter().map(|place| 1 << place).sum();
        let new = (0..vertices.len()).filter(|place| !known.contains(place)).map(|place| {
            let (vertex, palette) = (vertices[place], self.palettes[vertices[place]]);
            let neighbours = ones(coloured)
                .filter(|&other| self.graph.joins(vertex, vertices[other]))
                .map(|at| 1 << at)
                .sum();
            let unnamed =
                if palette & UNNAMED == 0 { 0 } else { (1 << self.colours) - (1 << self.named) };
            coloured |= 1 << place;
            (place, neighbours, palette as u64 | unnamed)
        });
        Bag { new: new.collect(), known }
    }

    /// Shows `visit` each way to colour the rest of a bag.
    fn extend<const WORDS: usize>(
        &self,
        bag: &Bag,
        key: &Key<WORDS>,
        visit: &mut impl FnMut(&Colours) -> Result<()>,
    ) -> Result<()> {
        let (mut colours, mut used, bits) = ([0; 64], self.named, self.bits());
        for (at, &place) in bag.known.iter().enumerate() {
            colours[place] = (key[at * bits / 64] >> (at * bits % 64) & ((1 << bits) - 1)) as u8;
            used = used.max(colours[place] + 1);
        }
        extend_from(&bag.new, &mut colours, used, visit)
    }

    /// The key of some colours, and the unnamed colours among them.
    #[inline(always)]
    fn packed<const WORDS: usize>(&self, colours: impl Iterator<Item = u8>) -> (Key<WORDS>, u64) {
        let (mut key, mut names, mut next, mut seen, bits) =
            ([0; WORDS], [0; 64], self.named, 0u64, self.bits());
        for (at, colour) in colours.enumerate() {
            let is_new = (colour >= self.named) & (seen >> colour & 1 == 0);
            let name = &mut names[usize::from(colour) % 64];
            *name = if is_new {
                next
            } else if colour < self.named {
                colour
            } else {
                *name
            };
            (next, seen) = (next + u8::from(is_new), seen | u64::from(is_new) << colour);
            key[at * bits / 64] |= u64::from(*name) << (at * bits % 64);
        }
        (key, seen)
    }
}

/// Only the first of the colours that are not `used` is tried. It goes no deeper than a bag is wide.
fn extend_from(
    new: &[(usize, u64, u64)],
    colours: &mut Colours,
    used: u8,
    visit: &mut impl FnMut(&Colours) -> Result<()>,
) -> Result<()> {
    let Some((&(place, neighbours, allowed), later)) = new.split_first() else {
        return visit(colours);
    };
    let taken = ones(neighbours).fold(0, |taken, other| taken | 1 << colours[other]);
    for colour in ones(allowed & !taken & ((2 << used) - 1)) {
        colours[place] = colour as u8;
        extend_from(later, colours, used.max(colour as u8 + 1), visit)?;
    }
    Ok(())
}

impl<const WORDS: usize> Rule<WORDS> for Classes<'_> {
    fn sum(
        &self,
        vertex: usize,
        frontiers: Frontiers,
        keys: &[Key<WORDS>],
        dealer: &mut Dealer<WORDS>,
    ) -> Result<()> {
        let bag = self.bag(&[&[vertex], frontiers.after].concat(), frontiers.before);
        keys.iter().enumerate().try_for_each(|(row, key)| {
            self.extend(&bag, key, &mut |colours| {
                let (key, seen) = self.packed(colours[1..=frontiers.after.len()].iter().copied());
                // A colour that the frontier does not show could have been any such one.
                let is_unseen = colours[0] >= self.named && seen >> colours[0] & 1 == 0;
                let ways = if is_unseen {
                    u32::from(self.colours - self.named) - seen.count_ones()
                } else {
                    1
                };
                dealer.deal(key, row, ways.into(), [0, 0]);
                dealer.pace.spend(20)
            })
        })
    }

    fn join(
        &self,
        frontiers: Frontiers,
        left: &[Key<WORDS>],
        right: &[Key<WORDS>],
        dealer: &mut Dealer<WORDS>,
    ) -> Result<()> {
        let (bag, theirs) = (
            self.bag(frontiers.after, frontiers.before),
            self.bag(frontiers.after, frontiers.other).known,
        );
        let row_of = FxHashMap::from_iter(right.iter().zip(0..));
        let mut moves = Vec::new();
        for (row, key) in left.iter().enumerate() {
            self.extend(&bag, key, &mut |colours| {
                let shown = self.packed(theirs.iter().map(|&place| colours[place])).0;
                let both = || self.packed(colours[..frontiers.after.len()].iter().copied()).0;
                moves.extend(row_of.get(&shown).map(|&partner| (partner, both())));
                dealer.pace.spend(20)
            })?;
            moves.sort_unstable_by_key(|&(partner, _): &(usize, _)| partner);
            for (partner, key) in moves.drain(..) {
                dealer.deal(key, row * right.len() + partner, 1, [0, 0]);
            }
        }
        Ok(())
    }
}
