//! Each kind of colouring against its definition, by brute force.

use std::collections::BTreeSet;

use chromadoku::BigRational;
use chromadoku::colouring::{self, Answer, ColourOptions, Kind, Method};
use chromadoku::graph::Pattern;
use chromadoku::{Budget, Graph, Precolouring, certificate, graph};
use num_traits::ToPrimitive;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

use crate::colouring::verify;

fn named(name: &str) -> Graph {
    graph::named(name, 0).unwrap()
}

fn weighted_graph(most: usize, random: &mut Random) -> Graph {
    let name = format!("gnp:{},0.{}", random.random_range(1..=most), random.random_range(2..9));
    let graph = graph::named(&name, random.random()).unwrap();
    let mut weights =
        |count| Vec::from_iter((0..count).map(|_| f64::from(random.random_range(0..6))));
    let (vertices, edges) = (weights(graph.vertex_count()), weights(graph.edge_count()));
    graph.with_vertex_weights(vertices).unwrap().with_edge_weights(edges).unwrap()
}

struct Case {
    graph: Graph,
    kind: Kind,
    lists: Precolouring,
    capacity: Option<f64>,
    colours: Option<u32>,
}

impl Case {
    fn options(&self, search: ColourOptions) -> ColourOptions {
        let lists = self.lists.clone();
        search.kind(self.kind).capacity(self.capacity).colours(self.colours).precolouring(lists)
    }

    /// The value of a colouring that is proper unless the kind allows clashes, if it is of the kind.
    fn value(&self, colouring: &[u32]) -> Option<f64> {
        let (graph, n) = (&self.graph, colouring.len());
        let highest = colouring.iter().copied().max().unwrap_or(0);
        let class = |colour: u32| (0..n).filter(move |&v| colouring[v] == colour);
        let weights = |colour| class(colour).map(|v| graph.vertex_weights().unwrap()[v]);
        let sees =
            |v: usize, colour: u32| graph.neighbours(v).filter(|&u| colouring[u] == colour).count();
        let holds = match self.kind {
            Kind::Equitable => {
                let sizes = BTreeSet::from_iter(
                    (1..=self.colours.unwrap_or(highest)).map(|c| class(c).count()),
                );
                sizes.last()? - sizes.first()? < 2
            }
            Kind::Star => {
                graph.edges().all(|(u, v)| sees(u, colouring[v]) < 2 || sees(v, colouring[u]) < 2)
            }
            Kind::Acyclic => (1..=highest).all(|a| {
                (1..a).all(|b| {
                    let within = |&(u, v): &(usize, usize)| {
                        [u, v].iter().all(|&end| [a, b].contains(&colouring[end]))
                    };
                    let part = Graph::from_edges(n, graph.edges().filter(within)).unwrap();
                    part.edge_count() + graph::info(&part).components == n
                })
            }),
            Kind::Grundy => (0..n).all(|v| (1..colouring[v]).all(|c| sees(v, c) > 0)),
            Kind::B => (1..=highest)
                .all(|own| class(own).any(|v| (1..=highest).all(|c| c == own || sees(v, c) > 0))),
            _ => true,
        };
        let clashes = graph
            .edges()
            .zip(graph.edge_weights().unwrap_or_default())
            .filter(|((u, v), _)| colouring[*u] == colouring[*v]);
        let fits = (1..=highest)
            .all(|colour| self.capacity.is_none_or(|most| weights(colour).sum::<f64>() <= most));
        (holds && fits).then(|| match self.kind {
            Kind::Clashes => clashes.map(|(_, weight)| weight).sum::<f64>().abs(),
            Kind::Weighted => (1..=highest).map(|colour| weights(colour).fold(0.0, f64::max)).sum(),
            Kind::Sum => colouring.iter().sum::<u32>().into(),
            Kind::Equitable => self.colours.unwrap_or(highest).into(),
            _ => highest.into(),
        })
    }

