//! Forcing chains: an assumption that contradicts itself, or a fact that follows in each of some cases.

use rayon::prelude::*;
use smallvec::SmallVec;

use super::alternating;
pub use super::trail::Depth;
use super::trail::{Propagator, Trail};
use super::wording;
use crate::graph::BitRow;
use crate::sudoku::techniques::collector::{Account, Aim, Collector, Cost, Finder};
use crate::sudoku::techniques::known::Multiplicity;
use crate::sudoku::techniques::marks::{Marks, at_most};
use crate::sudoku::techniques::patterns::{fish, locked, sets};
use crate::sudoku::techniques::rules::{Choice, Fact, Mark};

macro_rules! dynamic {
    ($base:literal $(, $chains:expr)*) => {
        Depth {
            base: $base,
            one_digit: false,
            is_dynamic: true,
            inner: &[locked::plain, sets::hidden::<2>, sets::naked::<2>, fish::plain::<2> $(, $chains)*],
        }
    };
}

const DEPTHS: [Depth; 8] = [
    Depth { base: 75, one_digit: true, is_dynamic: true, inner: &[] },
    Depth { base: 80, one_digit: false, is_dynamic: false, inner: &[] },
    Depth { base: 85, one_digit: false, is_dynamic: true, inner: &[] },
    dynamic!(90),
    dynamic!(95, alternating::any),
    dynamic!(100, alternating::any, STATIC),
    dynamic!(105, DYNAMIC),
    dynamic!(110, DYNAMIC, NESTED[0]),
];

pub const NISHIO: Finder = at_depth::<0>;
pub const STATIC: Finder = at_depth::<1>;
pub const DYNAMIC: Finder = at_depth::<2>;
pub const WITH_PATTERNS: Finder = at_depth::<3>;
pub const NESTED: [Finder; 4] = [at_depth::<4>, at_depth::<5>, at_depth::<6>, at_depth::<7>];
/// How far a few cases are followed, one depth after another.
pub const FROM_GUARDIANS: [Depth; 5] = [DEPTHS[1], DEPTHS[2], DEPTHS[3], DEPTHS[4], DEPTHS[6]];

/// Nested chains are so costly that an explanation takes the best from the first such batch that has any.
const BATCH: usize = 16;

fn is_nested(depth: &Depth) -> bool {
    depth.base >= DEPTHS[4].base
}

/// A trail, and the one or two nodes of it that a proof needs.
type Case<'a> = (&'a Trail, SmallVec<[usize; 2]>);

/// Offers a `fact` that holds in each of the `cases`, or that is the opposite of an assumption that fails.
fn offer(
    marks: &Marks,
    collector: &mut Collector,
    depth: &Depth,
    fact: Fact,
    cases: &[Case],
    opening: impl FnOnce(&mut Account),
) {
    let heights = cases
        .iter()
        .flat_map(|(trail, ends)| ends.iter().map(|&end| u32::from(trail.nodes[end].height)));
    if !collector.wants_fact(fact, Cost::of_chain(depth.base, heights.sum())) {
        return;
    }
    let (cost, meter) = (
        Cost::of_chain(depth.base, cases.iter().map(|(trail, ends)| trail.size(ends)).sum()),
        collector.meter,
    );
    collector.report(cost, [fact], |account| {
        opening(account);
        for (trail, ends) in cases {
            trail.needs(ends, &mut account.needs);
        }
        account.tell(|account| {
            let mut propagator = Propagator::new(marks, depth, true, meter);
            for (trail, ends) in cases {
                // Only now do the inner patterns need their words. A spent budget would cut this trail short.
                let again = propagator.follow(trail.nodes[0].fact);
                let told = wording::trail(
                    marks,
                    if again.nodes.len() == trail.nodes.len() { again } else { trail },
                    ends,
                    account,
                );
                let joint = if account.words.is_empty() { "" } else { "; " };
                account.words += &format!(
                    "{joint}{told}{}",
                    if ends.len() == 2 { ", which is a contradiction" } else { "" }
                );
            }
            let is_plain = |(trail, ends): &Case| {
                ends.len() == 1 && trail.ancestors(ends).iter().all(|&at| trail.is_plain(marks, at))
            };
            if !cases.iter().all(is_plain) {
                account.eureka = None;
            }
        });
    });
}

/// Offers each fact that all these `trails` reach.
fn offer_common(
    marks: &Marks,
    collector: &mut Collector,
    depth: &Depth,
    trails: &[&Trail],
    opening: impl Fn(&mut Account),
) {
    let Some(shortest) = trails.iter().min_by_key(|trail| trail.nodes.len()) else { return };
    let mut common = SmallVec::<[u64; 24]>::from_slice(&shortest.reached);
    for trail in trails {
        common.intersect(&trail.reached);
    }
    if common.is_clear() {
        return;
    }
    for node in shortest.nodes.iter().filter(|node| common.has(marks.rules.number(node.fact))) {
        if collector.wants_fact(node.fact, Cost::of_chain(depth.base, u32::from(node.height) + 1)) {
            let cases =
                trails.iter().map(|&trail| (trail, trail.find(node.fact).into_iter().collect()));
            offer(
                marks,
                collector,
                depth,
                node.fact,
                &SmallVec::<[Case; 4]>::from_iter(cases),
                &opening,
            );
        }
    }
}

