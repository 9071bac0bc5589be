//! All that follows from one assumption, nearest first.

use smallvec::SmallVec;

use crate::Meter;
use crate::graph::BitRow;
use crate::sudoku::techniques::collector::{Aim, Collector, Finder, Finding};
use crate::sudoku::techniques::marks::{Marks, at_most, is_pair};
use crate::sudoku::techniques::rules::{Choice, Fact, Mark};

/// How far an assumption is followed.
#[derive(Clone, Copy)]
pub struct Depth {
    /// The rating of its shortest chains.
    pub base: u8,
    /// Whether it looks only at the digit that is assumed.
    pub one_digit: bool,
    /// Whether a candidate that has gone stays away, so that further links become strong.
    pub is_dynamic: bool,
    /// What to look for when nothing else follows.
    pub inner: &'static [Finder],
}

#[derive(Clone, Copy)]
pub enum Cause {
    Assumed,
    /// A true candidate sees it.
    Seen,
    /// It is all that is left.
    Last(Choice),
    /// One of the trail's patterns rules it out.
    Pattern(u32),
}

#[derive(Clone, Copy)]
pub struct Node {
    pub fact: Fact,
    pub cause: Cause,
    /// The nodes on its longest way back, which are no more than its ancestors.
    pub height: u16,
    parents_end: u32,
}

#[derive(Clone, Default)]
pub struct Trail {
    pub nodes: Vec<Node>,
    parents: Vec<u32>,
    pub patterns: Vec<Finding>,
    /// Two nodes that contradict each other, which end it.
    pub clash: Option<[usize; 2]>,
    /// The numbers of its facts.
    pub reached: Vec<u64>,
}

impl Trail {
    #[inline]
    pub fn parents(&self, node: usize) -> &[u32] {
        let start = node.checked_sub(1).map_or(0, |earlier| self.nodes[earlier].parents_end);
        &self.parents[start as usize..self.nodes[node].parents_end as usize]
    }

    #[inline]
    pub fn find(&self, fact: Fact) -> Option<usize> {
        self.nodes.iter().position(|node| node.fact == fact)
    }

    /// Whether a node follows by one link of the `marks`.
    pub fn is_plain(&self, marks: &Marks, node: usize) -> bool {
        match self.nodes[node].cause {
            Cause::Assumed | Cause::Seen => true,
            Cause::Last(choice) => is_pair(marks.left(choice)),
            Cause::Pattern(_) => false,
        }
    }

    /// Visits these `ends` and all that they rest on, the latest first.
    #[inline]
    fn trace(&self, ends: &[usize], mut visit: impl FnMut(usize)) {
        let mut waiting = SmallVec::<[u64; 8]>::from_elem(0, self.nodes.len().div_ceil(64));
        let waiting = &mut waiting[..];
        for &end in ends {
            waiting.put(end);
        }
        for word in (0..waiting.len()).rev() {
            while let Some(top) = waiting[word].checked_ilog2() {
                let node = 64 * word + top as usize;
                waiting.flip(node);
                for &parent in self.parents(node) {
                    waiting.put(parent as usize);
                }
                visit(node);
            }
        }
    }

    pub fn ancestors(&self, ends: &[usize]) -> Vec<usize> {
        let mut all = Vec::new();
        self.trace(ends, |node| all.push(node));
        all.reverse();
        all
    }

    /// The scale counts the ancestors of each end apart, and each nested chain once.
    pub fn size(&self, ends: &[usize]) -> u32 {
        let (mut size, mut patterns) = (0, SmallVec::<[u32; 16]>::new());
        for &end in ends {
            self.trace(&[end], |node| {
                size += 1;
                if let Cause::Pattern(pattern) = self.nodes[node].cause
                    && !patterns.contains(&pattern)
                {
                    patterns.push(pattern);
                    size += self.patterns[pattern as usize].cost.size;
                }
            });
        }
        size
    }

    /// What the way to these `ends` needs of the marks that it starts from.
    pub fn needs(&self, ends: &[usize], needs: &mut SmallVec<[(Choice, u64); 4]>) {
        self.trace(ends, |node| match self.nodes[node].cause {
            Cause::Last(choice) => needs.push((choice, 0)),
            Cause::Pattern(pattern) => {
                needs.extend_from_slice(&self.patterns[pattern as usize].account.needs)
            }
            _ => {}
        });
    }
}

pub struct Propagator<'a> {
    root: &'a Marks<'a>,
    now: Marks<'a>,
    depth: &'a Depth,
    inner: Collector<'a>,
    trail: Trail,
    /// For each fact's number, its node, if it is reached.
    nodes: Vec<u32>,
    /// The false and the true nodes, in order.
    queues: [Vec<u32>; 2],
}

impl<'a> Propagator<'a> {
    pub fn new(root: &'a Marks, depth: &'a Depth, in_words: bool, meter: &'a Meter) -> Self {
        let (facts, inner) = (
            root.rules.fact_count(),
            Collector::new(Aim::Nest, root.rules, None, meter).in_words(in_words),
        );
        let trail = Trail { reached: vec![0; facts.div_ceil(64)], ..Trail::default() };
        Self {
            root,
            now: root.clone(),
            depth,
            inner,
            trail,
            nodes: vec![0; facts],
            queues: Default::default(),
        }
    }