    /// Colours past 3 are on no list, so unless they have an order they are tried only as they come.
    fn each(&self, colouring: &mut Vec<u32>, visit: &mut impl FnMut(&[u32])) {
        let (vertex, n) = (colouring.len(), self.graph.vertex_count());
        if vertex == n {
            return visit(colouring);
        }
        let next =
            colouring.iter().copied().fold(if self.lists.is_empty() { 0 } else { 3 }, u32::max) + 1;
        let most = match self.kind {
            Kind::Sum if self.capacity.is_some() => n as u32 + 1,
            Kind::Sum | Kind::Grundy => 3.max(self.graph.degree(vertex) as u32 + 1),
            _ => next,
        };
        for colour in 1..=self.colours.map_or(most, |colours| colours.min(most)) {
            let is_free = self.kind == Kind::Clashes
                || self.graph.neighbours(vertex).all(|u| colouring.get(u) != Some(&colour));
            if is_free && self.lists.allowed(vertex).is_none_or(|list| list.contains(&colour)) {
                colouring.push(colour);
                self.each(colouring, visit);
                colouring.pop();
            }
        }
    }

    fn compare(&self, seed: u64) {
        let (mut values, mut tried, sign) =
            (Vec::new(), 0, if self.kind.maximises() { -1.0 } else { 1.0 });
        self.each(&mut Vec::new(), &mut |colouring| {
            let value = self.value(colouring);
            values.extend(value);
            tried += 1;
            if tried % 7 == 0 && tried < 300 {
                let check =
                    verify(&self.graph, colouring, &self.options(Default::default())).unwrap();
                assert_eq!(
                    check.value.filter(|_| check.valid).map(|value| value.to_f64().unwrap()),
                    value,
                    "{colouring:?}, seed {seed}"
                );
            }
        });
        let best = values.into_iter().min_by(|a, b| (sign * a).total_cmp(&(sign * b)));
        let is_decision = self.colours.is_some() && self.kind.counts_colours();
        for method in [Method::Auto, Method::Backtracking, Method::LocalSearch, Method::Greedy] {
            let (search, is_exact) = (
                ColourOptions::default().method(method),
                matches!(method, Method::Auto | Method::Backtracking),
            );
            let options = self.options(if is_exact { search } else { search.iterations(2_000) });
            let place = format!("{} by {method}, seed {seed}", self.kind);
            let outcome = match colouring::colour(&self.graph, &options, &Budget::default()) {
                Err(error) if error.gave_up() && !is_exact => continue,
                outcome => outcome.unwrap(),
            };
            assert_eq!(outcome.as_colouring().is_some(), best.is_some(), "{place}");
            if let Some((found, best)) = outcome.as_colouring().zip(best) {
                assert_eq!(
                    self.value(&found.colouring),
                    Some(found.value.to_f64().unwrap()),
                    "{place}"
                );
                let used = BTreeSet::from_iter(&found.colouring).len() as u32;
                assert!(!self.lists.is_empty() || used == found.colours, "a gap: {place}");
                assert!(sign * found.bound.to_f64().unwrap() <= sign * best, "{place}");
                assert!(
                    !is_exact
                        || is_decision
                        || found.optimal && found.value.to_f64().unwrap() == best,
                    "{place}"
                );
            }
        }
    }
}

fn matches_brute_force(kind: Kind) {
    for seed in 0..160 {
        let random = &mut Random::seed_from_u64(seed);
        let is_planned = matches!(
            kind,
            Kind::Chromatic | Kind::Equitable | Kind::Clashes | Kind::Weighted | Kind::Sum
        );
        let is_capped = kind == Kind::Chromatic || is_planned && seed % 4 == 3;
        let graph = weighted_graph(if kind == Kind::Sum && is_capped { 6 } else { 8 }, random);
        let mut lists = Precolouring::default();
        for _ in 0..if seed % 3 == 1 && !kind.maximises() { 3 } else { 0 } {
            lists.allow(
                random.random_range(0..graph.vertex_count()),
                [0; 2].map(|_| random.random_range(1..=3)),
            );
        }
        let is_limited = kind == Kind::Clashes || seed % 5 == 2 && !kind.maximises();
        let (capacity, colours) = (
            is_capped.then(|| random.random_range(4..12).into()),
            is_limited.then(|| random.random_range(1..=4)),
        );
        Case { graph, kind, lists, capacity, colours }.compare(seed);
    }
}

macro_rules! by_brute_force {
    ($($name:ident: $kind:ident,)+) => {
        $(#[test]
        fn $name() {
            matches_brute_force(Kind::$kind);
        })+
    };
}

