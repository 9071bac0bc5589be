//! Each bound and reduction on its own, against brute force.

use super::greedy::{Start, least_degree_first};
use super::{Swaps, Transversals, clique_cover, set_search};
use crate::budget::step::{Step, next_find};
use crate::graph::samples::{independence_number, independent_sets, is_clique, small_graphs};
use crate::graph::{Adjacency, named};
use crate::{Budget, Graph};

/// With a few whose rows take two words.
fn graphs() -> impl Iterator<Item = Graph> {
    small_graphs(14).chain((0..3).map(|seed| named("gnp:70,0.7", seed).unwrap()))
}

fn sets_of_size(graph: &Adjacency, size: usize) -> Vec<Vec<usize>> {
    let mut sets = independent_sets(graph);
    sets.retain(|set| set.len() == size);
    sets.sort();
    sets
}

fn all_found(mut advance: impl FnMut() -> Step<Vec<usize>>) -> Vec<Vec<usize>> {
    let meter = Budget::default().start();
    let mut sets = Vec::from_iter(std::iter::from_fn(|| next_find(&meter, &mut advance).unwrap()));
    sets.sort();
    sets
}

#[test]
fn the_choices_outside_the_kernel_belong_to_a_largest_set() {
    let mut partly_reduced = 0;
    for graph in graphs() {
        let Start { taken, kernel, .. } = least_degree_first(&graph, &Budget::default().start());
        assert!(graph.edges().all(|(u, v)| !(taken[u] && taken[v])), "{graph:?}");
        let sure = Vec::from_iter((0..taken.len()).filter(|v| taken[*v] && !kernel.contains(v)));
        assert!(sure.iter().all(|&u| kernel.iter().all(|&v| !graph.has_edge(u, v))), "{graph:?}");
        let rest = independence_number(&graph.adjacency().induced(&kernel));
        assert_eq!(sure.len() + rest, independence_number(graph.adjacency()), "{graph:?}");
        partly_reduced += usize::from(!sure.is_empty() && !kernel.is_empty());
    }
    assert!(partly_reduced > 5);
}

#[test]
fn a_cover_splits_the_vertices_into_cliques_and_bounds_every_set() {
    for graph in graphs() {
        let graph = graph.adjacency();
        let cover = clique_cover(graph, &Budget::default().start()).unwrap();
        let mut covered = cover.concat();
        covered.sort_unstable();
        assert_eq!(covered, Vec::from_iter(0..graph.len()));
        assert!(cover.iter().all(|clique| is_clique(graph, clique)), "{graph:?}");
        assert!(cover.len() >= independence_number(graph), "{graph:?}");
    }
}

#[test]
fn the_transversals_are_all_the_sets_as_large_as_the_cover() {
    let (meter, mut tight, mut loose) = (Budget::default().start(), 0, 0);
    // A board's tight cover runs past one word.
    for graph in graphs().chain([named("queen:3x24", 0).unwrap()]) {
        let graph = graph.adjacency();
        let cover = clique_cover(graph, &meter).unwrap();
        let truth = sets_of_size(graph, cover.len());
        let mut search = Transversals::new(graph, cover, &meter).unwrap();
        assert_eq!(all_found(|| search.advance()), truth, "{graph:?}");
        *(if truth.is_empty() { &mut loose } else { &mut tight }) += 1;
    }
    assert!(tight > 30 && loose > 30);
}

#[test]
fn the_bounds_of_the_branching_lose_no_set_of_any_size() {
    for graph in graphs() {
        let graph = graph.adjacency();
        for size in 1..=independence_number(graph) + 1 {
            let mut search = set_search(graph, &Budget::default().start()).unwrap();
            assert_eq!(all_found(|| search.advance(size)), sets_of_size(graph, size), "{graph:?}");
        }
    }
}

#[test]
fn swaps_reach_a_largest_set_of_a_small_graph() {
    for graph in small_graphs(14) {
        let graph = graph.adjacency();
        let mut swaps = Swaps::new(graph, &[], 0);
        swaps.advance();
        let largest = sets_of_size(graph, independence_number(graph));
        assert!(largest.contains(&swaps.set()) && swaps.size() == largest[0].len(), "{graph:?}");
    }
}
