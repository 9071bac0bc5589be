//! Files that were once misread, and what the command says of what it read.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{pipe, run};

const READERS: &str = "tests/data/readers";

#[test]
fn every_file_gives_its_answer_by_name_and_from_a_pipe() {
    let expected = std::fs::read_to_string(format!("{READERS}/expected.jsonl")).unwrap();
    let mut unanswered = BTreeSet::new();
    for line in expected.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let path = format!("{READERS}/{}", case["file"].as_str().unwrap());
        let words = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let command = Vec::from_iter(words).join(" ");
        let piped = pipe(std::fs::read(&path).unwrap(), &format!("{command} - --json"));
        for ran in [run(&format!("{command} {path} --json")), piped] {
            let objects = ran.objects();
            let mut fields = case["last"].as_object().unwrap().iter();
            let answers = objects.len() == case["items"]
                && fields.all(|(key, value)| objects[objects.len() - 1][key] == *value);
            let owns_up = case["or_says"].as_str().is_some_and(|words| ran.stderr.contains(words));
            assert!(answers || owns_up, "{path}: {ran:?}");
            unanswered.extend((!answers).then(|| case["file"].as_str().unwrap().to_owned()));
        }
    }
    assert_eq!(Vec::from_iter(unanswered), ["nan.json"]);
}

#[test]
fn json_says_what_was_read() {
    let origin = |object: Value| json!([object["file"], object["read_as"]]);
    let metis = format!("{READERS}/metis.graph");
    for command in ["info", "colour", "graph", "polynomial", "independent-set"] {
        assert_eq!(
            origin(run(&format!("{command} {metis} --json")).object()),
            json!([metis, "metis"])
        );
    }
    assert_eq!(origin(run("colour data/enrolments.csv --json").object())[1], "enrolments");
    assert_eq!(origin(pipe("1.....2..3.....4", "solve --json").object()), json!(["-", "line"]));
    assert_eq!(origin(run("count 1.....2..3.....4 --json").object()), json!([null, "line"]));
    assert_eq!(origin(run("info {1,2},{2,3} --json").object()), json!([null, "pairs"]));
    assert_eq!(origin(run("info petersen --json").object()), json!([null, null]));
}

#[test]
fn a_label_and_an_encoding_can_be_chosen() {
    let dot = &b"graph { 0 [name=Zo\xeb]; 0 -- b }"[..];
    let refused = pipe(dot, "graph --label name");
    assert!(refused.code == 2 && refused.stderr.contains("--encoding"), "{refused:?}");
    let read = pipe(dot, "graph --label name --encoding latin1 --json");
    assert_eq!(read.object()["labels"], json!(["Zoë", "b"]));
    assert_eq!(run("info petersen --encoding klingon").code, 2);
}

#[test]
fn several_graphs_make_one_graphml_document() {
    let written = run("graph petersen path:3 --to graphml").stdout;
    assert_eq!(
        ["<?xml", "<graphml", "</graphml>", "</graph>"].map(|tag| written.matches(tag).count()),
        [1, 1, 1, 2]
    );
    assert!(written.ends_with("</graphml>\n"));
    let edges =
        pipe(written, "info --json").objects().into_iter().map(|info| info["edges"].clone());
    assert_eq!(Vec::from_iter(edges), [15, 2]);
}

#[test]
fn gml_quotes_a_stray_letter_whole() {
    let ran = pipe("graph [ é 1 ]", "info --from gml");
    assert!(ran.code == 2 && ran.stderr.contains("not \"é\""), "{ran:?}");
}
