//! Hall sets, by which Crook's preemptive sets of any size are found.
//!
//! Each *owner* must take a different one of its *options*. When m owners have only m options
//! between them, no other owner can have those. Trying every subset would be hopeless on a large
//! board. Instead, match owners to options: a Hall set that holds an owner also holds whoever is
//! matched to any of that owner's options, so the smallest such set is found by following the
//! matching (the idea of Régin's all-different filter).

use crate::graph::ones;

/// Both are sets of indices, of the same size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HallSet {
    pub owners: u64,
    pub options: u64,
}

impl HallSet {
    pub fn size(self) -> usize {
        self.owners.count_ones() as usize
    }
}

/// The smallest Hall set that takes an option from another owner. Owners without options are left
/// out, and the rest have no more options in all than there are of them.
pub(super) fn smallest(options: &[u64]) -> Option<HallSet> {
    let owners = || (0..options.len()).filter(|&owner| options[owner] != 0);
    let mut matching = Matching { options, owner_of: [0; 64], taken: 0 };
    for owner in owners() {
        if !matching.augment(owner) {
            // Every option that this owner can reach is needed by the others.
            let set = matching.closure(options[owner]);
            return Some(set);
        }
    }
    let is_useful = |set: &HallSet| {
        owners().any(|other| set.owners >> other & 1 == 0 && options[other] & set.options != 0)
    };
    owners()
        .map(|owner| matching.closure(options[owner]))
        .filter(is_useful)
        .min_by_key(|set| set.size())
}

struct Matching<'a> {
    options: &'a [u64],
    owner_of: [u8; 64],
    taken: u64,
}

impl Matching<'_> {
    /// Matches one more owner, by a breadth-first search for a chain of exchanges.
    fn augment(&mut self, owner: usize) -> bool {
        // For each option reached, the option whose owner would move to it.
        let mut reached_from = [None; 64];
        let (mut reached, mut frontier) = (self.options[owner], self.options[owner]);
        while frontier & !self.taken == 0 {
            if frontier == 0 {
                return false;
            }
            for option in ones(std::mem::take(&mut frontier)) {
                let fresh = self.options[usize::from(self.owner_of[option])] & !reached;
                for next in ones(fresh) {
                    reached_from[next] = Some(option as u8);
                }
                (reached, frontier) = (reached | fresh, frontier | fresh);
            }
        }
        let mut option = (frontier & !self.taken).trailing_zeros() as usize;
        self.taken |= 1 << option;
        while let Some(vacated) = reached_from[option].map(usize::from) {
            self.owner_of[option] = self.owner_of[vacated];
            option = vacated;
        }
        self.owner_of[option] = owner as u8;
        true
    }

    /// The smallest Hall set of matched owners that holds these options.
    fn closure(&self, options: u64) -> HallSet {
        let (mut set, mut followed) = (HallSet { owners: 0, options }, 0);
        while let Some(option) = ones(set.options & self.taken & !followed).next() {
            let owner = usize::from(self.owner_of[option]);
            followed |= 1 << option;
            set.owners |= 1 << owner;
            set.options |= self.options[owner];
        }
        set
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_size_matches_a_search_of_every_subset() {
        let mut random = crate::random::seeded(1);
        for _ in 0..2000 {
            let mut sparse = || random.random::<u64>() & random.random::<u64>() & 0x7f;
            let options: Vec<u64> = (0..7).map(|owner| 1 << (owner * 3 % 7) | sparse()).collect();
            let union = |owners| ones(owners).fold(0, |all, owner| all | options[owner]);
            let is_useful = |&owners: &u64| {
                union(owners).count_ones() == owners.count_ones()
                    && union(owners) & union(!owners & 0x7f) != 0
            };
            let expected = (1..0x80).filter(is_useful).map(|owners| ones(owners).count()).min();
            let found = smallest(&options);
            assert_eq!(found.map(HallSet::size), expected, "{options:?}");
            assert!(found.is_none_or(|set| union(set.owners) == set.options));
        }
    }
}
