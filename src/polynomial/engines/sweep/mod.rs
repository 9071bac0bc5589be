//! The sweep, for sparse graphs: sums out the vertices' colours one vertex at a time.
//!
//! Write each edge as 1 − δ, where δ is 1 if its ends have one colour, and expand. Once some vertices are summed out,
//! all that is left of them is a sum of *states*, each times a polynomial. A state is a partition of
//! the frontier into blocks that must each have one colour. This is the connectivity basis of
//! Fortuin and Kasteleyn, in which a planar graph has only partitions that do not cross. A block that
//! holds an edge still to come is worth 0, and dropping those leaves far fewer states again.
//!
//! Givens never enter the frontier. Instead each vertex has a palette of the colours that it may
//! take, and a block has the colours that all its vertices, past and present, have in common.
//!
//! A step lists the moves from old states to new ([`states`]), deals them into shards by their new
//! state, and adds up each shard's polynomials ([`table`]). Both halves run in parallel.

mod states;
mod table;

use rayon::prelude::*;

use self::states::{Layout, Move, Palette, Summation, UNNAMED};
use self::table::Shard;
use super::piece::Piece;
use crate::algebra::Polynomial;
use crate::budget::Meter;
use crate::error::during;
use crate::graph::Adjacency;
use crate::graph::decomposition::{Frontier, Order, advance_frontier};
use crate::{Error, Result};

/// A palette has a bit for each named colour, and one for all the others.
pub(crate) const NAMED_COLOURS: usize = Palette::BITS as usize - 1;
/// A sparse graph is hoped to be nearly planar only past this size, where no other engine is a rival.
const RIVALLED_VERTICES: usize = 40;
const STATES_PER_SHARD: usize = 1024;
/// A move names its shard in a byte.
const MOST_SHARDS: usize = 256;

/// The vertices held to a list, each with the given vertices that stand for its colours.
pub(super) type Lists = [(usize, Vec<usize>)];

/// A sweep that is ready to run.
pub(super) struct Sweep {
    /// An order of the vertices that are not given.
    pub order: Order,
    palettes: Vec<Palette>,
    named: usize,
}

/// A move costs its bookkeeping, and a polynomial that grows with each step.
fn move_nanos(steps: usize) -> f64 {
    100.0 + 2.0 * steps as f64
}

/// The share of a frontier's pairs that may share a block.
fn apart(Frontier { vertices, edges, .. }: Frontier) -> f64 {
    1.0 - edges as f64 / (vertices * vertices.saturating_sub(1) / 2).max(1) as f64
}

/// On a planar graph the states are a share of the Catalan numbers, which grow fourfold.
fn planar_nanos(frontier: Frontier) -> f64 {
    let growth = 1.0 + 3.0 * apart(frontier) * apart(frontier).sqrt();
    (10.0 + growth.powi(frontier.vertices as i32) / 50.0) * move_nanos(frontier.steps)
}

/// On others they are a share of the Bell numbers, whose growth itself grows. So do a state's moves.
fn general_nanos(frontier: Frontier) -> f64 {
    let growth = 1.05 + (0.35 + 0.185 * frontier.vertices as f64) * apart(frontier);
    (10.0 + 2.0 * growth.powi(frontier.vertices as i32)) * move_nanos(frontier.steps)
}

fn shared_colours(palettes: &[Palette]) -> Palette {
    palettes.iter().fold(Palette::MAX, |shared, palette| shared & palette)
}

impl Sweep {
    /// `None` if the frontier is too wide to hold.
    pub fn plan(piece: &Piece, lists: &Lists, meter: &Meter) -> Result<Option<Self>> {
        // With too many for a palette, the given vertices are swept like any others.
        let named = if piece.given <= NAMED_COLOURS { piece.given } else { 0 };
        let palette_of = |colours: &mut dyn Iterator<Item = usize>| -> Palette {
            colours.take_while(|&colour| colour < named).map(|colour| 1 << colour).sum()
        };
        let every_colour = UNNAMED | palette_of(&mut (0..));
        let mut palettes: Vec<Palette> = (named..piece.graph.len())
            .map(|vertex| every_colour & !palette_of(&mut piece.graph.neighbours(vertex)))
            .collect();
        for (vertex, list) in lists {
            palettes[vertex - named] &= palette_of(&mut list.iter().copied());
        }
        let graph = piece.graph.induced(&Vec::from_iter(named..piece.graph.len()));
        let n = graph.len();
        let nearly_planar = n > RIVALLED_VERTICES && graph.edge_count() <= 3 * n;
        let step_cost = if nearly_planar { planar_nanos } else { general_nanos };
        // A vertex of the frontier makes more states if it has colours to lose.
        let shared = shared_colours(&palettes);
        let burden =
            |palette: &Palette| (1.0 + 0.5 * f64::from((palette & !shared).count_ones())).sqrt();
        let order = Order::greedy(graph, step_cost, palettes.iter().map(burden).collect(), meter)?;
        Ok(order.map(|order| Self { order, palettes, named }))
    }

