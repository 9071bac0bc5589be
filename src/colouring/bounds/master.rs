//! The linear programme that covers the vertices by independent sets, over the sets known so far.

use crate::algebra::Simplex;
use crate::random::Random;

/// The weight of a vertex whose price is 1. The weights of all vertices sum within an `i32`.
pub(super) const UNIT: i32 = 1 << 20;
/// A set is worth a pivot if it weighs more than this.
pub(crate) const WORTHWHILE: i32 = UNIT + UNIT / 2_000;
/// How many sets are kept for each vertex.
const POOL: usize = 12;

#[derive(Clone)]
pub(crate) struct Master {
    pub simplex: Simplex,
    pub pool: Vec<Vec<u16>>,
    /// The sets of the pool that were worthwhile when it was last scanned.
    shortlist: Vec<Vec<u16>>,
}

impl Master {
    pub(crate) fn new(vertices: usize, random: &mut Random) -> Self {
        Self { simplex: Simplex::new(vertices, random), pool: Vec::new(), shortlist: Vec::new() }
    }

    /// The size of a fractional colouring, which no bound can pass.
    pub(crate) fn value(&self) -> f64 {
        self.simplex.prices().iter().sum()
    }

    /// Makes one pivot, if a surplus or a set of the pool is worth one.
    pub(crate) fn pivot(&mut self) -> bool {
        let simplex = &mut self.simplex;
        if simplex.enter_surplus() {
            return true;
        }
        let worthwhile =
            |set: &Vec<u16>| simplex.price(set) * f64::from(UNIT) > f64::from(WORTHWHILE);
        self.shortlist.retain(worthwhile);
        if self.shortlist.is_empty() {
            self.shortlist.extend(self.pool.iter().filter(|set| worthwhile(set)).cloned());
        }
        let priced = self.shortlist.iter().map(|set| (simplex.price(set), set));
        priced.max_by(|a, b| a.0.total_cmp(&b.0)).is_some_and(|(_, set)| simplex.enter_set(set))
    }

    /// Drops the lighter half of the pool, if it is full.
    pub(crate) fn make_room(&mut self) {
        if self.pool.len() > POOL * self.simplex.prices().len() {
            self.pool.sort_by_cached_key(|set| -((self.simplex.price(set) * 1e6) as i64));
            self.pool.truncate(self.pool.len() / 2);
        }
    }

    /// Mends each set of the pool that is no longer `allowed`, and prices those of the basis out.
    pub(crate) fn restrict(
        &mut self,
        allowed: impl Fn(&[u16]) -> bool,
        mended: impl Fn(&[u16]) -> Vec<Vec<u16>>,
    ) {
        let broken = Vec::from_iter(self.pool.extract_if(.., |set| !allowed(set)));
        self.pool.extend(broken.iter().flat_map(|set| mended(set)));
        self.shortlist.clear();
        self.simplex.charge(|set| if allowed(set) { 1.0 } else { 2.0 });
    }
}

/// Prices as whole numbers.
pub(crate) fn weights(prices: &[f64]) -> Vec<i32> {
    prices.iter().map(|price| (price.clamp(0.0, 1.0) * f64::from(UNIT)) as i32).collect()
}