/// The facts that are worth following to this depth.
fn assumptions(marks: &Marks, collector: &Collector, depth: &Depth) -> Vec<Fact> {
    // Among several solutions most candidates cannot be refuted, and nested chains from them all would take long.
    let only_to_refute =
        depth.one_digit || is_nested(depth) && collector.has_solutions(Multiplicity::Several);
    let mut assumptions = Vec::new();
    for cell in marks.cells(|set| !at_most(set, 1)) {
        let is_wide = !at_most(marks.digits[cell], 2);
        for mark in marks.options(Choice::of_cell(cell)) {
            if !only_to_refute || collector.may_prove(mark.fails()) {
                assumptions.push(mark.holds());
            }
            let denies = if depth.one_digit {
                collector.may_prove(mark.holds())
            } else {
                depth.is_dynamic
                    && is_wide
                    && collector.aim != Aim::Nest
                    && (!is_nested(depth) || collector.may_prove(mark.holds()))
            };
            if denies {
                assumptions.push(mark.fails());
            }
        }
    }
    assumptions
}

fn at_depth<const LEVEL: usize>(marks: &Marks, collector: &mut Collector) {
    let (depth, rules, meter) = (&DEPTHS[LEVEL], marks.rules, collector.meter);
    let assumptions = assumptions(marks, collector, depth);
    let bytes = (assumptions.len() * rules.fact_count()) as u64;
    if !collector.allows(meter.reserve(bytes, "the chains")) {
        return;
    }
    collector.remember();
    let new_propagator = || Propagator::new(marks, depth, false, meter);
    let (mut propagator, mut trails) = (new_propagator(), Vec::with_capacity(assumptions.len()));
    let is_shared = is_nested(depth) && collector.aim != Aim::Nest;
    for batch in
        assumptions.chunks(if is_shared || !depth.inner.is_empty() { BATCH } else { 16 * BATCH })
    {
        let contradict = |collector: &mut Collector, trail: &Trail| {
            if depth.is_dynamic
                && let Some(clash) = trail.clash
            {
                let Fact { mark, holds } = trail.nodes[0].fact;
                offer(
                    marks,
                    collector,
                    depth,
                    Fact { mark, holds: !holds },
                    &[(trail, clash.into())],
                    |_| {},
                );
            }
        };
        if is_shared {
            let first = trails.len();
            trails.par_extend(
                batch
                    .par_iter()
                    .map_init(new_propagator, |propagator, &fact| propagator.follow(fact).clone()),
            );
            for trail in &trails[first..] {
                contradict(collector, trail);
            }
        } else {
            for &fact in batch {
                let trail = propagator.follow(fact);
                contradict(collector, trail);
                if !depth.one_digit {
                    trails.push(trail.clone());
                }
            }
        }
        if !collector.has_time()
            || is_shared && collector.aim == Aim::Explain && collector.rating().is_some()
        {
            return;
        }
    }
    if !depth.one_digit {
        split_cases(marks, collector, depth, &trails);
    }
}

/// The cases are that a candidate is true or false, or else the options of a choice.
fn split_cases(marks: &Marks, collector: &mut Collector, depth: &Depth, trails: &[Trail]) {
    let mut by_number = vec![None; marks.rules.fact_count() / 2];
    for trail in trails {
        let Fact { mark, holds } = trail.nodes[0].fact;
        match &mut by_number[marks.rules.number(mark.fails()) / 2] {
            Some(other) if !holds => {
                offer_common(marks, collector, depth, &[*other, trail], |_| {})
            }
            slot => *slot = Some(trail),
        }
    }
    for choice in marks
        .choices()
        .filter(|&choice| !at_most(marks.left(choice), 2 - usize::from(depth.is_dynamic)))
    {
        // Short of dynamic chains, the scale starts only from a cell with three candidates or more.
        if !depth.is_dynamic
            && collector.aim != Aim::Explain
            && marks.options(choice).all(|mark| at_most(marks.digits[mark.cell()], 2))
        {
            continue;
        }
        let cases =
            marks.options(choice).map(|mark| by_number[marks.rules.number(mark.fails()) / 2]);
        if let Some(cases) = cases.collect::<Option<SmallVec<[&Trail; 8]>>>() {
            offer_common(marks, collector, depth, &cases, |account| {
                account.needs.push((choice, 0));
                account.tell(|account| account.words = wording::choice(marks, choice));
            });
        }
    }
}

/// What follows from each of the `guardians` that does not contradict itself, when one of them is true.
pub fn from_any_of(
    marks: &Marks,
    collector: &mut Collector,
    depth: &Depth,
    guardians: &[Mark],
    opening: impl Fn(&mut Account),
) {
    let mut propagator = Propagator::new(marks, depth, false, collector.meter);
    let trails =
        Vec::from_iter(guardians.iter().map(|mark| propagator.follow(mark.holds()).clone()));
    let Some(live) = trails.iter().find(|trail| trail.clash.is_none()) else { return };
    if !collector.has_time() {
        return;
    }
    for fact in live.nodes.iter().map(|node| node.fact) {
        let cases = trails.iter().map(|trail| {
            let ends = trail.find(fact).map(|end| SmallVec::from_elem(end, 1));
            Some((trail, ends.or(trail.clash.map(SmallVec::from))?))
        });
        if let Some(cases) = cases.collect::<Option<Vec<Case>>>() {
            offer(marks, collector, depth, fact, &cases, &opening);
        }
    }
}
