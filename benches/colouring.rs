//! Colouring on the DIMACS graphs, each with its vertices in a random order.
//!
//! `cargo bench --bench colouring -- DATA [dsatur] [known] [lists] [proofs] [local-search]`

mod support;

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use chromadoku::colouring::{self, ColourOptions, Method};
use chromadoku::{Budget, Graph, graph, petgraph};
use rand::RngExt;
use serde_json::Value;
use support::{Bench, read_graph, relabelled, run, seeded};

fn main() {
    let bench = Bench::from_args();
    bench.part("dsatur", dsatur);
    bench.part("known", known);
    bench.part("lists", lists);
    bench.part("proofs", proofs);
    bench.part("local-search", local_search);
}

fn dimacs(bench: &Bench, name: &str) -> Graph {
    relabelled(&read_graph(&bench.data.join(format!("dimacs/{name}.col"))).graph, &mut seeded(1))
}

/// What the command answers about the graph in a file.
fn ask(bench: &Bench, arguments: &str, file: &Path) -> Value {
    let mut command = bench.chromadoku(arguments.split(' ').chain(["--json", "--quiet"]));
    run(command.arg(file)).objects().remove(0)
}

/// Colours a graph with the command, and checks the colouring here.
fn colour(bench: &Bench, flags: &str, graph: &Graph) -> Value {
    let answer = ask(bench, &format!("colour {flags}"), &bench.graph_file(graph));
    let colour = |vertex: usize| answer["colouring"][(vertex + 1).to_string()].as_u64().unwrap();
    let colouring: Vec<u64> = (0..graph.vertex_count()).map(colour).collect();
    assert!(graph.edges().all(|(u, v)| colouring[u] != colouring[v]), "a wrong colouring");
    assert_eq!(colouring.into_iter().max(), answer["colours"].as_u64());
    answer
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}

/// The shortest time for `work`, each time on a fresh copy with no neighbour lists built yet.
fn fastest(graph: &Graph, rounds: usize, work: impl Fn(&Graph) -> usize) -> (f64, usize) {
    let timed = (0..rounds).map(|_| {
        let fresh = Graph::from_edges(graph.vertex_count(), graph.edges()).unwrap();
        let started = Instant::now();
        let colours = black_box(work(&fresh));
        (started.elapsed().as_secs_f64(), colours)
    });
    timed.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

fn dsatur(bench: &Bench) {
    let (mut random, vertices) = (seeded(1), 200_000);
    let mut end = || random.random_range(0..vertices);
    let edges = std::iter::repeat_with(|| (end(), end())).filter(|(u, v)| u != v);
    let sparse = Graph::from_edges(vertices, edges.take(1_000_000)).unwrap();
    let mut command = bench.chromadoku(["colour", "--method", "dsatur", "--json"]);
    let whole = support::run_unread(command.arg(bench.graph_file(&sparse)));
    let (seconds, peak) = (whole.wall_seconds, whole.peak_megabytes);
    println!(
        "sparse, whole process: {seconds:.2} s, {peak:.0} MB (300: {})",
        verdict(peak < 300.0)
    );

    let options = ColourOptions::default().method(Method::Dsatur);
    for (name, graph, rounds) in
        [("DSJC500.5", dimacs(bench, "DSJC500.5"), 30), ("sparse", sparse, 5)]
    {
        let (ours, our_colours) = fastest(&graph, rounds, |graph| {
            let answer = colouring::colour(graph, &options, &Budget::default()).unwrap();
            answer.colouring().unwrap().colours as usize
        });
        let (theirs, their_colours) =
            fastest(&graph, rounds, |graph| petgraph::algo::dsatur_coloring(graph.as_petgraph()).1);
        println!(
            "{name}: {:.2} ms, {our_colours} colours; petgraph {:.2} ms, {their_colours} colours; \
             ratio {:.1} (5: {})",
            1e3 * ours,
            1e3 * theirs,
            theirs / ours,
            verdict(theirs >= 5.0 * ours)
        );
    }
}

fn known(bench: &Bench) {
    let indices = [
        ("bipartite:5x9", 9),
        ("petersen", 4),
        ("complete:7", 7),
        ("complete:10", 9),
        ("cycle:9", 3),
    ];
    let sets = [
        ("petersen", 4),
        ("queen:8x8", 8),
        ("sudoku:9", 9),
        ("kneser:8,3", 21),
        ("hypercube:6", 32),
    ];
    for (command, key, cases) in [
        ("colour --edges", "colours", &indices[..]),
        ("independent-set", "size", &sets),
        ("colour --method backtracking", "colours", &[("queen:6x6", 7)]),
    ] {
        for &(name, truth) in cases {
            let graph = relabelled(&graph::named(name, 0).unwrap(), &mut seeded(1));
            let answer = ask(bench, command, &bench.graph_file(&graph));
            let met = verdict(answer[key] == truth && answer["optimal"] == true);
            println!(
                "{command} {name}: {} in {} s ({truth}: {met})",
                answer[key], answer["seconds"]
            );
        }
    }
}

fn lists(bench: &Bench) {
    let file = bench.data.join("dimacs/precolouring/qwhdec.order30.holes316.1.col");
    let (answer, record) = (ask(bench, "colour", &file), read_graph(&file));
    let colour = |v| answer["colouring"][&*record.graph.label(v)].as_u64().unwrap() as u32;
    let colouring: Vec<u32> = (0..record.graph.vertex_count()).map(colour).collect();
    let valid = colouring::verify(&record.graph, &colouring, &record.precolouring).unwrap().valid;
    let met = verdict(valid && answer["colours"] == 30);
    println!(
        "qwhdec order 30: {} colours in {} s (30: {met})",
        answer["colours"], answer["seconds"]
    );
}

fn proofs(bench: &Bench) {
    let mut table = csv::Reader::from_path(bench.data.join("dimacs/best-known.csv")).unwrap();
    let (mut proved, mut graphs, mut contradictions) = (0, 0, 0);
    println!("{:16} {:>9} {:>9} {:>8}  witness", "graph", "bounds", "known", "seconds");
    for row in table.records().map(Result::unwrap) {
        let [least, most] = [3, 4].map(|column| row[column].parse::<u64>().unwrap());
        let answer = colour(bench, "--time-limit 10", &dimacs(bench, &row[0]));
        let [lower, upper] = ["lower_bound", "colours"].map(|key| answer[key].as_u64().unwrap());
        graphs += 1;
        proved += usize::from(answer["optimal"] == true);
        contradictions += usize::from(lower > most || upper < least);
        let (seconds, witness) = (answer["seconds"].as_f64().unwrap(), &answer["witness"]);
        println!(
            "{:16} {lower:>4} {upper:>4} {least:>4} {most:>4} {seconds:>8.3}  {witness}",
            &row[0]
        );
    }
    let met = verdict(proved >= 65 && contradictions == 0);
    println!("{proved} of {graphs} proved, {contradictions} contradictions (65 and 0: {met})");
}

fn local_search(bench: &Bench) {
    for (name, goal) in
        [("DSJC250.5", 28), ("le450_15c", 15), ("flat300_28_0", 31), ("DSJC500.5", 49)]
    {
        let answer = colour(bench, "--method local-search --time-limit 60", &dimacs(bench, name));
        let mut history = answer["history"].as_array().unwrap().iter();
        let reached = history.find(|step| step["colours"].as_u64().unwrap() <= goal);
        let when =
            reached.map_or("MISSED".into(), |step| format!("met after {} s", step["seconds"]));
        println!("{name}: {} colours ({goal}: {when})", answer["colours"]);
    }
}
