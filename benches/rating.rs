//! Ratings, the advanced explanation and puzzles to order, against published cases and beside skfr.
//!
//! `cargo bench --bench rating -- DATA [--peer skfr=PATH] [scale] [nested] [speed] [library] [collections] [sound] [orders]`

mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::process::{Command, Stdio};

use chromadoku::sudoku::{Level, Technique};
use serde_json::Value;
use support::{Bench, Run, run, run_unread, seeded, shuffled};

fn main() {
    let bench = Bench::from_args();
    bench.part("scale", |bench| scale(bench, 0..=90, 1));
    bench.part("nested", |bench| scale(bench, 91..=200, 6));
    bench.part("speed", speed);
    bench.part("library", library);
    bench.part("collections", collections);
    bench.part("sound", sound);
    bench.part("orders", orders);
}

fn rated(bench: &Bench, name: &str) -> String {
    std::fs::read_to_string(bench.data.join("puzzles/rated").join(name)).expect("the file")
}

fn ours(bench: &Bench, args: &str, lines: &str) -> Run {
    run(bench
        .chromadoku(args.split(' '))
        .stderr(Stdio::null())
        .arg(bench.file("puzzles.txt", lines)))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Every `stride`th puzzle that is published with so many `tenths`, in disguise.
fn scale(bench: &Bench, tenths: std::ops::RangeInclusive<i64>, stride: usize) {
    let (table, mut random) = (rated(bench, "se.csv"), seeded(1));
    let in_tenths = |rating: f64| (10.0 * rating).round() as i64;
    let rows = table.lines().skip(1).filter_map(|line| {
        Some((line.get(..81)?, in_tenths(line.split(',').nth(1)?.parse().ok()?)))
    });
    let rows = Vec::from_iter(rows.filter(|row| tenths.contains(&row.1)).step_by(stride));
    let disguise = |line: &str| {
        let cells = Vec::from_iter(line.chars().map(|mark| mark.to_digit(10).unwrap_or(0) as u8));
        String::from_iter(
            shuffled(&cells, &mut random).into_iter().map(|digit| char::from(b'0' + digit)),
        ) + "\n"
    };
    let lines = String::from_iter(rows.iter().map(|row| row.0).map(disguise));
    let found = ours(bench, "rate --scale se --json", &lines).objects();
    let number = |found: &Value, key| found[key].as_f64().expect("a number");
    let gaps = Vec::from_iter(
        rows.iter()
            .zip(&found)
            .map(|(row, found)| (in_tenths(number(found, "rating")) - row.1).abs()),
    );
    let share =
        |most| 100.0 * gaps.iter().filter(|&&gap| gap <= most).count() as f64 / gaps.len() as f64;
    println!(
        "of {}: {:.1}% exact, {:.1}% within 0.2, {:.1}% within 0.3",
        gaps.len(),
        share(0),
        share(2),
        share(3)
    );
    let hardest = Vec::from_iter(
        rows.iter().zip(&found).filter(|pair| pair.0.1 > 110).map(|pair| number(pair.1, "seconds")),
    );
    if !hardest.is_empty() {
        println!(
            "the {} above 11 take {:.1} s on average",
            hardest.len(),
            hardest.iter().sum::<f64>() / hardest.len() as f64
        );
    }
}

fn speed(bench: &Bench) {
    const PUZZLES: usize = 3_000;
    let made = run(bench
        .chromadoku(["generate", "--seed", "0", "--minimal", "--count"])
        .arg(PUZZLES.to_string()));
    let (file, mut least) = (bench.file("minimal.txt", made.stdout), [f64::INFINITY; 2]);
    for _ in 0..3 {
        let mut own = bench.chromadoku(["rate", "--scale", "se", "--threads", "1"]);
        least[0] = least[0].min(run_unread(own.arg(&file)).cpu_seconds);
        if let Some(skfr) = bench.peer("skfr") {
            let mut peer = Command::new(skfr);
            least[1] = least[1].min(
                run_unread(peer.current_dir(bench.path("")).arg("--input=minimal")).cpu_seconds,
            );
        }
    }
    let [own, peer] = least.map(|seconds| 1e3 * seconds / PUZZLES as f64);
    println!("{own:.3} ms a minimal puzzle; skfr {peer:.3} ms; ratio {:.1}", peer / own);
}

/// Our techniques, with the codes of their cases in HoDoKu's library.
const SHARED: [(&str, &str); 31] = [
    ("hidden-single", "0000 0002"),
    ("naked-single", "0003"),
    ("locked-candidates", "0100 0101"),
    ("naked-pair", "0200"),
    ("naked-triple", "0201"),
    ("naked-quad", "0202"),
    ("hidden-pair", "0210"),
    ("hidden-triple", "0211"),
    ("hidden-quad", "0212"),
    ("x-wing", "0300"),
    ("swordfish", "0301"),
    ("jellyfish", "0302"),
    ("finned-x-wing", "0310 0320"),
    ("finned-swordfish", "0311 0321"),
    ("finned-jellyfish", "0312 0322"),
    ("skyscraper", "0400"),
    ("kite", "0401 0404"),
    ("empty-rectangle", "0402 0405"),
    ("simple-colouring", "0500 0501"),
    ("multi-colouring", "0502 0503"),
    ("unique-rectangle", "0600 0601 0602 0603 0604 0605"),
    ("hidden-rectangle", "0606"),
    ("bivalue-grave", "0610"),
    ("x-chain", "0403 0701"),
    ("xy-chain", "0702 0703"),
    ("alternating-chain", "0706 0707 0708"),
    ("xy-wing", "0800"),
    ("xyz-wing", "0801"),
    ("w-wing", "0803"),
    ("als-xz", "0901"),
    ("als-xy-wing", "0902"),
];

/// Whether one candidate rules out another. Each is a digit, a row and a column.
fn excludes(own: &[u8], other: &[u8]) -> bool {
    let shares = |size: u8| [1, 2].map(|at| (own[at] - b'1') / size == (other[at] - b'1') / size);
    let sees = shares(1).contains(&true) || shares(3) == [true; 2];
    own != other && (own[1..] == other[1..] || own[0] == other[0] && sees)
}

/// A case is found if its technique alone makes all its changes, and a fail case if it makes any.
fn library(bench: &Bench) {
    let text = rated(bench, "reglib-1.3.txt");
    for (technique, codes) in SHARED {
        let is_own = |line: &&str| {
            line.starts_with(':')
                && codes.contains(&line[1..5])
                && !line.as_bytes()[5].is_ascii_digit()
        };
        let cases = Vec::from_iter(text.lines().filter(is_own));
        let ran = ours(
            bench,
            &format!("explain --quiet --json --techniques {technique}"),
            &cases.join("\n"),
        );
        let mut tally = BTreeMap::<_, [usize; 2]>::new();
        for (case, told) in cases.iter().zip(ran.objects()) {
            let (fields, mut gone, mut placed) =
                (Vec::from_iter(case.split(':')), BTreeSet::new(), BTreeSet::new());
            let short = |mark: &Value| {
                format!(
                    "{}{}",
                    mark["digit"],
                    mark["cell"].as_str().unwrap_or("").replace(['r', 'c'], "")
                )
            };
            for step in list(&told["steps"]) {
                gone.extend(list(&step["eliminations"]).iter().map(short));
                placed.extend(step["placement"].is_object().then(|| short(&step["placement"])));
            }
            let is_displaced = |mark: &str| {
                placed.iter().any(|own: &String| excludes(own.as_bytes(), mark.as_bytes()))
            };
            let is_found = if fields[1].ends_with('x') {
                !list(&told["steps"]).is_empty()
            } else {
                fields[5].split_whitespace().all(|mark| gone.contains(mark) || is_displaced(mark))
                    && fields[6].split_whitespace().all(|mark| placed.contains(mark))
            };
            let [found, all] = tally
                .entry(if fields[1].ends_with('x') { "fail cases" } else { "cases" })
                .or_default();
            (*found, *all) = (*found + usize::from(is_found), *all + 1);
        }
        let parts = tally.iter().map(|(sort, [found, all])| format!("{found} of {all} {sort}"));
        println!("{technique:20} {}", Vec::from_iter(parts).join(", "));
    }
}

fn collections(bench: &Bench) {
    let top = std::fs::read_to_string(bench.data.join("puzzles/top1465.txt")).expect("the file");
    let ran = ours(bench, "explain --json", &top);
    let solved = ran.objects().iter().filter(|told| told["status"] == "solved").count();
    println!("top1465: {solved} finished in {:.1} s", ran.wall_seconds);
    // Nested chains come after any tridagon, and would take most of the time.
    let expert = Technique::up_to(Level::Expert).iter();
    let shallow = Vec::from_iter(
        expert
            .filter(|&&technique| technique != Technique::NestedChain)
            .map(|technique| technique.name()),
    );
    let ran = ours(
        bench,
        &format!("explain --quiet --json --techniques {}", shallow.join(",")),
        &rated(bench, "te3-sample500.txt"),
    );
    let has_one =
        |told: &&Value| list(&told["steps"]).iter().any(|step| step["technique"] == "tridagon");
    println!(
        "te3-sample500: {} tridagons in {:.1} s",
        ran.objects().iter().filter(has_one).count(),
        ran.wall_seconds
    );
}

/// A step that removed a solution's digit would leave the puzzle unfinished.
fn sound(bench: &Bench) {
    let regions =
        "111222333111222333114222333144555666444555666444555669777888699777888999777888999";
    let jigsaw = format!("--regions {}", bench.file("regions.txt", regions).display());
    for (name, flags, count) in [
        ("sudoku:9", "--quiet", 60_000),
        ("sudoku:6", "--quiet", 36_000),
        ("sudoku:9", &jigsaw, 2_000),
        ("sudoku:9", "--variant diagonal", 2_000),
    ] {
        let made = run(&mut bench.chromadoku(
            format!("generate {name} --count {count} --minimal --seed 0 {flags}").split(' '),
        ));
        let mut explain = bench.chromadoku(format!("explain {flags}").split(' '));
        let ran = run_unread(explain.arg(bench.file("made.txt", &made.stdout)));
        assert_eq!((made.code, ran.code), (Some(0), Some(0)));
        println!("{count} puzzles on {name} {flags} are finished in {:.1} s", ran.wall_seconds);
    }
}

fn orders(bench: &Bench) {
    let half = "x...x...x.x.x...x...x..xx...x...x..x.x..";
    let pattern = format!("--count 10 --pattern {half}.{}", String::from_iter(half.chars().rev()));
    for order in [
        "--count 100 --rating 7.0..7.5",
        "--count 5 --rating 9.0..",
        "--count 20 --needs swordfish",
        &pattern,
    ] {
        let ran = run(bench.chromadoku(["generate", "--seed", "0"]).args(order.split(' ')));
        assert_eq!(ran.code, Some(0));
        println!("{:.2} s for {order}", ran.wall_seconds);
    }
}
