//! Colouring, against brute force and published values.

use std::collections::BTreeSet;
use std::time::Duration;

use chromadoku::colouring::{
    self, Answer, ColourOptions, Colouring, CountOptions, Method, Order, Verification, Witness,
};
use chromadoku::{BigUint, Budget, Cancel, ErrorKind, Graph, Precolouring, formats, graph};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

pub type Random = rand::rngs::Xoshiro256PlusPlus;

const LOCAL: [Method; 5] =
    [Method::Reweighting, Method::Tabucol, Method::Partialcol, Method::Head, Method::LocalSearch];

pub fn methods() -> impl Iterator<Item = Method> {
    Method::ALL.iter().copied().filter(|&method| method != Method::Sat || cfg!(has_sat))
}

fn exact_methods() -> impl Iterator<Item = Method> {
    methods().filter(|method| matches!(method, Method::Auto | Method::Backtracking | Method::Sat))
}

pub fn named(name: &str) -> Graph {
    graph::named(name, 1).unwrap()
}

pub fn random_graph(most_vertices: usize, random: &mut Random) -> Graph {
    let (vertices, density) = (random.random_range(0..=most_vertices), random.random::<f64>());
    let pairs = (0..vertices).flat_map(|u| (0..u).map(move |v| (u, v)));
    Graph::from_edges(vertices, pairs.filter(|_| random.random_bool(density))).unwrap()
}

pub fn relabelled(graph: &Graph, seed: u64) -> Graph {
    let mut order: Vec<usize> = (0..graph.vertex_count()).collect();
    order.shuffle(&mut Random::seed_from_u64(seed));
    Graph::from_edges(order.len(), graph.edges().map(|(u, v)| (order[u], order[v]))).unwrap()
}

pub fn random_lists(graph: &Graph, random: &mut Random) -> Precolouring {
    let mut lists = Precolouring::default();
    let share = [0.0, 0.3, 1.0][random.random_range(0..3)];
    for vertex in 0..graph.vertex_count() {
        if random.random_bool(share) {
            let length = random.random_range(1..5);
            lists.allow(vertex, (0..length).map(|_| random.random_range(1..=5)));
        }
    }
    lists
}

/// Every colouring, by trying each colour on each vertex in turn.
pub fn brute_force(graph: &Graph, lists: &Precolouring, colours: u32) -> BTreeSet<Vec<u32>> {
    let mut partial = vec![Vec::new()];
    for vertex in 0..graph.vertex_count() {
        let extensions = |start: Vec<u32>| {
            let fits = |colour: &u32| {
                lists.allowed(vertex).is_none_or(|list| list.contains(colour))
                    && graph.neighbours(vertex).all(|other| start.get(other) != Some(colour))
            };
            (1..=colours).filter(fits).map(|c| [&start[..], &[c]].concat()).collect::<Vec<_>>()
        };
        partial = partial.into_iter().flat_map(extensions).collect();
    }
    partial.into_iter().collect()
}

/// The chromatic number, from the fewest independent sets that cover each set of vertices.
fn chromatic_number(graph: &Graph) -> u32 {
    let sets = 1usize << graph.vertex_count();
    let independent: Vec<bool> =
        (0..sets).map(|set| graph.edges().all(|(u, v)| set >> u & set >> v & 1 == 0)).collect();
    let mut fewest = vec![0; sets];
    for set in 1..sets {
        let subsets = std::iter::successors(Some(set), |&s| Some((s - 1) & set).filter(|&s| s > 0));
        let classes = subsets.filter(|&class| independent[class]);
        fewest[set] = classes.map(|class| fewest[set ^ class] + 1).min().unwrap();
    }
    fewest[sets - 1]
}

fn answer(graph: &Graph, options: &ColourOptions) -> Answer {
    colouring::colour(graph, options, &Budget::default()).unwrap()
}

pub fn verify(
    graph: &Graph,
    colouring: &[u32],
    options: &ColourOptions,
) -> chromadoku::Result<Verification> {
    colouring::verify(graph, &colouring.to_vec().into(), options, &Budget::default())
}

fn coloured(graph: &Graph, options: &ColourOptions) -> Colouring {
    let best = answer(graph, options).colouring().unwrap();
    assert!(graph.edges().all(|(u, v)| best.colouring[u] != best.colouring[v]));
    assert_eq!(best.colouring.iter().copied().max().unwrap_or(0), best.colours);
    assert!(
        best.clique.iter().all(|&u| best.clique.iter().all(|&v| u == v || graph.has_edge(u, v)))
    );
    assert_eq!(best.history.last().map(|step| step.colours), Some(best.colours));
    best
}

