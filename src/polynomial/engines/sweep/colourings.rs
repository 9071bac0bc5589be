//! The rule for the chromatic polynomial.
//!
//! Write each edge as 1 − δ, where δ is 1 if its ends have one colour, and expand. A state is then a
//! partition of the frontier into blocks that must each have one colour. This is the connectivity basis
//! of Fortuin and Kasteleyn, in which a planar graph has only partitions that do not cross. A block that
//! holds an edge still to come is worth 0, and dropping those leaves far fewer states again.
//!
//! Givens never enter the frontier. Instead each vertex has a palette of the colours that it may
//! take, and a block has the colours that all its vertices, past and present, have in common.

use super::moves::{Dealer, Frontiers, Key, Rule};
use super::partitions::{Partitions, UNNAMED};
use crate::Result;
use crate::graph::{Adjacency, ones};

pub(super) struct Colourings<'a> {
    pub graph: &'a Adjacency,
    pub partitions: Partitions<'a>,
    /// The number of unnamed colours, less the variable if there is one.
    pub unnamed: i64,
    pub has_variable: bool,
}

impl<const WORDS: usize> Rule<WORDS> for Colourings<'_> {
    /// The vertex's edges give a term for each set of neighbouring blocks, which merges them with its own
    /// block and has the sign of the set's size.
    fn sum(
        &self,
        vertex: usize,
        frontiers: Frontiers,
        keys: &[Key<WORDS>],
        dealer: &mut Dealer<WORDS>,
    ) -> Result<()> {
        let mut stage = self.partitions.stage(Some(vertex), frontiers.before, frontiers.after);
        let neighbours =
            frontiers.after.iter().zip(1..).filter(|(other, _)| self.graph.joins(vertex, **other));
        let (neighbours, mut pending) = (neighbours.map(|(_, place)| 1 << place).sum(), Vec::new());
        for (row, key) in keys.iter().enumerate() {
            let others = stage.open(key);
            let touched = ones(neighbours).fold(0u64, |set, at| set | 1 << stage.first_of[at]);

            // The term that merges nothing. If the block ends here, its colour is chosen freely.
            let own = stage.blocks[0];
            let (plain_key, mut plain) = (stage.toggle(others, own), 1);
            if own.members == 1 {
                plain = i64::from((own.palette & !UNNAMED).count_ones());
                if own.palette & UNNAMED != 0 {
                    plain += self.unnamed;
                    dealer.deal(plain_key, row, self.has_variable.into(), [1, 0]);
                }
            }
            pending.push((own, others, touched, -1));
            while let Some((block, others, untried, sign)) = pending.pop() {
                dealer.pace.spend(20)?;
                for at in ones(untried) {
                    let merged = block.merged(stage.blocks[at]);
                    if !merged.is_possible() {
                        continue;
                    }
                    let others = stage.toggle(others, stage.blocks[at]);
                    let key = stage.toggle(others, merged);
                    if key == plain_key {
                        plain += sign;
                    } else {
                        dealer.deal(key, row, sign, [0, 0]);
                    }
                    let later = untried & !1 << at;
                    pending.extend((later != 0).then_some((merged, others, later, -sign)));
                }
            }
            dealer.deal(plain_key, row, plain, [0, 0]);
        }
        Ok(())
    }

    fn join(
        &self,
        frontiers: Frontiers,
        left: &[Key<WORDS>],
        right: &[Key<WORDS>],
        dealer: &mut Dealer<WORDS>,
    ) -> Result<()> {
        self.partitions.join(frontiers, [left, right], dealer, |dealer, key, row, _| {
            dealer.deal(key, row, 1, [0, 0])
        })
    }
}
