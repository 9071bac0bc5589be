//! The fewest colours, when each vertex needs its weight in colours and shares none with a neighbour.
//!
//! That is plain colouring of the graph in which each vertex is a clique of so many copies. If that
//! graph would be too large, first fit and a heavy clique give the bounds.

use rustc_hash::FxHashSet;

use super::weights::Weights;
use super::{Assignment, Kind, KindOptions, Outcome, Solution, derived};
use crate::budget::Meter;
use crate::certificate::Coloured;
use crate::colouring::Witness;
use crate::graph::grow_clique;
use crate::step::Pace;
use crate::{Error, Graph, Precolouring, Result, limits};

/// The most edges among the copies that are worth a search.
const MOST_EDGES: u128 = 20_000_000;
/// The vertices from which a heavy clique is grown.
const SEEDS: usize = 200;

pub(super) fn solve(graph: &Graph, options: &KindOptions, meter: &Meter) -> Result<Outcome> {
    let weights = Weights::new(graph, options)?;
    let demands = weights.demands(graph)?;
    let total =
        limits::check(demands.iter().sum::<u64>().into(), limits::VERTICES, "colours to give out")?;
    let size = |vertex: usize| u128::from(demands[vertex]);
    let within: u128 = (0..demands.len()).map(|vertex| size(vertex).pow(2) / 2).sum();
    let edges = within + graph.edges().map(|(u, v)| size(u) * size(v)).sum::<u128>();
    if let Some(&vertex) = graph.loops().iter().find(|&&vertex| demands[vertex] > 0) {
        return Ok(Outcome::refused(Witness::Loop, vec![vertex]));
    } else if edges > MOST_EDGES && !options.search.certificate {
        return without_search(graph, demands, options, meter);
    }
    meter.reserve(
        40 * limits::check(edges, limits::EDGES, "edges among the copies")? as u64,
        "the copies",
    )?;

    let owners = Vec::from_iter(
        (0..demands.len()).flat_map(|v| std::iter::repeat_n(v, demands[v] as usize)),
    );
    let copies = |vertex: usize| {
        owners.partition_point(|&v| v < vertex)..owners.partition_point(|&v| v <= vertex)
    };
    let pairs = graph.edges().chain((0..demands.len()).map(|vertex| (vertex, vertex))).flat_map(
        |(u, v)| {
            let theirs = copies(v);
            copies(u).flat_map(move |a| theirs.clone().filter(move |&b| a < b).map(move |b| (a, b)))
        },
    );
    let labels = (0..demands.len())
        .flat_map(|v| (1..=demands[v]).map(move |copy| format!("{}#{copy}", graph.label(v))));
    let blown_up = Graph::from_edges_within(total, pairs, meter)?.with_labels(labels)?;
    let mut lists = Precolouring::default();
    for (vertex, list) in options.lists().lists() {
        if list.len() < copies(vertex).len() && !options.search.certificate {
            return Ok(Outcome::refused(Witness::Precolouring, vec![vertex]));
        }
        copies(vertex).for_each(|copy| _ = lists.allow(copy, list.iter().copied()));
    }
    let search = options.search.clone().precolouring(lists);
    let mut outcome = derived::plain(&blown_up, Coloured::Copies, options, &search, meter)?;
    match &mut outcome {
        Outcome::Solved(best) => {
            let colouring = best.assignment.single().unwrap_or_default();
            let mut sets =
                Vec::from_iter((0..demands.len()).map(|vertex| colouring[copies(vertex)].to_vec()));
            sets.iter_mut().for_each(|set| set.sort_unstable());
            best.assignment = Assignment::Sets(sets);
        }
        Outcome::Unsolvable(refusal) => {
            refusal.vertices.iter_mut().for_each(|copy| *copy = owners[*copy]);
            refusal.vertices.dedup();
        }
    }
    Ok(outcome)
}

fn without_search(
    graph: &Graph,
    demands: &[u64],
    options: &KindOptions,
    meter: &Meter,
) -> Result<Outcome> {
    let (adjacency, lists, mut pace) = (graph.adjacency(), options.lists(), Pace::new(meter));
    let mut order = Vec::from_iter(0..demands.len());
    order.sort_by_cached_key(|&v| {
        std::cmp::Reverse(graph.neighbours(v).chain([v]).map(|u| demands[u]).sum::<u64>())
    });
    let mut bound = demands.iter().copied().max().unwrap_or(0);
    for &seed in order.iter().take(SEEDS) {
        meter.check()?;
        let mut candidates = adjacency.of(seed).to_vec();
        candidates.sort_by_key(|&other| std::cmp::Reverse(demands[other as usize]));
        bound = bound
            .max(grow_clique(adjacency, seed, candidates, |_| 0).iter().map(|&v| demands[v]).sum());
    }
    let most = options.colours().unwrap_or(u32::MAX);
    if bound > most.into() {
        return Ok(Outcome::refused(Witness::Clique, Vec::new()));
    }
    order.sort_by_key(|&vertex| lists.allowed(vertex).is_none());
    let mut sets = vec![Vec::new(); demands.len()];
    for vertex in order {
        let seen = FxHashSet::from_iter(
            graph.neighbours(vertex).flat_map(|other| sets[other].iter().copied()),
        );
        pace.spend(10 * seen.len())?;
        let (is_free, demand) =
            (|colour: &u32| *colour <= most && !seen.contains(colour), demands[vertex] as usize);
        sets[vertex] = match lists.allowed(vertex) {
            Some(list) => list.iter().copied().filter(is_free).take(demand).collect(),
            None => (1..=most).filter(is_free).take(demand).collect(),
        };
        if sets[vertex].len() < demand {
            return Err(Error::limit(
                "first fit found no such colouring, and the weights are too large for a search",
            ));
        }
    }
    Ok(Solution::counted(Kind::Multi, Assignment::Sets(sets), bound as u32, Witness::Clique).into())
}
