#![no_main]

use kineo_formats::Target;

// kineo's own format can describe the most, so it is the source for every writer.
libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    if let Some(document) = kineo_fuzz::open("a.kineo.toml", content) {
        Target::all().for_each(|target| kineo_fuzz::write_then_read(&document, target));
    }
});
