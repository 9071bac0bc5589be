//! Graph polynomials, on randomly relabelled graphs, each timed as a whole process.
//!
//! `cargo bench --bench polynomial -- DATA [--peer tuttepoly=PATH] [--peer release=PATH] [PART]...`

mod support;

use std::collections::HashSet;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use chromadoku::formats::{self, GraphFormat};
use chromadoku::{BigInt, Graph, graph};
use rand::RngExt;
use rand::seq::SliceRandom;
use serde_json::{Value, json};
use support::{Bench, Random, Run};

/// The peer is stopped after this long, or after twice our time if that is longer.
const PEER_SECONDS: f64 = 3.0;

fn main() {
    let bench = Bench::from_args();
    bench.part("ladder", ladder);
    bench.part("deletion-contraction", deletion_contraction);
    bench.part("planar", planar);
    bench.part("dense", dense);
    bench.part("puzzles", puzzles);
    bench.part("grid12", grid12);
    bench.part("connected8", connected8);
    bench.part("sudoku6", sudoku6);
    bench.part("treewidth", treewidth);
    bench.part("kinds", kinds);
    bench.part("tutte", tutte);
    bench.part("beside-release", beside_release);
    bench.part("roots", roots);
    bench.part("limits", limits);
}

fn named(name: &str) -> Graph {
    graph::named(name, 1).expect("a known name")
}

/// Runs the command with `--json`, and prints a line about the run.
fn measure(bench: &Bench, name: &str, arguments: &[&str]) -> (Run, Value) {
    let run = support::run(
        bench.chromadoku(["polynomial", "--json", "--memory-limit", "8G"]).args(arguments),
    );
    assert_eq!(run.code, Some(0), "{name}");
    let object = run.objects().remove(0);
    let Run { wall_seconds, cpu_seconds, peak_megabytes, .. } = run;
    let engines = &object["engines"];
    println!(
        "{name:24} {wall_seconds:8.3} s {cpu_seconds:8.3} s CPU {peak_megabytes:6.0} MB  {engines}"
    );
    (run, object)
}

/// The same for a graph, whose first three coefficients are checked against its edges and triangles.
fn measure_graph(bench: &Bench, name: &str, graph: &Graph, flags: &[&str]) -> (Run, Value) {
    let mut text = Vec::new();
    formats::write_graph(&mut text, &relabelled(graph), &Default::default(), GraphFormat::Graph6)
        .expect("writing to memory");
    let file = bench.file("graph.g6", text);
    let (run, object) =
        measure(bench, name, &[&[file.to_str().expect("a plain path")], flags].concat());
    let common = |(u, v)| graph.neighbours(u).filter(|&w| w > v && graph.has_edge(v, w)).count();
    let (m, triangles) = (graph.edge_count(), graph.edges().map(common).sum::<usize>());
    let top = [(m * (m - 1) / 2 - triangles).to_string(), format!("-{m}"), "1".into()];
    assert_eq!(object["coefficients"].as_array().expect("a list")[graph.vertex_count() - 2..], top);
    (run, object)
}

fn relabelled(graph: &Graph) -> Graph {
    support::relabelled(graph, &mut support::seeded(1))
}

fn ladder_entries(bench: &Bench) -> Vec<(String, Graph, Value)> {
    let text =
        std::fs::read_to_string(bench.data.join("polynomials/ladder.jsonl")).expect("the ladder");
    let entry = |line| {
        let entry: Value = serde_json::from_str(line).expect("a JSON line");
        let field = |key| entry[key].as_str().expect("a string");
        let graph =
            formats::parse_graph(field("graph6"), &Default::default()).expect("graph6").graph;
        (field("name").to_owned(), graph, entry["coefficients"].clone())
    };
    text.lines().map(entry).collect()
}

fn ladder(bench: &Bench) {
    let (mut total, mut slower) = (0.0, Vec::new());
    for (name, graph, coefficients) in ladder_entries(bench) {
        let (run, object) = measure_graph(bench, &name, &graph, &[]);
        assert_eq!(object["coefficients"], coefficients, "{name}");
        total += run.wall_seconds;
        if let Some(peer) = bench.peer("tuttepoly") {
            let (seconds, outcome) = tuttepoly(
                bench,
                peer,
                &["--chromatic"],
                &graph,
                PEER_SECONDS.max(2.0 * run.wall_seconds),
            );
            let ratio = seconds / run.wall_seconds;
            println!("{:>24} {seconds:8.3} s {outcome}, {ratio:.1} times ours", "tuttepoly");
            slower.extend((ratio < 1.0).then_some(name));
        }
    }
    println!("all match, in {total:.2} s (target 60 s)");
    if bench.peer("tuttepoly").is_some() {
        println!("slower than tuttepoly: {slower:?}");
    }
}

