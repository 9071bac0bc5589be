#![no_main]

const OPENINGS: [&[u8]; 3] = [
    b"https://f-puzzles.com/?load=",
    b"https://www.sudokuwiki.org/sudoku.htm?bd=",
    b"https://www.sudokuwiki.org/jigsaw.aspx?bd=",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for opening in OPENINGS {
        chromadoku_fuzz::puzzles(&[opening, bytes].concat(), &Default::default());
    }
});
