//! Groups against brute force and published orders, and forms against relabelling.

use rand::seq::SliceRandom;

use super::{SymmetryOptions, automorphisms, canonical};
use crate::graph::named;
use crate::graph::samples::small_graphs;
use crate::{Budget, Graph, Precolouring, random};

fn brute_force(graph: &Graph, lists: &Precolouring) -> Vec<Vec<usize>> {
    let (n, mut maps) = (graph.vertex_count(), vec![Vec::new()]);
    for vertex in 0..n {
        let longer = maps.iter().flat_map(|map: &Vec<usize>| {
            let fits = |&to: &usize| {
                let keeps =
                    |v| map[v] != to && graph.has_edge(v, vertex) == graph.has_edge(map[v], to);
                (0..vertex).all(keeps) && lists.allowed(vertex) == lists.allowed(to)
            };
            Vec::from_iter((0..n).filter(fits).map(|to| [&map[..], &[to]].concat()))
        });
        maps = longer.collect();
    }
    maps
}

fn shuffled(graph: &Graph, lists: &Precolouring, seed: u64) -> (Graph, SymmetryOptions) {
    let mut image = Vec::from_iter(0..graph.vertex_count());
    image.shuffle(&mut random::seeded(seed));
    let mut moved = Precolouring::default();
    for (v, list) in lists.lists() {
        moved.allow(image[v], list.iter().copied());
    }
    let edges = graph.edges_and_loops().map(|(u, v)| (image[u], image[v]));
    (Graph::from_edges(image.len(), edges).unwrap(), SymmetryOptions::default().precolouring(moved))
}

/// Checks that relabelling changes neither the form nor the order, and gives the order.
fn order_under_any_labels(graph: &Graph, lists: &Precolouring) -> String {
    let results = Vec::from_iter((0..4).map(|seed| {
        let (graph, options) = shuffled(graph, lists, seed);
        let form = canonical(&graph, &options, &Budget::default()).unwrap();
        assert!(
            form.graph.edges().all(|(u, v)| graph.has_edge(form.vertices[u], form.vertices[v]))
        );
        let group = automorphisms(&graph, &options, &Budget::default()).unwrap();
        (form.graph, form.precolouring, group.order)
    }));
    assert!(results.iter().all(|result| *result == results[0]), "{graph:?}");
    results[0].2.to_string()
}

#[test]
fn a_group_holds_just_the_permutations_that_keep_the_edges_and_the_lists() {
    for (at, graph) in small_graphs(7).enumerate() {
        let mut lists = Precolouring::default();
        for v in (0..graph.vertex_count()).take(at % 4) {
            lists.fix(v, 1 + v as u32 / 2);
        }
        let maps = brute_force(&graph, &lists);
        assert_eq!(order_under_any_labels(&graph, &lists), maps.len().to_string());
        let options = SymmetryOptions::default().precolouring(lists);
        let group = automorphisms(&graph, &options, &Budget::default()).unwrap();
        for orbit in &group.orbits {
            let images =
                std::collections::BTreeSet::from_iter(maps.iter().map(|map| map[orbit[0]]));
            assert!(images.iter().eq(orbit));
        }
        for cycles in &group.generators {
            let mut map = Vec::from_iter(0..graph.vertex_count());
            for cycle in cycles {
                for at in 0..cycle.len() {
                    map[cycle[at]] = cycle[(at + 1) % cycle.len()];
                }
            }
            assert!(maps.contains(&map));
        }
    }
}

#[test]
fn named_graphs_have_their_published_orders() {
    let orders = [
        ("petersen", 120u64),
        ("sudoku:4", 128),
        ("sudoku:6", 3456),
        ("sudoku:16", 126_806_761_930_752),
        ("hypercube:7", 645_120),
        ("queen:5x5", 8),
        ("latin:6", 1_036_800),
        ("paley:101", 5050),
        ("paley:81", 12_960),
        ("hoffman-singleton", 252_000),
        ("heawood", 336),
        ("clebsch", 1920),
        ("chvatal", 8),
        ("grotzsch", 10),
        ("moser", 8),
        ("golomb", 6),
        ("dodecahedron", 120),
        ("icosahedron", 120),
        ("c60", 120),
        ("flower:7", 28),
        ("schrijver:9,3", 18),
        ("petersen:24,5", 288),
    ];
    for (name, order) in orders {
        let graph = named(name, 0).unwrap();
        assert_eq!(
            order_under_any_labels(&graph, &Default::default()),
            order.to_string(),
            "{name}"
        );
    }
}

#[test]
fn forms_hold_where_refinement_tells_nothing_apart() {
    let none = Precolouring::default();
    for seed in 0..12 {
        for name in ["regular:12,3", "regular:30,2", "regular:90,2", "regular:70,4", "gnp:150,0.01"]
        {
            let graph = named(name, seed).unwrap();
            let order = order_under_any_labels(&graph, &none);
            let complement = graph.complement(&Budget::default()).unwrap();
            assert_eq!(order_under_any_labels(&complement, &none), order, "{name}");
        }
    }
    // The Shrikhande graph and the rook's graph have the same parameters.
    let steps = [(0, 1), (1, 0), (1, 1)];
    let shrikhande =
        (0..16).flat_map(|v| steps.map(|(r, c)| (v, (v / 4 + r) % 4 * 4 + (v + c) % 4)));
    let (budget, rook) = (Budget::default(), named("rook:4", 0).unwrap());
    let shrikhande = Graph::from_edges(16, shrikhande).unwrap();
    let three = shrikhande.union(&rook, &budget).unwrap().union(&shrikhande, &budget).unwrap();
    assert_eq!(order_under_any_labels(&three, &none), (2 * 192 * 192 * 1152).to_string());
}
