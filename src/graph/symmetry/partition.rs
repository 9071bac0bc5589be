//! An ordered partition of the vertices, refined until no count of neighbours tells two in a cell apart.
//!
//! A cell is a run of `order`, and is named by the position at which it starts. No choice depends on
//! the vertices' names. Canonical forms depend on every choice, so none may change.

use crate::graph::Adjacency;

/// A target cell is the largest of this many, from the first that has several vertices.
const TARGET_CHOICES: usize = 64;

#[derive(Default)]
pub(super) struct Partition {
    pub order: Vec<u32>,
    vertices: Vec<Vertex>,
    cells: Vec<Cell>,
    /// Each cell that was split off, with the cell that it came from.
    splits: Vec<(u32, u32)>,
    cell_count: usize,
    /// The cells whose neighbours are still to be counted, from `next_splitter` on.
    splitters: Vec<u32>,
    next_splitter: usize,
    members: Vec<u32>,
    touched_cells: Vec<u32>,
    /// The edges that were looked at, for the caller to count and clear.
    pub work: usize,
}

#[derive(Clone, Copy, Default)]
struct Vertex {
    position: u32,
    cell: u32,
    /// Its neighbours in the splitter.
    count: u32,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    size: u32,
    /// How many of its vertices have a neighbour in the splitter. They stand at its end.
    touched: u32,
    is_waiting: bool,
}

fn mixed(hash: u64, value: u64) -> u64 {
    let product = (hash ^ value).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 29
}

impl Partition {
    /// Starts with a cell for each colour, in rising order. With no colours, all are alike.
    pub fn reset(&mut self, vertices: usize, colours: &[u32]) {
        self.order.clear();
        self.order.extend(0..vertices as u32);
        if !colours.is_empty() {
            self.order.sort_by_key(|&vertex| colours[vertex as usize]);
        }
        self.vertices.resize(vertices, Vertex::default());
        self.cells.clear();
        self.cells.resize(vertices, Cell::default());
        self.splits.clear();
        self.splitters.clear();
        (self.next_splitter, self.cell_count) = (0, 0);
        let mut cell = 0;
        for at in 0..vertices {
            let colour = |at: usize| colours.get(self.order[at] as usize);
            if at == 0 || colour(at) != colour(at - 1) {
                (cell, self.cell_count) = (at as u32, self.cell_count + 1);
                self.enqueue(cell);
            }
            self.cells[cell as usize].size += 1;
            self.vertices[self.order[at] as usize] = Vertex { position: at as u32, cell, count: 0 };
        }
    }

    pub fn is_discrete(&self) -> bool {
        self.cell_count == self.order.len()
    }

    pub fn position(&self, vertex: u32) -> u32 {
        self.vertices[vertex as usize].position
    }

    pub fn cell_of(&self, vertex: u32) -> u32 {
        self.vertices[vertex as usize].cell
    }

    pub fn span(&self, cell: u32) -> std::ops::Range<usize> {
        cell as usize..(cell + self.cells[cell as usize].size) as usize
    }

    /// A mark to [`undo`](Self::undo) to.
    pub fn mark(&self) -> usize {
        self.splits.len()
    }

    pub fn cells_since(&self, mark: usize) -> impl Iterator<Item = u32> {
        self.splits[mark..].iter().map(|split| split.0)
    }

    /// The first cell at or after `from` that has several vertices, and the cell to branch on.
    pub fn target(&self, from: u32) -> (u32, u32) {
        let size = |cell: u32| self.cells[cell as usize].size;
        let first = (from..).find(|&cell| size(cell) > 1).expect("the partition is not discrete");
        let next = |&cell: &u32| Some(cell + size(cell)).filter(|&c| c < self.order.len() as u32);
        let choices = std::iter::successors(Some(first), next).take(TARGET_CHOICES);
        (first, choices.fold(first, |best, cell| if size(cell) > size(best) { cell } else { best }))
    }

    /// Gives `vertex` a cell of its own, at the end of the one that it was in.
    pub fn individualise(&mut self, vertex: u32) {
        let cell = self.cell_of(vertex);
        let last = self.span(cell).end as u32 - 1;
        self.put(vertex, last);
        self.split_off(cell, last, 1);
        self.enqueue(last);
    }

    pub fn undo(&mut self, mark: usize) {
        self.drop_splitters();
        while self.splits.len() > mark {
            let Some((cell, parent)) = self.splits.pop() else { break };
            for at in self.span(cell) {
                self.vertices[self.order[at] as usize].cell = parent;
            }
            self.cells[parent as usize].size += self.cells[cell as usize].size;
            self.cell_count -= 1;
        }
    }