#[test]
fn every_method_brackets_the_chromatic_number_and_the_exact_ones_meet_it() {
    let mut random = Random::seed_from_u64(1);
    for _ in 0..200 {
        let graph = random_graph(10, &mut random);
        let truth = chromatic_number(&graph);
        for method in methods() {
            let best = coloured(&graph, &ColourOptions::default().method(method).iterations(300));
            assert!(best.lower_bound <= truth && truth <= best.colours, "{method}: {graph:?}");
        }
        for method in exact_methods() {
            let best = coloured(&graph, &ColourOptions::default().method(method));
            assert_eq!((best.colours, best.optimal), (truth, true), "{method}: {graph:?}");
        }
    }
}

#[test]
fn the_exact_methods_agree_on_graphs_too_large_for_brute_force() {
    let mut random = Random::seed_from_u64(2);
    for _ in 0..60 {
        let graph = random_graph(40, &mut random);
        let run = |method| coloured(&graph, &ColourOptions::default().method(method));
        let found: BTreeSet<_> = exact_methods().map(run).map(|c| (c.colours, c.optimal)).collect();
        assert!(found.len() == 1 && found.first().unwrap().1, "{found:?}: {graph:?}");
    }
}

#[test]
fn lists_are_honoured_by_listing_counting_deciding_and_the_formula() {
    let (mut random, budget) = (Random::seed_from_u64(3), Budget::default());
    for _ in 0..500 {
        let graph = random_graph(7, &mut random);
        let (lists, colours) = (random_lists(&graph, &mut random), random.random_range(0..=5));
        let truth = brute_force(&graph, &lists, colours);
        let options = CountOptions::default().precolouring(lists.clone());
        let case = format!("{colours} colours, {lists:?}, {:?}", Vec::from_iter(graph.edges()));

        let listed = colouring::colourings(&graph, colours, &options, &budget).unwrap();
        let mut listed: Vec<_> = listed.map(Result::unwrap).collect();
        listed.sort();
        assert!(listed.iter().eq(&truth), "{case}");
        let counted = colouring::count(&graph, colours, &options, &budget).unwrap();
        assert_eq!((counted.count, counted.complete), (truth.len().into(), true), "{case}");
        let few = colouring::count(&graph, colours, &options.clone().limit(3), &budget).unwrap();
        assert_eq!((few.count, few.complete), (truth.len().min(3).into(), truth.len() < 3));
        let first = colouring::colourings(&graph, colours, &options.limit(3), &budget).unwrap();
        assert_eq!(first.count(), truth.len().min(3), "{case}");
        let options = ColourOptions::default().precolouring(lists.clone());
        if graph.vertex_count() * colours as usize <= 12 {
            assert_eq!(models(&graph, &lists, colours), truth.len(), "{case}");
        }

        for method in methods() {
            let options = options.clone().method(method).colours(colours).iterations(2_000);
            match colouring::colour(&graph, &options, &budget) {
                Ok(Answer::Solved(best)) => assert!(truth.contains(&best.colouring), "{case}"),
                Ok(_) => assert!(truth.is_empty(), "{method}: {case}"),
                Err(error) => assert!(error.gave_up() && exact_methods().all(|m| m != method)),
            }
        }
        let fewest = truth.iter().map(|c| c.iter().copied().max().unwrap_or(0)).min();
        for method in exact_methods() {
            let best = answer(&graph, &options.clone().method(method)).colouring();
            assert!(best.as_ref().is_none_or(|best| best.optimal), "{method}: {case}");
            assert_eq!(
                best.map(|b| b.colours).filter(|&c| c <= colours),
                fewest,
                "{method}: {case}"
            );
        }
    }
}

/// Counts the models of the written formula, by trying every assignment.
fn models(graph: &Graph, lists: &Precolouring, colours: u32) -> usize {
    let mut text = Vec::new();
    formats::write_cnf(&mut text, graph, lists, colours).unwrap();
    let text = String::from_utf8(text).unwrap();
    let numbers = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect();
    let lines: Vec<Vec<i32>> = text.lines().skip(1).map(numbers).collect();
    let (header, clauses) = lines.split_first().unwrap();
    assert_eq!(header[1] as usize, clauses.len());
    let holds = |model: i32, l: i32| l != 0 && (model >> (l.abs() - 1) & 1 == 1) == (l > 0);
    let satisfies = |&model: &i32| clauses.iter().all(|c| c.iter().any(|&l| holds(model, l)));
    (0..1 << header[0]).filter(satisfies).count()
}

