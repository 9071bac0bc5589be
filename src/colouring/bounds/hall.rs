//! The bound that lists put on a clique.
//!
//! Its vertices need distinct colours from their lists. By Hall's theorem there are none only if some
//! k of them may take fewer than k colours between them. A search would try every way to fail.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::budget::Meter;
use crate::budget::step::Pace;
use crate::graph::{Adjacency, grow_clique};
use crate::{Precolouring, Result};

/// Some vertices of a clique, which must go up to a colour.
pub(crate) struct Shortage {
    pub vertices: Vec<usize>,
    /// `None` if no colour is high enough.
    pub needs: Option<u32>,
}

/// Matches the vertices to colours, and allows higher ones only when it must. `None` if as many
/// colours as vertices will do.
pub(crate) fn shortage(
    clique: &[usize],
    lists: &Precolouring,
    meter: &Meter,
) -> Result<Option<Shortage>> {
    let (mut most, mut worst, mut pace) = (clique.len() as u32, None, Pace::new(meter));
    let every = Vec::from_iter(1..=most);
    let list = |at: usize| lists.allowed(clique[at]).unwrap_or(&every);
    let (mut holders, mut colours) = (FxHashMap::default(), vec![0; clique.len()]);
    let mut matched = 0;
    while matched < clique.len() {
        // A breadth-first search for an augmenting path. Each colour notes who wanted it first.
        let (mut reached, mut wanted_by) = (vec![matched], FxHashMap::default());
        let (mut next, mut free) = (0, None);
        while free.is_none() && next < reached.len() {
            pace.spend(10 * list(reached[next]).len())?;
            for &colour in list(reached[next]).iter().take_while(|&&colour| colour <= most) {
                let Entry::Vacant(place) = wanted_by.entry(colour) else { continue };
                place.insert(reached[next]);
                let Some(&holder) = holders.get(&colour) else {
                    free = Some(colour);
                    break;
                };
                reached.push(holder);
            }
            next += 1;
        }
        if let Some(mut colour) = free {
            while colour != 0 {
                let taker = wanted_by[&colour];
                holders.insert(colour, taker);
                colour = std::mem::replace(&mut colours[taker], colour);
            }
            matched += 1;
            continue;
        }
        let needs = reached.iter().flat_map(|&at| list(at)).copied().filter(|&c| c > most).min();
        let mut vertices = Vec::from_iter(reached.into_iter().map(|at| clique[at]));
        vertices.sort_unstable();
        worst = Some(Shortage { vertices, needs });
        let Some(needs) = needs else { break };
        most = needs;
    }
    Ok(worst)
}

/// Shows `visit` some cliques whose vertices have much the same lists.
pub(crate) fn listed_cliques(
    graph: &Adjacency,
    lists: &Precolouring,
    meter: &Meter,
    mut visit: impl FnMut(&[usize]),
) -> Result<()> {
    let (mut is_covered, mut pace) = (vec![false; graph.len()], Pace::new(meter));
    for (vertex, own) in lists.lists() {
        if is_covered[vertex] || !(2..=graph.degree(vertex)).contains(&own.len()) {
            continue;
        }
        let mut ranked = Vec::new();
        for &other in graph.of(vertex) {
            if let Some(list) = lists.allowed(other as usize) {
                pace.spend(5 * (list.len() + graph.degree(vertex)))?;
                ranked.push((list.iter().filter(|c| own.binary_search(c).is_err()).count(), other));
            }
        }
        ranked.sort_unstable();
        let candidates = ranked.into_iter().map(|(_, other)| other).collect();
        let mut clique = grow_clique(graph, vertex, candidates, |_| 0);
        clique.sort_unstable();
        for &member in &clique {
            is_covered[member] = true;
        }
        visit(&clique);
    }
    Ok(())
}
