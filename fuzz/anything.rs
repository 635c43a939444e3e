//! Feeds any bytes to the readers of links, expressions, policy tables and saved JSON.
#![no_main]

#[path = "../tests/links/checks.rs"]
mod checks;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    checks::anything(bytes);
});
