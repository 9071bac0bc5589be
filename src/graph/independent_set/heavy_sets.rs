//! Independent sets of great weight: a tabu search to find them, and branch and bound to show
//! that there are none.

use std::ops::Sub;

use num_traits::Zero;
use rand::RngExt;

use crate::Result;
use crate::budget::Meter;
use crate::budget::step::{Pace, Step, WORK};
use crate::graph::{Adjacency, BitMatrix, BitRow, row_ones};
use crate::random::Random;

/// Each move adds the vertex that gains most, and drops its neighbours, which become tabu.
/// Returns the sets heavier than `bar` that it meets.
pub(crate) fn find_by_tabu(
    adjacency: &Adjacency,
    weights: &[i32],
    bar: i32,
    moves: u32,
    random: &mut Random,
) -> Vec<Vec<u16>> {
    let mut gains = weights.to_vec();
    let mut tabu_until = vec![0; weights.len()];
    let (mut set, mut weight, mut found) = (Vec::new(), 0, Vec::new());
    for now in 1..=moves {
        let open = |vertex: usize| tabu_until[vertex] < now;
        let vertex = if now % 64 == 1 {
            Some(random.random_range(0..weights.len() as u32) as usize).filter(|&v| open(v))
        } else {
            (0..weights.len()).max_by_key(|&v| if open(v) { gains[v] } else { i32::MIN })
        };
        let Some(vertex) = vertex.filter(|&v| open(v)) else { continue };
        // A set is at its best just before a move that loses.
        if gains[vertex] < 0 && weight > bar {
            found.push(set.clone());
        }
        weight += gains[vertex];
        set.retain(|&member: &u16| {
            let member = usize::from(member);
            let stays = !adjacency.joins(vertex, member);
            if !stays {
                for &neighbour in adjacency.of(member) {
                    gains[neighbour as usize] += weights[member];
                }
                tabu_until[member] = now + random.random_range(3..12);
            }
            stays
        });
        for &neighbour in adjacency.of(vertex) {
            gains[neighbour as usize] -= weights[vertex];
        }
        tabu_until[vertex] = u32::MAX;
        set.insert(set.partition_point(|&v| usize::from(v) < vertex), vertex as u16);
    }
    found
}

/// Branch and bound. The candidates are covered by cliques, of which a set can take at most the
/// heaviest vertex each.
pub(crate) struct Heaviest<W = i32> {
    /// The vertices of positive weight, heaviest first. The other fields number them so.
    vertices: Vec<(W, u16)>,
    matrix: BitMatrix,
    bar: W,
    path: Vec<Node<W>>,
    pivots: bool,
    splits: bool,
    nodes: u64,
}

struct Node<W> {
    /// The vertex whose choice led here, which the root lacks.
    chosen: Option<usize>,
    weight: W,
    candidates: Vec<u64>,
    /// Candidates to branch on, from the last, each with the most that its branch can weigh.
    branches: Vec<(usize, W)>,
}

impl<W: Clone + Ord + Zero + Sub<Output = W>> Heaviest<W> {
    /// Prepares to find sets heavier than `bar`. `joins` tells the edges.
    pub(crate) fn new(
        joins: impl Fn(usize, usize) -> bool,
        weights: &[W],
        bar: W,
        meter: &Meter,
    ) -> Result<Self> {
        let mut vertices: Vec<_> =
            weights.iter().cloned().zip(0..).filter(|v| v.0 > W::zero()).collect();
        vertices.sort_unstable_by(|a: &(W, u16), b| b.cmp(a));
        let mut matrix = BitMatrix::empty(vertices.len(), meter)?;
        let (all, mut pace) = (matrix.full_row(), Pace::new(meter));
        for (i, &(_, u)) in vertices.iter().enumerate() {
            pace.spend(10 * i)?;
            for j in (0..i).filter(|&j| joins(u.into(), vertices[j].1.into())) {
                matrix.join(i, j);
            }
        }
        let mut search = Self {
            vertices,
            matrix,
            bar,
            path: Vec::new(),
            pivots: false,
            splits: false,
            nodes: 0,
        };
        search.descend(None, W::zero(), all);
        Ok(search)
    }