by_brute_force! {
    a_capacity_matches_brute_force: Chromatic,
    equitable_matches_brute_force: Equitable,
    clashes_matches_brute_force: Clashes,
    weighted_matches_brute_force: Weighted,
    sum_matches_brute_force: Sum,
    acyclic_matches_brute_force: Acyclic,
    star_matches_brute_force: Star,
    grundy_matches_brute_force: Grundy,
    b_matches_brute_force: B,
}

/// The fewest colours for things of which each has a list, and some pairs `meet`.
fn fewest(lists: &[Option<&[u32]>], meet: &dyn Fn(usize, usize) -> bool) -> Option<u32> {
    fn extends(
        given: &mut Vec<u32>,
        most: u32,
        lists: &[Option<&[u32]>],
        meet: &dyn Fn(usize, usize) -> bool,
    ) -> bool {
        let (at, named) = (given.len(), lists.iter().flatten().flat_map(|list| list.iter()).max());
        let next = given.iter().chain(named).max().unwrap_or(&0) + 1;
        at == lists.len()
            || (1..=most.min(next)).any(|colour| {
                let fits = lists[at].is_none_or(|list| list.contains(&colour))
                    && !(0..at).any(|other| given[other] == colour && meet(other, at));
                given.push(colour);
                let found = fits && extends(given, most, lists, meet);
                given.pop();
                found
            })
    }
    (0..=lists.len() as u32 + 4).find(|&most| extends(&mut Vec::new(), most, lists, meet))
}

/// The value, which is proved, and whose certificate holds.
fn certified(graph: &Graph, options: ColourOptions, lists: &Precolouring) -> Option<BigRational> {
    let (options, budget) = (options.precolouring(lists.clone()), Budget::default());
    let plain = colouring::colour(graph, &options, &budget).unwrap();
    let outcome = colouring::colour(graph, &options.certificate(true), &budget).unwrap();
    let against = certificate::CheckOptions::default().precolouring(lists.clone());
    let check =
        certificate::check(outcome.certificate().unwrap(), graph, &against, &budget).unwrap();
    assert!(check.valid, "{check:?}");
    let value = |outcome: &Answer| {
        outcome.as_colouring().filter(|best| best.optimal).map(|best| best.value.clone())
    };
    let proved = check
        .fractions
        .map(|[lower, _]| lower)
        .or(check.upper_bound.and(check.lower_bound).map(whole));
    assert_eq!((value(&plain), proved), (value(&outcome), value(&outcome)));
    value(&outcome)
}

fn whole(number: u32) -> BigRational {
    chromadoku::BigInt::from(number).into()
}

fn of(kind: Kind) -> ColourOptions {
    ColourOptions::default().kind(kind)
}

#[test]
fn the_kinds_that_colour_another_graph_match_brute_force() {
    for seed in 0..60 {
        let random = &mut Random::seed_from_u64(seed);
        let (graph, free) = (weighted_graph(5, random), Precolouring::default());
        let (n, mut lists) = (graph.vertex_count(), free.clone());
        if seed % 2 == 1 {
            lists.allow(0, [1, 2]).allow(n - 1, [2, random.random_range(1..5)]);
        }
        let share = |a: (usize, usize), b: (usize, usize)| {
            [a.0, a.1].iter().any(|end| [b.0, b.1].contains(end))
        };
        let things = Vec::from_iter((0..n).map(|v| (v, v)).chain(graph.edges()));
        let meet =
            |a: usize, b: usize| share(things[a], things[b]) || b < n && graph.has_edge(a, b);
        let truth = fewest(&Vec::from_iter((0..things.len()).map(|at| lists.allowed(at))), &meet);
        assert_eq!(certified(&graph, of(Kind::Total), &lists), truth.map(whole), "seed {seed}");

        let demands = Vec::from_iter((0..n).map(|_| random.random_range(0..3u32)));
        let copies = Vec::from_iter((0..n).flat_map(|v| vec![v; demands[v] as usize]));
        let meet =
            |a: usize, b: usize| copies[a] == copies[b] || graph.has_edge(copies[a], copies[b]);
        let truth = fewest(&Vec::from_iter(copies.iter().map(|&v| lists.allowed(v))), &meet);
        let weighed = graph.clone().with_vertex_weights(demands.iter().map(|&d| d.into())).unwrap();
        assert_eq!(certified(&weighed, of(Kind::Multi), &lists), truth.map(whole), "seed {seed}");

        let counts = Vec::from_iter(
            graph
                .edges()
                .enumerate()
                .map(|(at, _)| if at < 3 { random.random_range(1..3) } else { 1 }),
        );
        let edges = Vec::from_iter(
            graph.edges().zip(&counts).flat_map(|(edge, &count)| vec![edge; count as usize]),
        );
        let truth = fewest(&vec![None; edges.len()], &|a, b| share(edges[a], edges[b]));
        let multigraph = graph.clone().with_multiplicities(counts).unwrap();
        assert_eq!(
            certified(&multigraph, ColourOptions::default().edges(true), &free),
            truth.map(whole),
            "seed {seed}"
        );
    }
}

