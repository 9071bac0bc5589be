//! Each bound by itself, against brute force.

use super::{Cliques, Cones, Covering, Fractional};
use crate::certificate::{self, Certificate};
use crate::colouring::ColourOptions;
use crate::colouring::evidence::Grounds;
use crate::colouring::kinds::chromatic::Chromatic;
use crate::colouring::portfolio::{Bounds, Task, Turn};
use crate::graph::samples::{chromatic_number, independence_number, small_graphs};
use crate::graph::{CliqueSearch, named};
use crate::{Budget, Graph};

/// What a task proves when it has the graph to itself. Its evidence must show just that, and hold
/// in the subgraph that it names.
fn bound<T: for<'a> Task<Chromatic<'a>>>(graph: &Graph, mut task: T) -> u64 {
    let (options, budget) = (ColourOptions::default().certificate(true), Budget::default());
    let (problem, meter) = (Chromatic::new(graph, &options), budget.start());
    let bounds: Bounds<_> = problem.bounds(&meter);
    while !bounds.is_settled() && task.take_turn(&bounds, u64::MAX, &meter) == Ok(Turn::More) {}
    let best = bounds.finish();
    if graph.vertex_count() <= 12 {
        assert!(best.lower <= chromatic_number(&graph.induced(&best.evidence.subgraph())));
    }
    let Grounds::Argued(argument) = best.evidence.grounds else { panic!("no argument") };
    let holds = |lower: u64| {
        let certificate =
            Certificate::new(graph, false, None, Some(lower as u32), argument.clone());
        certificate::check(&certificate, graph, &Default::default(), &budget).unwrap().valid
    };
    assert!(holds(best.lower) && !holds(best.lower + 1), "{argument:?}");
    best.lower
}

#[test]
fn cliques_reach_the_clique_number() {
    let meter = Budget::default().start();
    for graph in small_graphs(11) {
        let search = CliqueSearch::new(graph.adjacency(), &meter).unwrap();
        // The search starts from a greedy clique, and reports only what beats it.
        let start = search.best().len() as u64;
        let largest = independence_number(&graph.adjacency().complement()) as u64;
        assert_eq!(bound(&graph, Cliques(search)).max(start), largest);
    }
}

#[test]
fn cones_never_pass_the_chromatic_number_and_find_mycielskis_graphs() {
    for graph in small_graphs(11) {
        assert!((1..=chromatic_number(&graph)).contains(&bound(&graph, Cones::default())));
    }
    for (name, colours) in [("cycle:9", 3), ("mycielski:4", 4), ("mycielski:6", 6)] {
        assert_eq!(bound(&named(name, 0).unwrap(), Cones::default()), colours, "{name}");
    }
}

#[test]
fn covering_lies_between_the_ratio_to_alpha_and_the_chromatic_number() {
    let mut by_partition = 0;
    for graph in small_graphs(12) {
        let ratio = graph.vertex_count().div_ceil(independence_number(graph.adjacency())) as u64;
        let found = bound(&graph, Covering::default());
        assert!((ratio..=chromatic_number(&graph)).contains(&found));
        by_partition += usize::from(found > ratio);
    }
    assert!(by_partition > 10, "{by_partition}");
    assert_eq!(bound(&named("queen:6x6", 0).unwrap(), Covering::default()), 7);
}

#[test]
fn the_fractional_bound_lies_between_the_clique_and_chromatic_numbers() {
    let mut above_clique = 0;
    for graph in small_graphs(12).chain([named("cycle:5", 0).unwrap()]) {
        let Some(task) = Fractional::new(&graph, 1) else { continue };
        let clique = independence_number(&graph.adjacency().complement()) as u64;
        let found = bound(&graph, task);
        assert!((clique..=chromatic_number(&graph)).contains(&found));
        above_clique += usize::from(found > clique);
    }
    assert!(above_clique > 1, "{above_clique}");
}
