//! Largest cliques and independent sets, by branch and bound under a greedy colouring.

use super::effort::Effort;
use super::rows::{best_of, everyone, lowest, size};
use crate::graph::ones;
use crate::instructions::with_best_instructions;

/// A largest clique among some `vertices`.
pub(crate) fn largest_clique(rows: &[u64], vertices: u64, effort: &mut Effort) -> Option<u64> {
    Search::run(rows, 0, vertices, effort)
}

pub(crate) fn largest_independent_set(rows: &[u64], effort: &mut Effort) -> Option<u64> {
    Search::run(rows, u64::MAX, everyone(rows), effort)
}

/// A clique among the `candidates` that takes the best-joined each time. `flip` is all ones for a
/// clique of the complement.
#[inline(always)]
pub(super) fn greedy_clique(rows: &[u64], flip: u64, mut candidates: u64) -> u64 {
    let mut clique = 0;
    while candidates != 0 {
        let vertex = best_of(candidates, |v| size((rows[v] ^ flip) & candidates));
        clique |= 1 << vertex;
        candidates &= (rows[vertex] ^ flip) & !clique;
    }
    clique
}

struct Search<'a> {
    rows: &'a [u64],
    flip: u64,
    best: u64,
    best_size: usize,
    effort: &'a mut Effort,
}

impl<'a> Search<'a> {
    #[inline(always)]
    fn run(rows: &'a [u64], flip: u64, vertices: u64, effort: &'a mut Effort) -> Option<u64> {
        let best = with_best_instructions(
            #[inline(always)]
            || greedy_clique(rows, flip, vertices),
        );
        let mut search = Self { rows, flip, best, best_size: size(best), effort };
        search.extend(0, 0, vertices)?;
        Some(search.best)
    }

    fn extend(&mut self, clique: u64, members: usize, candidates: u64) -> Option<()> {
        self.effort.spend(1)?;
        if members > self.best_size {
            (self.best, self.best_size) = (clique, members);
        }
        // A class gives a clique one vertex at most, so a better one needs a vertex that is left.
        let mut left = candidates;
        for _ in members..self.best_size {
            let mut open = left;
            while open != 0 {
                let vertex = lowest(open);
                left ^= 1 << vertex;
                open &= (open - 1) & !(self.rows[vertex] ^ self.flip);
            }
            if left == 0 {
                return Some(());
            }
        }
        let mut allowed = candidates & !left;
        for vertex in ones(left) {
            let joined = allowed & (self.rows[vertex] ^ self.flip);
            self.extend(clique | 1 << vertex, members + 1, joined)?;
            allowed |= 1 << vertex;
        }
        Some(())
    }
}
