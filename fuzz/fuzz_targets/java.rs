#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| rowsplit_tests::fuzz::java(input));