fn tuttepoly(
    bench: &Bench,
    peer: &Path,
    flags: &[&str],
    graph: &Graph,
    patience: f64,
) -> (f64, &'static str) {
    let edges: Vec<String> = relabelled(graph).edges().map(|(u, v)| format!("{u}--{v}")).collect();
    let file = bench.file("graph.edges", edges.join(",") + "\n");
    let mut command = Command::new(peer);
    command.args(flags).arg(file).stdout(Stdio::null()).stderr(Stdio::null());
    let started = Instant::now();
    let mut child = command.spawn().expect("the peer starts");
    while started.elapsed().as_secs_f64() < patience {
        if let Some(status) = child.try_wait().expect("the peer's status") {
            return (
                started.elapsed().as_secs_f64(),
                if status.success() { "done" } else { "failed" },
            );
        }
        std::thread::sleep(Duration::from_micros(50).max(started.elapsed() / 100));
    }
    child.kill().and_then(|()| child.wait()).expect("the peer stops");
    (patience, "stopped")
}

fn deletion_contraction(bench: &Bench) {
    for (name, graph, coefficients) in ladder_entries(bench).into_iter().take(5) {
        let (_, object) =
            measure_graph(bench, &name, &graph, &["--method", "deletion-contraction"]);
        assert_eq!(object["coefficients"], coefficients, "{name}");
    }
    println!("all match (target 30 s each)");
}

fn planar(bench: &Bench) {
    let mut random = support::seeded(2);
    // A spiral spreads points evenly, which leaves no short way round the sphere: the hardest case.
    let spiral = |at: u32| (f64::from(2 * at + 1) / 90.0 - 1.0, 2.399_963 * f64::from(at));
    let mut scattered =
        |_| (random.random_range(-1.0..1.0), random.random_range(0.0..std::f64::consts::TAU));
    let graphs = [
        ("grid 9x10", named("grid:9x10")),
        ("random sphere 90", triangulation(&Vec::from_iter((0..90).map(&mut scattered)))),
        ("another", triangulation(&Vec::from_iter((0..90).map(&mut scattered)))),
        ("even sphere 90", triangulation(&Vec::from_iter((0..90).map(spiral)))),
    ];
    for (name, graph) in graphs {
        let (_, object) = measure_graph(bench, name, &graph, &[]);
        assert!(object["chromatic_number"].as_u64().is_some_and(|colours| colours <= 4));
    }
    println!("target 60 s each");
}

/// The convex hull of points on the sphere, each given by its height and longitude.
fn triangulation(places: &[(f64, f64)]) -> Graph {
    let point = |&(z, angle): &(f64, f64)| {
        let radius = (1.0 - z * z).sqrt();
        nalgebra::Vector3::new(radius * angle.cos(), radius * angle.sin(), z)
    };
    let points: Vec<_> = places.iter().map(point).collect();
    let n = points.len();
    let is_face = |a: usize, b: usize, c: usize| {
        let normal = (points[b] - points[a]).cross(&(points[c] - points[a]));
        points.iter().all(|p| normal.dot(&(p - points[a])) < 1e-12)
    };
    let pairs = (0..n).flat_map(|a| (0..a).map(move |b| (a, b)));
    let edges = pairs.filter(|&(a, b)| (0..n).any(|c| c != a && c != b && is_face(a, b, c)));
    let graph = Graph::from_edges(n, edges).expect("a small graph");
    assert_eq!(graph.edge_count(), 3 * n - 6);
    graph
}

fn dense(bench: &Bench) {
    for name in ["gnp:36,0.9", "gnp:36,0.8", "gnp:36,0.7", "gnp:36,0.6", "gnp:32,0.5"] {
        measure_graph(bench, name, &named(name), &[]);
    }
    println!("target 60 s each");
}

