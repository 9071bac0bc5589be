//! Edge colouring by recolouring chains and fans.
//!
//! An edge (u, v) is added with a colour a that u lacks. If v has a but lacks b, swapping the two
//! along the chain that leaves v frees a there, unless the chain ends at u. In a bipartite graph
//! it never does, so Δ colours are enough (König). Otherwise a fan of u's edges is rotated, which
//! always works with Δ + 1 colours (Vizing; Misra and Gries) and often with Δ.
//!
//! In a dense graph the lowest free colours seldom agree, and nearly every edge would swap a long
//! chain. So a colour that both ends lack is sought first, from a random start.

use rand::RngExt;
use rustc_hash::FxHashMap;

use crate::budget::Meter;
use crate::budget::step::Pace;
use crate::random::{Random, seeded};
use crate::{Graph, Result};

/// How often an edge that does not fit passes its place to another, before a colour is added.
const SHIFTS: usize = 2_000;
/// With fewer colours, chains are cheap enough.
const DENSE_COLOURS: u32 = 64;

/// Colours the edges, from 1. It keeps to `colours`, which is at least Δ, if it can, and
/// otherwise takes one more.
pub(crate) fn colour_by_chains(
    graph: &Graph,
    mut colours: u32,
    seed: u64,
    meter: &Meter,
) -> Result<Vec<u32>> {
    meter.reserve(64 * graph.edge_count() as u64, "the edge colouring")?;
    let mut state = Edges {
        ends: graph.edges().map(|(u, v)| (u as u32, v as u32)).collect(),
        colouring: vec![0; graph.edge_count()],
        edge_at: EdgeAt::new(graph, colours + 1),
        none_free_below: vec![1; graph.vertex_count()],
        pace: Pace::new(meter),
    };
    let mut random = seeded(seed);
    let dense = colours >= DENSE_COLOURS;
    for mut edge in 0..graph.edge_count() as u32 {
        if dense && state.add_by_shared_colour(edge, colours, &mut random)? {
            continue;
        }
        for shift in 0.. {
            let (u, v) = state.ends[edge as usize];
            let (u, v) = if random.random() { (u, v) } else { (v, u) };
            if state.add_by_chain(edge, u, v)? || state.add_by_fan(edge, u, colours)? {
                break;
            }
            // Take a colour that u lacks from v's edge, which is then the one to add.
            let colour = state.free(u);
            let displaced = state.edge_at.get(v, colour).expect("the chain from v began with it");
            state.recolour(&[(displaced, 0), (edge, colour)]);
            edge = displaced;
            colours += u32::from(shift == SHIFTS);
        }
    }
    Ok(state.colouring)
}

/// The edge of each colour at each vertex.
enum EdgeAt {
    /// A row of `width` colours for each vertex.
    Table { width: usize, edges: Vec<u32> },
    /// For a graph in which most degrees are far below the highest.
    Map(FxHashMap<(u32, u32), u32>),
}

impl EdgeAt {
    const NONE: u32 = u32::MAX;

    fn new(graph: &Graph, highest_colour: u32) -> Self {
        let (width, ends) = (highest_colour as usize + 1, 2 * graph.edge_count());
        match graph.vertex_count().checked_mul(width).filter(|&cells| cells <= 6 * ends) {
            Some(cells) => Self::Table { width, edges: vec![Self::NONE; cells] },
            None => Self::Map(FxHashMap::with_capacity_and_hasher(ends, Default::default())),
        }
    }

    #[inline]
    fn get(&self, vertex: u32, colour: u32) -> Option<u32> {
        match self {
            Self::Table { width, edges } => {
                Some(edges[vertex as usize * width + colour as usize]).filter(|&e| e != Self::NONE)
            }
            Self::Map(edges) => edges.get(&(vertex, colour)).copied(),
        }
    }

    #[inline]
    fn set(&mut self, vertex: u32, colour: u32, edge: Option<u32>) {
        match (self, edge) {
            (Self::Table { width, edges }, _) => {
                edges[vertex as usize * *width + colour as usize] = edge.unwrap_or(Self::NONE);
            }
            (Self::Map(edges), Some(edge)) => drop(edges.insert((vertex, colour), edge)),
            (Self::Map(edges), None) => drop(edges.remove(&(vertex, colour))),
        }
    }
}

struct Edges<'a> {
    ends: Vec<(u32, u32)>,
    /// 0 for an edge that has no colour yet.
    colouring: Vec<u32>,
    edge_at: EdgeAt,
    none_free_below: Vec<u32>,
    pace: Pace<'a>,
}