/// Greedy colouring as a textbook gives it: next is the uncoloured vertex whose `key`, from its
/// degree and its neighbours' colours, is highest.
fn plain_greedy(graph: &Graph, key: impl Fn(usize, Vec<u32>) -> (usize, usize)) -> Vec<u32> {
    let mut colouring = vec![0; graph.vertex_count()];
    for _ in 0..graph.vertex_count() {
        let seen = |v| graph.neighbours(v).map(|u| colouring[u]).filter(|&c| c != 0).collect();
        let left = (0..graph.vertex_count()).rev().filter(|&v| colouring[v] == 0);
        let vertex = left.max_by_key(|&v| key(graph.degree(v), seen(v))).unwrap();
        let seen: Vec<u32> = seen(vertex);
        colouring[vertex] = (1..).find(|colour| !seen.contains(colour)).unwrap();
    }
    colouring
}

#[test]
fn the_greedy_orders_and_dsatur_follow_their_definitions() {
    for name in ["gnp:150,0.03", "gnp:70,0.5", "gnp:110,0.99", "queen:6x6"] {
        let graph = named(name);
        let ordered = |order| ColourOptions::default().method(Method::Greedy).order(order);
        let ours = |order| coloured(&graph, &ordered(order)).colouring;
        assert_eq!(ours(Order::Natural), plain_greedy(&graph, |_, _| (0, 0)));
        assert_eq!(ours(Order::LargestFirst), plain_greedy(&graph, |degree, _| (degree, 0)));
        assert_eq!(ours(Order::IncidenceDegree), plain_greedy(&graph, |d, seen| (seen.len(), d)));
        assert_eq!(ours(Order::LargestIncidence), plain_greedy(&graph, |d, seen| (d, seen.len())));
        let dsatur = plain_greedy(&graph, |d, seen| (BTreeSet::from_iter(seen).len(), d));
        assert_eq!(ours(Order::SaturationDegree), dsatur);
        assert_eq!(
            coloured(&graph, &ColourOptions::default().method(Method::Dsatur)).colouring,
            dsatur
        );
        assert_ne!(
            ours(Order::Random),
            coloured(&graph, &ordered(Order::Random).seed(1)).colouring
        );
    }
}

#[test]
fn constructive_methods_keep_their_guarantees() {
    let grid = relabelled(&named("grid:90x90"), 1);
    for method in [Method::Dsatur, Method::Rlf] {
        assert_eq!(coloured(&grid, &ColourOptions::default().method(method)).colours, 2);
    }
    let tree = Graph::from_edges(500, (1..500).map(|v| (v, v / 3))).unwrap();
    let options = ColourOptions::default().method(Method::Greedy).order(Order::SmallestLast);
    assert_eq!(coloured(&relabelled(&tree, 1), &options).colours, 2);
}

#[test]
fn published_chromatic_numbers_are_proved() {
    let known = [("queen:5x5", 5), ("queen:6x6", 7), ("queen:7x7", 7), ("mycielski:5", 5)];
    for (name, truth) in known.into_iter().chain([("kneser:7,2", 5), ("sudoku:9", 9)]) {
        for method in exact_methods() {
            let best =
                coloured(&relabelled(&named(name), 1), &ColourOptions::default().method(method));
            assert_eq!((best.colours, best.optimal), (truth, true), "{method} on {name}");
        }
    }
}

/// The generalised Mycielski graph with so many levels.
fn cone(base: &Graph, height: usize) -> Graph {
    let n = base.vertex_count();
    let across = (1..height).flat_map(|level| {
        let both_ways = base.edges().flat_map(|(u, v)| [(u, v), (v, u)]);
        both_ways.map(move |(u, v)| (level * n + u, (level - 1) * n + v))
    });
    let apex = (0..n).map(|v| (height * n, (height - 1) * n + v));
    Graph::from_edges(height * n + 1, base.edges().chain(across).chain(apex)).unwrap()
}

