//! An entry of the tabu table, and vectors of them.

use std::ops::{Deref, DerefMut};

use fearless_simd::{Simd, SimdInt, SimdIntElement, u16x16, u32x16};
use num_traits::{AsPrimitive, PrimInt};

/// Entries are worked on so many at a time.
pub(super) const LANES: usize = 16;

/// How many neighbours of a vertex have a colour, under two flags that raise it above any count.
/// The narrower the type, the more of them go into a vector and into the cache.
pub(crate) trait Cost:
    PrimInt + SimdIntElement + From<u16> + AsPrimitive<i32> + Send + 'static
{
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    /// Every degree is below this.
    const MOST: Self;
    /// The vertex left this colour lately.
    const TABU: Self;
    /// The vertex has this colour already, or may never have it.
    const BARRED: Self;
    /// Each lane's own bit.
    const LANE_BITS: [Self; LANES];
}

macro_rules! cost {
    ($word:ty, $vector:ident) => {
        impl Cost for $word {
            type Vector<S: Simd> = $vector<S>;

            const MOST: Self = 1 << (Self::BITS - 3);
            const TABU: Self = 2 * Self::MOST;
            const BARRED: Self = 4 * Self::MOST;
            const LANE_BITS: [Self; LANES] =
                [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];
        }
    };
}

cost!(u16, u16x16);
cost!(u32, u32x16);

/// Costs that begin on a line of the cache, so that no vector of them lies across two.
pub(super) struct Line<C> {
    store: Vec<C>,
    first: usize,
}

impl<C: Cost> Line<C> {
    pub(super) fn new(cost: C, length: usize) -> Self {
        let mut store = vec![cost; length + 2 * LANES];
        let first = store.as_ptr().align_offset(64).min(2 * LANES);
        store.truncate(first + length);
        Self { store, first }
    }
}

impl<C> Deref for Line<C> {
    type Target = [C];

    #[inline(always)]
    fn deref(&self) -> &[C] {
        &self.store[self.first..]
    }
}

impl<C> DerefMut for Line<C> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [C] {
        &mut self.store[self.first..]
    }
}
