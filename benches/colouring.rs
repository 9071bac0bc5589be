//! Colouring on the DIMACS graphs, each with its vertices in a random order.
//!
//! `cargo bench --bench colouring -- DATA [dsatur] [known] [lists] [proofs] [real] [local-search]`

mod support;

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use chromadoku::colouring::{self, ColourOptions, Method};
use chromadoku::{Budget, Graph, graph, petgraph};
use rand::RngExt;
use serde_json::Value;
use support::{Bench, Published, read_graph, relabelled, run, seeded};

fn main() {
    let bench = Bench::from_args();
    bench.part("dsatur", dsatur);
    bench.part("known", known);
    bench.part("lists", lists);
    bench.part("proofs", |bench| proofs(bench, bench.dimacs()));
    bench
        .part("real: Toronto", |bench| proofs(bench, bench.published("toronto/bounds.csv", "stu")));
    bench.part("real: networks", |bench| {
        proofs(bench, bench.published("networks/best-known.csv", ""))
    });
    bench.part("local-search", local_search);
}

fn dimacs(bench: &Bench, name: &str) -> Graph {
    let files = [format!("dimacs/{name}.col"), format!("dimacs/more/{name}.col.gz")];
    let file = files.map(|file| bench.data.join(file)).into_iter().find(|file| file.exists());
    relabelled(&read_graph(&file.expect("a known graph")).graph, &mut seeded(1))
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
    let lists = ColourOptions::default().precolouring(record.precolouring.clone());
    let check = colouring::verify(&record.graph, &colouring.into(), &lists, &Budget::default());
    let valid = check.unwrap().valid;
    let met = verdict(valid && answer["colours"] == 30);
    println!(
        "qwhdec order 30: {} colours in {} s (30: {met})",
        answer["colours"], answer["seconds"]
    );
}

fn proofs(bench: &Bench, graphs: impl Iterator<Item = Published>) {
    let (mut proved, mut count, mut excess) = (0, 0, 0);
    println!("{:16} {:>9} {:>9} {:>8}  witness", "graph", "bounds", "known", "seconds");
    for Published { name, graph, least, most } in graphs {
        let answer = colour(bench, "--time-limit 30", &graph);
        let [lower, upper] = ["lower_bound", "colours"].map(|key| answer[key].as_u64().unwrap());
        assert!(lower <= most && upper >= least, "{name} contradicts the best known");
        (count, proved) = (count + 1, proved + usize::from(answer["optimal"] == true));
        excess += upper.saturating_sub(most);
        let (seconds, witness) = (answer["seconds"].as_f64().unwrap(), &answer["witness"]);
        println!("{name:16} {lower:>4} {upper:>4} {least:>4} {most:>4} {seconds:>8.3}  {witness}");
    }
    println!("{proved} of {count} proved, and {excess} colours above the best known");
}

/// A search does not know its time limit, so a short run that reaches the goal spares the long one.
fn local_search(bench: &Bench) {
    let goals = [
        ("DSJC1000.5", 84, 60),
        ("DSJC500.9", 126, 30),
        ("DSJC1000.1", 20, 15),
        ("le450_25c", 26, 2),
        ("le450_25d", 26, 2),
    ];
    for (name, goal, short) in goals {
        for limit in [short, 300] {
            let flags = format!("--method local-search --time-limit {limit}");
            let answer = colour(bench, &flags, &dimacs(bench, name));
            let best = answer["history"].as_array().unwrap().last().unwrap();
            let met = best["colours"].as_u64().unwrap() <= goal;
            let (colours, seconds) = (&best["colours"], best["seconds"].as_f64().unwrap());
            println!(
                "{name}: {colours} colours after {seconds:.1} of {limit} s ({goal}: {})",
                verdict(met)
            );
            if met {
                break;
            }
        }
    }
}