    /// The polynomial of the whole piece. It gives up once its work passes `patience_nanos`.
    pub fn run(&self, patience_nanos: f64, meter: &Meter) -> Result<Polynomial> {
        let graph = self.order.graph.reordered(&self.order.vertices);
        let palettes: Vec<Palette> =
            self.order.vertices.iter().map(|&v| self.palettes[v]).collect();
        let shared = shared_colours(&palettes);
        let mut layouts = vec![Layout::new(&[], &palettes, shared)];
        let mut frontier = Vec::new();
        for vertex in 0..graph.len() {
            meter.check()?;
            advance_frontier(&mut frontier, vertex, &graph);
            layouts.push(Layout::new(&frontier, &palettes, shared));
        }
        // The coefficients are far shorter in powers of λ less the mean of the roots.
        let forbidden = |palette: &Palette| self.named - (palette & !UNNAMED).count_ones() as usize;
        let root_sum = graph.edge_count() + palettes.iter().map(forbidden).sum::<usize>();
        let centre = (root_sum + graph.len() / 2) / graph.len().max(1);

        let job = Job { graph, palettes, layouts, named: self.named, centre, patience_nanos };
        let centred = match job.layouts.iter().map(Layout::words).max().unwrap_or(0) {
            0..=1 => job.run::<1>(meter),
            2 => job.run::<2>(meter),
            3..=4 => job.run::<4>(meter),
            5..=32 => job.run::<32>(meter),
            _ => Err(Error::limit("the sweep's frontier has too many colours to choose from")),
        }?;
        let extensions = centred.shifted(centre as i64, meter)?;
        extensions.times(&Polynomial::with_roots(0..self.named, meter)?, meter)
    }
}

/// A graph whose vertices are in the order of the sweep.
struct Job {
    graph: Adjacency,
    palettes: Vec<Palette>,
    /// How states are packed, before each step and after the last.
    layouts: Vec<Layout>,
    named: usize,
    /// Polynomials are in powers of λ less this.
    centre: usize,
    patience_nanos: f64,
}

impl Job {
    fn run<const WORDS: usize>(&self, meter: &Meter) -> Result<Polynomial> {
        let n = self.graph.len();
        let mut shards = vec![Shard::<WORDS>::start()];
        let mut nanos = 0.0;
        for vertex in 0..n {
            let states: usize = shards.iter().map(|shard| shard.keys.len()).sum();
            let width = self.layouts[vertex].len();
            let status = || {
                format!(
                    "the sweep holds {states} partitions of a frontier of {width} vertices, after {vertex} of {n}"
                )
            };
            meter.report(Some(vertex as f64 / n as f64), status);
            let count = (states / STATES_PER_SHARD).clamp(1, MOST_SHARDS);
            let hands = self.deal(vertex, &shards, count, meter).map_err(during(status))?;
            nanos +=
                hands.iter().flatten().map(Vec::len).sum::<usize>() as f64 * move_nanos(vertex);
            if nanos > self.patience_nanos {
                return Err(Error::limit(status()));
            }
            let gathered = hands.into_par_iter().map(|hand| Shard::gather(hand, &shards, meter));
            shards = gathered.collect::<Result<_>>().map_err(during(status))?;
        }
        let last = shards.iter().find(|shard| !shard.keys.is_empty());
        Ok(last.map_or_else(|| Polynomial::constant(0), |shard| shard.polynomial(0)))
    }

    /// The moves of a step: for each of `count` new shards, those from each old one.
    fn deal<const WORDS: usize>(
        &self,
        vertex: usize,
        old: &[Shard<WORDS>],
        count: usize,
        meter: &Meter,
    ) -> Result<Vec<Vec<Vec<Move<WORDS>>>>> {
        let (before, after) = (&self.layouts[vertex], &self.layouts[vertex + 1]);
        let unnamed = self.centre as i16 - self.named as i16;
        let step = Summation::new(&self.graph, &self.palettes, vertex, (before, after), unnamed);
        let dealt = old.par_iter().enumerate();
        let dealt: Vec<Vec<Vec<Move<WORDS>>>> = dealt
            .map(|(at, shard)| step.moves(at as u8, &shard.keys, count, meter))
            .collect::<Result<_>>()?;
        let mut hands = vec![Vec::new(); count];
        for deal in dealt {
            hands.iter_mut().zip(deal).for_each(|(hand, moves)| hand.push(moves));
        }
        Ok(hands)
    }
}
