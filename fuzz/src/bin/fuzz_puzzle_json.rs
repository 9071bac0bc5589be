#![no_main]

use chromadoku::formats::{PuzzleFormat, PuzzleOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| chromadoku_fuzz::puzzles(
    bytes,
    &PuzzleOptions::default().format(PuzzleFormat::Json)
));
