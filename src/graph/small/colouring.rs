//! Exact colouring: DSATUR backtracking from a clique, with one more colour until it succeeds.

use super::clique::{greedy_clique, largest_clique};
use super::effort::Effort;
use super::rows::{best_of, everyone, lowest, size};
use crate::graph::ones;
use crate::instructions::with_best_instructions;

/// Above this many vertices, a largest clique repays its search.
const GREEDY_CLIQUE_VERTICES: usize = 16;

/// A proper colouring, with the clique that it started from.
pub(crate) struct Classes {
    pub colours: usize,
    pub clique: u64,
    /// The colour of each vertex, from 0.
    pub colour_of: [u8; 64],
}

pub(crate) fn fewest_colours(rows: &[u64], effort: &mut Effort) -> Option<Classes> {
    let clique = first_clique(rows, everyone(rows), effort)?;
    let mut classes = Classes { colours: size(clique), clique, colour_of: [0; 64] };
    while !extend(rows, everyone(rows), &mut classes, effort)? {
        classes.colours += 1;
    }
    Some(classes)
}

/// Whether so many `colours` are enough for some of the `vertices`.
pub(crate) fn colouring_with(
    rows: &[u64],
    vertices: u64,
    colours: usize,
    effort: &mut Effort,
) -> Option<bool> {
    let clique = first_clique(rows, vertices, effort)?;
    let mut classes = Classes { colours, clique, colour_of: [0; 64] };
    Some(size(clique) <= colours && extend(rows, vertices, &mut classes, effort)?)
}

#[inline(always)]
fn first_clique(rows: &[u64], vertices: u64, effort: &mut Effort) -> Option<u64> {
    if rows.len() > GREEDY_CLIQUE_VERTICES {
        return largest_clique(rows, vertices, effort);
    }
    Some(with_best_instructions(
        #[inline(always)]
        || greedy_clique(rows, 0, vertices),
    ))
}

fn extend(rows: &[u64], vertices: u64, classes: &mut Classes, effort: &mut Effort) -> Option<bool> {
    match classes.colours {
        0..8 => Search::<3, 8>::run(rows, vertices, classes, effort),
        _ => Search::<7, 64>::run(rows, vertices, classes, effort),
    }
}

/// How many colours each vertex sees, in binary: word i holds bit i for all vertices.
#[derive(Clone, Copy)]
struct Saturation<const BITS: usize>([u64; BITS]);

impl<const BITS: usize> Saturation<BITS> {
    #[inline(always)]
    fn raised(mut self, mut vertices: u64) -> Self {
        for word in &mut self.0 {
            (*word, vertices) = (*word ^ vertices, *word & vertices);
        }
        self
    }

    /// Those of the `vertices` that see most, and how many they see.
    #[inline(always)]
    fn highest(&self, mut vertices: u64) -> (u64, usize) {
        let mut seen = 0;
        for word in self.0.iter().rev() {
            let higher = vertices & word;
            vertices = if higher == 0 { vertices } else { higher };
            seen = 2 * seen + usize::from(higher != 0);
        }
        (vertices, seen)
    }
}

struct Search<'a, const BITS: usize, const COLOURS: usize> {
    rows: &'a [u64],
    /// The vertices that see each colour.
    seeing: [u64; COLOURS],
    classes: &'a mut Classes,
    effort: &'a mut Effort,
}

impl<'a, const BITS: usize, const COLOURS: usize> Search<'a, BITS, COLOURS> {
    #[inline(always)]
    fn run(
        rows: &'a [u64],
        vertices: u64,
        classes: &'a mut Classes,
        effort: &'a mut Effort,
    ) -> Option<bool> {
        let (clique, mut seeing) = (classes.clique, [0; COLOURS]);
        let (mut saturation, mut used) = (Saturation([0; BITS]), 0);
        for vertex in ones(clique) {
            (seeing[used], classes.colour_of[vertex]) = (rows[vertex], used as u8);
            (saturation, used) = (saturation.raised(rows[vertex]), used + 1);
        }
        Self { rows, seeing, classes, effort }.colour(vertices & !clique, saturation, used)
    }

    fn colour(&mut self, left: u64, saturation: Saturation<BITS>, used: usize) -> Option<bool> {
        with_best_instructions(
            #[inline(always)]
            || {
                if left == 0 {
                    return Some(true);
                }
                self.effort.spend(1)?;
                let (rows, colours) = (self.rows, self.classes.colours);
                let (tightest, seen) = saturation.highest(left);
                let vertex = match colours - seen {
                    0 => return Some(false),
                    1 => lowest(tightest),
                    _ => best_of(tightest, |v| size(rows[v] & left)),
                };
                // The unused colours are alike, so only the first is tried.
                let mut free = 0;
                for (colour, seeing) in self.seeing[..colours.min(used + 1)].iter().enumerate() {
                    free |= (!seeing >> vertex & 1) << colour;
                }
                for colour in ones(free) {
                    let before = self.seeing[colour];
                    self.seeing[colour] |= rows[vertex];
                    let raised = saturation.raised(rows[vertex] & !before);
                    if self.colour(left ^ 1 << vertex, raised, used.max(colour + 1))? {
                        self.classes.colour_of[vertex] = colour as u8;
                        return Some(true);
                    }
                    self.seeing[colour] = before;
                }
                Some(false)
            },
        )
    }
}
