//! `explain`, `rate` and `generate`.

use chromadoku::formats::PuzzleFormat;
use chromadoku::sudoku::Technique;

use crate::{pipe, run};

#[test]
fn a_hint_is_one_line() {
    let ran = run("explain 1.....2..3.....4 --steps 1");
    let hint =
        "1. cross-hatching: r1c2 = 2: it is the only place for 2 in box 1, given the 2 in r2c3.\n";
    assert_eq!((ran.code, ran.stdout.as_str(), ran.stderr.as_str()), (0, hint, ""));
}

#[test]
fn every_method_explains_as_far_as_the_solution_or_a_contradiction() {
    for method in ["logic", "crook", "backtracking", "colouring"] {
        let object = run(&format!("explain 1.....2..3.....4 --json --method {method}")).object();
        assert_eq!(
            object["solution"],
            serde_json::json!([1, 2, 4, 3, 3, 4, 2, 1, 4, 3, 1, 2, 2, 1, 3, 4])
        );
        let step = &object["steps"][0];
        assert!(step["cells"].is_array() && step["digit"].is_u64() && step["reason"].is_string());
        assert_eq!(run(&format!("explain 123....4........ --method {method}")).code, 1);
    }
}

#[test]
fn help_names_every_technique_and_every_format() {
    let help = run("explain --help").stdout;
    let formats = PuzzleFormat::ALL.iter().map(|format| format.name());
    for name in Technique::ALL.iter().map(|technique| technique.name()).chain(formats) {
        assert!(help.contains(name), "{name}");
    }
}

#[test]
fn explain_draws_its_steps() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("steps.svg");
    assert_eq!(run(&format!("explain 1.....2..3.....4 --plot {}", path.display())).code, 0);
    assert!(std::fs::read_to_string(path).unwrap().contains("r1c2"));
}

#[test]
fn rate_agrees_with_generate() {
    for level in ["scanning", "logic", "guessing"] {
        let made =
            run(&format!("generate --count 4 --level {level} --symmetry rotational --seed 3"));
        assert!(made.stdout.lines().all(|line| line.len() == 81));
        let rating = pipe(made.stdout, "rate --json").objects();
        assert_eq!(rating.len(), 4);
        assert!(
            rating
                .iter()
                .all(|object| object["level"] == level && object["techniques"][0].is_string())
        );
    }
}

#[test]
fn rate_says_when_a_puzzle_is_not_proper() {
    let ran = pipe("1...............\n123....4........\n1.....2..3.....4\n", "rate");
    assert_eq!(
        (ran.code, ran.stdout.as_str()),
        (1, "several solutions\nno solution\nscanning: cross-hatching\n")
    );
}

#[test]
fn generate_takes_its_board_from_a_name_or_from_flags() {
    for (board, cells) in [("sudoku:6 --variant diagonal", 36), ("latin:5", 25), ("--box 2x4", 64)]
    {
        let object = run(&format!("generate {board} --json")).object();
        assert_eq!(object["puzzle"].as_array().unwrap().len(), cells);
    }
    assert_eq!(run("generate 1.....2..3.....4").code, 2);
}

#[test]
fn a_level_out_of_reach_is_exit_3_with_no_puzzle() {
    let ran = run("generate sudoku:4 --level guessing");
    assert_eq!((ran.code, ran.stdout.as_str()), (3, ""));
    assert!(ran.stderr.contains("no puzzle at level guessing"));
}

#[test]
fn a_puzzle_is_counted_with_more_colours_than_digits() {
    let value = run("polynomial --puzzle 1.....2..3.....4 --at 5").stdout;
    assert_eq!(run("count 1.....2..3.....4 --colours 5").stdout, value);
}

#[test]
fn an_explanation_names_its_cells_and_warns_of_other_solutions() {
    let hint = run("explain 1.....2..3.....4 --steps 1 --json").object();
    assert_eq!(hint["steps"][0]["placement"], serde_json::json!({ "cell": "r1c2", "digit": 2 }));
    assert!(run("explain sudoku:4").stderr.contains("several solutions"));
}
