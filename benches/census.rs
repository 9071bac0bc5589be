//! Streams of small graphs and canonical forms, beside nauty.
//!
//! `cargo bench --bench census -- DATA --peer nauty=FOLDER [--peer release=PATH] [countg] [streams] [canonical] [sudoku]`
//!
//! `FOLDER` holds `geng`, `genrang`, `ranlabg`, `countg` and `labelg`.

mod support;

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::process::Command;

use chromadoku::graph;
use support::{Bench, Run, relabelled, run, run_unread, seeded};

const ROUNDS: usize = 9;

fn main() {
    let bench = Bench::from_args();
    bench.part("countg", countg);
    bench.part("streams", streams);
    bench.part("canonical", canonical);
    bench.part("sudoku", sudoku);
}

fn nauty(bench: &Bench, program: &str, args: &str) -> Command {
    let mut command =
        Command::new(bench.peer("nauty").expect("give --peer nauty=FOLDER").join(program));
    command.args(args.split(' '));
    command
}

fn made_by(bench: &Bench, program: &str, args: &str) -> PathBuf {
    let name = args.replace(|c: char| !c.is_alphanumeric(), "") + ".g6";
    bench.file(&name, run(&mut nauty(bench, program, args)).stdout)
}

fn ours(bench: &Bench, args: &str) -> Command {
    bench.chromadoku(args.split(' '))
}

/// The least of some measure for each command, over rounds in which they take turns.
fn least<const N: usize>(mut commands: [&mut Command; N], measure: fn(&Run) -> f64) -> [f64; N] {
    (0..ROUNDS).fold([f64::INFINITY; N], |least, _| {
        std::array::from_fn(|at| least[at].min(measure(&run_unread(commands[at]))))
    })
}

fn countg(bench: &Bench) {
    let connected = made_by(bench, "geng", "-cq 9");
    let jobs = [
        ("chromatic_number", "--N", connected.clone()),
        ("chromatic_number", "--N", made_by(bench, "genrang", "-q -g -P1/2 -S1 30 20000")),
        ("chromatic_index", "--NN", connected.clone()),
        ("chromatic_index", "--NN", made_by(bench, "genrang", "-q -g -r3 -S1 30 50000")),
        ("independence_number", "--h", connected),
    ];
    let mut product = 1.0;
    println!("{:46} countg s  ours s  ratio  two threads", "job");
    for (invariant, key, file) in &jobs {
        let mut peer = nauty(bench, "countg", &format!("-q -1 {key}"));
        let [mut one, mut two] = [1, 2]
            .map(|n| ours(bench, &format!("census --json --threads {n} --tally {invariant}")));
        for command in [&mut peer, &mut one, &mut two] {
            command.arg(file);
        }
        let pair = |line: &str| {
            line.split_once(' ').map(|(value, count)| (value.into(), count.trim().into()))
        };
        let theirs: BTreeMap<String, String> =
            run(&mut peer).stdout.lines().filter_map(pair).collect();
        let rows = run(&mut one).objects().into_iter();
        assert_eq!(
            theirs,
            rows.map(|row| (row[invariant].to_string(), row["graphs"].to_string())).collect()
        );
        let [theirs, own] = least([&mut peer, &mut one], |run| run.cpu_seconds);
        let [alone, both] = least([&mut one, &mut two], |run| run.wall_seconds);
        product *= theirs / own;
        let job = format!("{invariant}, {}", file.file_name().unwrap().display());
        println!("{job:46} {theirs:8.3} {own:7.3} {:6.1} {:12.2}", theirs / own, alone / both);
    }
    println!("geometric mean {:.1}", f64::powf(product, 1.0 / jobs.len() as f64));
}

fn streams(bench: &Bench) {
    let file = made_by(bench, "geng", "-cq 9");
    let polynomials = run(ours(bench, "census --json --tally chromatic_polynomial").arg(&file));
    let Run { wall_seconds, cpu_seconds, .. } = polynomials;
    println!(
        "{} polynomials of connected:9: {wall_seconds:.2} s, {cpu_seconds:.2} s of processor time",
        polynomials.objects().len()
    );
    let ten = run(&mut ours(bench, "census connected:10 -q --json --tally chromatic_number"));
    let total: u64 = ten.objects().iter().map(|row| row["graphs"].as_u64().unwrap()).sum();
    println!(
        "{total} graphs of connected:10: {:.1} s, at most {:.0} MB",
        ten.wall_seconds, ten.peak_megabytes
    );
    let Some(release) = bench.peer("release") else { return };
    for job in ["colour", "independent-set", "polynomial"] {
        let args = [job, "-q", "--threads", "1", file.to_str().unwrap()];
        let [old, new] = [Command::new(release).args(args), &mut bench.chromadoku(args)]
            .map(|c| run_unread(c).cpu_seconds);
        println!("{job}: {new:.2} s, against {old:.2} s of the release");
    }
}

fn canonical(bench: &Bench) {
    let all = made_by(bench, "geng", "-q 9");
    let shuffled =
        bench.file("shuffled.g6", run(nauty(bench, "ranlabg", "-q -S1").arg(&all)).stdout);
    let label = || ours(bench, "graph --canonical --to graph6 --threads 1");
    let forms = run(label().arg(&all)).stdout;
    assert!(forms == run(label().arg(&shuffled)).stdout, "relabelling changed a form");
    let [theirs, own] =
        least([nauty(bench, "labelg", "-q").arg(&shuffled), label().arg(&shuffled)], |run| {
            run.cpu_seconds
        });
    let distinct = HashSet::<&str>::from_iter(forms.lines()).len();
    println!("{distinct} forms of 9 vertices: {own:.2} s, against labelg's {theirs:.2} s");
    for name in ["sudoku:16", "paley:101", "hypercube:8", "regular:1000,3"] {
        let file = bench.graph_file(&relabelled(&graph::named(name, 1).unwrap(), &mut seeded(1)));
        println!("{name}: {:.3} s", least([label().arg(file)], |run| run.cpu_seconds)[0]);
    }
}

fn sudoku(bench: &Bench) {
    let mut forms = ours(bench, "canonical --threads 1");
    let printed = run(forms.arg(bench.data.join("puzzles/17-clue.txt"))).stdout;
    let (puzzles, distinct) =
        (printed.lines().count(), HashSet::<&str>::from_iter(printed.lines()).len());
    let micros = least([&mut forms], |run| run.cpu_seconds)[0] * 1e6 / puzzles as f64;
    println!("17-clue: {distinct} forms of {puzzles} puzzles, {micros:.1} µs each");
    for side in [4, 6, 8, 9] {
        let counted = run(&mut ours(bench, &format!("count sudoku:{side} -q --up-to-symmetry")));
        println!("sudoku:{side}: {} grids, {:.1} s", counted.stdout.trim(), counted.wall_seconds);
    }
}
