//! Critical subgraphs, against brute force and the textbook.

use std::time::Duration;

use chromadoku::colouring::{self, Critical, CriticalOptions};
use chromadoku::{Budget, Graph, Precolouring, formats};
use rand::{RngExt, SeedableRng};

use crate::colouring::{Random, brute_force, named, random_graph, random_lists, relabelled};

fn critical(graph: &Graph, options: &CriticalOptions) -> Option<Critical> {
    colouring::critical(graph, options, &Budget::default()).unwrap()
}

/// It is a part of the graph with no colouring, and each thing that it could lose gives it one.
fn assert_minimal(whole: &Graph, lists: &Precolouring, part: &Critical, by_edge: bool) {
    let Critical { graph, precolouring, vertices, .. } = part;
    let most = part.needs.map_or(8, |needs| needs - 1);
    let fits = |edges: &dyn Fn(&(usize, usize)) -> bool, lists: &Precolouring| {
        let rest = Graph::from_edges(vertices.len(), graph.edges().filter(edges)).unwrap();
        let options = colouring::CountOptions::default().precolouring(lists.clone());
        colouring::colourings(&rest, most, &options, &Budget::default()).unwrap().next().is_some()
    };
    assert!(part.minimal && !fits(&|_| true, precolouring));
    for (at, &vertex) in vertices.iter().enumerate() {
        assert_eq!(graph.label(at), whole.label(vertex));
        assert_eq!(precolouring.allowed(at), lists.allowed(vertex));
        let mut freed = precolouring.clone();
        freed.fix(at, 1);
        assert!(most == 0 || fits(&|&(u, v)| u != at && v != at, &freed));
        for (other, &twin) in vertices[..at].iter().enumerate() {
            let (kept, there) = (graph.has_edge(at, other), whole.has_edge(vertex, twin));
            assert!(kept == there || (by_edge && there));
        }
    }
    assert!(!by_edge || graph.edges().all(|edge| fits(&|&other| other != edge, precolouring)));
}

#[test]
fn nothing_can_go_from_a_critical_subgraph() {
    let (mut random, mut obstacles, mut enough) = (Random::seed_from_u64(1), 0, 0);
    for _ in 0..400 {
        let graph = random_graph(7, &mut random);
        let (lists, by_edge) = (random_lists(&graph, &mut random), random.random());
        let fewest = (0..=7).find(|&colours| !brute_force(&graph, &lists, colours).is_empty());
        let options = CriticalOptions::default().precolouring(lists.clone()).edge_critical(by_edge);
        let part = critical(&graph, &options).unwrap();
        assert_eq!(part.needs, fewest);
        if graph.vertex_count() > 0 {
            assert_minimal(&graph, &lists, &part, by_edge);
        }
        let colours = random.random_range(0..5);
        let part = critical(&graph, &options.colours(colours));
        assert_eq!(part.is_some(), fewest.is_none_or(|fewest| fewest > colours));
        enough += usize::from(part.is_none());
        for part in part.iter() {
            assert_eq!(part.needs, Some(colours + 1));
            assert_minimal(&graph, &lists, part, by_edge);
            obstacles += 1;
        }
    }
    assert!(obstacles > 100 && enough > 50, "{obstacles} {enough}");
}

#[test]
fn textbook_graphs_give_their_known_cores() {
    let whole = critical(
        &relabelled(&named("mycielski:5"), 1),
        &CriticalOptions::default().edge_critical(true),
    );
    assert!(
        whole
            .is_some_and(|it| it.minimal && (it.vertices.len(), it.graph.edge_count()) == (23, 71))
    );
    let long = critical(&named("cycle:20001"), &Default::default()).unwrap();
    assert!(long.minimal && long.vertices.len() == 20_001);
    for (name, by_edge) in [("petersen", false), ("queen:6x6", false), ("queen:6x6", true)] {
        let graph = relabelled(&named(name), 2);
        let part = critical(&graph, &CriticalOptions::default().edge_critical(by_edge)).unwrap();
        assert_minimal(&graph, &Precolouring::default(), &part, by_edge);
    }
}

#[test]
fn a_loop_and_clashing_givens_are_their_own_obstacles() {
    let looped = Graph::from_edges(3, [(0, 1), (2, 2)]).unwrap();
    let part = critical(&looped, &CriticalOptions::default().edge_critical(true)).unwrap();
    assert_eq!((&part.vertices[..], part.graph.loops(), part.needs), (&[2][..], &[0][..], None));

    let puzzle = formats::parse_puzzle("12....3...4.....", &Default::default()).unwrap();
    let (graph, lists) = (puzzle.board().graph(), puzzle.precolouring());
    let part = critical(graph, &CriticalOptions::default().precolouring(lists.clone()).colours(4));
    assert_minimal(graph, &lists, &part.unwrap(), false);
}

#[test]
fn a_limit_gives_the_smallest_so_far() {
    let budget = Budget::default().time_limit(Duration::from_millis(400));
    let part = colouring::critical(&named("gnp:200,0.5"), &Default::default(), &budget);
    assert!(part.unwrap().is_some_and(|part| !part.minimal && part.needs > Some(5)));
}
