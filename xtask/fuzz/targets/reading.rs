#![no_main]

#[path = "../../tests/invariants/reading.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|data: &[u8]| invariants::check(data));
