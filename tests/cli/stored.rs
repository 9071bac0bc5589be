//! The files that the command of release 0.2 wrote must open, whole, in every later one.

use std::path::Path;

use serde_json::Value;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/stored-0.2");

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn stored(name: &str) -> Vec<Value> {
    objects(&std::fs::read_to_string(Path::new(FOLDER).join(name)).unwrap())
}

/// What the command prints under `--json`, among the stored files.
fn read(arguments: &str) -> (Vec<Value>, std::process::Output) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_chromadoku"));
    command.current_dir(FOLDER).args(arguments.split_whitespace()).arg("--json");
    let output = command.output().unwrap();
    (objects(str::from_utf8(&output.stdout).unwrap()), output)
}

#[test]
fn certificates_graphs_colourings_and_puzzles_give_what_they_gave() {
    let mut faults = Vec::new();
    for case in stored("files.jsonl") {
        let (printed, output) = read(case["read_by"].as_str().unwrap());
        let is_same = |(key, value): (&String, &Value)| printed[0][key] == *value;
        if !output.status.success() || !case["gives"].as_object().unwrap().iter().all(is_same) {
            faults.push(format!("{case}\n{output:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn tallies_open_and_shards_merge() {
    for (files, whole, code) in [
        ("shard-2.jsonl shard-0.jsonl shard-1.jsonl", "tally.jsonl", 0),
        ("tally.jsonl", "tally.jsonl", 0),
        ("tally-of-everything.jsonl", "tally-of-everything.jsonl", 0),
        ("tally-with-unknowns.jsonl", "tally-with-unknowns.jsonl", 3),
    ] {
        let (merged, output) = read(&format!("census --merge {files}"));
        assert_eq!((merged, output.status.code()), (stored(whole), Some(code)), "{files}");
    }
}