    pub fn follow(&mut self, assumed: Fact) -> &Trail {
        let Trail { nodes, parents, patterns, clash, reached } = &mut self.trail;
        *clash = None;
        nodes.clear();
        parents.clear();
        patterns.clear();
        reached.fill(0);
        for queue in &mut self.queues {
            queue.clear();
        }
        if self.depth.is_dynamic {
            self.now.restore(self.root);
        }
        self.add(assumed, Cause::Assumed, 0);
        let mut taken = [0; 2];
        while self.trail.clash.is_none() {
            if let Some(&node) = self.queues[1].get(taken[1]) {
                taken[1] += 1;
                self.follow_true(node);
            } else if let Some(&node) = self.queues[0].get(taken[0]) {
                taken[0] += 1;
                self.follow_false(node);
            } else if !self.look_further() {
                break;
            }
        }
        &self.trail
    }

    #[inline]
    fn is_new(&self, fact: Fact) -> bool {
        !self.trail.reached.has(self.root.rules.number(fact)) && self.trail.clash.is_none()
    }

    /// Its parents are those pushed since the last node, and the highest of them has this `height`.
    #[inline]
    fn add(&mut self, fact: Fact, cause: Cause, height: u16) {
        let (number, node) = (self.root.rules.number(fact), self.trail.nodes.len());
        self.trail.reached.put(number);
        self.nodes[number] = node as u32;
        self.queues[usize::from(fact.holds)].push(node as u32);
        let parents_end = self.trail.parents.len() as u32;
        self.trail.nodes.push(Node { fact, cause, height: height.saturating_add(1), parents_end });
        if self.trail.reached.has(number ^ 1) {
            self.trail.clash = Some([self.nodes[number ^ 1] as usize, node]);
        }
    }

    /// Makes parents of what is gone from these options of a choice, and gives their greatest height.
    #[inline]
    fn blame(&mut self, choice: Choice, options: u64) -> u16 {
        let mut height = 0;
        for mark in self.root.rules.options(choice, options) {
            let parent = self.nodes[self.root.rules.number(mark.fails())];
            self.trail.parents.push(parent);
            height = height.max(self.trail.nodes[parent as usize].height);
        }
        height
    }

    #[inline]
    fn follow_true(&mut self, node: u32) {
        let (rules, Node { fact: Fact { mark, .. }, height, .. }) =
            (self.root.rules, self.trail.nodes[node as usize]);
        let (cell, digit) = (mark.cell(), mark.digit());
        let rule_out = |this: &mut Self, other: Mark| {
            if this.is_new(other.fails()) {
                this.trail.parents.push(node);
                this.add(other.fails(), Cause::Seen, height);
            }
        };
        if !self.depth.one_digit {
            for other in Mark::each(cell, self.now.digits[cell] & !(1 << digit)) {
                rule_out(self, other);
            }
        }
        for (unit, place) in rules.homes(cell) {
            for other in rules.cells_at(unit, self.now.places(unit, digit) & !(1 << place)) {
                rule_out(self, Mark::new(other, digit));
            }
        }
        for other in rules.loose(cell).iter().map(|&other| Mark::new(other, digit)) {
            if self.now.has(other) {
                rule_out(self, other);
            }
        }
    }

    #[inline]
    fn follow_false(&mut self, node: u32) {
        let (rules, mark) = (self.root.rules, self.trail.nodes[node as usize].fact.mark);
        let (cell, digit) = (mark.cell(), mark.digit());
        if !self.depth.one_digit {
            self.narrow(Choice::of_cell(cell), self.now.digits[cell] & !(1 << digit));
        }
        for (unit, place) in rules.homes(cell) {
            self.narrow(Choice::of_unit(unit, digit), self.now.places(unit, digit) & !(1 << place));
        }
        if self.depth.is_dynamic {
            self.now.remove(mark);
        }
    }

    /// A choice has only these options `left`.
    #[inline(always)]
    fn narrow(&mut self, choice: Choice, left: u64) {
        if at_most(left, 1)
            && let Some(last) = self
                .root
                .rules
                .options(choice, left)
                .next()
                .filter(|last| self.is_new(last.holds()))
        {
            let height = self.blame(choice, self.root.left(choice) & !left);
            self.add(last.holds(), Cause::Last(choice), height);
        }
    }

    /// Adds all that the first inner finder to find anything rules out.
    fn look_further(&mut self) -> bool {
        if self.depth.inner.is_empty() {
            return false;
        }
        self.inner.restart(Aim::Nest);
        for finder in self.depth.inner {
            if self.inner.findings.is_empty() {
                finder(&self.now, &mut self.inner);
            }
        }
        let (mut findings, before) =
            (std::mem::take(&mut self.inner.findings), self.trail.nodes.len());
        findings.sort_by_key(|finding| finding.cost);
        for finding in findings {
            let (pattern, count) = (self.trail.patterns.len() as u32, self.trail.nodes.len());
            for &Fact { mark, holds } in &finding.facts {
                let own = 1 << mark.digit();
                for lost in Mark::each(
                    mark.cell(),
                    if holds { self.now.digits[mark.cell()] & !own } else { own },
                ) {
                    if self.is_new(lost.fails()) {
                        let mut height = 0;
                        for &(choice, spared) in &finding.account.needs {
                            let gone = self.root.left(choice) & !self.now.left(choice) & !spared;
                            height = height.max(self.blame(choice, gone));
                        }
                        self.add(lost.fails(), Cause::Pattern(pattern), height);
                    }
                }
            }
            if self.trail.nodes.len() > count {
                self.trail.patterns.push(finding);
            }
        }
        self.trail.nodes.len() > before
    }
}
