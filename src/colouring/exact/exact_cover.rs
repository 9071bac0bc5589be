//! Splitting the vertices into sets of one size, chosen from a list.

use crate::budget::step::{Step, WORK};
use crate::graph::{BitMatrix, BitRow};

/// Backtracking that always covers the vertex with the fewest sets left.
pub(crate) struct ExactCover {
    vertices: usize,
    pub(crate) size: usize,
    /// The vertices of each set in turn, and the same as rows of bits.
    members: Vec<u16>,
    bits: BitMatrix,
    path: Vec<Choice>,
}

struct Choice {
    /// The sets that meet none of those taken before.
    left: Vec<u32>,
    /// Those of them that hold the vertex in hand and are still to be tried.
    untried: Vec<u32>,
    taken: usize,
}

impl ExactCover {
    pub(crate) fn new(vertices: usize, size: usize, sets: &[Vec<usize>]) -> Self {
        let mut bits = BitMatrix::blank(sets.len(), vertices);
        for (at, set) in sets.iter().enumerate() {
            for &vertex in set {
                bits.row_mut(at).put(vertex);
            }
        }
        let members = sets.iter().flatten().map(|&v| v as u16).collect();
        let mut cover = Self { vertices, size, members, bits, path: Vec::new() };
        cover.descend((0..sets.len() as u32).collect());
        cover
    }

    fn members(&self, set: usize) -> impl Iterator<Item = usize> + '_ {
        self.members[set * self.size..][..self.size].iter().map(|&v| usize::from(v))
    }

    fn descend(&mut self, left: Vec<u32>) {
        let mut sets_at = vec![0u32; self.vertices];
        for &set in left.iter() {
            for vertex in self.members(set as usize) {
                sets_at[vertex] += 1;
            }
        }
        let covered = self.path.iter().flat_map(|choice| self.members(choice.taken));
        for v in covered {
            sets_at[v] = u32::MAX;
        }
        let rarest = (0..self.vertices).min_by_key(|&v| sets_at[v]).unwrap_or(0);
        let holds = |&set: &u32| self.bits.row(set as usize).has(rarest);
        let (untried, left) = left.into_iter().partition(holds);
        self.path.push(Choice { left, untried, taken: 0 });
    }

    /// Finds a colouring whose classes are the sets of a cover.
    pub(crate) fn advance(&mut self) -> Step<Vec<u32>> {
        let mut work = 0;
        while work < WORK {
            let Some(choice) = self.path.last_mut() else { return Step::Exhausted };
            let Some(set) = choice.untried.pop() else {
                self.path.pop();
                continue;
            };
            choice.taken = set as usize;
            let needed = self.vertices / self.size - self.path.len();
            if needed == 0 {
                let mut colouring = vec![0; self.vertices];
                for (colour, choice) in (1..).zip(&self.path) {
                    for v in self.members(choice.taken) {
                        colouring[v] = colour;
                    }
                }
                return Step::Found(colouring);
            }
            let (taken, before) =
                (self.bits.row(set as usize), &self.path[self.path.len() - 1].left);
            let apart = |&other: &u32| {
                self.bits.row(other as usize).iter().zip(taken).fold(0, |met, (a, b)| met | a & b)
                    == 0
            };
            let left: Vec<u32> = before.iter().copied().filter(apart).collect();
            work += 4 * before.len() + self.size * left.len() + self.vertices;
            if left.len() >= needed {
                self.descend(left);
            }
        }
        Step::Paused
    }
}