#[test]
fn bounds_beyond_the_clique_close_what_search_alone_would_not() {
    let mixed =
        [3, 2, 4, 2].into_iter().fold(named("path:2"), |graph, height| cone(&graph, height));
    for (graph, truth, witness) in [
        (named("mycielski:8"), 8, Witness::Mycielski),
        (mixed, 6, Witness::Mycielski),
        (named("queen:9x9"), 10, Witness::IndependentSets),
    ] {
        let best = coloured(&relabelled(&graph, 2), &ColourOptions::default());
        assert_eq!((best.colours, best.lower_bound, best.witness), (truth, truth, witness));
    }
    // A tall cone need not add a colour to just any graph: this one is the complement of C7.
    let graph = cone(&named("cycle:7").complement(&Budget::default()).unwrap(), 3);
    assert_eq!(coloured(&graph, &ColourOptions::default()).colours, 4);
}

#[test]
fn the_fractional_bound_passes_the_other_bounds_on_a_dense_graph() {
    let graph = named("gnp:100,0.9");
    let best = coloured(&graph, &ColourOptions::default().iterations(600_000));
    let budget = Budget::default();
    let largest = graph::independent_set(&graph, &Default::default(), &budget).unwrap().size;
    assert_eq!(best.witness, Witness::Fractional);
    assert!(best.lower_bound as usize > best.clique.len().max(100usize.div_ceil(largest)));
    assert!((best.lower_bound..best.lower_bound + 3).contains(&best.colours));
}

#[test]
fn local_search_beats_dsatur_and_repeats_exactly() {
    let graph = named("gnp:80,0.5");
    let start = coloured(&graph, &ColourOptions::default().method(Method::Dsatur)).colours;
    for method in LOCAL {
        let options = ColourOptions::default().method(method).seed(5).iterations(20_000);
        let (first, second) = (coloured(&graph, &options), coloured(&graph, &options));
        assert!(first.colours < start && !first.optimal, "{method}");
        assert_eq!((first.colouring, first.nodes), (second.colouring, 20_000), "{method}");
    }
}

#[test]
fn giving_up_is_never_a_no() {
    // With 31 colours, this is far past both what searches find and what bounds refute.
    let graph = named("gnp:300,0.5");
    let brief = Budget::default().time_limit(Duration::from_millis(100));
    for method in methods() {
        let options = ColourOptions::default().method(method).colours(31);
        let error = colouring::colour(&graph, &options, &brief).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{method}");
    }
    let cancel = Cancel::default();
    cancel.cancel();
    let stopped = Budget::default().cancel_on(&cancel);
    let best = colouring::colour(&graph, &ColourOptions::default(), &stopped).unwrap();
    assert!(best.colouring().is_some_and(|best| !best.optimal));

    let mut all =
        colouring::colourings(&named("petersen"), 3, &CountOptions::default(), &stopped).unwrap();
    assert!(all.next().unwrap().unwrap_err().gave_up() && all.next().is_none());
    let some = colouring::count(&named("sudoku:9"), 9, &CountOptions::default(), &brief);
    assert!(some.map_or_else(|error| error.gave_up(), |some| !some.complete));
}

