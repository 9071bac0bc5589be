//! Pipes, signals and files that fail.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::run;
use crate::solve::{SOLUTION, UNIQUE};

fn start(arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chromadoku"));
    command.args(arguments.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn first_line(child: &mut Child) -> String {
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
}

#[cfg(unix)]
fn interrupt(child: &Child) {
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = start("solve sudoku:9 --all");
    assert_eq!(first_line(&mut child).len(), 81);
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

#[test]
#[cfg(unix)]
fn an_open_pipe_is_answered_at_once_and_can_be_interrupted() {
    let mut child = start("solve");
    let mut input = child.stdin.take().unwrap();
    for _ in 0..3 {
        writeln!(input, "{UNIQUE}").unwrap();
        assert_eq!(first_line(&mut child), SOLUTION);
    }
    interrupt(&child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
#[cfg(unix)]
fn an_interrupted_count_keeps_what_it_found() {
    let mut child = start(&format!("count {SOLUTION} sudoku:9 --variant anti-king"));
    assert_eq!(first_line(&mut child), "0");
    std::thread::sleep(std::time::Duration::from_millis(200));
    interrupt(&child);
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(130));
    assert!(ended.stdout.starts_with(b"at least"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_chromadoku"));
    let ended = command.args(["solve", UNIQUE]).stdout(full).output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("cannot write"));
}

#[test]
fn a_bad_plot_path_is_refused_before_the_work() {
    for path in ["no/such/folder/grid.svg", "grid.gif"] {
        let ran = run(&format!("solve {UNIQUE} --plot {path}"));
        assert_eq!((ran.code, ran.stdout.as_str()), (2, ""));
        assert!(ran.stderr.contains(path), "{ran:?}");
    }
}

#[test]
fn a_failed_run_leaves_the_old_picture_and_no_litter() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("grid.svg");
    assert_eq!(run(&format!("solve {UNIQUE} --plot {}", picture.display())).code, 0);
    let drawn = std::fs::read_to_string(&picture).unwrap();
    assert!(drawn.contains("<svg"));
    assert_eq!(run(&format!("solve 123 --plot {}", picture.display())).code, 2);
    assert_eq!(std::fs::read_to_string(&picture).unwrap(), drawn);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_missing_file_is_named() {
    for arguments in ["solve missing.txt", "info missing.col", "info missing"] {
        let ran = run(arguments);
        assert!(ran.code == 2 && ran.stderr.contains("missing"), "{ran:?}");
    }
}

#[test]
fn the_memory_limit_holds_while_a_graph_is_built() {
    for arguments in
        ["info complete:19000", "graph complete:600 --line-graph", "graph empty:19000 --complement"]
    {
        let ran = run(&format!("{arguments} --memory-limit 100M"));
        assert!(ran.code == 3 && ran.stderr.contains("memory limit"), "{ran:?}");
    }
}

#[test]
fn a_count_that_cannot_fit_ends_and_says_so() {
    let ran = run("count --graph path:200000 --colours 1000000 --memory-limit 500M");
    assert!(ran.code == 3 && ran.stderr.contains("memory limit"), "{ran:?}");
}

#[test]
fn annealing_goes_on_where_the_clauses_do_not_fit() {
    let ran = run("solve sudoku:36 --variant disjoint-groups --first --memory-limit 80M");
    assert_eq!(ran.code, 0, "{ran:?}");
}
