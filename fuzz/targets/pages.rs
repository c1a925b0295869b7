#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| entailer_fuzz::pages(text));
