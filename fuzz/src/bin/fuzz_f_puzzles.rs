#![no_main]

// The input goes on from the first cell of the grid.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| chromadoku_fuzz::puzzles(
    &[br#"{"grid":[[{"#, bytes].concat(),
    &Default::default()
));
