//! The rules for independent sets and for matchings. A state is the set of vertices of the frontier that
//! are no longer free: a neighbour is in the set, or an edge of the matching covers them.

use super::moves::{Dealer, Frontiers, Key, Rule};
use crate::Result;
use crate::graph::ones;

pub(super) struct Subsets<'a> {
    /// How many edges join two vertices.
    pub edges: &'a (dyn Fn(usize, usize) -> u32 + Sync),
    pub of_matchings: bool,
}

/// Takes a set of places in one frontier to the same in the next. A vertex that has left is dropped.
fn moved(from: &[usize], to: &[usize]) -> impl Fn(&Key<1>) -> u64 {
    let bits =
        Vec::from_iter(from.iter().map(|v| to.binary_search(v).map_or(0, |place| 1 << place)));
    move |&[set]| ones(set).map(|place| bits[place]).sum()
}

impl Rule<1> for Subsets<'_> {
    fn sum(
        &self,
        vertex: usize,
        frontiers: Frontiers,
        keys: &[Key<1>],
        dealer: &mut Dealer<1>,
    ) -> Result<()> {
        let edges =
            Vec::from_iter(frontiers.after.iter().map(|&other| (self.edges)(vertex, other)));
        let neighbours: u64 =
            edges.iter().zip(0..).map(|(&count, place)| u64::from(count > 0) << place).sum();
        let (moved, own) = (
            moved(frontiers.before, frontiers.after),
            u64::from(frontiers.before.first() == Some(&vertex)),
        );
        for (row, key) in keys.iter().enumerate() {
            let taken = moved(key);
            dealer.deal([taken], row, 1, [0, 0]);
            match (key[0] & own == 0, self.of_matchings) {
                (false, _) => {}
                (true, false) => dealer.deal([taken | neighbours], row, 1, [1, 0]),
                (true, true) => {
                    for mate in ones(neighbours & !taken) {
                        dealer.deal([taken | 1 << mate], row, edges[mate].into(), [1, 0]);
                    }
                }
            }
        }
        Ok(())
    }

    fn join(
        &self,
        frontiers: Frontiers,
        left: &[Key<1>],
        right: &[Key<1>],
        dealer: &mut Dealer<1>,
    ) -> Result<()> {
        let rights = Vec::from_iter(right.iter().map(moved(frontiers.other, frontiers.after)));
        for (row, ours) in left.iter().map(moved(frontiers.before, frontiers.after)).enumerate() {
            dealer.pace.spend(rights.len())?;
            for (row, theirs) in (row * right.len()..).zip(&rights) {
                dealer.deal(
                    [ours | theirs],
                    row,
                    (!self.of_matchings || ours & theirs == 0).into(),
                    [0, 0],
                );
            }
        }
        Ok(())
    }
}
