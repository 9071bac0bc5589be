//! Independent sets and cliques, against brute force and published values.

use std::time::Duration;

use chromadoku::graph::{self, IndependentSet, IndependentSetOptions};
use chromadoku::{Budget, Graph};
use rand::SeedableRng;

use super::colouring::{Random, named, random_graph, relabelled};

fn search(graph: &Graph, options: &IndependentSetOptions, budget: &Budget) -> IndependentSet {
    let set = graph::independent_set(graph, options, budget).unwrap();
    let check = graph::verify_independent_set(graph, &set.vertices).unwrap();
    assert!(check.independent && check.size == set.size && set.size <= set.upper_bound);
    set
}

fn largest(graph: &Graph) -> usize {
    let set = search(graph, &IndependentSetOptions::default(), &Budget::default());
    assert!(set.optimal);
    set.size
}

/// The first of `left` is either in the set or not.
fn brute_force(graph: &Graph, left: &[usize]) -> usize {
    let Some((&first, rest)) = left.split_first() else { return 0 };
    let apart: Vec<usize> = rest.iter().copied().filter(|&v| !graph.has_edge(first, v)).collect();
    let with = 1 + brute_force(graph, &apart);
    if apart.len() + 1 >= rest.len() { with } else { with.max(brute_force(graph, rest)) }
}

#[test]
fn sets_and_cliques_match_brute_force() {
    let mut random = Random::seed_from_u64(1);
    for _ in 0..300 {
        let graph = random_graph(32, &mut random);
        let truth = brute_force(&graph, &Vec::from_iter(0..graph.vertex_count()));
        assert_eq!(largest(&graph), truth, "{graph:?}");
        let clique = graph::clique(
            &graph.complement(&Budget::default()).unwrap(),
            &Default::default(),
            &Budget::default(),
        )
        .unwrap();
        assert_eq!((clique.size, clique.optimal), (truth, true), "{graph:?}");
        assert!(graph::verify_independent_set(&graph, &clique.vertices).unwrap().independent);

        let aim = |size| IndependentSetOptions::default().target(size);
        assert_eq!(search(&graph, &aim(truth), &Budget::default()).size, truth);
        assert_eq!(search(&graph, &aim(truth + 1), &Budget::default()).upper_bound, truth);
    }
}

#[test]
fn published_independence_numbers_are_proved() {
    let known = [("petersen", 4), ("queen:8x8", 8), ("sudoku:9", 9), ("kneser:8,3", 21)];
    for (name, truth) in known.into_iter().chain([("hypercube:6", 32), ("path:50001", 25_001)]) {
        assert_eq!(largest(&relabelled(&named(name), 1)), truth, "{name}");
    }
}

#[test]
fn a_clique_is_found_in_the_sparse_part_of_a_graph() {
    let (dense, small) = (named("bipartite:200x200"), named("complete:4"));
    let edges = dense.edges().chain(small.edges().map(|(u, v)| (400 + u, 400 + v)));
    let clique = graph::clique(
        &Graph::from_edges(404, edges).unwrap(),
        &Default::default(),
        &Budget::default(),
    );
    assert_eq!(clique.unwrap().vertices, [400, 401, 402, 403]);
}

#[test]
fn a_spent_budget_leaves_bounds() {
    let brief = Budget::default().time_limit(Duration::from_millis(300));
    let set = search(&named("gnp:400,0.05"), &IndependentSetOptions::default(), &brief);
    assert!(!set.optimal && set.size > 0);
}

#[test]
fn a_vertex_with_a_loop_is_in_no_set() {
    let graph = Graph::from_edges(3, [(0, 0), (0, 1), (1, 2), (2, 2)]).unwrap();
    assert_eq!(largest(&graph), 1);
    assert_eq!(graph::verify_independent_set(&graph, &[2]).unwrap().edge, Some((2, 2)));
    assert!(graph::verify_independent_set(&graph, &[3]).is_err());
}

fn pentagons(count: usize) -> Graph {
    Graph::from_edges(5 * count, (0..5 * count).map(|v| (v, v / 5 * 5 + (v + 1) % 5))).unwrap()
}

#[test]
fn many_tiny_components_are_proved() {
    assert_eq!(largest(&pentagons(100_000)), 200_000);
}

#[test]
fn a_budget_spent_from_the_start_still_gives_a_set_that_nothing_extends() {
    let spent = Budget::default().time_limit(Duration::ZERO);
    let known = [(named("path:50001"), 25_001), (named("grid:200x200"), 20_000)];
    for (graph, truth) in
        known.into_iter().chain([(pentagons(500), 1000), (pentagons(9000), 18_000)])
    {
        let graph = relabelled(&graph, 1);
        let set = search(&graph, &IndependentSetOptions::default(), &spent);
        let inside = |v| set.vertices.binary_search(&v).is_ok();
        assert!((0..graph.vertex_count()).all(|v| inside(v) || graph.neighbours(v).any(inside)));
        assert!(set.upper_bound >= truth);
    }
}
