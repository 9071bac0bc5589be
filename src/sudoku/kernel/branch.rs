//! Where a stuck node splits: of the cells with the fewest candidates, the one that sees the most
//! open cells, so that both children learn a lot.
//!
//! Each cell gets a key in its own field, and the greatest key wins:
//!
//! ```text
//!   | few candidates | open cells seen (5 bits) | place in the box (4 bits) |
//! ```

use fearless_simd::prelude::*;

use super::lanes::{LaneSet, Lanes, Vector, Vectors, moved_down, occupied, without_lowest};
use super::node::{FIELD_BITS, ONES};

/// A winning key stands at the top of its word, above the box that it came from.
const KEY_SHIFT: u32 = 32 - FIELD_BITS;
const KEY: u32 = (1 << FIELD_BITS) - 1;

/// A cell's diagonal, its place in its box, and where its field starts.
pub struct Spot {
    pub diagonal: usize,
    pub place: usize,
    pub shift: u32,
}

/// What [`choose`] chose for a lane.
#[inline(always)]
pub fn chosen(lanes: &Lanes, lane: usize) -> Spot {
    let choice = lanes.choice.0[lane];
    let (place, diagonal, band) = (choice >> KEY_SHIFT & 15, choice >> 2 & 3, choice & 3);
    Spot {
        diagonal: diagonal.min(2) as usize,
        place: place.min(8) as usize,
        shift: band * FIELD_BITS,
    }
}

/// Chooses a cell for each `stuck` lane of a vector.
#[inline(always)]
pub fn choose<S: Simd>(vectors: Vectors<S>, lanes: &mut Lanes, stuck: LaneSet) {
    let mut choice = best_cell(vectors, lanes, 2);
    for most in 3..=9 {
        let unfit = (choice >> 31).simd_eq(0);
        if unfit.to_bitmask() & stuck == 0 {
            break;
        }
        choice = unfit.select(best_cell(vectors, lanes, most), choice);
    }
    vectors.store(choice, &mut lanes.choice);
}

/// The best of the open cells with at most `most` candidates. The top bit says that there is one.
#[inline(always)]
fn best_cell<S: Simd>(vectors: Vectors<S>, lanes: &Lanes, most: u32) -> Vector<S> {
    let census = [
        Census::<S>::of(vectors.diagonal(&lanes.words, 0), most),
        Census::<S>::of(vectors.diagonal(&lanes.words, 1), most),
        Census::<S>::of(vectors.diagonal(&lanes.words, 2), most),
    ];
    let zero = vectors.splat(0);
    let mut best = zero;
    for diagonal in 0..3 {
        let [own, next, last] = [0, 1, 2].map(|step| &census[(diagonal + step) % 3]);
        let in_box = own.rows[0] + own.rows[1] + own.rows[2];
        let (mut down, further) =
            (moved_down::<S>(next.columns, 1), moved_down::<S>(last.columns, 2));
        let mut across = [in_box; 3];
        for line in 0..3 {
            across[line] += next.rows[line] + last.rows[line] + 3 * line as u32 * ONES;
            down[line] += further[line] + line as u32 * ONES;
        }
        // The outer fields lie in different halves of a word, so one maximum serves both.
        let (mut outer, mut middle) = (zero.bitcast::<S::u16s>(), zero);
        for place in 0..9 {
            let key = own.few[place] | (across[place / 3] + down[place % 3]);
            outer = outer.max((key & (KEY | KEY << (2 * FIELD_BITS))).bitcast::<S::u16s>());
            middle = middle.max(key & KEY << FIELD_BITS);
        }
        let outer: Vector<S> = outer.bitcast();
        for (band, winner) in (0..).zip([outer, middle, outer]) {
            let top = winner << (KEY_SHIFT - band * FIELD_BITS) & KEY << KEY_SHIFT;
            best = best.max(top | ((diagonal as u32) << 2 | band));
        }
    }
    best
}

/// The open cells of one diagonal.
struct Census<S: Simd> {
    /// For each place, the guards of the open cells with few enough candidates.
    few: [Vector<S>; 9],
    /// The open cells in each row and column of a box, where a key counts them.
    rows: [Vector<S>; 3],
    columns: [Vector<S>; 3],
}

impl<S: Simd> Census<S> {
    #[inline(always)]
    fn of(cells: [Vector<S>; 9], most: u32) -> Self {
        let (mut few, mut open) = (cells, cells);
        for place in 0..9 {
            let mut rest = without_lowest::<S>(cells[place]);
            open[place] = occupied::<S>(rest);
            for _ in 1..most {
                rest = without_lowest::<S>(rest);
            }
            few[place] = open[place] ^ occupied::<S>(rest);
        }
        let sum = |a: usize, b: usize, c: usize| (open[a] + open[b] + open[c]) >> 5;
        Self {
            few,
            rows: [sum(0, 1, 2), sum(3, 4, 5), sum(6, 7, 8)],
            columns: [sum(0, 3, 6), sum(1, 4, 7), sum(2, 5, 8)],
        }
    }
}
