#![no_main]

/// The input is a puzzle's note, its further keys, its further columns, and what stands below it.
const OPENINGS: [&[u8]; 4] = [
    b"1.....2..3.....4 # board: ",
    br#"{"puzzle":"1.....2..3.....4","#,
    b"puzzle,regions,variant\n1.....2..3.....4,",
    b"1...\n..2.\n.3..\n...4\n",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for opening in OPENINGS {
        chromadoku_fuzz::puzzles(&[opening, bytes].concat(), &Default::default());
    }
});
