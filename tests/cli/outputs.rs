//! No output replaces an input, or another output.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

const GRAPH: &str = "p edge 3 2\ne 1 2\ne 2 3\n";

fn run_in(folder: &Path, arguments: &str, input: Stdio) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chromadoku"));
    let output =
        command.current_dir(folder).args(arguments.split(' ')).stdin(input).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn an_input_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("out")).unwrap();
    let inputs = ["q.col", "q.svg", "out/000000.json", "out/graph.col"];
    for name in inputs {
        fs::write(path(name), GRAPH).unwrap();
    }
    fs::hard_link(path("q.col"), path("hard")).unwrap();
    let mut cases = vec![
        "colour q.col --certificate q.col",
        "colour q.col --certificate out/../q.col",
        "colour q.col --certificate hard",
        "colour petersen --precolour q.col --certificate ./q.col",
        "colour out/000000.json --from dimacs --certificate out",
        "stats colouring q.col --csv q.col",
        "stats --csv q.col colouring petersen q.col",
        "info q.svg --from dimacs --plot q.svg",
        "generate --pattern q.svg --plot q.svg",
        "check q.col --graph out/graph.col --export out",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("q.col", path("link")).unwrap();
        cases.extend(["colour q.col --certificate link", "colour link --certificate q.col"]);
    }
    for arguments in cases {
        let (code, said) = run_in(folder.path(), arguments, Stdio::null());
        assert!(code == Some(2) && said.contains("write over the input"), "{arguments}: {said}");
    }
    let redirected = fs::File::open(path("q.col")).unwrap();
    let (code, said) = run_in(folder.path(), "colour --certificate q.col", redirected.into());
    assert!(code == Some(2) && said.contains("standard input"), "{said}");
    for name in inputs {
        assert_eq!(fs::read_to_string(path(name)).unwrap(), GRAPH);
    }
    // Other files of the folder are safe.
    assert_eq!(run_in(folder.path(), "colour q.col --certificate .", Stdio::null()).0, Some(0));
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in [
        "colour petersen --certificate a.svg --plot ./a.svg",
        "stats colouring petersen --csv a.png --plot a.png",
        "generate --booklet a.pdf --plot a.pdf",
    ] {
        let (code, said) = run_in(folder.path(), arguments, Stdio::null());
        assert!(code == Some(2) && said.contains("the same file"), "{arguments}: {said}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
