//! The left-right test for planarity (de Fraysseix and Rosenstiehl, as Brandes sets it out in *The
//! left-right planarity test*, 2009).
//!
//! A depth-first search turns each edge into a tree arc or a return arc. The graph is planar if the
//! return arcs can be put left and right of the tree so that none cross.

use crate::graph::Adjacency;

const NONE: u32 = u32::MAX;

/// The test. It keeps its memory from one graph to the next.
#[derive(Default)]
pub(crate) struct Planarity {
    vertices: Vec<Vertex>,
    arcs: Vec<Arc>,
    /// The arcs by their tails, and then from the innermost.
    nested: Vec<u32>,
    conflicts: Vec<[Run; 2]>,
}

#[derive(Clone, Copy)]
struct Vertex {
    height: u32,
    /// The tree arc that leads to it.
    entry: u32,
    /// How far the current search is through its neighbours, or through `nested`.
    next: u32,
}

#[derive(Clone, Copy)]
struct Arc {
    tail: u32,
    head: u32,
    /// The two least heights that it returns to.
    low: [u32; 2],
    /// The next lower return arc of its run, or else the arc whose side decides its own.
    below: u32,
    /// Whether it lies on the other side from that arc, or with none, on the left.
    is_flipped: bool,
    /// The return arc by which it gets lowest.
    lowest: u32,
    /// The conflicts that there were before it was entered.
    earlier_conflicts: usize,
}

impl Arc {
    fn nesting(&self, vertices: &[Vertex]) -> u32 {
        2 * self.low[0] + u32::from(self.low[1] < vertices[self.tail as usize].height)
    }
}

/// Return arcs that must lie on one side, linked from the highest down.
#[derive(Clone, Copy)]
struct Run {
    low: u32,
    high: u32,
}

impl Run {
    const EMPTY: Self = Self { low: NONE, high: NONE };

    fn is_empty(self) -> bool {
        self.high == NONE
    }
}

impl Planarity {
    pub fn holds(&mut self, graph: &Adjacency) -> bool {
        if graph.edge_count() < 9 || graph.edge_count() + 6 > 3 * graph.len() {
            return graph.edge_count() < 9;
        }
        self.run(graph)
    }

    fn run(&mut self, graph: &Adjacency) -> bool {
        self.vertices.clear();
        self.vertices.resize(graph.len(), Vertex { height: NONE, entry: NONE, next: 0 });
        self.arcs.clear();
        self.conflicts.clear();
        for root in 0..graph.len() {
            if self.vertices[root].height == NONE {
                self.orient(graph, root);
            }
        }
        self.nested.clear();
        self.nested.extend(0..self.arcs.len() as u32);
        self.nested.sort_unstable_by_key(|&arc| {
            let arc = &self.arcs[arc as usize];
            (arc.tail, arc.nesting(&self.vertices))
        });
        for vertex in &mut self.vertices {
            vertex.next = NONE;
        }
        for (at, &arc) in self.nested.iter().enumerate().rev() {
            self.vertices[self.arcs[arc as usize].tail as usize].next = at as u32;
        }
        (0..graph.len()).all(|root| self.vertices[root].entry != NONE || self.test(root as u32))
    }

    fn orient(&mut self, graph: &Adjacency, root: usize) {
        self.vertices[root].height = 0;
        let mut tail = root as u32;
        loop {
            let Vertex { height, entry, next } = self.vertices[tail as usize];
            let Some(&head) = graph.of(tail as usize).get(next as usize) else {
                let Some(arc) = self.arcs.get(entry as usize) else { return };
                tail = arc.tail;
                self.pass_up(entry);
                continue;
            };
            self.vertices[tail as usize].next += 1;
            let (reached, id) = (self.vertices[head as usize].height, self.arcs.len() as u32);
            let low = [height.min(reached), height];
            let arc = Arc {
                tail,
                head,
                low,
                below: NONE,
                is_flipped: false,
                lowest: id,
                earlier_conflicts: 0,
            };
            if reached == NONE {
                self.arcs.push(arc);
                self.vertices[head as usize] = Vertex { height: height + 1, entry: id, next: 0 };
                tail = head;
            } else if reached + 1 < height {
                self.arcs.push(arc);
                self.pass_up(id);
            }
        }
    }