#[test]
fn columns_and_rows_match_brute_force() {
    for seed in 0..80 {
        let random = &mut Random::seed_from_u64(seed);
        let (rows, columns) = (random.random_range(1..=8), random.random_range(1..=8));
        let entries = Vec::from_iter(
            (0..14).map(|_| (random.random_range(0..rows), random.random_range(0..columns))),
        );
        let turned =
            Pattern::new(columns, rows, entries.iter().map(|&(row, column)| (column, row)))
                .unwrap();
        let meet =
            |a, b| (0..rows).any(|row| entries.contains(&(row, a)) && entries.contains(&(row, b)));
        for (kind, pattern) in [
            (Kind::Columns, Pattern::new(rows, columns, entries.clone()).unwrap()),
            (Kind::Rows, turned),
        ] {
            let outcome = colouring::colour(&pattern, &of(kind), &Budget::default()).unwrap();
            assert_eq!(
                outcome.as_colouring().filter(|best| best.optimal).map(|best| best.colours),
                fewest(&vec![None; columns], &meet)
            );
        }
    }
}

#[test]
fn a_full_row_takes_no_quadratic_time() {
    let n = 100_000;
    let arrow = Pattern::new(n, n, (0..n).flat_map(|at| [(0, at), (at, at)])).unwrap();
    assert_eq!(
        colouring::colour(&arrow, &of(Kind::Columns), &Budget::default())
            .unwrap()
            .as_colouring()
            .unwrap()
            .colours,
        n as u32
    );
    for kind in [Kind::Star, Kind::Acyclic] {
        let found =
            colouring::colour(&named("bipartite:1x100000"), &of(kind), &Budget::default()).unwrap();
        assert!(found.as_colouring().is_some_and(|best| best.colours == 2 && best.optimal));
    }
}

/// A certificate that holds proves both sides.
#[test]
fn fractional_numbers_are_exact() {
    let free = Precolouring::default();
    for (name, fraction) in [
        ("cycle:9", "9/4"),
        ("kneser:7,3", "7/3"),
        ("moser", "7/2"),
        ("mycielski:5", "941/290"),
        ("mycielski:6", "969581/272890"),
        ("empty:0", "0"),
    ] {
        assert_eq!(
            certified(&named(name), of(Kind::Fractional), &free).unwrap().to_string(),
            fraction,
            "{name}"
        );
    }
    for seed in 0..100 {
        let graph = graph::named(&format!("gnp:{},0.5", 5 + seed % 10), seed).unwrap();
        assert!(certified(&graph, of(Kind::Fractional), &free).is_some(), "seed {seed}");
    }
}

#[test]
fn a_fractional_certificate_fails_if_either_side_is_changed() {
    let (graph, budget) = (named("grotzsch"), Budget::default());
    let options = of(Kind::Fractional).certificate(true);
    let proof =
        serde_json::json!(colouring::colour(&graph, &options, &budget).unwrap().certificate());
    for (place, value) in [
        ("/classes/0/weight", "1/1000"),
        ("/argument/weights/0", "1000000000"),
        ("/classes/0/weight", "0"),
    ] {
        let mut changed = proof.clone();
        *changed.pointer_mut(place).unwrap() = value.into();
        let check = certificate::check(
            &serde_json::from_value(changed).unwrap(),
            &graph,
            &Default::default(),
            &budget,
        );
        assert!(!check.unwrap().valid, "{place}");
    }
}

