//! What the fuzz targets share: reading a file, and using all that comes of it.

use std::path::Path;

use kineo::{Player, Time};
use kineo_formats::{Document, Job, Location, Options, Severity, Target, read};
use kineo_render::{Film, Look, Script};

/// The image that definitions can name, as `sheet.png` or, in a card mod, as an atlas.
const SHEET: &[u8] = include_bytes!("../../examples/art/coin.png");
const MANIFEST: &[u8] = br#"{"id": "Fuzz", "prefix": "ex", "main_file": "main.lua"}"#;

/// Bigger jobs are within the limits but slow, and would be taken for hangs.
const MOST_PIXELS: u64 = 1 << 20;
const MOST_SHOTS: usize = 200;

/// Reads `content` as the file `name`, with every rule applied.
pub fn open(name: &str, content: &[u8]) -> Option<Document> {
    let files = [
        (name, content),
        ("sheet.png", SHEET),
        ("assets/1x/sheet.png", SHEET),
        ("mod.json", MANIFEST),
    ];
    read(Location::in_memory(files).join(name), &checking()).ok()
}

/// Reads a file, checks it, and plays and paints its first few animations.
pub fn exercise(name: &str, content: &[u8]) {
    let Some(document) = open(name, content) else { return };
    document.findings().iter().for_each(|finding| drop(finding.to_string()));
    let script = Script { duration: Some(Time::SECOND), ..Script::default() };
    for mut player in players(&document).take(4) {
        if let Some(film) =
            Film::record(&player, &script).ok().filter(|film| is_small(&document, film))
        {
            _ = film.draw(&document.images, &Look::default(), |_, _| ());
        }
        player.advance(Time::MAX);
        player.pose();
    }
}

/// Writes a small, faultless document for `target`, which must then read back without an error.
pub fn write_then_read(document: &Document, target: &Target) {
    let small = |player| {
        Film::record(&player, &Script::default()).is_ok_and(|film| is_small(document, &film))
    };
    if !document.findings().is_empty() || !players(document).all(small) {
        return;
    }
    let out = format!("out{}", target.endings.first().unwrap_or(&""));
    let options = Options::default();
    let Ok(output) = target.write(&Job::new(document, &options, Path::new(&out))) else { return };
    let written =
        read(Location::in_memory(output.files).join(&out), &checking()).expect("it reads back");
    assert!(!written.entries.is_empty(), "no sprite was written");
    let errors: Vec<_> =
        written.findings().into_iter().filter(|found| found.severity == Severity::Error).collect();
    assert!(errors.is_empty(), "{errors:#?}");
}

fn checking() -> Options {
    Options { check: true, ..Options::default() }
}

fn players(document: &Document) -> impl Iterator<Item = Player> {
    let sprites = document.entries.iter().flat_map(|entry| &entry.sprite);
    sprites.flat_map(|sprite| {
        (0..sprite.animations().len()).flat_map(|index| Player::starting(sprite.clone(), index))
    })
}

fn is_small(document: &Document, film: &Film) -> bool {
    let pixels =
        |image| document.images.size(image).map_or(0, |(w, h)| u64::from(w) * u64::from(h));
    film.shots.len() <= MOST_SHOTS
        && film.canvas.area().saturating_mul(film.shots.len() as u64) <= MOST_PIXELS
        && document.images.ids().all(|image| pixels(image) <= MOST_PIXELS)
}
