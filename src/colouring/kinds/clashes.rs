//! With so many colours, the least weight of the edges within classes.

use rustc_hash::FxHashMap;

use super::shared::{Balancing, Branches, Contest, Descent, Partial, Plan, Tree, largest_first};
use crate::Result;
use crate::budget::Meter;
use crate::colouring::instance::Instance;
use crate::colouring::{Answer, Witness};
use crate::step::Pace;

pub(super) fn objective(contest: &Contest, colouring: &[u32]) -> u64 {
    let edges = contest.graph.edges_and_loops().zip(&contest.weights.edges.each);
    edges.filter(|&((u, v), _)| colouring[u] == colouring[v]).map(|(_, weight)| weight).sum()
}

pub(super) fn plan(plan: &mut Plan) -> Result<()> {
    let (contest, colours) = (plan.contest, plan.contest.enough());
    if super::capacity::bound(contest) > colours.into() {
        plan.rule_out(Witness::Capacity);
        return Ok(());
    }
    let (edges, loops) = contest.weights.edges.each.split_at(contest.graph.edge_count());
    let loops: u64 = loops.iter().sum();
    construct(contest, plan.meter)?.into_iter().for_each(|colouring| plan.bounds.offer(colouring));
    let packed = packed_cliques(contest, colours as usize + 1, plan.meter)?;
    plan.bounds.raise(loops + packed, Witness::Clique);
    let lightest = loops + edges.iter().copied().min().unwrap_or(0);
    let mut base = Vec::new();
    match (packed == 0 && !plan.bounds.is_settled())
        .then(|| plan.relaxed(0.15))
        .transpose()?
        .flatten()
    {
        Some(Answer::Solved(best)) if best.lower_bound > colours => {
            plan.bounds.raise(lightest, best.witness)
        }
        Some(Answer::Solved(best)) => base = best.colouring,
        Some(Answer::Unsolvable(proof)) => plan.bounds.raise(lightest, proof.witness),
        _ => {}
    }
    plan.try_out(base.clone());
    plan.search(8.0, |random| Balancing::new(&base, random));
    plan.prove(1.0, Descent::new(Cheapest { loops }));
    Ok(())
}

/// Each vertex takes the class with room to which its edges weigh least.
fn construct(contest: &Contest, meter: &Meter) -> Result<Option<Vec<u32>>> {
    let (arcs, weights, mut pace) = (contest.arcs(), &contest.weights, Pace::new(meter));
    let (mut colouring, mut loads) = (vec![0; arcs.len()], FxHashMap::<u32, u64>::default());
    let (mut seen, mut order) = (FxHashMap::<u32, u64>::default(), largest_first(contest));
    order.sort_by_key(|&vertex| contest.lists().allowed(vertex).map_or(usize::MAX, <[u32]>::len));
    let (most, spare) = (contest.enough(), contest.spare() as u32);
    for vertex in order {
        seen.clear();
        arcs[vertex].iter().for_each(|&(other, weight)| {
            *seen.entry(colouring[other as usize]).or_default() += weight
        });
        let weight = weights.vertices.each[vertex];
        let mut choices = contest
            .lists()
            .allowed(vertex)
            .map_or_else(|| Vec::from_iter(1..=most.min(spare)), <[u32]>::to_vec);
        pace.spend(5 * (choices.len() + seen.len()))?;
        choices.retain(|colour| {
            *colour <= most && loads.get(colour).unwrap_or(&0) + weight <= weights.capacity
        });
        let Some(colour) =
            choices.into_iter().min_by_key(|colour| seen.get(colour).copied().unwrap_or(0))
        else {
            return Ok(None);
        };
        colouring[vertex] = colour;
        *loads.entry(colour).or_default() += weight;
    }
    Ok(Some(colouring))
}

/// A clique of this `size` has a clash. Each that is found takes its least weight from all its edges.
fn packed_cliques(contest: &Contest, size: usize, meter: &Meter) -> Result<u64> {
    let (graph, mut pace, mut bound) = (contest.adjacency(), Pace::new(meter), 0);
    let mut left =
        FxHashMap::from_iter(contest.graph.edges().zip(contest.weights.edges.each.iter().copied()));
    for vertex in
        largest_first(contest).into_iter().filter(|&vertex| graph.degree(vertex) + 1 >= size)
    {
        loop {
            let weight = |u: usize, v: usize| left.get(&(u.min(v), u.max(v))).copied().unwrap_or(0);
            // Each candidate has the least weight of its edges to the clique.
            let mut candidates = Vec::from_iter(
                graph.neighbours(vertex).map(|v| (weight(vertex, v), graph.degree(v), v)),
            );
            let (mut clique, mut least) = (vec![vertex], u64::MAX);
            while clique.len() < size
                && let Some(&(lightest @ 1.., _, member)) = candidates.iter().max()
            {
                pace.spend(10 * candidates.len())?;
                clique.push(member);
                least = least.min(lightest);
                candidates.retain_mut(|(lightest, _, v)| {
                    *lightest = weight(member, *v).min(*lightest);
                    *lightest > 0
                });
            }
            if clique.len() < size {
                break;
            }
            bound += least;
            for (at, &u) in clique.iter().enumerate() {
                clique[..at]
                    .iter()
                    .for_each(|&v| *left.entry((u.min(v), u.max(v))).or_default() -= least);
            }
        }
    }
    Ok(bound)
}

struct Cheapest {
    loops: u64,
}

impl Tree for Cheapest {
    const RISES: bool = false;

    fn question(&mut self, contest: &Contest, _: u64, meter: &Meter) -> Result<Instance> {
        contest.instance(contest.enough(), contest.spare(), meter)
    }

    /// Each open vertex will cost at least what its cheapest colour does now.
    fn branches(&mut self, partial: &Partial, bar: u64) -> Branches {
        let (n, k) = (partial.colours.len(), partial.sizes.len());
        let within: u64 =
            (0..n).filter_map(|vertex| Some(partial.seen(vertex, partial.colour(vertex)?))).sum();
        let least = |vertex| partial.roomy(vertex).map(|colour| partial.seen(vertex, colour)).min();
        let ahead: Option<u64> = partial.open().map(least).sum();
        let Some(slack) = ahead.and_then(|ahead| bar.checked_sub(self.loops + within / 2 + ahead))
        else {
            return Some(Vec::new());
        };
        let vertex = partial
            .open()
            .max_by_key(|&v| (0..k).map(|colour| partial.seen(v, colour)).sum::<u64>())?;
        let most = least(vertex)? + slack;
        let colours = partial
            .roomy(vertex)
            .filter(|&c| partial.is_distinct(c) && partial.seen(vertex, c) <= most);
        let mut branches = Vec::from_iter(colours.map(|colour| (vertex, colour)));
        branches
            .sort_by_key(|&(_, colour)| std::cmp::Reverse((partial.seen(vertex, colour), colour)));
        Some(branches)
    }
}
