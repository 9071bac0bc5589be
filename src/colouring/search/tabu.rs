//! The tables that the tabu searches share.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, i32x8};
use rand::RngExt;

use crate::Result;
use crate::budget::Meter;
use crate::colouring::instance::{Instance, NONE};
use crate::graph::ones;
use crate::random::Random;
use crate::step::Pace;

/// Added to the cost of a colour that is not on a vertex's list. It is above any degree.
pub(crate) const FORBIDDEN: i32 = 1 << 28;

/// Costs are compared so many at a time.
const LANES: usize = 8;

/// For each vertex and colour, how many neighbours have that colour, and until when it is tabu.
pub(crate) struct Table {
    colours: usize,
    /// A row for each vertex, and room for the last vector to overhang.
    costs: Vec<i32>,
    tabu_until: Vec<u64>,
    level: Level,
}

impl Table {
    pub(crate) fn new(instance: &Instance, meter: &Meter) -> Result<Self> {
        let (vertices, colours) = (instance.vertices(), instance.colours());
        meter.reserve(12 * vertices as u64 * colours as u64, "the tabu table")?;
        let size = vertices * colours;
        Ok(Self {
            colours,
            costs: vec![0; size + LANES],
            tabu_until: vec![0; size],
            level: Level::new(),
        })
    }

    pub(crate) fn reset(
        &mut self,
        instance: &Instance,
        colouring: &[u32],
        meter: &Meter,
    ) -> Result<()> {
        let mut pace = Pace::new(meter);
        self.tabu_until.fill(0);
        for (vertex, costs) in (0..instance.vertices()).zip(self.costs.chunks_mut(self.colours)) {
            pace.spend(self.colours + instance.adjacency.degree(vertex))?;
            costs.fill(FORBIDDEN);
            instance.lists.of(vertex).for_each(|colour| costs[colour] = 0);
            let seen = instance.adjacency.of(vertex).iter().map(|&v| colouring[v as usize]);
            seen.filter(|&colour| colour != NONE).for_each(|colour| costs[colour as usize] += 1);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn costs(&self, vertex: usize) -> &[i32] {
        &self.costs[vertex * self.colours..][..self.colours]
    }

    /// Moves one neighbour of each of `vertices` into a colour, or out of it.
    #[inline]
    pub(crate) fn add(&mut self, vertices: &[u32], colour: usize, change: i32) {
        let (column, colours) = (&mut self.costs[colour..], self.colours);
        vertices.iter().for_each(|&vertex| column[vertex as usize * colours] += change);
    }

    /// Finds the best ways to give one of `vertices` another colour, by the change in its cost.
    /// A move that is tabu at time `now` counts only if the change is below `aspiration`.
    pub(crate) fn find_best(
        &self,
        vertices: &[u32],
        colouring: &[u32],
        aspiration: i32,
        now: u64,
        best: &mut BestMove,
    ) {
        best.clear();
        dispatch!(self.level, simd => {
            for vertex in vertices.iter().map(|&vertex| vertex as usize) {
                let (row, own) = (vertex * self.colours, colouring[vertex] as usize);
                let present = if own < self.colours { self.costs[row + own] } else { 0 };
                for first in (0..self.colours).step_by(64) {
                    let bar = (best.cost + present).min(FORBIDDEN - 1);
                    let length = 64.min(self.colours - first);
                    let mut cheap = self.at_most(simd, row + first, length, bar);
                    cheap &= !(u64::from(own / 64 == first / 64) << (own % 64));
                    for colour in ones(cheap).map(|bit| first + bit) {
                        let change = self.costs[row + colour] - present;
                        if change <= best.cost
                            && (self.tabu_until[row + colour] < now || change < aspiration)
                        {
                            best.consider(change, vertex, colour);
                        }
                    }
                }
            }
        });
    }

    /// A bit for each of up to 64 costs, set if it is at most `bar`. Few are, so the search
    /// spends most of its time here.
    #[inline(always)]
    fn at_most<S: Simd>(&self, simd: S, start: usize, length: usize, bar: i32) -> u64 {
        let (bar, mut bits) = (i32x8::splat(simd, bar), 0);
        let costs = &self.costs[start..][..length.next_multiple_of(LANES)];
        for (at, lanes) in costs.chunks_exact(LANES).enumerate() {
            bits |= i32x8::from_slice(simd, lanes).simd_le(bar).to_bitmask() << (LANES * at);
        }
        bits & u64::MAX >> (64 - length)
    }

    pub(crate) fn forbid(&mut self, vertex: usize, colour: usize, until: u64) {
        self.tabu_until[vertex * self.colours + colour] = until;
    }
}

/// The cheapest of the moves seen so far.
pub(crate) struct BestMove {
    cost: i32,
    ties: Vec<(u32, u32)>,
}

impl BestMove {
    pub(crate) fn new() -> Self {
        Self { cost: FORBIDDEN - 1, ties: Vec::new() }
    }

    fn clear(&mut self) {
        self.cost = FORBIDDEN - 1;
        self.ties.clear();
    }

    pub(crate) fn cost(&self) -> i32 {
        self.cost
    }

    #[inline]
    pub(crate) fn consider(&mut self, cost: i32, vertex: usize, colour: usize) {
        if cost < self.cost {
            self.cost = cost;
            self.ties.clear();
        }
        if cost == self.cost {
            self.ties.push((vertex as u32, colour as u32));
        }
    }

    /// One of them at random, as a vertex and a colour.
    pub(crate) fn draw(&self, random: &mut Random) -> Option<(usize, usize)> {
        let at = random.random_range(0..self.ties.len().max(1) as u32);
        self.ties.get(at as usize).map(|&(vertex, colour)| (vertex as usize, colour as usize))
    }
}

/// A set that changes in constant time, and lists its members without a scan.
pub(crate) struct VertexSet {
    members: Vec<u32>,
    position: Vec<u32>,
}

impl VertexSet {
    pub(crate) fn new(vertices: usize) -> Self {
        Self { members: Vec::new(), position: vec![NONE; vertices] }
    }

    pub(crate) fn members(&self) -> &[u32] {
        &self.members
    }

    #[inline]
    pub(crate) fn set(&mut self, vertex: u32, inside: bool) {
        let at = self.position[vertex as usize];
        if inside && at == NONE {
            self.position[vertex as usize] = self.members.len() as u32;
            self.members.push(vertex);
        } else if !inside && at != NONE {
            self.position[self.members[self.members.len() - 1] as usize] = at;
            self.position[vertex as usize] = NONE;
            self.members.swap_remove(at as usize);
        }
    }
}
