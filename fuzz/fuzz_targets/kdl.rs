#![no_main]

libfuzzer_sys::fuzz_target!(|content: &[u8]| kineo_fuzz::exercise("a.kdl", content));
