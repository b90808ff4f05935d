#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ninefold::cli::fuzz(bytes));
