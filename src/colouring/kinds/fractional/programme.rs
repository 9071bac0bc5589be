//! The linear programme, first roughly and then exactly.

use num_bigint::BigInt;
use num_traits::Zero;

use crate::Result;
use crate::algebra::{Column, ExactCover};
use crate::budget::Meter;
use crate::budget::step::next_find;
use crate::colouring::bounds::{Master, WORTHWHILE, price_weights};
use crate::graph::{Adjacency, Heaviest, find_by_tabu};
use crate::random::Random;

const TABU_MOVES: u32 = 200;
/// How many tabu runs in a row must fail before the exact search is called.
const TABU_RUNS: u32 = 4;

/// Weights under which no independent set passes `heaviest`. They prove their total over that.
pub(super) struct Prices {
    pub weights: Vec<BigInt>,
    pub heaviest: BigInt,
}

pub(super) struct Programme<'a> {
    graph: &'a Adjacency,
    master: Master,
    random: Random,
    pub exact: ExactCover,
    /// The proofs of lower bounds, as they were found.
    pub proofs: Vec<Prices>,
    pub pivots: u64,
}

impl<'a> Programme<'a> {
    pub fn new(graph: &'a Adjacency, sets: Vec<Vec<u16>>, mut random: Random) -> Self {
        let mut master = Master::new(graph.len(), &mut random);
        master.pool = sets;
        Self {
            graph,
            master,
            random,
            exact: ExactCover::new(graph.len()),
            proofs: Vec::new(),
            pivots: 0,
        }
    }

    /// Goes on until no set is worth a pivot, or the value falls to a known `floor`.
    pub fn solve_roughly(&mut self, floor: f64, most_pivots: u64, meter: &Meter) -> Result<()> {
        let mut failures = 0;
        while self.pivots < most_pivots
            && self.master.value() > floor + 1e-9
            && failures <= TABU_RUNS
        {
            meter.check()?;
            if self.master.pivot() {
                (self.pivots, failures) = (self.pivots + 1, 0);
                continue;
            }
            failures += 1;
            self.master.make_room();
            let weights = price_weights(self.master.simplex.prices());
            if failures < TABU_RUNS {
                self.master.pool.extend(find_by_tabu(
                    self.graph,
                    &weights,
                    WORTHWHILE,
                    TABU_MOVES,
                    &mut self.random,
                ));
                continue;
            }
            if !self.seek(&weights, WORTHWHILE, meter)? {
                break;
            }
        }
        Ok(())
    }

    /// Adds ever heavier sets to the pool, and then the proof that the last is the heaviest. Returns
    /// whether any is heavier than the `bar`.
    fn seek<W: Clone + Ord + Zero + std::ops::Sub<Output = W> + Into<BigInt>>(
        &mut self,
        weights: &[W],
        bar: W,
        meter: &Meter,
    ) -> Result<bool> {
        let mut search =
            Heaviest::new(|u, v| self.graph.joins(u, v), weights, bar.clone(), meter)?.pivoting();
        while let Some(mut set) = next_find(meter, || search.advance())? {
            for vertex in 0..self.graph.len() as u16 {
                if set.iter().all(|&member| {
                    member != vertex && !self.graph.joins(vertex.into(), member.into())
                }) {
                    set.push(vertex);
                }
            }
            self.master.pool.push(set);
        }
        self.proofs.push(Prices {
            weights: weights.iter().cloned().map(Into::into).collect(),
            heaviest: search.bar().into(),
        });
        Ok(search.bar() > bar)
    }

    /// Starts from the rough basis, and ends with a proof unless the value falls to the whole number `floor`.
    pub fn solve_exactly(&mut self, floor: usize, most_pivots: u64, meter: &Meter) -> Result<()> {
        let surplus = self.master.simplex.surplus();
        for (set, _) in self.master.simplex.sets() {
            meter.check()?;
            self.exact.force(set, &surplus);
            self.master.pool.push(set.to_vec());
        }
        while self.pivots < most_pivots {
            meter.check()?;
            self.pivots += 1;
            if !self.exact.is_feasible() {
                self.exact.mend(&self.master.pool);
                continue;
            } else if *self.exact.total() <= &self.exact.scale * floor {
                break;
            }
            let (prices, scale) = (self.exact.prices().to_vec(), self.exact.scale.clone());
            let worth = |set: &&Vec<u16>| {
                set.iter().map(|&vertex| &prices[usize::from(vertex)]).sum::<BigInt>()
            };
            let cheapest = (0..)
                .zip(&prices)
                .min_by_key(|price| price.1)
                .map(|(vertex, _)| Column::Surplus(vertex));
            let dearest = || self.master.pool.iter().max_by_key(worth).cloned().map(Column::Set);
            let has_moved = cheapest.is_some_and(|column| self.exact.enter(column))
                || dearest().is_some_and(|column| self.exact.enter(column));
            if !has_moved && !self.seek(&prices, scale, meter)? {
                break;
            }
        }
        Ok(())
    }
}
