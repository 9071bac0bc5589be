//! What it costs each vertex to take each colour, and the least of that for each vertex.
//!
//! The costs lie by colour, so a move changes two columns, a vector at a time. The same pass keeps
//! each vertex's least cost and the number of colours that have it. So finding the best move reads
//! one column, not all of them. A vertex's whole row is read only when that number has fallen to 0,
//! which leaves the least a mere lower bound, and the vertex then seems to be among the best.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::cost::{Cost, LANES, Line};
use crate::graph::ones;

/// So many vertices go with a word of an adjacency matrix.
const BLOCK: usize = 64;

pub(super) struct Costs<C> {
    columns: Line<C>,
    height: usize,
    /// For each vertex, its least cost and how many colours have it.
    pub leasts: Line<C>,
    pub ways: Line<C>,
    /// A lower bound on its least cost if nothing were tabu.
    pub floors: Line<C>,
    /// The row that was last read, padded to whole vectors.
    row: Line<C>,
}

impl<C: Cost> Costs<C> {
    /// Every colour starts barred.
    pub(super) fn new(vertices: usize, colours: usize) -> Self {
        let length = vertices.next_multiple_of(BLOCK);
        // The odd line keeps the entries of a row from all falling on the same set of the cache.
        let (height, zeros) = (length + 2 * LANES, || Line::new(C::zero(), length));
        let (columns, row) = (
            Line::new(C::BARRED, colours * height),
            Line::new(C::BARRED, colours.next_multiple_of(LANES)),
        );
        Self { columns, height, leasts: zeros(), ways: zeros(), floors: zeros(), row }
    }

    #[inline(always)]
    pub(super) fn of(&self, vertex: usize, colour: usize) -> C {
        self.columns[colour * self.height + vertex]
    }

    /// Sets a flag or clears it.
    #[inline(always)]
    pub(super) fn flip(&mut self, vertex: usize, colour: usize, flag: C) {
        let old = self.of(vertex, colour);
        self.set(vertex, colour, old, old ^ flag);
    }

    /// Tells one vertex that a neighbour has taken a colour, or left it.
    #[inline(always)]
    pub(super) fn count(&mut self, vertex: usize, colour: usize, up: bool) {
        let old = self.of(vertex, colour);
        self.set(vertex, colour, old, if up { old + C::one() } else { old - C::one() });
    }

    #[inline(always)]
    fn set(&mut self, vertex: usize, colour: usize, old: C, new: C) {
        self.columns[colour * self.height + vertex] = new;
        let (least, ways) = (self.leasts[vertex], self.ways[vertex]);
        let if_known = |holds: bool| <C as From<u16>>::from((holds & (ways != C::zero())).into());
        if new > old {
            self.ways[vertex] = ways - if_known(old == least);
        } else {
            self.ways[vertex] =
                if new < least { C::one() } else { ways.saturating_add(if_known(new == least)) };
            self.leasts[vertex] = least.min(new);
            self.floors[vertex] = self.floors[vertex].min(new & !C::TABU);
        }
    }

    /// [`count`](Self::count) for each vertex in a row of bits.
    #[inline(always)]
    pub(super) fn count_all<S: Simd>(
        &mut self,
        simd: S,
        vertices: &[u64],
        colour: usize,
        up: bool,
    ) {
        let (one, bits) = (
            C::Vector::<S>::splat(simd, C::one()),
            C::Vector::<S>::from_slice(simd, &C::LANE_BITS),
        );
        let (zero, column) = (
            C::Vector::<S>::splat(simd, C::zero()),
            &mut self.columns[colour * self.height..][..self.leasts.len()],
        );
        let [column, leasts, ways, floors] =
            [column, &mut self.leasts[..], &mut self.ways[..], &mut self.floors[..]]
                .map(|list| list.as_chunks_mut::<BLOCK>().0);
        for ((((&word, column), leasts), ways), floors) in
            vertices.iter().zip(column).zip(leasts).zip(ways).zip(floors)
        {
            for first in [0, LANES, 2 * LANES, 3 * LANES] {
                let at = first..first + LANES;
                let change = (bits & <C as From<u16>>::from((word >> first) as u16)).min(one);
                let old = C::Vector::<S>::from_slice(simd, &column[at.clone()]);
                let least = C::Vector::<S>::from_slice(simd, &leasts[at.clone()]);
                let count = C::Vector::<S>::from_slice(simd, &ways[at.clone()]);
                let (new, known_change) =
                    (if up { old + change } else { old - change }, change.min(count));
                new.store_slice(&mut column[at.clone()]);
                if up {
                    (count - old.simd_eq(least).select(known_change, zero))
                        .store_slice(&mut ways[at]);
                } else {
                    let lower = least.min(new);
                    let count = count + new.simd_eq(least).select(known_change, zero);
                    lower.simd_eq(least).select(count, one).store_slice(&mut ways[at.clone()]);
                    lower.store_slice(&mut leasts[at.clone()]);
                    let floor = C::Vector::<S>::from_slice(simd, &floors[at.clone()]);
                    floor.min(new & !C::TABU).store_slice(&mut floors[at]);
                }
            }
        }
    }

    /// Reads the row of `vertex`, and makes its least, ways and floor exact.
    #[inline(always)]
    pub(super) fn read_row<S: Simd>(&mut self, simd: S, vertex: usize) {
        for (cost, column) in self.row.iter_mut().zip(self.columns.chunks_exact(self.height)) {
            *cost = column[vertex];
        }
        let mut least = C::Vector::<S>::splat(simd, C::max_value());
        let mut floor = least;
        for lanes in self.row.as_chunks::<LANES>().0 {
            let costs = C::Vector::<S>::from_slice(simd, lanes);
            (least, floor) = (least.min(costs), floor.min(costs & !C::TABU));
        }
        (self.leasts[vertex], self.floors[vertex]) = (least.reduce_min(), floor.reduce_min());
        let ways =
            self.find_in_row(simd, self.leasts[vertex], C::max_value(), u32::MAX).unwrap_err();
        self.ways[vertex] = num_traits::cast(ways).unwrap_or(C::max_value());
    }

    /// Of the colours in the last row read whose cost is `cost` under `mask`, the one after so many
    /// are `skipped`. If there are too few, their number.
    #[inline(always)]
    pub(super) fn find_in_row<S: Simd>(
        &self,
        simd: S,
        cost: C,
        mask: C,
        skipped: u32,
    ) -> Result<usize, u32> {
        let mut seen = 0;
        for (at, lanes) in self.row.as_chunks::<LANES>().0.iter().enumerate() {
            let colours =
                (C::Vector::<S>::from_slice(simd, lanes) & mask).simd_eq(cost).to_bitmask();
            if skipped - seen < colours.count_ones() {
                return ones(colours)
                    .nth((skipped - seen) as usize)
                    .map(|lane| LANES * at + lane)
                    .ok_or(seen);
            }
            seen += colours.count_ones();
        }
        Err(seen)
    }
}
