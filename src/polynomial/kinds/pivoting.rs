//! Counting cliques of every size without listing them (Jain and Seshadhri, *The power of pivoting for
//! exact clique counting*, 2020).
//!
//! A clique holds a vertex that is no neighbour of the pivot, or else lies among the pivot's neighbours,
//! with or without the pivot. So a leaf with h vertices held and p pivots stands for xʰ(1 + x)ᵖ.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Result;
use crate::algebra::Polynomial;
use crate::budget::Meter;
use crate::budget::step::Pace;
use crate::graph::{Adjacency, BitMatrix, BitRow, smallest_last};
use crate::instructions::with_best_instructions;

/// The leaves, by their pivots and their held vertices.
type Leaves = FxHashMap<(usize, usize), u64>;

/// Each clique is counted at its last vertex in smallest-last order, which has few neighbours before it.
pub(super) fn cliques(graph: &Adjacency, meter: &Meter) -> Result<Polynomial> {
    let graph = graph.reordered(&smallest_last(graph, meter)?);
    let counted = (0..graph.len()).into_par_iter().with_max_len(1).map(|last| {
        let earlier = Vec::from_iter(graph.neighbours(last).take_while(|&other| other < last));
        meter.check()?;
        let (matrix, mut pace) =
            (BitMatrix::new(&graph.induced(&earlier), meter)?, Pace::new(meter));
        with_best_instructions(
            #[inline(always)]
            || leaves(&matrix, &mut pace),
        )
    });
    let all = counted.try_reduce(Leaves::default, |mut all, more| {
        for (shape, count) in more {
            *all.entry(shape).or_default() += count;
        }
        Ok(all)
    })?;
    let mut sum = Polynomial::constant(1);
    for ((pivots, held), count) in all {
        let monomial = Polynomial::from_coefficients(std::iter::repeat_n(0, held).chain([count]));
        sum = sum.plus_multiple(
            &Polynomial::linear_power(-1, pivots, meter)?.times(&monomial, meter)?,
            1,
        );
    }
    Ok(sum)
}

#[inline(always)]
fn leaves(matrix: &BitMatrix, pace: &mut Pace) -> Result<Leaves> {
    let (mut leaves, mut pending) =
        (Leaves::default(), vec![(SmallVec::<[u64; 4]>::from_vec(matrix.full_row()), 0, 1)]);
    while let Some((mut candidates, pivots, held)) = pending.pop() {
        let (mut best, mut size) = (None, 0);
        for vertex in candidates.ones() {
            let degree: u32 =
                matrix.row(vertex).iter().zip(&candidates).map(|(a, b)| (a & b).count_ones()).sum();
            (best, size) = (best.max(Some((degree, vertex))), size + 1);
        }
        pace.spend(size * matrix.words())?;
        let Some((1.., pivot)) = best else {
            // With no edge, the candidates give 1 + size · x.
            *leaves.entry((pivots, held)).or_default() += 1;
            *leaves.entry((pivots, held + 1)).or_default() += size as u64;
            continue;
        };
        let mut branches = candidates.clone();
        branches.subtract(matrix.row(pivot));
        for vertex in branches.ones() {
            let mut joined = candidates.clone();
            joined.intersect(matrix.row(vertex));
            pending.push(if vertex == pivot {
                (joined, pivots + 1, held)
            } else {
                (joined, pivots, held + 1)
            });
            candidates.flip(vertex);
        }
    }
    Ok(leaves)
}
