//! Steps, handouts, marking and the options for pictures.

use std::fs;

use serde_json::{Map, Value};

use super::run;

#[test]
fn replaying_the_steps_gives_the_colouring_that_was_printed() {
    for (seed, method) in
        (0..12).zip(["greedy", "dsatur", "rlf", "backtracking"].into_iter().cycle())
    {
        let subject = if seed < 8 { "gnp:14,0.5" } else { "--puzzle data/puzzle.txt" };
        let found =
            run(&format!("colour {subject} --seed {seed} --method {method} --steps --json"))
                .object();
        let mut colouring = Map::new();
        for step in found["steps"].as_array().unwrap() {
            let (vertex, colour) = (step["vertex"].as_str().unwrap(), step["colour"].clone());
            if step["undo"] == true {
                assert_eq!(colouring.remove(vertex), Some(colour));
            } else {
                assert_eq!(colouring.insert(vertex.into(), colour), None);
            }
        }
        assert_eq!(Value::Object(colouring), found["colouring"]);
    }
}

#[test]
fn a_bad_sequence_makes_greedy_fail_on_a_crown() {
    assert_eq!(run("colour crown:4 --sequence 7,6,5,4,3,2,1,0 --json").object()["colours"], 4);
    assert_eq!(run("colour crown:4 --sequence 0,2,4,6,1,3,5,7 --json").object()["colours"], 2);
    for flags in [
        "--sequence 0,9",
        "--sequence 0,1",
        "--steps --method sat",
        "--steps --edges",
        "--steps --kind sum",
        "--to latex",
    ] {
        assert_eq!(run(&format!("colour crown:4 {flags}")).code, 2, "{flags}");
    }
}

#[test]
fn a_failed_search_is_shown_and_a_worksheet_holds_no_answer() {
    let failed = run("colour cycle:5 --colours 2 --steps");
    assert!(
        failed.code == 1
            && failed.stdout.contains("undo 1")
            && failed.stdout.contains("no colour left")
    );
    let sheet = run("colour A-B,B-C --steps --blanks").stdout;
    assert!(
        sheet.contains("Edges: A-B, B-C")
            && sheet.contains("1  ____")
            && !sheet.contains("degree")
            && !sheet.contains("optimal")
    );
    let handout = |flags| run(&format!("polynomial cycle:4 --steps --to latex {flags}")).stdout;
    assert!(
        handout("").contains(r"(\lambda - 1)^{3}") && !handout("--blanks").contains(r"\lambda")
    );
}

#[test]
fn a_class_is_marked_past_an_unreadable_file() {
    let folder = tempfile::tempdir().unwrap();
    let answers = [
        ("ann", "0,1\n1,2\n2,1\n"),
        ("bob", "0,1\n1,1\n2,2\n"),
        ("cy", "0,1\n9,2\n"),
        ("di", "0,1\n1,2\n2,3\n"),
    ];
    let paths = answers.map(|(name, text)| {
        let path = folder.path().join(format!("{name}.csv"));
        fs::write(&path, text).unwrap();
        path.display().to_string()
    });
    let command = format!("verify --graph path:3 --colours 2 {}", paths.join(" "));
    let marked = run(&format!("{command} --to csv"));
    let rows =
        Vec::from_iter(marked.stdout.lines().skip(1).map(|row| row.split_once(".csv,").unwrap().1));
    assert_eq!(
        (marked.code, &rows[..2]),
        (2, &["valid,2,,,", "invalid,2,0 and 1 have the same colour,,"][..])
    );
    assert!(
        rows[2].starts_with("unreadable,,")
            && rows[2].contains("line 2")
            && rows[3].starts_with("invalid,3,")
    );
    let objects = run(&format!("{command} --json")).objects();
    assert!(
        objects.len() == 4
            && objects.iter().zip(&paths).all(|(object, path)| object["file"] == **path)
    );
    assert_eq!(run(&command).stdout.lines().count(), 5);
    assert_eq!(run(&format!("{command} --shard 1/2 --json")).objects()[1]["file"], *paths[3]);
    assert_eq!(run(&format!("{command} --precolour missing.csv")).stdout, "");
    fs::write(&paths[0], "0,1\n1,about 1\n2,1\n").unwrap();
    assert!(run(&command).stdout.contains("a colour of its own"));
}

#[test]
fn the_options_for_pictures_reach_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("p.svg");
    let draw = |arguments: &str| run(&format!("{arguments} --plot {}", file.display()));
    draw("info petersen --title Heading --x-label Across --y-label Upwards");
    assert!(
        ["Heading", "Across", "Upwards"]
            .iter()
            .all(|word| fs::read_to_string(&file).unwrap().contains(word))
    );
    assert!(draw("colour petersen --layout planar").stderr.contains("not planar"));
    assert!(draw("info petersen --layout circular").stderr.contains("no vertices"));
    assert!(run("colour petersen --monochrome").stderr.contains("give --plot"));
}