    /// Lets the arc into the tail of a finished `arc` return as low as that does.
    fn pass_up(&mut self, arc: u32) {
        let Arc { tail, low, .. } = self.arcs[arc as usize];
        if let Some(entry) = self.arcs.get_mut(self.vertices[tail as usize].entry as usize) {
            let least = entry.low[0].min(low[0]);
            let above = |[first, second]: [u32; 2]| if first == least { second } else { first };
            entry.low = [least, above(entry.low).min(above(low))];
        }
    }

    fn test(&mut self, root: u32) -> bool {
        let mut vertex = root;
        loop {
            let Vertex { entry, next, .. } = self.vertices[vertex as usize];
            let arc = self.nested.get(next as usize).copied();
            let finished = match arc.filter(|&arc| self.arcs[arc as usize].tail == vertex) {
                Some(arc) => {
                    self.arcs[arc as usize].earlier_conflicts = self.conflicts.len();
                    let head = self.arcs[arc as usize].head;
                    if self.vertices[head as usize].entry == arc {
                        vertex = head;
                        continue;
                    }
                    self.conflicts.push([Run::EMPTY, Run { low: arc, high: arc }]);
                    arc
                }
                None if entry == NONE => return true,
                None => {
                    vertex = self.arcs[entry as usize].tail;
                    self.drop_returns_to(vertex);
                    self.follow_highest_return(entry);
                    entry
                }
            };
            let Vertex { height, entry, next } = self.vertices[vertex as usize];
            self.vertices[vertex as usize].next += 1;
            let is_first =
                next == 0 || self.arcs[self.nested[next as usize - 1] as usize].tail != vertex;
            if self.low(finished) >= height {
                continue;
            } else if is_first {
                self.arcs[entry as usize].lowest = self.arcs[finished as usize].lowest;
            } else if !self.constrain(finished, entry) {
                return false;
            }
        }
    }

    fn low(&self, arc: u32) -> u32 {
        self.arcs[arc as usize].low[0]
    }

    fn append(&mut self, run: &mut Run, lower: Run) {
        if run.is_empty() {
            *run = lower;
        } else if !lower.is_empty() {
            self.arcs[run.low as usize].below = lower.high;
            run.low = lower.low;
        }
    }

    /// Puts the return arcs of `arc` on one side, and those that they would cross on the other.
    fn constrain(&mut self, arc: u32, entry: u32) -> bool {
        let [mut left, mut right] = [Run::EMPTY; 2];
        while self.conflicts.len() > self.arcs[arc as usize].earlier_conflicts {
            let Some([a, b]) = self.conflicts.pop() else { break };
            if !a.is_empty() && !b.is_empty() {
                return false;
            }
            let run = if a.is_empty() { b } else { a };
            if self.low(run.low) > self.low(entry) {
                self.append(&mut right, run);
            } else {
                self.arcs[run.low as usize].below = self.arcs[entry as usize].lowest;
            }
        }
        while let Some(&[a, b]) = self.conflicts.last() {
            let crosses = |run: Run| !run.is_empty() && self.low(run.high) > self.low(arc);
            let (crossing, clear) = match (crosses(a), crosses(b)) {
                (true, true) => return false,
                (true, false) => (a, b),
                (false, true) => (b, a),
                (false, false) => break,
            };
            self.conflicts.pop();
            self.append(&mut right, clear);
            self.append(&mut left, crossing);
        }
        if !left.is_empty() || !right.is_empty() {
            self.conflicts.push([left, right]);
        }
        true
    }

