//! `census`, and streams of small graphs in any command.

use serde_json::json;

use crate::{pipe, run};

#[test]
fn it_filters_shows_and_tallies_in_every_layout() {
    assert_eq!(
        run("census connected:5 --where chromatic_number>clique_number").stdout.lines().count(),
        1
    );
    assert_eq!(run("census cycle:3..5 path:3 --where bipartite --where regular").stdout, "Cl\n");
    let shown = run("census cycle:4..5 Bg --show girth,planar").stdout;
    assert_eq!(
        Vec::from_iter(shown.split_whitespace()).join(" "),
        "graph girth planar cycle:4 4 true cycle:5 5 true Bg inf true"
    );
    assert_eq!(
        run("census Bg Bw --show girth --to csv").stdout,
        "index,graph,girth\n0,Bg,inf\n1,Bw,3\n"
    );
    assert_eq!(
        run("census Bg Bw Bo --tally girth --to csv").stdout,
        "girth,graphs,example\n3,1,Bw\ninf,2,Bg\n"
    );
    let row = run("census Bg --json --show girth,automorphisms,chromatic_polynomial").object();
    assert_eq!((&row["girth"], &row["automorphisms"]), (&json!(null), &json!("2")));
    assert_eq!(row["chromatic_polynomial"], json!(["0", "1", "-2", "1"]));
    let tally = run("census Bw complete:3 --json --tally edges").object();
    assert_eq!(tally, json!({ "edges": 3, "graphs": 2, "example": "Bw", "index": 0 }));
}

#[test]
fn shards_merge_into_the_whole_on_any_number_of_threads() {
    let job = "census connected:1..7 --tally chromatic_number,girth --json";
    let parts = String::from_iter(
        (0..3).map(|at| run(&format!("{job} --shard {at}/3 --threads 3")).stdout),
    );
    assert_eq!(
        pipe(parts, "census --json --merge -").stdout,
        run(&format!("{job} --threads 1")).stdout
    );
    let refused = pipe(
        "{\"edges\":1,\"graphs\":1,\"example\":\"A_\",\"index\":0}\n{\"edges\":1}",
        "census --merge -",
    );
    assert!(refused.code == 2 && refused.stderr.contains("line 2"), "{refused:?}");
    let indices = run("info trees:9 --json --shard 2/5")
        .objects()
        .into_iter()
        .map(|row| row["index"].clone());
    assert!(indices.eq((2..47).step_by(5).map(|index| json!(index))));
}

#[test]
fn a_bad_line_deep_in_a_stream_keeps_its_place_and_the_rest_go_on() {
    let text = "Bw\n".repeat(5000) + "Bww\n" + &"Bg\n".repeat(5000);
    let tallied = pipe(text.clone(), "census --tally edges --json");
    assert!(tallied.code == 2 && tallied.stderr.contains("line 5001"), "{tallied:?}");
    let rows = tallied.objects();
    assert_eq!(
        (&rows[0]["index"], &rows[1]["index"], &rows[1]["graphs"]),
        (&json!(5000), &json!(5001), &json!(5000))
    );
    let printed = pipe(text, "polynomial --at 3").stdout;
    assert_eq!(printed, "6\n".repeat(5000) + "error\n" + &"12\n".repeat(5000));
}

#[test]
fn a_graph_past_its_limit_is_unknown_and_the_status_says_so() {
    let ran = run("census Bw gnp:300,0.5 --tally chromatic_number --time-limit 0.2 --json");
    assert!(
        ran.code == 3 && ran.stderr.contains("gnp:300,0.5, chromatic_number is unknown"),
        "{ran:?}"
    );
    let last = ran.objects().remove(1);
    assert_eq!(
        (&last["chromatic_number"], &last["status"]),
        (&json!("unknown"), &json!("unknown"))
    );
    let slip = run("census petersen --where girht>3");
    assert!(
        slip.code == 2 && slip.stderr.contains("did you mean girth?") && slip.stdout.is_empty()
    );
}

#[test]
fn loops_count_as_they_do_in_each_command() {
    let row = |flag| {
        run(&format!("census a-a,a-b --json --show chromatic_number,chromatic_polynomial {flag}"))
    };
    let (usual, kept) = (row(""), row("--loops keep"));
    assert!(usual.stderr.contains("has a loop") && kept.stderr.is_empty());
    assert_eq!(
        (&usual.object()["chromatic_number"], &usual.object()["chromatic_polynomial"]),
        (&json!(2), &json!(["0"]))
    );
    assert_eq!(kept.object()["chromatic_number"], json!(null));
}

#[test]
fn a_tally_is_drawn_as_bars_or_as_a_grid() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, count) in [("--tally chromatic_number", ">64<"), ("--show girth,planar", ">∞<")] {
        let path = folder.path().join("tally.svg");
        assert_eq!(run(&format!("census connected:6 {flags} --plot {}", path.display())).code, 0);
        let svg = String::from_iter(std::fs::read_to_string(path).unwrap().split_whitespace());
        assert!(svg.contains(count), "{svg}");
    }
}