fn puzzles(bench: &Bench) {
    let mut random = support::seeded(3);
    let solved = support::run(&mut bench.chromadoku(["solve", "--first", "sudoku:9"])).stdout;
    let grid: Vec<u8> = solved.trim().bytes().map(|digit| digit - b'0').collect();
    let mut shapes: Vec<(String, Vec<usize>)> =
        (1..=6).map(|at| (format!("30 scattered, {at}"), scattered(&mut random))).collect();
    shapes.push(("the first 30 cells".into(), (0..30).collect()));
    shapes.push(("a 5x6 rectangle".into(), (0..45).filter(|cell| cell % 9 < 6).collect()));
    for (name, blanks) in shapes {
        let mut cells = support::shuffled(&grid, &mut random);
        for cell in blanks {
            cells[cell] = 0;
        }
        let puzzle: String = cells.iter().map(u8::to_string).collect();
        let (_, object) = measure(bench, &name, &["--puzzle", &puzzle, "--at", "9"]);
        assert_eq!(
            object["values"]["9"],
            support::run(&mut bench.chromadoku(["count", &puzzle])).stdout.trim()
        );
    }
    println!("each value at 9 is the count (target 60 s each)");
}

fn scattered(random: &mut Random) -> Vec<usize> {
    let mut cells = Vec::from_iter(0..81);
    cells.shuffle(random);
    cells[..30].to_vec()
}

fn grid12(bench: &Bench) {
    let (_, object) = measure_graph(bench, "grid 12x12", &named("grid:12x12"), &["--at", "3"]);
    assert_eq!(object["values"]["3"], "198475392061658571459051861720");
    println!("the value at 3 matches (target 120 s)");
}

fn connected8(bench: &Bench) {
    let file = bench.data.join("polynomials/connected8.g6");
    let objects = measure(bench, "connected8", &[file.to_str().expect("a plain path")]).0.objects();
    let distinct: HashSet<_> = objects.iter().map(|object| &object["coefficients"]).collect();
    assert_eq!((objects.len(), distinct.len()), (11_117, 1_650));
    println!("1,650 distinct polynomials (target a few seconds)");
}

fn sudoku6(bench: &Bench) {
    let (_, object) = measure_graph(bench, "sudoku 6x6", &named("sudoku:6"), &["--at", "6,7"]);
    assert_eq!(object["values"], json!({ "6": "28200960", "7": "5287509964800" }));
    assert_eq!(object["coefficients"][34], "22872");
    println!("the values at 6 and 7 match (target 300 s)");
}

/// From one edge, each round replaces every edge by two paths of two.
fn diamond(rounds: usize) -> Graph {
    let (n, edges) = (0..rounds).fold((2, vec![(0, 1)]), |(n, edges), _| {
        let middles = (n..).step_by(2).zip(&edges);
        let paths = middles.flat_map(|(m, &(u, v))| [(u, m), (m, v), (u, m + 1), (m + 1, v)]);
        (n + 2 * edges.len(), paths.collect())
    });
    Graph::from_edges(n, edges).expect("a small graph")
}

/// Each grid shares the start of its top row with one half of its parent's bottom row.
fn tree_of_grids(grids: usize) -> Graph {
    let vertex = |copy: usize, cell: usize| match cell {
        0..3 if copy > 0 => 33 * ((copy - 1) / 2) + 30 + 3 * (copy % 2) + cell,
        _ => 33 * copy + cell,
    };
    let grid = named("grid:6x6");
    let edges = (0..grids)
        .flat_map(|copy| grid.edges().map(move |(u, v)| (vertex(copy, u), vertex(copy, v))));
    Graph::from_edges(33 * grids + 3, edges).expect("a small graph")
}

fn measure_kind(bench: &Bench, name: &str, graph: &Graph, flags: &str) -> (Run, Value) {
    let file = bench.graph_file(&relabelled(graph));
    let arguments = flags.split(' ').chain(file.to_str());
    measure(bench, name, &Vec::from_iter(arguments))
}

fn count(bench: &Bench, graph: &Graph) -> Run {
    let file = bench.graph_file(&relabelled(graph));
    let run = support::run(bench.chromadoku(["count", "--colours", "3", "--graph"]).arg(file));
    assert_eq!(run.code, Some(0));
    run
}

fn treewidth(bench: &Bench) {
    for (name, graph) in [
        ("20 grids (10 s)", tree_of_grids(20)),
        ("diamond 5 (0.5 s)", diamond(5)),
        ("diamond 6 (10 s)", diamond(6)),
        ("grid 14x14 (15 s CPU)", named("grid:14x14")),
    ] {
        let (_, object) = measure_graph(bench, name, &graph, &["--at", "3"]);
        assert_eq!(object["values"]["3"], count(bench, &graph).stdout.trim(), "{name}");
    }
    for (name, target) in [("grid:3x2000", 2), ("grid:16x16", 5)] {
        let seconds = count(bench, &named(name)).wall_seconds;
        println!("3-colourings of {name}: {seconds:.3} s (target {target} s)");
    }
}

