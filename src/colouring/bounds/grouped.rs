//! A graph whose vertices can be merged into groups, and keep their numbers.

use crate::graph::{BitMatrix, BitRow};

#[derive(Clone)]
pub(super) struct Grouped {
    /// Each vertex has the neighbours of its whole group.
    pub matrix: BitMatrix,
    leaders: Vec<u16>,
}

impl Grouped {
    pub(super) fn new(matrix: BitMatrix) -> Self {
        Self { leaders: (0..matrix.len() as u16).collect(), matrix }
    }

    /// The vertex that stands for the group of `vertex`.
    pub(super) fn leader(&self, vertex: u16) -> u16 {
        self.leaders[usize::from(vertex)]
    }

    fn group(&self, leader: u16) -> Vec<usize> {
        (0..self.leaders.len()).filter(|&vertex| self.leaders[vertex] == leader).collect()
    }

    /// The size of the group that each vertex leads, or 0.
    pub(super) fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.leaders.len()];
        for &leader in &self.leaders {
            sizes[usize::from(leader)] += 1;
        }
        sizes
    }

    pub(super) fn join(&mut self, leaders: [u16; 2]) {
        let [one, other] = leaders.map(|leader| self.group(leader));
        for &u in &one {
            for &v in &other {
                self.matrix.join(u, v);
            }
        }
    }

    pub(super) fn merge(&mut self, [kept, gone]: [u16; 2]) {
        let mut neighbours = self.matrix.row(kept.into()).to_vec();
        neighbours.unite(self.matrix.row(gone.into()));
        for vertex in self.group(gone) {
            self.leaders[vertex] = kept;
        }
        for member in self.group(kept) {
            for other in neighbours.ones() {
                self.matrix.join(member, other);
            }
        }
    }

    /// Whether a set is independent and holds whole groups, which have these [`sizes`](Self::sizes).
    pub(super) fn allows(&self, set: &[u16], sizes: &[usize]) -> bool {
        let fits = |(at, &u): (usize, &u16)| {
            (self.leader(u) == u || set.contains(&self.leader(u)))
                && set[..at].iter().all(|&v| !self.matrix.joins(u.into(), v.into()))
        };
        set.iter().map(|&vertex| sizes[usize::from(vertex)]).sum::<usize>() == set.len()
            && set.iter().enumerate().all(fits)
    }

    /// An independent set to which nothing can be added, with all that it can take of `first`.
    /// It holds whole groups, since the members of one have the same neighbours.
    pub(super) fn filled(&self, first: impl IntoIterator<Item = u16>) -> Vec<u16> {
        let (mut free, mut set) = (self.matrix.full_row(), Vec::new());
        let mut first = first.into_iter().map(usize::from).fuse();
        while let Some(vertex) = first.find(|&vertex| free.has(vertex)).or_else(|| free.lowest()) {
            free.subtract(self.matrix.row(vertex));
            free.flip(vertex);
            set.push(vertex as u16);
        }
        set.sort_unstable();
        set
    }
}
