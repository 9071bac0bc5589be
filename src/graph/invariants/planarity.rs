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
    /// The next lower return arc of its run.
    below: u32,
    /// The conflicts that there were before it was entered.
    earlier_conflicts: usize,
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
            let Arc { tail, low, .. } = self.arcs[arc as usize];
            (tail, low[0], low[1] < self.vertices[tail as usize].height)
        });
        self.vertices.iter_mut().for_each(|vertex| vertex.next = NONE);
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
            let arc = Arc { tail, head, low, below: NONE, earlier_conflicts: 0 };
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
                    entry
                }
            };
            let Vertex { height, entry, next } = self.vertices[vertex as usize];
            self.vertices[vertex as usize].next += 1;
            let is_first =
                next == 0 || self.arcs[self.nested[next as usize - 1] as usize].tail != vertex;
            if !is_first && self.low(finished) < height && !self.constrain(finished, entry) {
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
        while let Some(mut runs) = self.conflicts.pop() {
            for run in &mut runs {
                while !run.is_empty() && self.arcs[run.high as usize].head == vertex {
                    run.high = self.arcs[run.high as usize].below;
                }
            }
            if runs.iter().any(|run| !run.is_empty()) {
                return self.conflicts.push(runs);
            }
        }
    }
}
