//! Seeded puzzles, their levels and their explanations, and seeded colourings, are those of release 0.1.
//!
//! Each number is the CRC-32 of what that release prints. Never update one: a new technique belongs
//! in a new strategy.

use crate::{Ran, pipe, run};

/// What to generate, the board's flags, and then the puzzles, their ratings, and their explanations
/// by `logic` and by `crook`.
#[rustfmt::skip]
const RELEASED: [(&str, &str, [u32; 4]); 7] = [
    ("--count 200 --seed 1", "", [0x9e705ffd, 0xa82b1a22, 0x80655e06, 0x018b6960]),
    ("--count 30 --seed 2 --level scanning", "", [0xabe86350, 0x66d0eb1a, 0xb86bc2f9, 0x4d3943ac]),
    ("--count 100 --seed 3 --level logic", "", [0xc32da2fe, 0xda4c3db6, 0x05cd2cf0, 0x374e6b87]),
    ("--count 30 --seed 4 --level guessing --symmetry rotational", "", [0x7bf2440d, 0x7a982a16, 0x1d31489d, 0x04f63c8d]),
    ("sudoku:6 --count 30 --seed 5 --level logic", "--variant diagonal", [0x9308fee9, 0x849dbd0c, 0xbe0a0a74, 0xc0592dfb]),
    ("sudoku:8 --count 4 --seed 6 --level logic", "", [0xab574e58, 0xe4ed8a25, 0xc783a1cb, 0x027ba38c]),
    ("latin:5 --count 20 --seed 7 --minimal", "--variant latin", [0x6b4d9f68, 0xf5a0c26b, 0x44a37df8, 0x44a37df8]),
];

fn checksum(ran: &Ran) -> u32 {
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    let mut crc = flate2::Crc::new();
    crc.update(ran.stdout.as_bytes());
    crc.sum()
}

#[test]
fn seeded_puzzles_keep_their_levels_and_explanations() {
    for (wanted, board, expected) in RELEASED {
        let puzzles = run(&format!("generate {wanted} {board}"));
        let [rated, logic, crook] = ["rate", "explain", "explain --method crook"]
            .map(|command| pipe(&*puzzles.stdout, &format!("{command} {board}")));
        assert_eq!([&puzzles, &rated, &logic, &crook].map(checksum), expected, "{wanted} {board}");
    }
}

#[test]
fn a_jellyfish_is_found_after_the_same_steps() {
    let puzzle =
        ".6.......2.....48....38...77.2..9....9....8....82.51.......7.....9.....11.4...923";
    assert_eq!(
        run(&format!("rate {puzzle}")).stdout,
        "logic: cross-hatching, hidden-single, naked-single, locked-candidates, naked-pair, jellyfish\n"
    );
    assert_eq!(checksum(&run(&format!("explain {puzzle}"))), 0x1debd662);
    for (method, nodes) in [("logic", 63), ("crook", 75)] {
        assert_eq!(
            run(&format!("solve {puzzle} --json --method {method}")).object()["nodes"],
            nodes
        );
    }
}

#[test]
fn a_seeded_search_with_iterations_keeps_its_colouring() {
    for (arguments, expected) in [
        ("gnp:130,0.5 --method tabucol", 0xb4f08be7),
        ("gnp:130,0.5 --method partialcol", 0xad776bc4),
        ("gnp:60,0.9 --method head", 0xd0a4c0db),
        ("gnp:900,0.02 --method local-search", 0x90a96b6c),
        ("queen:9x9 --edges --method head", 0x24da6819),
    ] {
        assert_eq!(
            checksum(&run(&format!("colour {arguments} --seed 3 --iterations 30000"))),
            expected,
            "{arguments}"
        );
    }
}