#[test]
fn a_loop_or_a_clash_is_named() {
    let clash = |graph, options| match answer(graph, options) {
        Answer::Unsolvable(proof) => (proof.witness, proof.clash),
        other => panic!("{other:?}"),
    };
    let (looped, plain) = (Graph::from_edges(2, [(1, 1)]).unwrap(), ColourOptions::default());
    assert_eq!(clash(&looped, &plain), (Witness::Loop, Some((1, 1))));
    assert_eq!(
        colouring::count(&looped, 3, &CountOptions::default(), &Budget::default()).unwrap().count,
        BigUint::ZERO
    );

    let (path, mut lists) = (named("path:4"), Precolouring::default());
    lists.fix(1, 2).fix(2, 2);
    let options = ColourOptions::default().precolouring(lists.clone());
    assert_eq!(clash(&path, &options), (Witness::Precolouring, Some((1, 2))));
    lists.fix(9, 1);
    let outside =
        colouring::colour(&path, &options.clone().precolouring(lists), &Budget::default());
    assert_eq!(outside.unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn counts_are_exact_at_any_size() {
    let count = |name, colours| {
        colouring::count(&named(name), colours, &CountOptions::default(), &Budget::default())
            .unwrap()
            .count
    };
    assert_eq!(count("sudoku:6", 6), 28_200_960u32.into());
    assert_eq!(count("latin:5", 5), 161_280u32.into());
    assert_eq!(count("empty:100", 7), BigUint::from(7u8).pow(100));
    let less_one = BigUint::from(u32::MAX - 1);
    assert_eq!(count("cycle:6", u32::MAX), less_one.pow(6) + less_one);
}

#[test]
fn the_verifier_names_every_fault() {
    let mut lists = Precolouring::default();
    lists.fix(0, 2).allow(2, [7, 8]);
    let held = ColourOptions::default().precolouring(lists);
    let check = verify(&named("path:6"), &[1, 7, 7, 0, 0, 1], &held).unwrap();
    let classes: Vec<_> = check.classes.iter().map(|c| (c.colour, c.independent)).collect();
    assert_eq!(classes, [(1, true), (7, false)]);
    assert_eq!(check.classes[0].vertices, [0, 5]);
    assert_eq!((check.valid, check.conflicts), (false, vec![(1, 2)]));
    assert_eq!((check.uncoloured, check.off_list), (vec![3, 4], vec![0]));
    assert!(verify(&named("path:6"), &[1, 2], &held).is_err());
}

fn edge_coloured(graph: &Graph) -> Colouring {
    let answer =
        colouring::colour(graph, &ColourOptions::default().edges(true), &Budget::default());
    let best = answer.unwrap().colouring().unwrap();
    let check = verify(
        &graph.line_graph(&Budget::default()).unwrap(),
        &best.colouring,
        &Default::default(),
    );
    assert!(check.unwrap().valid && best.optimal);
    best
}

#[test]
fn chromatic_indices_match_published_values_and_the_line_graph() {
    let known = [("bipartite:5x9", 9), ("petersen", 4), ("complete:7", 7), ("complete:10", 9)];
    for (name, truth) in known.into_iter().chain([("cycle:9", 3), ("complete:40", 39)]) {
        assert_eq!(edge_coloured(&relabelled(&named(name), 1)).colours, truth, "{name}");
    }
    let cube = edge_coloured(&relabelled(&named("hypercube:8"), 1));
    assert_eq!((cube.colours, cube.nodes), (8, 0));

    let mut random = Random::seed_from_u64(4);
    for _ in 0..200 {
        let graph = random_graph(7, &mut random);
        let options = ColourOptions::default().method(Method::Backtracking);
        assert_eq!(
            edge_coloured(&graph).colours,
            coloured(&graph.line_graph(&Budget::default()).unwrap(), &options).colours
        );
    }
}

#[test]
fn answers_survive_serde() {
    for options in [ColourOptions::default(), ColourOptions::default().colours(2)] {
        let answer = answer(&named("petersen"), &options);
        let text = serde_json::to_string(&answer).unwrap();
        assert_eq!(serde_json::from_str::<Answer>(&text).unwrap(), answer);
    }
}

#[test]
fn auto_works_inside_a_busy_pool_of_any_size() {
    use rayon::prelude::*;
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let run =
            |seed| coloured(&relabelled(&named("mycielski:7"), seed), &ColourOptions::default());
        assert!(pool.install(|| (0..6).into_par_iter().map(run).all(|best| best.optimal)));
    }
}

#[test]
fn a_gap_between_listed_colours_is_crossed_in_one_step() {
    let mut lists = Precolouring::default();
    lists.allow(0, [1, 2]).allow(1, [1, 2]).allow(2, [1, 2, 1_000_000]);
    for method in exact_methods() {
        let options = ColourOptions::default().method(method).precolouring(lists.clone());
        let best = coloured(&named("complete:3"), &options.iterations(1_000));
        assert!(best.colours == 1_000_000 && best.optimal, "{method}: {best:?}");
    }
}

#[test]
fn a_witness_names_the_method_that_ran() {
    for method in exact_methods().filter(|&method| method != Method::Auto) {
        let best = coloured(&named("cycle:5"), &ColourOptions::default().method(method));
        assert_eq!(best.witness.name(), method.name());
    }
}

#[test]
fn a_listed_colour_past_those_counted_does_not_force_listing() {
    let mut lists = Precolouring::default();
    lists.allow(0, [1, 2, 9]);
    let options = CountOptions::default().precolouring(lists);
    let budget = Budget::default().time_limit(Duration::from_secs(60));
    let found = colouring::count(&named("path:60"), 3, &options, &budget).unwrap();
    assert_eq!((found.count, found.complete), ((1u64 << 60).into(), true));
    assert!(colouring::colourings(&named("path:3"), u32::MAX, &options, &budget).is_err());
}

#[test]
fn dense_bipartite_graphs_get_as_many_edge_colours_as_their_degree() {
    for graph in [named("bipartite:600x600"), relabelled(&named("bipartite:70x900"), 1)] {
        let budget = Budget::default();
        let answer = colouring::colour(&graph, &ColourOptions::default().edges(true), &budget);
        let best = answer.unwrap().colouring().unwrap();
        assert_eq!((best.colours as usize, best.nodes), (graph::info(&graph).max_degree, 0));
        let check = verify(&graph, &best.colouring, &ColourOptions::default().edges(true));
        assert!(check.unwrap().valid);
    }
}

#[test]
fn checking_edges_agrees_with_the_line_graph() {
    let (mut random, budget) = (Random::seed_from_u64(5), Budget::default());
    for _ in 0..200 {
        let graph = random_graph(7, &mut random);
        let colours = Vec::from_iter(graph.edges().map(|_| random.random_range(0..6)));
        let (line, free) = (graph.line_graph(&budget).unwrap(), ColourOptions::default());
        assert_eq!(
            verify(&graph, &colours, &free.clone().edges(true)),
            verify(&line, &colours, &free)
        );
    }
}

#[test]
fn a_vertex_may_have_more_neighbours_than_a_narrow_table_counts() {
    let rim = named("gnp:17000,0.0004");
    let spokes = (0..17_000).map(|vertex| (vertex, 17_000));
    let wheel = Graph::from_edges(17_001, rim.edges().chain(spokes)).unwrap();
    let colours = |method| {
        let options = ColourOptions::default().method(method).iterations(20_000);
        colouring::colour(&wheel, &options, &Budget::default())
            .unwrap()
            .colouring()
            .unwrap()
            .colours
    };
    assert!(colours(Method::Tabucol) < colours(Method::Dsatur));
}

#[test]
fn a_start_is_never_made_worse_and_a_false_one_is_refused() {
    let mut random = Random::seed_from_u64(21);
    for _ in 0..150 {
        let graph = random_graph(16, &mut random);
        let options = ColourOptions::default().precolouring(random_lists(&graph, &mut random));
        let colour =
            |options: ColourOptions| colouring::colour(&graph, &options, &Budget::default());
        let proved = colour(options.clone().certificate(true)).unwrap();
        let (certificate, best) = (proved.certificate().unwrap().clone(), proved.colouring());
        for method in methods() {
            let options = options.clone().method(method).iterations(0);
            let again = colour(options.clone().start(certificate.clone())).unwrap().colouring();
            assert_eq!(
                again.map(|it| (it.colours, it.optimal)),
                best.as_ref().map(|it| (it.colours, true))
            );
            let Some(best) = &best else { continue };
            let again = colour(options.start(best.colouring.clone())).unwrap().colouring().unwrap();
            assert_eq!(again.colours, best.colours);
        }
        let spoilt = options.start(vec![1; graph.vertex_count()]);
        assert!(graph.edge_count() == 0 || colour(spoilt).unwrap_err().kind() == ErrorKind::Input);
    }
}

#[test]
fn a_clique_whose_lists_are_too_short_is_refused_with_no_search() {
    // A larger clique with no lists stands beside it, and one vertex hangs from it.
    let pairs =
        |from: usize, to: usize| (from..to).flat_map(move |u| (from..u).map(move |v| (u, v)));
    let graph = Graph::from_edges(28, pairs(0, 12).chain(pairs(12, 27)).chain([(0, 27)])).unwrap();
    let held = |list: &dyn Fn(u32) -> Vec<u32>| {
        let mut lists = Precolouring::default();
        for vertex in 0..12 {
            lists.allow(vertex, list(vertex as u32));
        }
        ColourOptions::default().precolouring(lists).iterations(0).certificate(true)
    };
    let all_but = |gone| Vec::from_iter((21..=32).filter(|&colour| colour != 21 + gone % 2));
    let eleven = |vertex| all_but(vertex).into_iter().filter(|&colour| colour != 32).collect();
    for options in [held(&|_| (1..=10).collect()), held(&eleven)] {
        for method in methods() {
            let refused = answer(&graph, &options.clone().method(method));
            assert_eq!(refused.refusal().map(|no| no.lower_bound), Some(None), "{method}");
        }
    }
    let best = coloured(&graph, &held(&all_but));
    assert_eq!((best.colours, best.optimal), (32, true));
}

#[test]
fn auto_repeats_exactly_on_any_number_of_threads() {
    for name in ["gnp:60,0.5", "mycielski:6"] {
        let run = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let options = ColourOptions::default().seed(3).iterations(20_000);
            let best = pool.install(|| coloured(&named(name), &options));
            (best.colouring, best.lower_bound, best.nodes)
        };
        assert_eq!(run(1), run(3), "{name}");
    }
}
