#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| chromadoku_fuzz::condition(text));
