//! Neighbour lists in one flat array, for engines.

/// The sorted neighbours of each vertex, without loops.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Adjacency {
    starts: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Adjacency {
    /// `edges` are distinct, in rising order, each with its lower end first.
    pub(crate) fn new(
        vertices: usize,
        edges: impl Iterator<Item = (usize, usize)> + Clone,
    ) -> Self {
        let mut starts = vec![0u32; vertices + 2];
        for (u, v) in edges.clone() {
            starts[u + 2] += 1;
            starts[v + 2] += 1;
        }
        for at in 2..starts.len() {
            starts[at] += starts[at - 1];
        }
        // Each start is one place late, and serves as its vertex's write cursor.
        let mut neighbours = vec![0; starts[vertices + 1] as usize];
        for (u, v) in edges {
            for (from, to) in [(u, v), (v, u)] {
                neighbours[starts[from + 1] as usize] = to as u32;
                starts[from + 1] += 1;
            }
        }
        starts.pop();
        Self { starts, neighbours }
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(crate) fn of(&self, vertex: usize) -> &[u32] {
        &self.neighbours[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }

    #[inline]
    pub(crate) fn degree(&self, vertex: usize) -> usize {
        (self.starts[vertex + 1] - self.starts[vertex]) as usize
    }

    /// Shows `visit` each vertex with those within `radius` of it, and their distances.
    pub(crate) fn each_ball<E>(
        &self,
        radius: usize,
        mut visit: impl FnMut(usize, &[(usize, usize)]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut reached_from = vec![usize::MAX; self.len()];
        let mut ball = Vec::new();
        for centre in 0..self.len() {
            reached_from[centre] = centre;
            ball.clear();
            ball.push((centre, 0));
            let mut next = 0;
            while let Some(&(vertex, depth)) = ball.get(next).filter(|entry| entry.1 < radius) {
                next += 1;
                for other in self.of(vertex).iter().map(|&other| other as usize) {
                    if std::mem::replace(&mut reached_from[other], centre) != centre {
                        ball.push((other, depth + 1));
                    }
                }
            }
            visit(centre, &ball)?;
        }
        Ok(())
    }

    pub(crate) fn joins(&self, u: usize, v: usize) -> bool {
        self.of(u).binary_search(&(v as u32)).is_ok()
    }
}
