//! With so many colours, the least weight of the edges within classes.

use rustc_hash::FxHashMap;

use super::descriptor::{Descriptor, Objective, Request, Shape, Takes};
use super::shared::{
    Balancing, Branches, Descent, Partial, Plan, Problem, Tree, largest_first, optimise,
};
use crate::Result;
use crate::budget::Meter;
use crate::budget::step::Pace;
use crate::colouring::instance::Instance;
use crate::colouring::{Answer, Assignment, Verification, Witness};

pub(super) const KIND: Descriptor = Descriptor {
    takes: &[Takes::Capacity, Takes::EdgeWeights, Takes::Lists, Takes::Colours, Takes::Start],
    shape: Shape::Vertices,
    objective: Objective::LeastCost,
    is_ordered: false,
    is_certified: false,
    check,
    search: |request| optimise(request, cost, plan),
};

fn check(request: &Request, assignment: &Assignment) -> Result<Verification> {
    let mut check = request.check_proper(assignment)?;
    let (weights, colouring) = (request.weights()?.edges, assignment.one_each()?);
    let edges = request.graph.edges_and_loops().zip(&weights.each);
    let within = edges.filter(|&((u, v), _)| colouring[u] == colouring[v] && colouring[u] != 0);
    check.value = Some(weights.fraction(within.map(|(_, weight)| weight).sum()));
    check.valid = check.uncoloured.is_empty() && check.off_list.is_empty();
    Ok(check)
}

fn cost(problem: &Problem, colouring: &[u32]) -> u64 {
    let edges = problem.graph.edges_and_loops().zip(&problem.weights.edges.each);
    edges.filter(|&((u, v), _)| colouring[u] == colouring[v]).map(|(_, weight)| weight).sum()
}

fn plan(plan: &mut Plan) -> Result<()> {
    let (problem, colours) = (plan.problem, plan.problem.enough());
    if super::capacity::bound(problem) > colours.into() {
        plan.rule_out(Witness::Capacity);
        return Ok(());
    }
    let (edges, loops) = problem.weights.edges.each.split_at(problem.graph.edge_count());
    let loops: u64 = loops.iter().sum();
    plan.offer(construct(problem, plan.meter)?);
    let packed = packed_cliques(problem, colours as usize + 1, plan.meter)?;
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
        Some(Answer::Unsolvable(refusal)) => plan.bounds.raise(lightest, refusal.witness),
        _ => {}
    }
    plan.try_out(base.clone());
    plan.search(8.0, |random| Balancing::new(&base, random));
    plan.prove(1.0, Descent::new(Cheapest { loops }));
    Ok(())
}

/// Each vertex takes the class with room to which its edges weigh least.
fn construct(problem: &Problem, meter: &Meter) -> Result<Option<Vec<u32>>> {
    meter.reserve(problem.arc_bytes(), "the weights of the edges")?;
    let (arcs, weights, mut pace) = (problem.arcs(), &problem.weights, Pace::new(meter));
    let (mut colouring, mut loads) = (vec![0; arcs.len()], FxHashMap::<u32, u64>::default());
    let (mut seen, mut order) = (FxHashMap::<u32, u64>::default(), largest_first(problem));
    order.sort_by_key(|&vertex| problem.lists().allowed(vertex).map_or(usize::MAX, <[u32]>::len));
    let (most, spare) = (problem.enough(), problem.spare() as u32);
    for vertex in order {
        seen.clear();
        for &(other, weight) in &arcs[vertex] {
            *seen.entry(colouring[other as usize]).or_default() += weight;
        }
        let weight = weights.vertices.each[vertex];
        let mut choices = problem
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
fn packed_cliques(problem: &Problem, size: usize, meter: &Meter) -> Result<u64> {
    let (graph, mut pace, mut bound) = (problem.adjacency(), Pace::new(meter), 0);
    let mut left =
        FxHashMap::from_iter(problem.graph.edges().zip(problem.weights.edges.each.iter().copied()));
    for vertex in
        largest_first(problem).into_iter().filter(|&vertex| graph.degree(vertex) + 1 >= size)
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
                for &v in &clique[..at] {
                    *left.entry((u.min(v), u.max(v))).or_default() -= least;
                }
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

    fn question(&mut self, problem: &Problem, _: u64, meter: &Meter) -> Result<Instance> {
        problem.instance(problem.enough(), problem.spare(), meter)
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
