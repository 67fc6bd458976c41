#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| battleship::fuzzing::position(input));