fn kinds(bench: &Bench) {
    let table =
        std::fs::read_to_string(bench.data.join("polynomials/more-counts.csv")).expect("the table");
    for (name, flags, quantity, target) in [
        ("grid:10x10", "tutte --at 1:1", "grid_spanning_trees,10,", 120),
        ("grid:15x15", "independence --at 1", "grid_independent_sets,15,", 5),
        ("grid:13x13", "matching --at 1", "grid_matchings,13,", 5),
        ("c60", "tutte", "", 10),
        ("sudoku:16", "characteristic", "", 5),
    ] {
        let (_, object) = measure_kind(bench, name, &named(name), &format!("--kind {flags}"));
        for value in object["values"].as_object().into_iter().flat_map(|all| all.values()) {
            assert!(table.contains(&format!("{quantity}{},", value.as_str().expect("a string"))));
        }
        println!("{:>24} (target {target} s)", object["kind"]);
    }
}

/// tuttepoly is stopped at twenty times our time, but not before a second or after a minute.
fn tutte(bench: &Bench) {
    let peer = bench.peer("tuttepoly").expect("give --peer tuttepoly=PATH");
    for (name, graph, _) in ladder_entries(bench) {
        let mut ours = bench.chromadoku(["polynomial", "--kind", "tutte", "--time-limit", "6"]);
        let ours = support::run_unread(ours.arg(bench.graph_file(&relabelled(&graph))));
        let patience = (20.0 * ours.wall_seconds).clamp(1.0, 60.0);
        let (seconds, outcome) = tuttepoly(bench, peer, &[], &graph, patience);
        let own = if ours.code == Some(0) { "done" } else { "stopped" };
        println!(
            "{name:24} {:7.3} s {own}, tuttepoly {seconds:7.3} s {outcome}, ratio {:.0}",
            ours.wall_seconds,
            seconds / ours.wall_seconds
        );
    }
}

fn beside_release(bench: &Bench) {
    let release = bench.peer("release").expect("give --peer release=PATH");
    for (name, graph, _) in ladder_entries(bench) {
        let (file, mut least) = (bench.graph_file(&relabelled(&graph)), [f64::INFINITY; 2]);
        let mut commands = [bench.chromadoku(None::<&str>), Command::new(release)];
        for command in &mut commands {
            _ = command.arg("polynomial").arg(&file);
        }
        let started = Instant::now();
        while started.elapsed().as_secs_f64() < 1.0 {
            for (least, command) in least.iter_mut().zip(&mut commands) {
                *least = least.min(support::run_unread(command).wall_seconds);
            }
        }
        let [ours, theirs] = least;
        println!("{name:24} {ours:8.4} s, the release {theirs:8.4} s, ratio {:.2}", ours / theirs);
    }
}

fn roots(bench: &Bench) {
    measure_graph(bench, "roots of 4x100 (2 s)", &named("grid:4x100"), &["--roots"]);
    let (_, object) =
        measure_graph(bench, "roots of grid 10x10", &named("grid:10x10"), &["--roots"]);
    let roots: Vec<chromadoku::polynomial::Root> =
        serde_json::from_value(object["roots"].clone()).expect("roots");
    let largest = roots.iter().map(|z| z.re.hypot(z.im)).fold(0.0, f64::max);
    let sum: f64 = roots.iter().map(|z| z.re * z.multiplicity as f64).sum();
    assert!((largest - 2.96).abs() < 0.01 && (sum - 180.0).abs() < 1e-11);
    println!("the largest modulus is {largest}, and the sum {sum}");
}

fn limits(bench: &Bench) {
    let (_, path) = measure(bench, "path:3000", &["path:3000", "--at", "3"]);
    assert_eq!(path["values"]["3"], (BigInt::from(3) << 2999_u32).to_string());
    let (_, complete) = measure(bench, "complete:22", &["complete:22", "--at", "22"]);
    assert_eq!(
        complete["values"]["22"],
        (1..=22).map(BigInt::from).product::<BigInt>().to_string()
    );
    let flags = ["polynomial", "sudoku:9", "--time-limit", "2", "--memory-limit", "500M"];
    let run = support::run(&mut bench.chromadoku(flags));
    assert_eq!(run.code, Some(3));
    println!(
        "sudoku:9 exits 3 after {:.2} s and {:.0} MB (target 4 s)",
        run.wall_seconds, run.peak_megabytes
    );
}
