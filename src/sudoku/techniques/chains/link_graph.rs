//! The graph of all candidates and their links.

use smallvec::SmallVec;

use crate::graph::{BitMatrix, BitRow, ones, row_ones};
use crate::sudoku::techniques::collector::Collector;
use crate::sudoku::techniques::marks::{Marks, is_pair};
use crate::sudoku::techniques::rules::{Choice, Fact, Mark};

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    /// Those between the places of one digit.
    OneDigit,
    /// Strong ones within cells, and weak ones between them.
    Pairs,
    All,
}

pub struct LinkGraph {
    pub marks: Vec<Mark>,
    /// The weak links to the same digit, and all the weak links.
    alike: BitMatrix,
    weak: BitMatrix,
    /// The strong links of each node, with any within its cell first.
    strong: Vec<SmallVec<[(u32, Choice); 4]>>,
}

impl LinkGraph {
    /// `None` if the budget has no room for it.
    pub fn new(sheet: &Marks, collector: &mut Collector) -> Option<Self> {
        let rules = sheet.rules;
        let (mut marks, mut nodes) =
            (Vec::with_capacity(256), vec![0u32; rules.cell_count() * rules.side]);
        for (cell, &digits) in sheet.digits.iter().enumerate() {
            for digit in ones(digits) {
                nodes[cell * rules.side + digit] = marks.len() as u32;
                marks.push(Mark::new(cell, digit));
            }
        }
        let node = |mark: Mark| nodes[mark.cell() * rules.side + mark.digit()] as usize;
        if !collector.allows(collector.meter.reserve((marks.len() as u64).pow(2) / 4, "the links"))
        {
            return None;
        }
        let (mut alike, mut strong) =
            (BitMatrix::blank(marks.len(), marks.len()), vec![SmallVec::new(); marks.len()]);
        let (mut weak, mut members) = (alike.clone(), SmallVec::<[usize; 16]>::new());
        // The choices are a nested iterator, which runs far faster from within than under `for`.
        sheet.choices().for_each(|choice| {
            members.clear();
            for mark in sheet.options(choice) {
                members.push(node(mark));
            }
            let table = if matches!(choice, Choice::Cell(_)) { &mut weak } else { &mut alike };
            for (at, &u) in members.iter().enumerate() {
                for &v in &members[..at] {
                    table.join(u, v);
                }
            }
            if is_pair(sheet.left(choice)) {
                strong[members[0]].push((members[1] as u32, choice));
                strong[members[1]].push((members[0] as u32, choice));
            }
        });
        for (u, mark) in marks.iter().enumerate() {
            let loose = rules.loose(mark.cell()).iter().map(|&cell| Mark::new(cell, mark.digit()));
            for other in loose.filter(|&other| sheet.has(other)) {
                alike.join(u, node(other));
            }
            weak.row_mut(u).unite(alike.row(u));
        }
        Some(Self { marks, alike, weak, strong })
    }

    /// That the nodes in both these rows are false.
    #[inline]
    pub fn seen_by(&self, first: &[u64], second: &[u64]) -> impl Iterator<Item = Fact> {
        row_ones(first.iter().zip(second).map(|(u, v)| u & v)).map(|node| self.marks[node].fails())
    }

    #[inline]
    pub fn weak(&self, links: Links) -> &BitMatrix {
        if links == Links::All { &self.weak } else { &self.alike }
    }

    #[inline]
    pub fn strong(&self, links: Links, node: usize) -> &[(u32, Choice)] {
        let all = &self.strong[node][..];
        let in_cell = usize::from(matches!(all.first(), Some((_, Choice::Cell(_)))));
        match links {
            Links::OneDigit => &all[in_cell..],
            Links::Pairs => &all[..in_cell],
            Links::All => all,
        }
    }
}
