//! Small files as people save them.

use serde_json::Value;

use crate::run;

const ORDINARY: &str = "tests/data/ordinary";

/// A row's `or_says` allows a refusal in those words, and with `warning_will_do` a warning.
#[test]
fn every_file_gives_its_answer_or_the_refusal_that_it_allows() {
    let expected = std::fs::read_to_string(format!("{ORDINARY}/expected.jsonl")).unwrap();
    let mut failed = Vec::new();
    for line in expected.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let words = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let (command, file) = (Vec::from_iter(words).join(" "), case["file"].as_str().unwrap());
        let ran = run(&format!("{command} {ORDINARY}/{file} --json"));
        let objects = ran.objects();
        let mut fields = case["last"].as_object().unwrap().iter();
        let answers = objects.len() == case["items"]
            && fields.all(|(key, value)| objects[objects.len() - 1][key] == *value);
        let owns_up = (ran.code == 2 || case["warning_will_do"] == true)
            && case["or_says"].as_str().is_some_and(|words| ran.stderr.contains(words));
        if !answers && !owns_up {
            failed.push(format!("{file}: {ran:?}"));
        }
    }
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn the_answer_says_what_was_read() {
    let command = format!("colour {ORDINARY}/exams-class-column.csv");
    let read = "4 students (Student), 3 exams (Exam Title)";
    assert!(run(&command).stdout.contains(read));
    assert_eq!(run(&format!("{command} --json")).object()["read"], read);
}