    /// Once the search is exhausted, no set is heavier than this.
    pub(crate) fn bar(&self) -> W {
        self.bar.clone()
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Lets a vertex spread its weight over several cliques (Babel, 1994). That bounds uneven weights
    /// far better, but a certificate's checker does not follow it.
    pub(crate) fn splitting(self) -> Self {
        Self { splits: true, ..self }
    }

    /// Also prunes by this: a heaviest set has some vertex or one of its neighbours. It suits sparse graphs.
    pub(crate) fn pivoting(mut self) -> Self {
        self.pivots = true;
        self.path.clear();
        self.descend(None, W::zero(), self.matrix.full_row());
        self
    }

    /// Finds a set heavier than the bar, and raises the bar to it.
    pub(crate) fn advance(&mut self) -> Step<Vec<u16>> {
        let mut work = 0;
        while work < WORK {
            let Some(node) = self.path.last_mut() else { return Step::Exhausted };
            let Some((vertex, _)) = node.branches.pop().filter(|branch| branch.1 > self.bar) else {
                self.path.pop();
                continue;
            };
            self.nodes += 1;
            node.candidates.flip(vertex);
            let rest = node.candidates.iter().zip(self.matrix.row(vertex)).map(|(a, b)| a & !b);
            let (weight, rest) =
                (node.weight.clone() + self.vertices[vertex].0.clone(), rest.collect());
            work += self.descend(Some(vertex), weight.clone(), rest);
            if weight > self.bar {
                self.bar = weight;
                let chosen = self.path.iter().filter_map(|node| node.chosen);
                return Step::Found(chosen.map(|v| self.vertices[v].1).collect());
            }
        }
        Step::Paused
    }

    /// The most that a set of this weight can reach with the candidates, the branches, and the work.
    fn cover(&self, mut most: W, candidates: &[u64]) -> (W, Vec<(usize, W)>, usize) {
        let (mut uncovered, mut fitting) = (candidates.to_vec(), candidates.to_vec());
        let (mut branches, mut work) = (Vec::new(), 100);
        while let Some(heaviest) = uncovered.lowest() {
            most = most + self.vertices[heaviest].0.clone();
            fitting.copy_from_slice(&uncovered);
            while let Some(member) = fitting.lowest() {
                uncovered.flip(member);
                fitting.intersect(self.matrix.row(member));
                if most > self.bar {
                    branches.push((member, most.clone()));
                }
                work += 10;
            }
        }
        (most, branches, work)
    }

    /// The same, where a clique covers only as much of each member as its lightest has left.
    fn split_cover(&self, mut most: W, candidates: &[u64]) -> (W, Vec<(usize, W)>, usize) {
        let (mut uncovered, mut fitting) = (candidates.to_vec(), candidates.to_vec());
        let mut left = Vec::from_iter(self.vertices.iter().map(|(weight, _)| weight.clone()));
        let (mut clique, mut branches, mut work) = (Vec::new(), Vec::new(), 100 + left.len());
        loop {
            fitting.copy_from_slice(&uncovered);
            while let Some(member) = fitting.lowest() {
                clique.push(member);
                fitting.intersect(self.matrix.row(member));
                work += 10 + fitting.len();
            }
            let Some(least) = clique.iter().map(|&member| &left[member]).min().cloned() else {
                return (most, branches, work);
            };
            most = most + least.clone();
            for member in clique.drain(..) {
                left[member] = left[member].clone() - least.clone();
                if left[member].is_zero() {
                    uncovered.flip(member);
                    if most > self.bar {
                        branches.push((member, most.clone()));
                    }
                }
            }
        }
    }

    /// Returns the work that it took.
    fn descend(&mut self, chosen: Option<usize>, weight: W, candidates: Vec<u64>) -> usize {
        let (most, mut branches, work) = if self.splits {
            self.split_cover(weight.clone(), &candidates)
        } else {
            self.cover(weight.clone(), &candidates)
        };
        let around =
            |pivot: usize| candidates.iter().zip(self.matrix.row(pivot)).map(|(a, b)| a & b);
        if self.pivots && branches.len() > 1 {
            let degrees = candidates
                .ones()
                .map(|pivot| (around(pivot).map(u64::count_ones).sum::<u32>(), pivot));
            if let Some((_, pivot)) =
                degrees.min().filter(|least| least.0 as usize + 1 < branches.len())
            {
                branches = row_ones(around(pivot))
                    .chain([pivot])
                    .map(|vertex| (vertex, most.clone()))
                    .collect();
            }
        }
        self.path.push(Node { chosen, weight, candidates, branches });
        work
    }
}

impl Heaviest {
    /// Prepares to find sets of more than `size` vertices. It takes the last vertex first.
    pub(crate) fn unweighted(
        vertices: usize,
        joins: impl Fn(usize, usize) -> bool,
        size: usize,
        meter: &Meter,
    ) -> Result<Self> {
        Self::new(joins, &vec![1; vertices], size as i32, meter)
    }

    /// Its vertices and their weights. A checker that takes them in this order makes the same search.
    pub(crate) fn order(&self) -> (Vec<usize>, Vec<u32>) {
        self.vertices.iter().map(|&(weight, vertex)| (usize::from(vertex), weight as u32)).unzip()
    }
}
