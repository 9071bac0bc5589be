//! All the independent sets of a small graph, listed so that those within any subset are quick to find.

use crate::Result;
use crate::budget::Meter;

/// The sets in depth-first order, each with the place of the first later one that does not extend it.
pub(super) struct SetList(Vec<(u64, usize)>);

impl SetList {
    /// `rows` holds each vertex's neighbours as bits.
    pub fn of(rows: &[u64], meter: &Meter) -> Result<Self> {
        let mut sets = vec![(0u64, 0)];
        let mut path = vec![(0, (1u64 << rows.len()) - 1)];
        while let Some((at, untried)) = path.last_mut() {
            if *untried == 0 {
                sets[*at].1 = sets.len();
                path.pop();
                continue;
            }
            if sets.len().is_multiple_of(1 << 14) {
                meter.check()?;
            }
            let vertex = untried.trailing_zeros() as usize;
            *untried &= *untried - 1;
            let next = (sets.len(), *untried & !rows[vertex]);
            sets.push((sets[*at].0 | 1 << vertex, 0));
            path.push(next);
        }
        Ok(Self(sets))
    }

    /// How many there are, with the empty set.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The sets that are not empty and have no vertex in `banned`.
    #[inline]
    pub fn avoiding(&self, banned: u64) -> impl Iterator<Item = u64> + '_ {
        let mut at = 1;
        std::iter::from_fn(move || {
            loop {
                let &(set, past_extensions) = self.0.get(at)?;
                if set & banned == 0 {
                    at += 1;
                    return Some(set);
                }
                at = past_extensions;
            }
        })
    }
}

/// A guess at the sum of `weight` to the size of each independent set, in a random graph of `vertices`
/// in which the share `apart` of pairs has no edge.
pub(super) fn expected_sets(vertices: usize, apart: f64, weight: f64) -> f64 {
    let terms = (0..vertices).scan(1.0, |term, size| {
        *term *= weight * apart.powi(size as i32) * (vertices - size) as f64 / (size + 1) as f64;
        Some(*term)
    });
    1.0 + terms.sum::<f64>()
}
