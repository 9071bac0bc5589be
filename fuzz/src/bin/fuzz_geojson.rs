#![no_main]

use chromadoku::formats::GraphFormat;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| chromadoku_fuzz::graphs(
    bytes,
    Some(GraphFormat::GeoJson)
));
