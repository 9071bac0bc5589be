//! Lower bounds from Mycielski's construction, for graphs whose cliques are small.
//!
//! The cone of height r over a graph H stacks r − 1 copies of H's vertices on H. A copy of v is
//! joined to the copies of v's neighbours one level down, and an apex is joined to the whole top
//! level. Height 1 just adds an apex, and height 2 is Mycielski's construction. By Stiebitz's
//! theorem, k − 1 cones in succession over one vertex need k colours, and so does any graph that
//! holds an image of them.
//!
//! The search takes cones off from the outside. It tries each vertex as the apex, takes the
//! vertices at distance r as H, and drops those that have no copy at some level.

use std::collections::{BTreeMap, BTreeSet};

use crate::Result;
use crate::budget::Meter;
use crate::budget::step::WORK;
use crate::certificate::{Argument, Cone};
use crate::colouring::Witness;
use crate::colouring::evidence::Evidence;
use crate::colouring::kinds::chromatic::Chromatic;
use crate::colouring::portfolio::{Bounds, Task, Turn};
use crate::graph::{BitMatrix, BitRow, row_ones};

/// A larger graph is not searched, and a search ends after so many turns.
const MOST_VERTICES: usize = 20_000;
const MOST_TURNS: usize = 10_000;
/// How many of the best bases of a graph are searched in their turn.
const BRANCHES: usize = 2;

/// Some vertices, as a row of bits.
type Set = Vec<u64>;

#[derive(Default)]
pub(crate) struct Cones {
    rows: BitMatrix,
    stack: Vec<Level>,
    turns: usize,
    work: usize,
}

/// The apex and the height of a cone.
type Peak = (usize, usize);

/// A subgraph that lies under some cones.
struct Level {
    members: Set,
    /// The outermost comes first.
    above: Vec<Peak>,
    untried_apexes: Vec<usize>,
    bases: Vec<Base>,
}

struct Base {
    peak: Peak,
    members: Set,
    /// Whether it is all of the farthest layer, as in a graph that is exactly a cone.
    exact: bool,
    edges: usize,
}

impl Cones {
    fn level(&self, members: Set, above: Vec<Peak>) -> Level {
        let mut untried_apexes = Vec::from_iter(members.ones());
        // The busiest vertices are tried first, since a large graph has too many to try all.
        untried_apexes.sort_by_cached_key(|&v| self.neighbours_in(v, &members).count());
        Level { untried_apexes, members, above, bases: Vec::new() }
    }

    fn under(&self, base: Base, above: &[Peak]) -> Level {
        self.level(base.members, [above, &[base.peak]].concat())
    }

    fn neighbours_in(&self, vertex: usize, members: &[u64]) -> impl Iterator<Item = usize> {
        row_ones(self.rows.row(vertex).iter().zip(members).map(|(row, members)| row & members))
    }

    /// The members at distance 1, 2 and so on from `apex`.
    fn layers(&mut self, apex: usize, members: &[u64]) -> Vec<Set> {
        let mut unreached = members.to_vec();
        unreached.flip(apex);
        let (mut layers, mut layer) = (Vec::new(), self.rows.row(apex).to_vec());
        loop {
            layer.intersect(&unreached);
            if layer.is_clear() {
                return layers;
            }
            unreached.subtract(&layer);
            let mut next = vec![0; members.len()];
            for vertex in layer.ones() {
                next.unite(self.rows.row(vertex));
                self.work += 5 + self.rows.len() / 64;
            }
            layers.push(std::mem::replace(&mut layer, next));
        }
    }

    /// The part of the last layer that has a copy in each of the others. `note` sees the copies in
    /// each layer, on the way to the apex.
    fn base(&mut self, layers: &[Set], mut note: impl FnMut(&[usize])) -> Set {
        let mut members = layers[layers.len() - 1].clone();
        let mut below: Vec<usize> = (0..self.rows.len()).collect();
        let mut fitting = members.clone();
        for layer in layers.iter().rev().skip(1) {
            let mut copies = below.clone();
            for vertex in members.clone().ones() {
                fitting.clone_from(layer);
                let mut tried = 0;
                for neighbour in self.neighbours_in(vertex, &members) {
                    fitting.intersect(self.rows.row(below[neighbour]));
                    tried += 1;
                    if fitting.is_clear() {
                        break;
                    }
                }
                self.work += tried * (10 + self.rows.len() / 64);
                match fitting.lowest() {
                    Some(copy) => copies[vertex] = copy,
                    None => members.flip(vertex),
                }
            }
            self.work += self.rows.len();
            note(&copies);
            below = copies;
        }
        members
    }