#[test]
fn known_values_come_out() {
    for (name, kind, value) in [
        ("bipartite:7x7", Kind::Equitable, 2),
        ("bipartite:1x8", Kind::Equitable, 5),
        ("petersen", Kind::B, 3),
        ("petersen", Kind::Grundy, 4),
        ("petersen", Kind::Star, 5),
        ("hypercube:4", Kind::Grundy, 5),
        ("octahedron", Kind::Acyclic, 5),
        ("grid:8x8", Kind::Acyclic, 3),
        ("grotzsch", Kind::Sum, 21),
        ("complete:6", Kind::Total, 7),
    ] {
        let found = colouring::colour(&named(name), &of(kind), &Budget::default()).unwrap();
        assert_eq!(
            found.as_colouring().filter(|best| best.optimal).map(|best| &best.value),
            Some(&whole(value)),
            "{name} {kind}"
        );
    }
    let with = |colours| of(Kind::Equitable).colours(colours);
    let exists = |colours: u32| {
        colouring::colour(&named("bipartite:3x3"), &with(colours), &Budget::default())
            .unwrap()
            .as_colouring()
            .is_some()
    };
    assert_eq!([1, 2, 3, 4, 9].map(exists), [false, true, false, true, true]);
}

#[test]
fn searches_keep_to_every_rule_on_larger_graphs() {
    for seed in 0..12 {
        let random = &mut Random::seed_from_u64(seed);
        let graph = graph::named("gnp:60,0.15", seed).unwrap();
        let graph = graph
            .with_vertex_weights((0..60).map(|_| f64::from(random.random_range(1..40)) / 10.0))
            .unwrap();
        let mut lists = Precolouring::default();
        (0..seed as usize % 3 * 4)
            .for_each(|vertex| _ = lists.allow(vertex, [2, 5, 7, 9 + vertex as u32]));
        for kind in
            [Kind::Chromatic, Kind::Equitable, Kind::Weighted, Kind::Sum, Kind::Star, Kind::Acyclic]
        {
            let options = of(kind).precolouring(lists.clone()).iterations(20_000);
            let is_capped = kind == Kind::Chromatic
                || seed % 2 == 0 && !matches!(kind, Kind::Star | Kind::Acyclic);
            let options = if is_capped { options.capacity(12.3) } else { options };
            let found = colouring::colour(&graph, &options, &Budget::default()).unwrap();
            let best = found.as_colouring().unwrap();
            assert!(
                best.bound <= best.value
                    && verify(&graph, &best.colouring, &options).unwrap().valid
            );
        }
    }
}

#[test]
fn decimal_weights_add_up_exactly() {
    let graph = named("empty:2").with_vertex_weights([0.1, 0.2]).unwrap();
    let check = verify(&graph, &[1, 1], &of(Kind::Weighted).capacity(0.3)).unwrap();
    assert_eq!((check.valid, check.value.unwrap().to_string()), (true, "1/5".into()));
}

#[test]
fn a_node_of_the_exact_search_is_brief_beside_full_rows() {
    let n = 6_000;
    let band = (2..n).flat_map(|v| [(v - 1, v), (v - 2, v)]);
    let full = (n - 4..n).flat_map(|v| (0..v).map(move |u| (u, v)));
    let graph = Graph::from_edges(n, band.chain(full)).unwrap();
    // Looking at every vertex would take some 10⁹ steps a node.
    let options = of(Kind::Star).method(Method::Backtracking).iterations(8);
    let found = colouring::colour(&graph, &options, &Budget::default()).unwrap();
    assert_eq!(found.nodes(), 8);
}

#[test]
fn a_start_of_any_kind_that_takes_one_is_never_made_worse() {
    let (graph, budget) = (weighted_graph(9, &mut Random::seed_from_u64(7)), Budget::default());
    for &kind in Kind::ALL {
        let options = of(kind).colours((kind == Kind::Clashes).then_some(2));
        let best = colouring::colour(&graph, &options, &budget).unwrap().colouring().unwrap();
        let resumed = options.method(Method::Greedy).start(best.colouring.clone());
        match colouring::colour(&graph, &resumed, &budget) {
            Ok(again) => assert_eq!(again.colouring().unwrap().value, best.value, "{kind}"),
            Err(error) => assert!(best.sets.is_some() && error.message().contains("a start")),
        }
    }
}
