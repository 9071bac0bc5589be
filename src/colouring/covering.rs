//! Bounds from the independence number α.
//!
//! No colour class has more than α vertices, so n vertices need at least n ÷ α colours. With
//! exactly that many, every class is a largest independent set. Then those sets are listed, and
//! an exact cover of the vertices by them is searched for.

use super::Witness;
use super::bounds::Bounds;
use super::exact_cover::ExactCover;
use super::instance::full_cliques;
use super::schedule::{Task, Turn};
use crate::Result;
use crate::budget::Meter;
use crate::graph::{IndependentSets, SetSearch, set_search};
use crate::step::Step;

/// Larger graphs are not searched.
const MOST_VERTICES: usize = 1_000;
/// If there are more largest sets than this, the cover is left to the other searches.
const MOST_SETS: usize = 100_000;

#[derive(Default)]
pub(super) enum Covering {
    #[default]
    Unstarted,
    Measuring {
        search: SetSearch,
        largest: usize,
    },
    Listing {
        lister: IndependentSets,
        size: usize,
        /// Cliques with a vertex for each colour. Every class must meet each of them.
        cliques: Vec<Vec<usize>>,
        sets: Vec<Vec<usize>>,
    },
    Fitting(ExactCover),
}

impl Task for Covering {
    fn take_turn(&mut self, bounds: &Bounds, _: u64, meter: &Meter) -> Result<Turn> {
        let (graph, vertices) = (bounds.graph, bounds.graph.vertex_count());
        let size = match self {
            Self::Unstarted => 0,
            Self::Measuring { largest: size, .. } | Self::Listing { size, .. } => *size,
            Self::Fitting(cover) => cover.size,
        };
        if vertices > MOST_VERTICES || size * bounds.lower() as usize > vertices {
            return Ok(Turn::Finished);
        }
        match self {
            Self::Unstarted => {
                *self =
                    Self::Measuring { search: set_search(graph.adjacency(), meter)?, largest: 0 }
            }
            Self::Measuring { search, largest } => match search.advance(size + 1) {
                Step::Paused => {}
                Step::Found(_) => *largest += 1,
                Step::Exhausted => {
                    bounds.raise(vertices.div_ceil(size) as u32, Witness::IndependentSets);
                    let lister = IndependentSets::new(graph, size, meter)?;
                    let cliques = full_cliques(graph.adjacency(), vertices / size, meter)?;
                    *self = Self::Listing { lister, size, cliques, sets: Vec::new() };
                }
            },
            Self::Listing { sets, .. } if sets.len() > MOST_SETS => return Ok(Turn::Finished),
            Self::Listing { lister, cliques, sets, .. } => match lister.advance() {
                Step::Paused => {}
                Step::Found(set) => {
                    let meets = |clique: &Vec<usize>| clique.iter().any(|v| set.contains(v));
                    if cliques.iter().all(meets) {
                        sets.push(set);
                    }
                }
                Step::Exhausted => *self = Self::Fitting(ExactCover::new(vertices, size, sets)),
            },
            Self::Fitting(cover) => match cover.advance() {
                Step::Paused => {}
                Step::Found(colouring) => {
                    if bounds.options.precolouring.is_empty() {
                        bounds.offer(colouring);
                    }
                    return Ok(Turn::Finished);
                }
                Step::Exhausted => {
                    bounds.raise((vertices / size) as u32 + 1, Witness::IndependentSets);
                }
            },
        }
        Ok(Turn::More)
    }
}