    fn try_apex(&mut self, apex: usize, level: &mut Level) {
        let layers = self.layers(apex, &level.members);
        for height in (1..=layers.len()).filter(|&height| height <= 2 || height == layers.len()) {
            let members = self.base(&layers[..height], |_| {});
            let exact = height == layers.len() && members == layers[height - 1];
            let ends: usize = members.ones().map(|v| self.neighbours_in(v, &members).count()).sum();
            if !members.is_clear() {
                level.bases.push(Base { peak: (apex, height), members, exact, edges: ends / 2 });
            }
        }
    }

    /// The cones `above` one vertex. Their copies are found again, since few bases are ever needed.
    fn tower(&mut self, vertex: usize, above: &[Peak]) -> Argument {
        let (work, mut members) = (self.work, self.rows.full_row());
        let mut outermost_first = Vec::new();
        for &(apex, height) in above {
            let (layers, mut levels) = (self.layers(apex, &members), Vec::new());
            members = self.base(&layers[..height], |copies| levels.push(copies.to_vec()));
            outermost_first.push((apex, levels));
        }
        self.work = work;
        let mut built = BTreeSet::from([vertex]);
        let cones = outermost_first.into_iter().rev().map(|(apex, levels)| {
            let of_built = |level: &Vec<usize>| built.iter().map(|&v| (v, level[v])).collect();
            let copies: Vec<BTreeMap<usize, usize>> = levels.iter().map(of_built).collect();
            built.extend(copies.iter().flat_map(BTreeMap::values).chain([&apex]));
            Cone { apex, copies }
        });
        Argument::Cones { vertex, cones: cones.collect() }
    }
}

impl Task<Chromatic<'_>> for Cones {
    fn take_turn(&mut self, bounds: &Bounds<Chromatic>, _: u64, meter: &Meter) -> Result<Turn> {
        if self.turns == MOST_TURNS || bounds.problem.graph.vertex_count() > MOST_VERTICES {
            return Ok(Turn::Finished);
        } else if self.turns == 0 {
            self.rows = BitMatrix::new(bounds.problem.graph.adjacency(), meter)?;
            self.stack.push(self.level(self.rows.full_row(), Vec::new()));
        }
        (self.turns, self.work) = (self.turns + 1, 0);
        while self.work < WORK {
            let Some(mut level) = self.stack.pop() else { return Ok(Turn::Finished) };
            self.work += 100;
            let depth = level.above.len() as u64;
            if let Some(apex) = level.untried_apexes.pop() {
                if depth >= bounds.lower() {
                    let tower = self.tower(apex, &level.above);
                    bounds.raise(depth + 1, Evidence::new(Witness::Mycielski, tower));
                }
                self.try_apex(apex, &mut level);
                // Following an exact cone takes the place of comparing it with the others.
                let is_whole = |base: &mut Base| {
                    let copies = base.members.ones().count() * base.peak.1;
                    base.exact
                        && base.edges > 0
                        && base.peak.1 > 1
                        && copies + 1 == level.members.ones().count()
                };
                let next = level.bases.pop_if(is_whole).map(|base| self.under(base, &level.above));
                self.stack.push(level);
                self.stack.extend(next);
                continue;
            }
            // To beat the bound, a base must need this many colours, and so have enough edges.
            let needed = bounds.lower().saturating_sub(depth) as usize;
            level.bases.retain(|base| 2 * base.edges >= needed * needed.saturating_sub(1));
            level.bases.sort_by_key(|base| (base.exact && base.edges > 0, base.edges));
            let best = level.bases.drain(level.bases.len().saturating_sub(BRANCHES)..);
            for base in best {
                self.stack.push(self.under(base, &level.above));
            }
        }
        Ok(Turn::More)
    }
}
