//! The lower bound from fractional colouring, for dense graphs.
//!
//! Give the vertices any weights. If no independent set weighs more than M and all vertices
//! together weigh W, a colouring needs W ÷ M classes. The best weights are the prices in the
//! linear programme that covers the vertices by independent sets, which is solved by generating
//! columns (Mehrotra and Trick). The prices are rounded to integers and M is found exactly, so
//! floating-point errors can weaken the bound but never falsify it (Held, Cook and Sewell).

use std::cmp::Ordering;

use super::heavy_sets::{Heaviest, find_by_tabu};
use crate::algebra::Simplex;
use crate::budget::Meter;
use crate::colouring::Witness;
use crate::colouring::evidence::Evidence;
use crate::colouring::kinds::chromatic::Chromatic;
use crate::colouring::portfolio::{Bounds, Task, Turn};
use crate::graph::Adjacency;
use crate::random::{Random, seeded};
use crate::step::Step;
use crate::{Graph, Result};

/// A pivot takes quadratic time, so larger graphs go without.
const MOST_VERTICES: usize = 1_000;
/// The weight of a vertex whose price is 1. The weights of all vertices sum within an `i32`.
const UNIT: i32 = 1 << 20;
/// A set is worth a pivot if it weighs more than this.
const WORTHWHILE: i32 = UNIT + UNIT / 2_000;
const TABU_MOVES: u32 = 250;
/// How many tabu runs in a row must fail before the exact search is called.
const TABU_RUNS: u32 = 8;
/// How many sets are kept for each vertex.
const POOL: usize = 12;
/// Prices swing from one pivot to the next. This share of the latest goes into a running mean.
const SMOOTHING: f64 = 0.01;

pub(crate) struct Fractional {
    simplex: Simplex,
    mean_prices: Vec<f64>,
    pool: Vec<Vec<u16>>,
    /// The sets of the pool that were worthwhile when it was last scanned.
    shortlist: Vec<Vec<u16>>,
    failed_runs: u32,
    pivots: usize,
    /// The pivot at which to see what bound the mean prices give.
    next_review: usize,
    /// The exact search, and the total of its weights.
    proof: Option<(Heaviest, i32)>,
    random: Random,
}

impl Fractional {
    /// `None` if the graph is too large, or too sparse for its independent sets to be searched.
    pub(crate) fn new(graph: &Graph, seed: u64) -> Option<Self> {
        let (vertices, mut random) = (graph.vertex_count(), seeded(seed));
        let dense = || 8 * graph.edge_count() >= vertices * vertices;
        (vertices <= MOST_VERTICES && dense()).then(|| Self {
            simplex: Simplex::new(vertices, &mut random),
            mean_prices: vec![1.0; vertices],
            pool: Vec::new(),
            shortlist: Vec::new(),
            failed_runs: 0,
            pivots: 0,
            next_review: 5 * vertices,
            proof: None,
            random,
        })
    }

    /// Makes one pivot, if a surplus or a set of the pool is worth one.
    fn pivot(&mut self) -> bool {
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

    fn generate_sets(&mut self, adjacency: &Adjacency) {
        if self.pool.len() > POOL * adjacency.len() {
            self.pool.sort_by_cached_key(|set| -((self.simplex.price(set) * 1e6) as i64));
            self.pool.truncate(self.pool.len() / 2);
        }
        let weights = weights(self.simplex.prices());
        let mut found = find_by_tabu(adjacency, &weights, WORTHWHILE, TABU_MOVES, &mut self.random);
        found.sort_unstable();
        found.dedup();
        self.pool.extend(found);
    }
}

fn weights(prices: &[f64]) -> Vec<i32> {
    prices.iter().map(|price| (price.clamp(0.0, 1.0) * f64::from(UNIT)) as i32).collect()
}

impl Task<Chromatic<'_>> for Fractional {
    fn take_turn(&mut self, bounds: &Bounds<Chromatic>, _: u64, meter: &Meter) -> Result<Turn> {
        let adjacency = bounds.problem.graph.adjacency();
        if let Some((search, total)) = &mut self.proof {
            let step = search.advance();
            let bound = (*total as u64).div_ceil(search.bar() as u64);
            match step {
                Step::Paused => {}
                Step::Found(set) => self.pool.push(set),
                Step::Exhausted => {
                    bounds.raise(bound, Evidence::new(Witness::Fractional, search.argument()))
                }
            }
            self.proof.take_if(|_| bound <= bounds.lower());
            return Ok(Turn::More);
        }
        // The sum of the prices is the size of a fractional colouring, which no bound can pass.
        let in_reach = (self.simplex.prices().iter().sum::<f64>() - 1e-3).ceil() as i32;
        if in_reach <= bounds.lower().max(1) as i32 {
            return Ok(Turn::Finished);
        }

        let prices = if self.pivots >= self.next_review {
            self.next_review += self.next_review / 4;
            &self.mean_prices
        } else if self.pivot() {
            (self.pivots, self.failed_runs) = (self.pivots + 1, 0);
            for (mean, price) in self.mean_prices.iter_mut().zip(self.simplex.prices()) {
                *mean += SMOOTHING * (price - *mean);
            }
            return Ok(Turn::More);
        } else {
            self.failed_runs += 1;
            match self.failed_runs.cmp(&TABU_RUNS) {
                Ordering::Less => {
                    self.generate_sets(adjacency);
                    return Ok(Turn::More);
                }
                Ordering::Equal => self.simplex.prices(),
                Ordering::Greater => return Ok(Turn::Finished),
            }
        };
        // Only a set that would spoil the bound in reach needs to be found.
        let weights = weights(prices);
        let total: i32 = weights.iter().sum();
        let bar = ((total - 1) / (in_reach - 1)).max(1);
        self.proof = Some((Heaviest::new(adjacency, &weights, bar, meter)?, total));
        Ok(Turn::More)
    }
}
