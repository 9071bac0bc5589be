//! Moves from old states to new ones, and their grouping by the state that they lead to.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Result;
use crate::budget::Meter;
use crate::budget::step::Pace;

/// A packed state. The one state of an empty frontier is all zeros.
pub(super) type Key<const WORDS: usize> = [u64; WORDS];

/// An old polynomial times a monomial. Polynomials in one variable have only `along`.
#[derive(Clone, Copy, Default)]
pub(super) struct Term {
    /// The old state, or in a join the pair of them.
    pub row: u32,
    pub factor: i32,
    pub along: u16,
    pub across: u16,
}

/// The frontiers of a stage, each in rising order.
#[derive(Clone, Copy)]
pub(super) struct Frontiers<'a> {
    pub before: &'a [usize],
    /// That of the right table of a join.
    pub other: &'a [usize],
    pub after: &'a [usize],
}

/// What a kind of polynomial supplies. It must deal in the order of the rows, since shards are cut by them.
pub(super) trait Rule<const WORDS: usize>: Sync {
    /// Deals the moves by which a `vertex` leaves some states, whose rows count from the dealer's first.
    fn sum(
        &self,
        vertex: usize,
        frontiers: Frontiers,
        keys: &[Key<WORDS>],
        dealer: &mut Dealer<WORDS>,
    ) -> Result<()>;

    /// Deals the moves from pairs of states. The right one's row turns fastest.
    fn join(
        &self,
        frontiers: Frontiers,
        left: &[Key<WORDS>],
        right: &[Key<WORDS>],
        dealer: &mut Dealer<WORDS>,
    ) -> Result<()>;
}

pub(super) type Hand<const WORDS: usize> = Vec<(Key<WORDS>, Term)>;

/// Deals moves into hands by their new state, so that each hand can be grouped alone.
pub(super) struct Dealer<'a, const WORDS: usize> {
    pub hands: Vec<Hand<WORDS>>,
    pub first_row: usize,
    pub pace: Pace<'a>,
}

impl<const WORDS: usize> Dealer<'_, WORDS> {
    /// The state `key` gains a `row` times `factor` and the powers `along` and `across`.
    #[inline(always)]
    pub fn deal(
        &mut self,
        key: Key<WORDS>,
        row: usize,
        mut factor: i64,
        [along, across]: [u16; 2],
    ) {
        // Salted, so that the keys of one hand still differ in the hash that will group them.
        let (count, row) = (self.hands.len(), (self.first_row + row) as u32);
        let hash = u64::from(FxBuildHasher.hash_one((count, key)) as u32);
        let hand = &mut self.hands[((hash * count as u64) >> 32) as usize];
        while factor != 0 {
            let part = factor.clamp(i32::MIN.into(), i32::MAX.into());
            hand.push((key, Term { row, factor: part as i32, along, across }));
            factor -= part;
        }
    }
}

/// New states with their terms, in the order of their first rows.
pub(super) struct Arrivals<const WORDS: usize> {
    /// Each state, with its first row and the start of its terms.
    pub states: Vec<(Key<WORDS>, u32, u32)>,
    terms: Vec<Term>,
}

impl<const WORDS: usize> Arrivals<WORDS> {
    /// A counting sort, on numbers given to the keys as they first come. The hands are in order of rows.
    pub fn new(hands: Vec<Hand<WORDS>>, meter: &Meter) -> Result<Self> {
        let total: usize = hands.iter().map(Vec::len).sum();
        let mut number_of = FxHashMap::with_capacity_and_hasher(total / 2, FxBuildHasher);
        let (mut states, mut numbers) = (Vec::with_capacity(total / 2), Vec::with_capacity(total));
        for hand in &hands {
            meter.check()?;
            for &(key, term) in hand {
                let number = *number_of.entry(key).or_insert_with(|| {
                    states.push((key, term.row, 0));
                    states.len() as u32 - 1
                });
                states[number as usize].2 += 1;
                numbers.push(number);
            }
        }
        assert!(states.is_sorted_by_key(|state| state.1), "a rule dealt its rows out of order");
        let mut end = 0;
        for (_, _, count) in &mut states {
            end += *count;
            *count = end;
        }
        let mut terms = vec![Term::default(); total];
        for &(_, term) in hands.iter().rev().flat_map(|hand| hand.iter().rev()) {
            let (_, _, start) = &mut states[numbers.pop().unwrap_or(0) as usize];
            *start -= 1;
            terms[*start as usize] = term;
        }
        Ok(Self { states, terms })
    }

    #[inline]
    pub fn terms(&self, state: usize) -> &[Term] {
        let end = self.states.get(state + 1).map_or(self.terms.len(), |next| next.2 as usize);
        &self.terms[self.states[state].2 as usize..end]
    }
}
