//! Small files as people really have them, each with its right answer in `expected.jsonl`.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{pipe, run};

const CASES: &str = "tests/data/cases";

#[test]
fn every_case_gives_its_answer_from_a_file_and_from_a_pipe() {
    let expected = std::fs::read_to_string(format!("{CASES}/expected.jsonl")).unwrap();
    let mut checked = BTreeSet::new();
    for line in expected.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let file = case["file"].as_str().unwrap();
        let usual = if file.starts_with("puzzle") { "solve" } else { "polynomial" };
        let command = case["args"].as_array().map_or(usual.into(), |args| {
            args.iter().map(|arg| arg.as_str().unwrap()).collect::<Vec<_>>().join(" ")
        });
        let path = format!("{CASES}/{file}");
        let bytes = std::fs::read(&path).unwrap();
        for ran in
            [run(&format!("{command} {path} --json")), pipe(bytes, &format!("{command} --json"))]
        {
            assert_eq!(i64::from(ran.code), case["exit"].as_i64().unwrap_or(0), "{file}: {ran:?}");
            for words in case["says"].as_array().into_iter().flatten() {
                let words = words.as_str().unwrap();
                assert!(
                    ran.stdout.contains(words) || ran.stderr.contains(words),
                    "{file}: {ran:?}"
                );
                checked.insert("says");
            }
            for key in ["coefficients", "count"].into_iter().filter(|&key| !case[key].is_null()) {
                assert_eq!(ran.object()[key], case[key], "{file}");
                checked.insert(key);
            }
            if let Some(solution) = case["solution"].as_str() {
                let digits: Value = solution.bytes().map(|digit| digit - b'0').collect();
                assert_eq!(ran.object()["solution"], digits, "{file}");
                checked.insert("solution");
            }
        }
    }
    assert_eq!(Vec::from_iter(checked), ["coefficients", "count", "says", "solution"]);
}

#[test]
fn our_own_output_reads_back() {
    for board in ["sudoku:4", "sudoku:6", "sudoku:9"] {
        let generate = format!("generate {board} --count 20 --seed 1");
        let puzzles = run(&generate).stdout;
        let solutions = pipe(&*puzzles, "solve").stdout;
        assert_eq!(solutions.lines().count(), 20);
        for output in [
            run(&format!("{generate} --json")),
            pipe(&*puzzles, "solve --to grid"),
            pipe(&*puzzles, "solve --json"),
        ] {
            assert_eq!(pipe(output.stdout, "solve").stdout, solutions, "{board}");
        }
    }
}