impl Edges<'_> {
    fn lacks(&self, vertex: u32, colour: u32) -> bool {
        self.edge_at.get(vertex, colour).is_none()
    }

    /// The lowest colour that `vertex` lacks.
    fn free(&mut self, vertex: u32) -> u32 {
        while !self.lacks(vertex, self.none_free_below[vertex as usize]) {
            self.none_free_below[vertex as usize] += 1;
        }
        self.none_free_below[vertex as usize]
    }

    fn across(&self, edge: u32, from: u32) -> u32 {
        let (u, v) = self.ends[edge as usize];
        if from == u { v } else { u }
    }

    /// Gives edges new colours, all at once.
    fn recolour(&mut self, changes: &[(u32, u32)]) {
        for &(edge, colour) in changes {
            let old = std::mem::replace(&mut self.colouring[edge as usize], colour);
            for end in <[u32; 2]>::from(self.ends[edge as usize]).into_iter().filter(|_| old != 0) {
                self.edge_at.set(end, old, None);
                let lowest = &mut self.none_free_below[end as usize];
                *lowest = old.min(*lowest);
            }
        }
        for &(edge, colour) in changes.iter().filter(|change| change.1 != 0) {
            let (u, v) = self.ends[edge as usize];
            self.edge_at.set(u, colour, Some(edge));
            self.edge_at.set(v, colour, Some(edge));
        }
    }

    /// Follows the colours `a`, `b`, `a` and so on from `vertex`, which lacks `b`. Returns the
    /// changes that would swap them, and where the chain ends.
    fn chain(&mut self, mut vertex: u32, mut a: u32, mut b: u32) -> Result<(Vec<(u32, u32)>, u32)> {
        let mut changes = Vec::new();
        while let Some(edge) = self.edge_at.get(vertex, a) {
            changes.push((edge, b));
            (vertex, a, b) = (self.across(edge, vertex), b, a);
        }
        self.pace.spend(50 * (changes.len() + 1))?;
        Ok((changes, vertex))
    }

    /// Gives the edge one of `colours` that both its ends lack, if there is one.
    fn add_by_shared_colour(
        &mut self,
        edge: u32,
        colours: u32,
        random: &mut Random,
    ) -> Result<bool> {
        let (u, v) = self.ends[edge as usize];
        let (lowest, mut tries) = (self.free(u).max(self.free(v)), 0);
        let start = random.random_range(lowest..=colours);
        let shared =
            [lowest].into_iter().chain(start..=colours).chain(lowest..start).find(|&colour| {
                tries += 1;
                self.lacks(u, colour) && self.lacks(v, colour)
            });
        self.pace.spend(4 * tries)?;
        self.recolour(shared.map(|colour| (edge, colour)).as_slice());
        Ok(shared.is_some())
    }

    fn add_by_chain(&mut self, edge: u32, u: u32, v: u32) -> Result<bool> {
        let (a, b) = (self.free(u), self.free(v));
        let colour = if self.lacks(u, b) { b } else { a };
        let (mut changes, end) = self.chain(v, colour, b)?;
        if end != u {
            changes.push((edge, colour));
            self.recolour(&changes);
        }
        Ok(end != u)
    }

    /// A fan is a run of edges at `centre`, each with a colour that the far end of the one before
    /// lacks. Fails only if a far end has all of `colours`.
    fn add_by_fan(&mut self, edge: u32, centre: u32, colours: u32) -> Result<bool> {
        let mut fan = vec![edge];
        let last_colour = loop {
            self.pace.spend(fan.len() + 50)?;
            let wanted = self.free(self.across(fan[fan.len() - 1], centre));
            if wanted > colours {
                return Ok(false);
            }
            let Some(next) = self.edge_at.get(centre, wanted) else { break wanted };
            let Some(at) = fan.iter().position(|&edge| edge == next) else {
                fan.push(next);
                continue;
            };
            // Two far ends lack the colour. Freeing it at the centre can spoil only one of them.
            let spare = self.free(centre);
            let (changes, _) = self.chain(centre, wanted, spare)?;
            self.recolour(&changes);
            if self.lacks(self.across(fan[at - 1], centre), wanted) {
                fan.truncate(at);
            }
            break wanted;
        };
        let shifted =
            fan[1..].iter().map(|&edge| self.colouring[edge as usize]).chain([last_colour]);
        self.recolour(&fan.iter().copied().zip(shifted).collect::<Vec<_>>());
        Ok(true)
    }
}
