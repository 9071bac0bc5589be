//! Branch and price, for the last step that the fractional bound cannot make.
//!
//! Two vertices that are not joined either share a colour or do not. So a graph needs as many
//! colours as the easier of two others: the one that merges them, and the one that joins them
//! (Zykov). The search splits on a pair that the fractional colouring keeps together about half
//! the time (Ryan and Foster), until weights show of each leaf that K colours are too few.

use rustc_hash::FxHashMap;

use super::grouped::Grouped;
use super::master::{Master, UNIT, weights};
use crate::Result;
use crate::budget::Meter;
use crate::budget::step::Step;
use crate::certificate::Leaf;
use crate::graph::{BitMatrix, Heaviest};

/// A node that is far from being cut off splits after so many searches for better sets.
const ROUNDS: u32 = 4;
/// A search for better sets stops at so many.
const SETS: usize = 6;
/// An amount below this is taken for 0.
const TRACE: f64 = 0.02;

pub(super) struct Branching {
    /// The number of colours to refute.
    pub colours: u32,
    node: Node,
    /// The joined side of each split whose merged side is being searched.
    waiting: Vec<Node>,
    /// The splits since the last leaf.
    splits: Vec<Vec<u32>>,
    /// What a checker needs, if that is wanted.
    pub leaves: Option<Vec<Leaf>>,
    pricing: Option<Pricing>,
    rounds: u32,
    /// Whether a pivot has followed the last search for sets.
    has_pivoted: bool,
}

struct Pricing {
    search: Heaviest,
    weights: Vec<i32>,
    found: usize,
}

#[derive(Clone)]
struct Node {
    graph: Grouped,
    master: Master,
}

impl Branching {
    pub(super) fn new(matrix: BitMatrix, master: Master, colours: u32, is_logged: bool) -> Self {
        Self {
            colours,
            node: Node { graph: Grouped::new(matrix), master },
            waiting: Vec::new(),
            splits: Vec::new(),
            leaves: is_logged.then(Vec::new),
            pricing: None,
            rounds: 0,
            has_pivoted: true,
        }
    }

    /// It is exhausted if the colours are too few. Else it ends by finding a colouring, which has
    /// no more colours than that unless rounding errors have misled it.
    pub(super) fn advance(&mut self, meter: &Meter) -> Result<Step<Vec<u32>>> {
        let (node, colours) = (&mut self.node, self.colours as i32);
        if let Some(Pricing { search, weights, found }) = &mut self.pricing {
            match search.advance() {
                Step::Paused => {}
                Step::Found(set) => {
                    node.master.pool.push(node.graph.filled(set));
                    *found += 1;
                    self.pricing.take_if(|pricing| pricing.found == SETS);
                }
                Step::Exhausted if weights.iter().sum::<i32>() / colours <= search.bar() => {
                    self.pricing = None;
                }
                Step::Exhausted => {
                    let (splits, heaviest) =
                        (std::mem::take(&mut self.splits), search.bar() as u32);
                    let weights = weights.iter().map(|&weight| weight as u32).collect();
                    if let Some(leaves) = &mut self.leaves {
                        leaves.push(Leaf { splits, weights, heaviest });
                    }
                    let Some(next) = self.waiting.pop() else { return Ok(Step::Exhausted) };
                    (self.node, self.pricing, self.rounds, self.has_pivoted) =
                        (next, None, 0, true);
                }
            }
        } else if node.master.pivot() {
            self.has_pivoted = true;
        } else if self.has_pivoted && (self.rounds < ROUNDS || node.master.value() > colours.into())
        {
            (self.rounds, self.has_pivoted) = (self.rounds + 1, false);
            node.master.make_room();
            let weights = weights(&node.group_prices());
            // Only a set that would spoil the bound needs to be found.
            let bar = (weights.iter().sum::<i32>() / colours - 1).max(UNIT);
            let search = Heaviest::new(|u, v| node.graph.matrix.joins(u, v), &weights, bar, meter)?;
            self.pricing = Some(Pricing { search, weights, found: 0 });
        } else if let Some(pair) = node.undecided_pair() {
            meter.reserve(8 * node.graph.matrix.len().pow(2) as u64, "the search tree")?;
            let mut joined = node.clone();
            joined.join(pair);
            node.merge(pair);
            self.waiting.push(joined);
            self.splits.push(pair.map(u32::from).into());
            (self.rounds, self.has_pivoted) = (0, true);
        } else {
            return Ok(Step::Found(node.colouring()));
        }
        Ok(Step::Paused)
    }
}

impl Node {
    fn join(&mut self, pair: [u16; 2]) {
        self.graph.join(pair);
        self.restrict(pair);
    }

    fn merge(&mut self, pair: [u16; 2]) {
        self.graph.merge(pair);
        self.restrict(pair);
    }

    /// Brings the programme up to a change in `pair`. A set that breaks on it gives way to two,
    /// each of which puts one of the pair last.
    fn restrict(&mut self, pair: [u16; 2]) {
        let (graph, sizes) = (&self.graph, self.graph.sizes());
        let mended = |set: &[u16]| {
            let without = |last| {
                graph.filled(set.iter().copied().filter(|&v| graph.leader(v) != graph.leader(last)))
            };
            let mut mended = Vec::from(pair.map(without));
            mended.dedup();
            mended
        };
        self.master.restrict(|set| graph.allows(set, &sizes), mended);
    }

    /// A leader has the price of its whole group, and the rest have none.
    fn group_prices(&self) -> Vec<f64> {
        let mut prices = vec![0.0; self.graph.matrix.len()];
        for (vertex, price) in (0..).zip(self.master.simplex.prices()) {
            prices[usize::from(self.graph.leader(vertex))] += price;
        }
        prices
    }

    /// Two dear groups that share a set about half the time.
    fn undecided_pair(&self) -> Option<[u16; 2]> {
        let (mut together, prices) = (FxHashMap::<[u16; 2], f64>::default(), self.group_prices());
        for (set, amount) in self.master.simplex.sets().filter(|set| set.1 > TRACE) {
            let leaders =
                Vec::from_iter(set.iter().copied().filter(|&v| self.graph.leader(v) == v));
            for (at, &v) in leaders.iter().enumerate() {
                let others =
                    leaders[..at].iter().filter(|&&u| !self.graph.matrix.joins(u.into(), v.into()));
                for &u in others {
                    *together.entry([u.min(v), u.max(v)]).or_default() += amount;
                }
            }
        }
        let scored =
            together.into_iter().filter(|pair| pair.1 < 1.0 - TRACE).map(|(pair, share)| {
                let [one, other] = pair.map(|leader| prices[usize::from(leader)].max(1e-3));
                (share.min(1.0 - share) * one * other, pair)
            });
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }

    /// The sets of the fractional colouring as classes, those of the greatest amount first.
    fn colouring(&self) -> Vec<u32> {
        let mut sets = Vec::from_iter(self.master.simplex.sets());
        sets.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (mut colouring, mut colours) = (vec![0; self.graph.matrix.len()], 0);
        for (set, _) in sets {
            let new = Vec::from_iter(set.iter().filter(|&&v| colouring[usize::from(v)] == 0));
            colours += u32::from(!new.is_empty());
            for &vertex in new {
                colouring[usize::from(vertex)] = colours;
            }
        }
        colouring
    }
}
