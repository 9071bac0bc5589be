//! The fewest colours, with class sizes within one of each other.

use std::collections::VecDeque;

use super::shared::{Balancing, Branches, Contest, Descent, Partial, Plan, Tree, largest_first};
use crate::Result;
use crate::budget::Meter;
use crate::colouring::Witness;
use crate::colouring::construct::dsatur;
use crate::graph::Adjacency;
use crate::step::Pace;

/// The vertices whose classes are bounded, and the most vertices in a graph for which that is worthwhile.
const CROWDED: usize = 8;
const MOST_VERTICES: usize = 1_500;

pub(super) fn objective(contest: &Contest, colouring: &[u32]) -> u64 {
    contest.options.colours().map_or_else(|| contest.highest(colouring), u64::from)
}

pub(super) fn plan(plan: &mut Plan) -> Result<()> {
    let (contest, order) = (plan.contest, largest_first(plan.contest));
    let (base, needed, witness) = plan.proper(0.3)?;
    plan.bounds.raise(needed, witness);
    plan.bounds.raise(super::capacity::bound(contest), Witness::Capacity);
    if !plan.bounds.is_settled() {
        plan.bounds.raise(class_bound(contest.adjacency(), plan.meter)?, Witness::Counting);
    }
    if contest.options.colours().is_none_or(|colours| contest.highest(&base) <= colours.into()) {
        plan.try_out(base.clone());
    }
    let mut colours = plan.bounds.open().0;
    while !plan.bounds.is_settled() && colours <= plan.bounds.open().1 {
        let classes = (colours as usize).min(order.len());
        in_rotation(contest.adjacency(), &order, classes, plan.meter)?
            .into_iter()
            .for_each(|c| plan.try_out(c));
        colours = if classes < order.len() {
            (colours + 1 + colours / 3).min(order.len() as u64)
        } else {
            u64::MAX
        };
    }
    plan.search(8.0, |random| Balancing::new(&base, random));
    plan.prove(1.0, Descent::new(Sizes));
    Ok(())
}

/// Each vertex takes the free class that has waited longest, of those with room.
fn in_rotation(
    graph: &Adjacency,
    order: &[usize],
    classes: usize,
    meter: &Meter,
) -> Result<Option<Vec<u32>>> {
    let (least, mut larger) = (order.len() / classes, order.len() % classes);
    let (mut waiting, mut sizes) = (VecDeque::from_iter(1..=classes), vec![0; classes + 1]);
    let (mut colouring, mut seen_by, mut pace) =
        (vec![0; order.len()], vec![usize::MAX; classes + 1], Pace::new(meter));
    for &vertex in order {
        pace.spend(graph.degree(vertex))?;
        graph.neighbours(vertex).for_each(|other| seen_by[colouring[other] as usize] = vertex);
        let fits =
            |&class: &usize| seen_by[class] != vertex && (sizes[class] < least || larger > 0);
        let Some(class) = waiting.iter().position(fits).and_then(|at| waiting.remove(at)) else {
            return Ok(None);
        };
        (colouring[vertex], sizes[class]) = (class as u32, sizes[class] + 1);
        if sizes[class] > least { larger -= 1 } else { waiting.push_back(class) }
    }
    Ok(Some(colouring))
}

/// If a vertex lies in no independent set larger than s, then no class is larger than s + 1.
fn class_bound(graph: &Adjacency, meter: &Meter) -> Result<u64> {
    let (n, mut bound) = (graph.len(), 0);
    let mut crowded = Vec::from_iter(0..n);
    crowded.sort_by_key(|&vertex| std::cmp::Reverse(graph.degree(vertex)));
    for &vertex in crowded.iter().take(CROWDED) {
        let apart =
            Vec::from_iter((0..n).filter(|&other| other != vertex && !graph.joins(vertex, other)));
        let mut cliques = vec![0; apart.len()];
        let rest = if apart.len() <= MOST_VERTICES {
            dsatur(&graph.induced(&apart).complement(), &mut cliques, meter, |_, _| ())?;
            cliques.iter().copied().max().unwrap_or(0) as usize
        } else {
            apart.len()
        };
        bound = bound.max((n + 1).div_ceil(rest + 2));
    }
    Ok(bound as u64)
}

struct Sizes;

impl Tree for Sizes {
    const RISES: bool = true;

    fn branches(&mut self, partial: &Partial, colours: u64) -> Branches {
        let (n, sizes) = (partial.colours.len(), &partial.sizes);
        let (least, larger) = (n / colours as usize, n % colours as usize);
        let most = least + usize::from(sizes.iter().filter(|&&size| size > least).count() < larger);
        let mut reach = sizes.clone();
        partial
            .open()
            .flat_map(|vertex| partial.free(vertex))
            .for_each(|colour| reach[colour] += 1);
        if reach.iter().any(|&size| size < least) {
            return Some(Vec::new());
        }
        partial.tightest(|_, colour| sizes[colour] < most)
    }
}