    fn drop_returns_to(&mut self, vertex: u32) {
        while let Some(before) = self.conflicts.pop() {
            let mut runs = before;
            for run in &mut runs {
                while !run.is_empty() && self.arcs[run.high as usize].head == vertex {
                    run.high = self.arcs[run.high as usize].below;
                }
            }
            let is_spent = runs.iter().all(|run| run.is_empty());
            for side in (0..2).filter(|&side| runs[side].is_empty() && !before[side].is_empty()) {
                let last = &mut self.arcs[before[side].low as usize];
                last.below = if is_spent { NONE } else { runs[1 - side].low };
                last.is_flipped = !is_spent || side == 0;
            }
            if !is_spent {
                return self.conflicts.push(runs);
            }
        }
    }

    /// A tree arc lies on the side of its highest return arc.
    fn follow_highest_return(&mut self, arc: u32) {
        let is_returning =
            self.low(arc) < self.vertices[self.arcs[arc as usize].tail as usize].height;
        if let Some(runs) = self.conflicts.last().filter(|_| is_returning) {
            let highs = runs.iter().filter(|run| !run.is_empty()).map(|run| run.high);
            self.arcs[arc as usize].below =
                highs.max_by_key(|&high| self.low(high)).unwrap_or(NONE);
        }
    }
}

#[cfg(feature = "plot")]
impl Planarity {
    /// The faces of a drawing of a connected graph, each as the walk around it, if it is planar.
    pub fn faces(&mut self, graph: &Adjacency) -> Option<Vec<Vec<usize>>> {
        if graph.edge_count() > 3 * graph.len() || !self.run(graph) {
            return None;
        }
        let mut next = rustc_hash::FxHashMap::default();
        for (vertex, around) in self.rotations().iter().enumerate() {
            let turns = around.iter().zip(around.iter().cycle().skip(1));
            next.extend(turns.map(|(&from, &to)| ((from as usize, vertex), to as usize)));
        }
        let mut faces = Vec::new();
        for mut side in graph.edges().flat_map(|(u, v)| [(u, v), (v, u)]) {
            let face = Vec::from_iter(std::iter::from_fn(|| {
                let ahead = next.remove(&side)?;
                let behind = side.0;
                side = (side.1, ahead);
                Some(behind)
            }));
            faces.extend((!face.is_empty()).then_some(face));
        }
        Some(faces)
    }

    fn is_left(&self, arc: usize) -> bool {
        let chain =
            std::iter::successors(self.arcs.get(arc), |arc| self.arcs.get(arc.below as usize));
        chain.fold(false, |is_left, arc| is_left != arc.is_flipped)
    }

    /// The neighbours of each vertex, in their order around it.
    fn rotations(&self) -> Vec<Vec<u32>> {
        let mut leaving = vec![Vec::new(); self.vertices.len()];
        for (id, arc) in self.arcs.iter().enumerate() {
            let (nesting, is_left) = (i64::from(arc.nesting(&self.vertices)), self.is_left(id));
            leaving[arc.tail as usize].push((
                if is_left { -nesting } else { nesting },
                id,
                is_left,
            ));
        }
        for arcs in leaving.iter_mut() {
            arcs.sort_unstable();
        }
        let heads = |arcs: &Vec<(i64, usize, bool)>| {
            Vec::from_iter(arcs.iter().map(|arc| self.arcs[arc.1].head))
        };
        let mut around = Vec::from_iter(leaving.iter().map(heads));
        // For each vertex on the path, the leftmost neighbour that came by its current child, and that child.
        let mut beside = vec![[NONE; 2]; self.vertices.len()];
        let mut waiting = Vec::from_iter(leaving[0].iter().rev());
        while let Some(&(_, id, is_left)) = waiting.pop() {
            let Arc { tail, head, .. } = self.arcs[id];
            let [leftmost, child] = beside[head as usize];
            let ring = &mut around[head as usize];
            let place =
                |neighbour: u32| ring.iter().position(|&other| other == neighbour).unwrap_or(0);
            if self.vertices[head as usize].entry as usize == id {
                ring.insert(0, tail);
                beside[tail as usize] = [head; 2];
                waiting.extend(leaving[head as usize].iter().rev());
            } else if is_left {
                ring.insert(place(leftmost), tail);
                beside[head as usize][0] = tail;
            } else {
                ring.insert(place(child) + 1, tail);
            }
        }
        around
    }
}