    /// Splits the cells by the next splitter, and gives a hash of what happened. `None` at the end.
    pub fn refine_once(&mut self, graph: &Adjacency) -> Option<u64> {
        let waiting = self.splitters.get(self.next_splitter).filter(|_| !self.is_discrete());
        let Some(&splitter) = waiting else {
            self.drop_splitters();
            return None;
        };
        self.next_splitter += 1;
        self.cells[splitter as usize].is_waiting = false;
        let mut hash = mixed(self.count_neighbours(splitter, graph), splitter.into());
        self.touched_cells.sort_unstable();
        for at in 0..self.touched_cells.len() {
            hash = self.split(self.touched_cells[at], hash);
        }
        self.touched_cells.clear();
        Some(hash)
    }

    /// Returns a hash of the single vertices that it meets, which no split would record.
    fn count_neighbours(&mut self, splitter: u32, graph: &Adjacency) -> u64 {
        let mut members = std::mem::take(&mut self.members);
        members.clear();
        members.extend_from_slice(&self.order[self.span(splitter)]);
        let mut singles = 0u64;
        for &member in &members {
            self.work += 1 + graph.degree(member as usize);
            for &vertex in graph.of(member as usize) {
                let Vertex { cell, count, .. } = self.vertices[vertex as usize];
                let Cell { size, touched, .. } = self.cells[cell as usize];
                if size == 1 {
                    singles = singles.wrapping_add(mixed(0, cell.into()));
                    continue;
                }
                self.vertices[vertex as usize].count += 1;
                if count == 0 {
                    if touched == 0 {
                        self.touched_cells.push(cell);
                    }
                    self.cells[cell as usize].touched += 1;
                    self.put(vertex, cell + size - 1 - touched);
                }
            }
        }
        self.members = members;
        singles
    }

    /// Splits a cell by rising count. A largest part need not be a splitter (Hopcroft).
    fn split(&mut self, cell: u32, mut hash: u64) -> u64 {
        let Cell { size, touched, is_waiting } = self.cells[cell as usize];
        self.cells[cell as usize].touched = 0;
        let (from, end) = (cell + size - touched, cell + size);
        let vertices = &self.vertices;
        self.order[from as usize..end as usize]
            .sort_unstable_by_key(|&vertex| vertices[vertex as usize].count);
        let (mark, mut start) = (self.mark(), from);
        while start < end {
            let count = self.vertices[self.order[start as usize] as usize].count;
            let mut stop = start;
            while stop < end
                && let vertex = &mut self.vertices[self.order[stop as usize] as usize]
                && vertex.count == count
            {
                (vertex.position, vertex.count, stop) = (stop, 0, stop + 1);
            }
            hash = mixed(hash, u64::from(start) << 32 | u64::from(count));
            if start > cell {
                self.split_off(cell, start, stop - start);
            }
            start = stop;
        }
        let mut spared = cell;
        for at in mark..self.mark() {
            let mut part = self.splits[at].0;
            if !is_waiting && self.cells[part as usize].size > self.cells[spared as usize].size {
                std::mem::swap(&mut part, &mut spared);
            }
            self.enqueue(part);
        }
        hash
    }

    fn split_off(&mut self, parent: u32, cell: u32, size: u32) {
        self.cells[parent as usize].size -= size;
        self.cells[cell as usize].size = size;
        for at in self.span(cell) {
            self.vertices[self.order[at] as usize].cell = cell;
        }
        self.splits.push((cell, parent));
        self.cell_count += 1;
    }

    /// Swaps `vertex` with the one at a `position`.
    fn put(&mut self, vertex: u32, position: u32) {
        let (was_at, other) = (self.position(vertex), self.order[position as usize]);
        (self.order[was_at as usize], self.vertices[other as usize].position) = (other, was_at);
        (self.order[position as usize], self.vertices[vertex as usize].position) =
            (vertex, position);
    }

    fn enqueue(&mut self, cell: u32) {
        self.cells[cell as usize].is_waiting = true;
        self.splitters.push(cell);
    }

    fn drop_splitters(&mut self) {
        for &cell in &self.splitters[self.next_splitter..] {
            self.cells[cell as usize].is_waiting = false;
        }
        self.splitters.clear();
        self.next_splitter = 0;
    }
}
