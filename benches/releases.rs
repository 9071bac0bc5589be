//! This build beside an earlier release: fixed work must print the same, and take no longer.
//!
//! `cargo bench --bench releases -- DATA --peer release=PATH [PART]...`, where a part is a command.

mod support;

use std::process::Command;

use chromadoku::formats::{self, GraphFormat};
use chromadoku::{Precolouring, graph};
use support::{Bench, Run, run};

const ROUNDS: usize = 5;
/// `@` stands for the folder of public files, and `%` for the scratch folder.
const JOBS: &[&str] = &[
    "info %large.col",
    "info %large.edgelist",
    "info %many.g6",
    "count --limit 2 %many.txt",
    "count --limit 2 @puzzles/hardest-11plus.txt",
    "solve %several.txt",
    "count sudoku:9",
    "solve --method dlx @puzzles/top1465.txt",
    "solve --method crook @puzzles/top95.txt",
    "solve --method sat @puzzles/top95.txt",
    "solve --method colouring @puzzles/top1465.txt",
    "rate @puzzles/top1465.txt",
    "generate --count 300 --level logic --seed 7",
    "graph gnp:3000,0.2 --seed 7",
    "graph queen:20x20 --to cnf --colours 100",
    "polynomial grid:11x11",
    "polynomial gnp:30,0.6",
    "polynomial gnp:16,0.5 --method deletion-contraction",
    "polynomial %few.g6",
    "independent-set gnp:200,0.2",
    "colour %few.g6 --iterations 1000",
    "colour %large.col --method dsatur",
    "colour @dimacs/DSJC250.5.col --method head --iterations 300000 --seed 7",
    "colour @dimacs/DSJC250.5.col --method partialcol --iterations 300000",
    "colour @dimacs/more/DSJC1000.5.col.gz --method head --iterations 600000",
    "colour @dimacs/more/wap04a.col.gz --method head --iterations 200000",
    "colour @dimacs/DSJC125.5.col --iterations 300000",
    "colour gnp:70,0.5 --method backtracking --iterations 200000",
    "colour mycielski:6 --method sat --iterations 20000",
];

fn main() {
    let bench = Bench::from_args();
    let release = bench.peer("release").expect("give the earlier command as --peer release=PATH");
    write_inputs(&bench);
    let (data, scratch) = (bench.data.join(""), bench.path(""));
    for job in JOBS {
        bench.part(job, |bench| {
            let placed = |word: &str| {
                word.replace('@', &data.to_string_lossy()).replace('%', &scratch.to_string_lossy())
            };
            let arguments =
                || job.split(' ').map(placed).chain(["-q".into(), "--threads=1".into()]);
            let pair = |_| {
                [
                    run(&mut bench.chromadoku(arguments())),
                    run(Command::new(release).args(arguments())),
                ]
            };
            let rounds: Vec<[Run; 2]> = (0..ROUNDS).map(pair).collect();
            let least = |side: usize| {
                rounds.iter().map(|runs| runs[side].cpu_seconds).fold(f64::MAX, f64::min)
            };
            let ([ours, theirs], [now, then]) = (&rounds[0], [0, 1].map(least));
            assert_eq!((ours.code, theirs.code), (Some(0), Some(0)));
            let output =
                if ours.stdout == theirs.stdout { "the same output" } else { "OTHER OUTPUT" };
            println!("{now:.3} s against {then:.3} s: ratio {:.2}, {output}", now / then);
        });
    }
}

fn write_inputs(bench: &Bench) {
    let text = |name: &str, seeds: std::ops::Range<u64>, format| {
        let mut text = Vec::new();
        for graph in seeds.map(|seed| graph::named(name, seed).unwrap()) {
            formats::write_graph(&mut text, &graph, &Precolouring::default(), format).unwrap();
        }
        text
    };
    bench.file("large.col", text("gnp:10000,0.02", 0..1, GraphFormat::Dimacs));
    bench.file("large.edgelist", text("gnp:10000,0.02", 0..1, GraphFormat::EdgeList));
    let few = text("gnp:9,0.5", 0..10_000, GraphFormat::Graph6);
    bench.file("many.g6", few.repeat(8));
    bench.file("few.g6", few);
    bench.file(
        "several.txt",
        std::fs::read(bench.data.join("puzzles/many-solutions.txt")).unwrap().repeat(8),
    );
    bench
        .file("many.txt", std::fs::read(bench.data.join("puzzles/17-clue.txt")).unwrap().repeat(8));
}
