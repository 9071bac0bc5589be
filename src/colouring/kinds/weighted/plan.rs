//! The objective, the tasks and the tree.

use rustc_hash::FxHashMap;

use super::ejection::Ejection;
use super::levels::Levels;
use crate::Result;
use crate::budget::Meter;
use crate::colouring::Witness;
use crate::colouring::instance::Instance;
use crate::colouring::kinds::capacity;
use crate::colouring::kinds::shared::{
    Annealing, Balancing, Branches, Contest, Descent, Energy, Partial, Plan, Tree, first_fit,
    largest_first,
};

pub(in crate::colouring::kinds) fn objective(contest: &Contest, colouring: &[u32]) -> u64 {
    let mut heaviest = FxHashMap::<u32, u64>::default();
    for (&colour, &weight) in colouring.iter().zip(&contest.weights.vertices.each) {
        heaviest.entry(colour).and_modify(|most| *most = weight.max(*most)).or_insert(weight);
    }
    heaviest.values().sum()
}

pub(in crate::colouring::kinds) fn plan(plan: &mut Plan) -> Result<()> {
    let contest = plan.contest;
    first_fit(contest, largest_first(contest), plan.meter)?
        .into_iter()
        .for_each(|colouring| plan.bounds.offer(colouring));
    if capacity::bound(contest) > contest.enough().into() {
        plan.rule_out(Witness::Capacity);
    }
    let levels = Levels::new(contest, plan.meter);
    plan.bounds.raise(levels.bound(), Witness::Levels);
    if plan.bounds.solution().is_none() && !plan.bounds.is_settled() {
        let (base, ..) = plan.proper(0.2)?;
        plan.try_out(base.clone());
        plan.search(8.0, |random| Balancing::new(&base, random));
    }
    match contest.options.capacity {
        Some(_) => plan.search(16.0, |random| Annealing::new(Energy::Heaviest, random)),
        None => plan.search(16.0, Ejection::new),
    }
    plan.prove(0.5, Descent::new(Tops));
    #[cfg(has_sat)]
    if contest.lists().is_empty() {
        plan.prove_here(6.0, super::clauses::Clauses::new(levels));
        return Ok(());
    }
    plan.prove(3.0, levels);
    Ok(())
}

struct Tops;

impl Tree for Tops {
    const RISES: bool = false;

    fn question(&mut self, contest: &Contest, _: u64, meter: &Meter) -> Result<Instance> {
        contest.instance(contest.enough(), contest.spare(), meter)
    }

    fn branches(&mut self, partial: &Partial, bar: u64) -> Branches {
        let mut tops = vec![0; partial.sizes.len()];
        for (vertex, &weight) in partial.weights.iter().enumerate() {
            partial
                .colour(vertex)
                .into_iter()
                .for_each(|colour| tops[colour] = weight.max(tops[colour]));
        }
        let Some(slack) = bar.checked_sub(tops.iter().sum()) else { return Some(Vec::new()) };
        partial.tightest(|vertex, colour| partial.weights[vertex] <= tops[colour] + slack)
    }
}
