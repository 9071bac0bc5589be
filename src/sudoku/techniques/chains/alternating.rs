//! Chains whose links are strong and weak in turn, and strong at both ends, so that one end is true.
//!
//! A breadth-first search from each start, taken as false, finds the shortest.

use smallvec::SmallVec;

use super::link_graph::{LinkGraph, Links};
use super::wording;
use crate::graph::BitRow;
use crate::sudoku::techniques::collector::{Account, Aim, Collector, Cost};
use crate::sudoku::techniques::marks::Marks;
use crate::sudoku::techniques::rules::{Choice, Fact, Mark, Rules};
use crate::sudoku::words;

/// A node that must be true, since `from` is false.
#[derive(Clone, Copy)]
struct Arrival {
    node: u32,
    from: u32,
    choice: Choice,
}

struct Search<'a> {
    graph: &'a LinkGraph,
    links: Links,
    arrivals: Vec<Arrival>,
}

impl Search<'_> {
    /// The ratings of a cycle and of an open chain. The scale knows no open chain of pairs as such.
    fn bases(&self, aim: Aim) -> (u8, Option<u8>) {
        match self.links {
            _ if aim == Aim::Explain => (70, Some(70)),
            Links::OneDigit => (65, Some(66)),
            Links::Pairs => (65, None),
            Links::All => (70, Some(70)),
        }
    }

    /// `WORDS` is the width of a row if that is one of the usual ones, and otherwise 0.
    fn run<const WORDS: usize>(&mut self, collector: &mut Collector) {
        let (graph, links) = (self.graph, self.links);
        let (weak, alike, (of_cycle, of_chain)) =
            (graph.weak(links), graph.weak(Links::OneDigit), self.bases(collector.aim));
        let words = if WORDS == 0 { weak.words() } else { WORDS };
        let mut rows = vec![0u64; 5 * words];
        let (linked, rows) = rows.split_at_mut(words);
        for node in 0..graph.marks.len() {
            if !graph.strong(links, node).is_empty() {
                linked.put(node);
            }
        }
        for start in linked.ones() {
            if WORDS == 0 && !collector.has_time() {
                return;
            }
            rows.fill(0);
            let mut parts = rows.chunks_exact_mut(words);
            let [on, off, fresh, frontier] =
                [(); 4].map(|()| parts.next().expect("there are four rows"));
            let beside = &weak.row(start)[..words];
            off.put(start);
            frontier.put(start);
            self.arrivals.clear();
            for size in (2..).step_by(2) {
                if !collector.wants(Cost::of_chain(of_cycle, size)) {
                    break;
                }
                let first = self.arrivals.len();
                fresh.fill(0);
                for from in frontier.ones() {
                    for &(node, choice) in graph.strong(links, from) {
                        if on.put(node as usize) {
                            fresh.unite(&weak.row(node as usize)[..words]);
                            self.arrivals.push(Arrival { node, from: from as u32, choice });
                        }
                    }
                }
                let (is_closed, is_held) = (fresh.has(start), on.has(start));
                fresh.subtract(off);
                let hits = fresh.iter().zip(beside).any(|(fresh, beside)| fresh & beside != 0);
                let is_fruitful = size > 2 && (hits || is_closed || is_held);
                let ends = if is_fruitful { &self.arrivals[first..] } else { &[] };
                for (at, end) in (first..).zip(ends) {
                    let (end, rules) = (end.node as usize, collector.rules);
                    let tell = |account: &mut Account| self.tell(rules, at, account);
                    let open = |size| of_chain.map(|base| Cost::of_chain(base, size));
                    if end == start {
                        if let Some(cost) = open(size) {
                            collector.report(cost, [graph.marks[start].holds()], tell);
                        }
                        continue;
                    } else if beside.has(end) && links == Links::Pairs && of_chain.is_none() {
                        collector.report(
                            Cost::of_chain(of_cycle, size),
                            self.seen_by_cycle(at),
                            tell,
                        );
                    } else if beside.has(end) {
                        collector.report(
                            Cost::of_chain(of_cycle, size),
                            graph.seen_by(alike.row(start), alike.row(end)),
                            tell,
                        );
                    }
                    if hits && let Some(cost) = open(size + 2) {
                        collector.report(
                            cost,
                            graph.seen_by(beside, &weak.row(end)[..words]),
                            tell,
                        );
                    }
                }
                off.unite(fresh);
                frontier.copy_from_slice(fresh);
                frontier.intersect(linked);
                if is_held || frontier.is_clear() {
                    break;
                }
            }
        }
    }

    /// The strong links of the chain that ends with this arrival, the last first.
    fn steps(&self, end: usize) -> impl Iterator<Item = Arrival> {
        let (weak, start) = (self.graph.weak(self.links), self.arrivals[0].from);
        std::iter::successors(Some(self.arrivals[end]), move |later| {
            let mut earlier = self.arrivals.iter().take_while(|_| later.from != start);
            earlier.find(|step| weak.joins(step.node as usize, later.from as usize)).copied()
        })
    }

    /// Around a cycle, either all the nodes taken as false are true, or all the others.
    fn seen_by_cycle(&self, end: usize) -> SmallVec<[Fact; 4]> {
        let (graph, weak) = (self.graph, self.graph.weak(self.links));
        let [mut first, mut second] =
            [(); 2].map(|()| SmallVec::<[u64; 4]>::from_elem(0, weak.words()));
        for step in self.steps(end) {
            first.unite(weak.row(step.from as usize));
            second.unite(weak.row(step.node as usize));
        }
        let is_outside = |fact: &Fact| {
            self.steps(end).all(|step| graph.marks[step.node as usize].cell() != fact.mark.cell())
        };
        graph.seen_by(&first, &second).filter(is_outside).collect()
    }

    fn tell(&self, rules: &Rules, end: usize, account: &mut Account) {
        let steps = SmallVec::<[Arrival; 8]>::from_iter(self.steps(end));
        account.needs.extend(steps.iter().map(|step| (step.choice, 0)));
        account.tell(|account| {
            let nodes = steps.iter().rev().flat_map(|step| [step.from, step.node]);
            let chain = Vec::<Mark>::from_iter(nodes.map(|node| self.graph.marks[node as usize]));
            account.show_chain(&chain);
            let facts = chain
                .iter()
                .enumerate()
                .map(|(at, &mark)| rules.state(Fact { mark, holds: at % 2 == 1 }));
            let facts = Vec::from_iter(facts);
            account.words = format!("if {}, then {}", facts[0], words::list(&facts[1..], "and"));
            if chain.first() != chain.last() {
                account.words += &format!(
                    ". So {} or {}",
                    rules.state(chain[0].holds()),
                    facts[facts.len() - 1]
                );
            }
            account.eureka = Some(wording::eureka(rules, &chain, true));
        });
    }
}

fn search(marks: &Marks, collector: &mut Collector, passes: &[Links]) {
    let Some(graph) = LinkGraph::new(marks, collector) else { return };
    for &links in passes {
        let mut search = Search { graph: &graph, links, arrivals: Vec::with_capacity(128) };
        match graph.weak(links).words() {
            _ if !collector.wants(search.bases(collector.aim).0) => {}
            0 => {}
            1 => search.run::<1>(collector),
            2 => search.run::<2>(collector),
            3 => search.run::<3>(collector),
            4 => search.run::<4>(collector),
            _ => search.run::<0>(collector),
        }
    }
}

pub fn of_one_digit(marks: &Marks, collector: &mut Collector) {
    search(marks, collector, &[Links::OneDigit]);
}

pub fn of_pairs(marks: &Marks, collector: &mut Collector) {
    search(marks, collector, &[Links::Pairs]);
}

pub fn mixed(marks: &Marks, collector: &mut Collector) {
    search(marks, collector, &[Links::All]);
}

/// All that the scale knows. The plainer sorts are rated lower.
pub fn any(marks: &Marks, collector: &mut Collector) {
    search(marks, collector, &[Links::OneDigit, Links::Pairs, Links::All]);
}
