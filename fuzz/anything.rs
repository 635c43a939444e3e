//! Feeds any bytes to the readers of links, expressions, policy tables and saved JSON.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    flipwise::any_input::check(bytes);
});
