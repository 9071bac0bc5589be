//! Traces, replayed by the definitions of their methods.

use std::collections::BTreeSet;

use chromadoku::colouring::{self, ColourOptions, Method, Order, Trace};
use chromadoku::{Budget, Graph, Precolouring, graph};

/// Checks each step against the graph, and gives the colouring that they end in.
fn replay(graph: &Graph, lists: &Precolouring, trace: &Trace) -> Vec<u32> {
    let mut colours = vec![0; graph.vertex_count()];
    for step in &trace.steps {
        let seen =
            |v| BTreeSet::from_iter(graph.neighbours(v).map(|u| colours[u]).filter(|&c| c != 0));
        let own = seen(step.vertex);
        assert_eq!(step.seen, Vec::from_iter(own.iter().copied()));
        assert_eq!(colours[step.vertex], if step.undo { step.colour } else { 0 });
        assert!(!own.contains(&step.colour) && !step.reason.is_empty());
        assert!(lists.allowed(step.vertex).is_none_or(|list| list.contains(&step.colour)));
        if lists.is_empty() && trace.method != Method::Backtracking {
            assert!((1..step.colour).all(|colour| own.contains(&colour)));
        }
        if lists.is_empty()
            && !step.undo
            && matches!(trace.method, Method::Dsatur | Method::Backtracking)
        {
            assert!((0..colours.len()).all(|v| colours[v] != 0 || seen(v).len() <= own.len()));
        }
        if let Some(blocked) = step.blocked {
            let allowed = |colour| lists.allowed(blocked).is_none_or(|list| list.contains(&colour));
            assert!((1..=step.colours.unwrap()).all(|c| !allowed(c) || seen(blocked).contains(&c)));
        }
        step.apply(&mut colours);
    }
    colours
}

#[test]
fn each_trace_arrives_at_its_methods_colouring() {
    let budget = Budget::default();
    for seed in 0..60 {
        let graph = graph::named(&format!("gnp:{},0.45", 1 + seed % 13), seed).unwrap();
        let mut lists = Precolouring::default();
        if seed % 3 == 0 && graph.vertex_count() > 3 {
            lists.fix(0, 2).allow(1, [1, 2]).allow(2, [1, 2 + seed as u32 % 5]).allow(3, [2, 3]);
        }
        let plain = ColourOptions::default().precolouring(lists.clone()).seed(seed);
        let greedy =
            Order::ALL.iter().map(|&order| plain.clone().method(Method::Greedy).order(order));
        for options in greedy.chain([Method::Dsatur, Method::Rlf].map(|m| plain.clone().method(m)))
        {
            let best =
                colouring::colour(&graph, &options, &budget).ok().and_then(|a| a.colouring());
            let trace = colouring::trace(&graph, &options, &budget).ok();
            assert_eq!(
                trace.map(|trace| replay(&graph, &lists, &trace)),
                best.map(|b| b.colouring)
            );
        }
        let fewest = colouring::colour(&graph, &plain, &budget)
            .unwrap()
            .colouring()
            .map(|best| best.colours);
        let search = plain.method(Method::Backtracking);
        let trace = colouring::trace(&graph, &search, &budget).unwrap();
        let end = replay(&graph, &lists, &trace);
        assert_eq!(
            trace.colouring.map(|c| (c == end, c.into_iter().max().unwrap())),
            fewest.map(|k| (true, k))
        );
        for colours in 0..5 {
            let trace =
                colouring::trace(&graph, &search.clone().colours(colours), &budget).unwrap();
            replay(&graph, &lists, &trace);
            assert_eq!(trace.colouring.is_some(), fewest.is_some_and(|fewest| fewest <= colours));
        }
    }
}

#[test]
fn a_sequence_has_each_vertex_once() {
    let (path, budget) = (graph::named("path:3", 0).unwrap(), Budget::default());
    for (sequence, cause) in
        [(&[0, 1][..], "leaves out 2"), (&[0, 1, 1], "1 twice"), (&[0, 1, 7], "lacks")]
    {
        let options =
            ColourOptions::default().method(Method::Greedy).sequence(sequence.iter().copied());
        assert!(
            colouring::colour(&path, &options, &budget).unwrap_err().to_string().contains(cause)
        );
        assert!(colouring::trace(&path, &options, &budget).is_err());
    }
}
