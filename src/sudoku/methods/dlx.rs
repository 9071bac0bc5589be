//! Knuth's Algorithm X on dancing links (*The Art of Computer Programming*, 7.2.2.1).
//!
//! A solution is an exact cover. There is an option for each digit that a cell may take. The
//! primary items, covered exactly once, are the cells and each digit of each unit. Two peers that
//! share no unit add a secondary item for each digit, covered at most once.

use super::Search;
use crate::Result;
use crate::budget::Meter;
use crate::sudoku::Puzzle;
use crate::sudoku::geometry::{Geometry, digits};

const NODES_BETWEEN_CHECKS: u64 = 64;

/// A 1 of the matrix, or the header of an item. The headers come first, so an item is the index of its header.
#[derive(Clone, Copy)]
struct Node {
    left: u32,
    right: u32,
    up: u32,
    down: u32,
    item: u32,
    cell: u16,
    digit: u8,
}

pub(super) struct DancingLinks {
    nodes: Vec<Node>,
    /// The options left for each item.
    sizes: Vec<u32>,
    /// The header before the first uncovered primary item and after the last.
    root: u32,
    /// A node of each option in the partial cover.
    chosen: Vec<u32>,
    cells: Vec<u8>,
    started: bool,
    tried: u64,
}

impl DancingLinks {
    pub fn new(puzzle: &Puzzle, meter: &Meter) -> Result<Self> {
        let geometry = Geometry::new(puzzle.board());
        let (side, cell_count) = (geometry.side, geometry.cell_count());
        let primary = cell_count + geometry.unit_count() * side;

        // Each unit and each loose pair is a group of `side` items, one for each digit.
        let mut groups: Vec<Vec<usize>> =
            (0..cell_count).map(|cell| geometry.units_of(cell).collect()).collect();
        let mut group_count = geometry.unit_count();
        for (u, v) in geometry.loose_pairs() {
            groups[u].push(group_count);
            groups[v].push(group_count);
            group_count += 1;
        }
        let items = cell_count + group_count * side;

        let markup = geometry.markup(puzzle.cells(), puzzle.all_allowed());
        let ones = |cell: usize| markup[cell].count_ones() as usize * (1 + groups[cell].len());
        let node_count = items + 1 + (0..cell_count).map(ones).sum::<usize>();
        meter.reserve((node_count * size_of::<Node>()) as u64, "the exact-cover matrix")?;

        let mut links = Self::with_items(primary as u32, items as u32, puzzle);
        links.nodes.reserve(node_count - items);
        for cell in 0..cell_count {
            for digit in digits(markup[cell]) {
                let item = |group: &usize| cell_count + group * side + usize::from(digit - 1);
                links.add_option(
                    cell,
                    digit,
                    [cell].into_iter().chain(groups[cell].iter().map(item)),
                );
            }
        }
        Ok(links)
    }

    fn with_items(primary: u32, items: u32, puzzle: &Puzzle) -> Self {
        let alone =
            |at| Node { left: at, right: at, up: at, down: at, item: at, cell: 0, digit: 0 };
        let mut nodes: Vec<Node> = (0..=items).map(alone).collect();
        let mut before = items;
        for item in (0..primary).chain([items]) {
            nodes[before as usize].right = item;
            nodes[item as usize].left = before;
            before = item;
        }
        let (sizes, cells) = (vec![0; items as usize], puzzle.cells().to_vec());
        Self { nodes, sizes, root: items, chosen: Vec::new(), cells, started: false, tried: 0 }
    }

    fn add_option(&mut self, cell: usize, digit: u8, items: impl Iterator<Item = usize>) {
        let first = self.nodes.len() as u32;
        for item in items {
            let (at, up) = (self.nodes.len() as u32, self.nodes[item].up);
            self.sizes[item] += 1;
            let (item, cell) = (item as u32, cell as u16);
            self.nodes.push(Node {
                left: at - 1,
                right: at + 1,
                up,
                down: item,
                item,
                cell,
                digit,
            });
            self.node_mut(up).down = at;
            self.node_mut(item).up = at;
        }
        let last = self.nodes.len() as u32 - 1;
        self.node_mut(first).left = last;
        self.node_mut(last).right = first;
    }

    #[inline]
    fn node(&self, at: u32) -> Node {
        self.nodes[at as usize]
    }

    #[inline]
    fn node_mut(&mut self, at: u32) -> &mut Node {
        &mut self.nodes[at as usize]
    }

    /// Takes an item off the list, and its options off all other items.
    fn cover(&mut self, item: u32) {
        let Node { left, right, down: mut option, .. } = self.node(item);
        self.node_mut(left).right = right;
        self.node_mut(right).left = left;
        while option != item {
            let mut at = self.node(option).right;
            while at != option {
                let node = self.node(at);
                self.node_mut(node.up).down = node.down;
                self.node_mut(node.down).up = node.up;
                self.sizes[node.item as usize] -= 1;
                at = node.right;
            }
            option = self.node(option).down;
        }
    }

    /// Undoes [`cover`](Self::cover), in the opposite order.
    fn uncover(&mut self, item: u32) {
        let Node { left, right, up: mut option, .. } = self.node(item);
        while option != item {
            let mut at = self.node(option).left;
            while at != option {
                let node = self.node(at);
                self.node_mut(node.up).down = at;
                self.node_mut(node.down).up = at;
                self.sizes[node.item as usize] += 1;
                at = node.left;
            }
            option = self.node(option).up;
        }
        self.node_mut(left).right = item;
        self.node_mut(right).left = item;
    }

    /// The uncovered primary item with the fewest options.
    fn scarcest_item(&self) -> Option<u32> {
        let (mut best, mut fewest) = (None, u32::MAX);
        let mut item = self.node(self.root).right;
        while item != self.root && fewest > 1 {
            if self.sizes[item as usize] < fewest {
                (best, fewest) = (Some(item), self.sizes[item as usize]);
            }
            item = self.node(item).right;
        }
        best
    }

    /// Adds an option to the cover. The item that it was found under is covered already.
    fn choose(&mut self, option: u32) {
        let Node { cell, digit, right: mut at, .. } = self.node(option);
        self.cells[usize::from(cell)] = digit;
        self.chosen.push(option);
        while at != option {
            self.cover(self.node(at).item);
            at = self.node(at).right;
        }
    }

    /// Takes back the latest option, and returns the node below it.
    fn take_back(&mut self) -> Option<u32> {
        let option = self.chosen.pop()?;
        let mut at = self.node(option).left;
        while at != option {
            self.uncover(self.node(at).item);
            at = self.node(at).left;
        }
        Some(self.node(option).down)
    }
}

impl Search for DancingLinks {
    fn next(&mut self, meter: &Meter) -> Result<Option<&[u8]>> {
        let mut retreating = std::mem::replace(&mut self.started, true);
        loop {
            let option = if retreating {
                let Some(below) = self.take_back() else { return Ok(None) };
                below
            } else {
                let Some(item) = self.scarcest_item() else { return Ok(Some(&self.cells)) };
                self.cover(item);
                self.node(item).down
            };
            // Coming round to the header means that the item has no option left.
            retreating = option < self.root;
            if retreating {
                self.uncover(option);
            } else {
                self.choose(option);
                self.tried += 1;
                if self.tried.is_multiple_of(NODES_BETWEEN_CHECKS) {
                    meter.check()?;
                }
            }
        }
    }

    fn nodes(&self) -> u64 {
        self.tried
    }
}
