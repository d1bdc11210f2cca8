#![no_main]

#[path = "../../tests/invariants/notation.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|data: &[u8]| invariants::check(data));
