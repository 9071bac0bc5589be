//! All graphs, by canonical augmentation (McKay, *Isomorph-free exhaustive generation*, 1998).
//!
//! Each graph has one parent: what is left without a vertex that is chosen in a way that ignores the
//! labels. A parent is given a new vertex in each way that its group tells apart, and the child is
//! kept if that vertex could have been the chosen one. So no graph need be remembered.

use rayon::prelude::*;

use crate::graph::small::{SmallGraph, size};
use crate::graph::symmetry::{Goal, Labeller};
use crate::graph::{Adjacency, BitRow, ones};
use crate::instructions::with_best_instructions;
use crate::limits::LISTED_VERTICES;

/// The parents that share the threads at one time.
const PARENTS_AT_ONCE: usize = 256;

type Rows = [u16; LISTED_VERTICES];

pub(super) fn graphs(vertices: usize) -> Box<dyn Iterator<Item = SmallGraph> + Send> {
    Box::new(
        generation(vertices)
            .map(move |rows| SmallGraph::from_rows(&rows.map(u64::from)[..vertices])),
    )
}

fn generation(vertices: usize) -> Box<dyn Iterator<Item = Rows> + Send> {
    let Some(fewer) = vertices.checked_sub(1) else {
        return Box::new(std::iter::once(Rows::default()));
    };
    let mut parents = generation(fewer);
    let broods = std::iter::from_fn(move || {
        let parents = Vec::from_iter(parents.by_ref().take(PARENTS_AT_ONCE));
        let broods =
            parents.par_iter().map_init(Nursery::default, |n, rows| n.children(rows, fewer));
        Some(broods.collect::<Vec<_>>()).filter(|broods| !broods.is_empty())
    });
    Box::new(broods.flatten().flatten())
}

#[derive(Default)]
struct Nursery {
    labeller: Labeller,
    graph: Adjacency,
}

impl Nursery {
    fn search(&mut self, rows: &[u64], colours: &[u32], goal: Goal) {
        self.graph.refill(rows);
        self.labeller.run(&self.graph, colours, goal, &|| Ok(())).expect("nothing stops it");
    }

    /// The chosen vertex has the least degree, so few sets can be its neighbours.
    fn children(&mut self, parent: &Rows, new: usize) -> Vec<Rows> {
        let parent = parent.map(u64::from);
        self.search(&parent[..new], &[], Goal::Group);
        let maps = Vec::from_iter(self.labeller.generators.maps(new));
        let least = parent[..new].iter().map(|&row| size(row)).min().unwrap_or(0);
        let poorest: u64 = (0..new).filter(|&v| size(parent[v]) == least).map(|v| 1 << v).sum();
        let (mut seen, mut orbit) = (vec![0u64; (1usize << new).div_ceil(64)], Vec::new());
        let mut children = Vec::new();
        with_best_instructions(
            #[inline(always)]
            || {
                for set in 0..1u64 << new {
                    let allowed = least + usize::from(set & poorest == poorest);
                    if size(set) > allowed || !seen.put(set as usize) {
                        continue;
                    }
                    orbit.push(set);
                    while let Some(set) = orbit.pop() {
                        let images = maps.iter().map(|map| ones(set).map(|v| 1 << map[v]).sum());
                        orbit.extend(images.filter(|&image: &u64| seen.put(image as usize)));
                    }
                    let mut child = parent;
                    for vertex in ones(set) {
                        child[vertex] |= 1 << new;
                    }
                    child[new] = set;
                    if self.is_last_chosen(&child[..=new]) {
                        children.push(child.map(|row| row as u16));
                    }
                }
            },
        );
        children
    }

    /// Ties in degree go by a score of the neighbours, and then by the canonical order.
    #[inline(always)]
    fn is_last_chosen(&mut self, rows: &[u64]) -> bool {
        let (last, mut rivals) = (rows.len() - 1, 0u64);
        let score = |vertex: usize| {
            let mut score = 0;
            for other in ones(rows[vertex]) {
                score += 64 * size(rows[other]).pow(2) + size(rows[other] & rows[vertex]);
            }
            score
        };
        let own = score(last);
        for vertex in (0..last).filter(|&v| size(rows[v]) == size(rows[last])) {
            match score(vertex) {
                score if score > own => return false,
                score => rivals |= u64::from(score == own) << vertex,
            }
        }
        if ones(rivals).all(|v| (rows[v] ^ rows[last]) & !(1 << v | 1 << last) == 0) {
            return true;
        }
        let colours: [u32; LISTED_VERTICES] =
            std::array::from_fn(|v| u32::from(v != last && rivals >> v & 1 == 0));
        self.search(rows, &colours[..rows.len()], Goal::Form);
        self.labeller.is_same_orbit(self.labeller.order()[0], last as u32)
    }
}
