//! Forcing chains: an assumption that contradicts itself, or a fact that follows in each of some cases.

use rayon::prelude::*;
use smallvec::SmallVec;

use super::alternating;
pub use super::trail::Depth;
use super::trail::{Follower, Trail};
use super::wording;
use crate::graph::BitRow;
use crate::sudoku::advanced::hunt::{Account, Aim, Cost, Hunt, Hunter};
use crate::sudoku::advanced::marks::{Marks, at_most};
use crate::sudoku::advanced::patterns::{fish, locked, sets};
use crate::sudoku::advanced::rules::{Choice, Fact, Mark};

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

pub const NISHIO: Hunter = at_depth::<0>;
pub const STATIC: Hunter = at_depth::<1>;
pub const DYNAMIC: Hunter = at_depth::<2>;
pub const WITH_PATTERNS: Hunter = at_depth::<3>;
pub const NESTED: [Hunter; 4] = [at_depth::<4>, at_depth::<5>, at_depth::<6>, at_depth::<7>];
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
    hunt: &mut Hunt,
    depth: &Depth,
    fact: Fact,
    cases: &[Case],
    opening: impl FnOnce(&mut Account),
) {
    let heights = cases
        .iter()
        .flat_map(|(trail, ends)| ends.iter().map(|&end| u32::from(trail.nodes[end].height)));
    if !hunt.wants_fact(fact, Cost::of_chain(depth.base, heights.sum())) {
        return;
    }
    let (cost, meter) = (
        Cost::of_chain(depth.base, cases.iter().map(|(trail, ends)| trail.size(ends)).sum()),
        hunt.meter,
    );
    hunt.report(cost, [fact], |account| {
        opening(account);
        cases.iter().for_each(|(trail, ends)| trail.needs(ends, &mut account.needs));
        account.tell(|account| {
            let mut follower = Follower::new(marks, depth, true, meter);
            for (trail, ends) in cases {
                // Only now do the inner patterns need their words. A spent budget would cut this trail short.
                let again = follower.follow(trail.nodes[0].fact);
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
            account.eureka.take_if(|_| !cases.iter().all(is_plain));
        });
    });
}

/// Offers each fact that all these `trails` reach.
fn offer_common(
    marks: &Marks,
    hunt: &mut Hunt,
    depth: &Depth,
    trails: &[&Trail],
    opening: impl Fn(&mut Account),
) {
    let Some(shortest) = trails.iter().min_by_key(|trail| trail.nodes.len()) else { return };
    let mut common = SmallVec::<[u64; 24]>::from_slice(&shortest.reached);
    trails.iter().for_each(|trail| common.intersect(&trail.reached));
    if common.is_clear() {
        return;
    }
    for node in shortest.nodes.iter().filter(|node| common.has(marks.rules.number(node.fact))) {
        if hunt.wants_fact(node.fact, Cost::of_chain(depth.base, u32::from(node.height) + 1)) {
            let cases =
                trails.iter().map(|&trail| (trail, trail.find(node.fact).into_iter().collect()));
            offer(
                marks,
                hunt,
                depth,
                node.fact,
                &SmallVec::<[Case; 4]>::from_iter(cases),
                &opening,
            );
        }
    }
}

fn at_depth<const LEVEL: usize>(marks: &Marks, hunt: &mut Hunt) {
    let (depth, rules, meter) = (&DEPTHS[LEVEL], marks.rules, hunt.meter);
    let mut assumptions = Vec::new();
    for cell in marks.cells(|set| !at_most(set, 1)) {
        let is_wide = !at_most(marks.digits[cell], 2);
        for mark in marks.options(Choice::of_cell(cell)) {
            let denies = match depth.one_digit {
                true => hunt.may_prove(mark.holds()),
                false => {
                    depth.is_dynamic
                        && is_wide
                        && hunt.aim != Aim::Nest
                        && (!is_nested(depth) || hunt.may_prove(mark.holds()))
                }
            };
            assumptions
                .extend((!depth.one_digit || hunt.may_prove(mark.fails())).then_some(mark.holds()));
            assumptions.extend(denies.then_some(mark.fails()));
        }
    }
    let bytes = (assumptions.len() * rules.fact_count()) as u64;
    if !hunt.allows(meter.reserve(bytes, "the chains")) {
        return;
    }
    hunt.remember();
    let new_follower = || Follower::new(marks, depth, false, meter);
    let (mut follower, mut trails) = (new_follower(), Vec::with_capacity(assumptions.len()));
    let is_shared = is_nested(depth) && hunt.aim != Aim::Nest;
    for batch in
        assumptions.chunks(if is_shared || !depth.inner.is_empty() { BATCH } else { 16 * BATCH })
    {
        let contradict = |hunt: &mut Hunt, trail: &Trail| {
            if let Some(clash) = trail.clash.filter(|_| depth.is_dynamic) {
                let Fact { mark, holds } = trail.nodes[0].fact;
                offer(
                    marks,
                    hunt,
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
                    .map_init(new_follower, |follower, &fact| follower.follow(fact).clone()),
            );
            trails[first..].iter().for_each(|trail| contradict(hunt, trail));
        } else {
            for &fact in batch {
                let trail = follower.follow(fact);
                contradict(hunt, trail);
                trails.extend((!depth.one_digit).then(|| trail.clone()));
            }
        }
        if !hunt.has_time() || is_shared && hunt.aim == Aim::Explain && hunt.rating().is_some() {
            return;
        }
    }
    if !depth.one_digit {
        split_cases(marks, hunt, depth, &trails);
    }
}

/// The cases are that a candidate is true or false, or else the options of a choice.
fn split_cases(marks: &Marks, hunt: &mut Hunt, depth: &Depth, trails: &[Trail]) {
    let mut by_number = vec![None; marks.rules.fact_count() / 2];
    for trail in trails {
        let Fact { mark, holds } = trail.nodes[0].fact;
        match &mut by_number[marks.rules.number(mark.fails()) / 2] {
            Some(other) if !holds => offer_common(marks, hunt, depth, &[*other, trail], |_| {}),
            slot => *slot = Some(trail),
        }
    }
    for choice in marks
        .choices()
        .filter(|&choice| !at_most(marks.left(choice), 2 - usize::from(depth.is_dynamic)))
    {
        // Short of dynamic chains, the scale starts only from a cell with three candidates or more.
        if !depth.is_dynamic
            && hunt.aim != Aim::Explain
            && marks.options(choice).all(|mark| at_most(marks.digits[mark.cell()], 2))
        {
            continue;
        }
        let cases =
            marks.options(choice).map(|mark| by_number[marks.rules.number(mark.fails()) / 2]);
        if let Some(cases) = cases.collect::<Option<SmallVec<[&Trail; 8]>>>() {
            offer_common(marks, hunt, depth, &cases, |account| {
                account.needs.push((choice, 0));
                account.tell(|account| account.words = wording::choice(marks, choice));
            });
        }
    }
}

/// What follows from each of the `guardians` that does not contradict itself, when one of them is true.
pub fn from_any_of(
    marks: &Marks,
    hunt: &mut Hunt,
    depth: &Depth,
    guardians: &[Mark],
    opening: impl Fn(&mut Account),
) {
    let mut follower = Follower::new(marks, depth, false, hunt.meter);
    let trails = Vec::from_iter(guardians.iter().map(|mark| follower.follow(mark.holds()).clone()));
    let Some(live) = trails.iter().find(|trail| trail.clash.is_none()).filter(|_| hunt.has_time())
    else {
        return;
    };
    for fact in live.nodes.iter().map(|node| node.fact) {
        let cases = trails.iter().map(|trail| {
            let ends = trail.find(fact).map(|end| SmallVec::from_elem(end, 1));
            Some((trail, ends.or(trail.clash.map(SmallVec::from))?))
        });
        if let Some(cases) = cases.collect::<Option<Vec<Case>>>() {
            offer(marks, hunt, depth, fact, &cases, &opening);
        }
    }
}
