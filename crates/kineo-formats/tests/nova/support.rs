//! Plug-ins that are built byte by byte, with none of the code under test.

use std::io::Cursor;
use std::path::Path;

use encoding_rs::MACINTOSH;
use image::{ImageFormat, Rgba, RgbaImage, imageops};
use kineo::{Player, Time};
use kineo_formats::{Diagnostic, Document, Entry, Job, Location, Options, Output, Target};
use proptest::test_runner::{Config, RngSeed};

pub(crate) const RED: [u8; 4] = [255, 0, 0, 255];
pub(crate) const BLUE: [u8; 4] = [0, 0, 255, 255];
pub(crate) const WHITE: [u8; 4] = [255; 4];
pub(crate) const BLACK: [u8; 4] = [0, 0, 0, 255];
pub(crate) const CLEAR: [u8; 4] = [0; 4];

/// A type, an id and the bytes.
pub(crate) type Resource = (&'static str, i16, Vec<u8>);
pub(crate) type File = (&'static str, Vec<u8>);

pub(crate) fn seeded() -> Config {
    Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Config::default()
    }
}

pub(crate) fn words(words: &[i16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

pub(crate) fn longs(longs: &[usize]) -> Vec<u8> {
    longs.iter().flat_map(|&long| (long as u32).to_be_bytes()).collect()
}

/// A record of `length` bytes that is zero but for the words at these offsets.
pub(crate) fn record(length: usize, fields: &[(usize, i16)]) -> Vec<u8> {
    let mut bytes = vec![0; length];
    for &(offset, word) in fields {
        bytes[offset..offset + 2].copy_from_slice(&word.to_be_bytes());
    }
    bytes
}

pub(crate) fn spin(id: i16, fields: [i16; 6]) -> Resource {
    ("spïn", id, words(&fields))
}

/// Ship 128, with image 1000 in `sets` sets of four headings.
pub(crate) fn shan(sets: i16, fields: &[(usize, i16)]) -> Resource {
    ("shän", 128, record(192, &[&[(0, 1000), (4, sets), (52, 4)], fields].concat()))
}

/// An `rlëD` of one frame of 3x2 pixels with these tokens.
pub(crate) fn tokens(id: i16, tokens: &[usize]) -> Resource {
    ("rlëD", id, [words(&[3, 2, 16, 0, 1, 0, 0, 0]), longs(tokens)].concat())
}

/// An `rlëD` of empty frames.
pub(crate) fn rled(id: i16, side: i16, frames: i16) -> Resource {
    (
        "rlëD",
        id,
        [words(&[side, side, 16, 0, frames, 0, 0, 0]), vec![0; 4 * frames as usize]].concat(),
    )
}

/// A picture of version 2 with these operations.
pub(crate) fn operations(id: i16, (width, height): (i16, i16), operations: &[u8]) -> Resource {
    let header = words(&[0, 0, 0, height, width, 0x11, 0x2FF, 0xC00, -1]);
    ("PICT", id, [&header, &[0; 22][..], operations, &words(&[0xFF])].concat())
}

/// A bitmap of up to 8 pixels a row, in which `#` is black.
pub(crate) fn bitmap(id: i16, rows: &[&str]) -> Resource {
    let size = (rows[0].len() as i16, rows.len() as i16);
    let frame = [0, 0, size.1, size.0];
    let bits =
        |row: &&str| row.bytes().zip(0..).map(|(c, x)| i16::from(c == b'#') << (15 - x)).sum();
    let rows: Vec<i16> = rows.iter().map(bits).collect();
    operations(id, size, &words(&[&[0x90, 2][..], &frame, &frame, &frame, &[0], &rows].concat()))
}

/// A classic resource file. Each resource has a type of its own, as the format allows.
pub(crate) fn classic(resources: &[Resource]) -> Vec<u8> {
    let (mut data, mut entries, count) = (Vec::new(), Vec::new(), resources.len() as i16);
    let mut types = words(&[count - 1]);
    for (code, id, bytes) in resources {
        types.extend(&*MACINTOSH.encode(code).0);
        types.extend(words(&[0, 2 + 8 * count + entries.len() as i16]));
        entries.extend([words(&[*id, -1]), longs(&[data.len(), 0])].concat());
        data.extend([&longs(&[bytes.len()]), &bytes[..]].concat());
    }
    let map = [vec![0; 24], words(&[28, 30 + 20 * count]), types, entries].concat();
    [longs(&[256, 256 + data.len(), data.len(), map.len()]), vec![0; 240], data, map].concat()
}

pub(crate) fn apple_double(fork: &[u8]) -> Vec<u8> {
    let header = longs(&[0x0005_1607, 0x2_0000, 0, 0, 0, 0]);
    [&header, &words(&[1]), &longs(&[2, 38, fork.len()]), fork].concat()
}

pub(crate) fn mac_binary(fork: &[u8]) -> Vec<u8> {
    let mut file = [&b"\0\x04Plug"[..], &[0; 77], &longs(&[3, fork.len()])].concat();
    file.resize(256, 0);
    file.extend(fork);
    file
}

pub(crate) fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub(crate) fn plain_png(width: u32, height: u32, colour: [u8; 4]) -> Vec<u8> {
    png(&RgbaImage::from_pixel(width, height, Rgba(colour)))
}

pub(crate) fn checking() -> Options {
    Options { check: true, ..Options::default() }
}

/// Reads `input`, which is one of `files` or the empty name of their folder.
pub(crate) fn read(files: &[File], input: &str, options: &Options) -> Result<Document, Diagnostic> {
    kineo_formats::read(Location::in_memory(files.iter().cloned()).join(input), options)
}

/// Reads the first of `files`, with every rule.
pub(crate) fn open(files: &[File]) -> Document {
    read(files, files[0].0, &checking()).unwrap()
}

pub(crate) fn plug_in(resources: &[Resource]) -> Document {
    open(&[("plug.ndat", classic(resources))])
}

pub(crate) fn source(text: &str) -> Document {
    open(&[("main.kdl", text.into())])
}

pub(crate) fn entry<'a>(document: &'a Document, id: &str) -> &'a Entry {
    document.choose(Some(id)).unwrap()
}

pub(crate) fn listed(document: &Document) -> Vec<&str> {
    document.listed().map(|entry| entry.id.as_str()).collect()
}

pub(crate) fn fact<'a>(document: &'a Document, id: &str, label: &str) -> &'a str {
    &entry(document, id).facts.iter().find(|fact| fact.0 == label).unwrap().1
}

/// The six stored fields of a `spïn`.
pub(crate) fn stored(document: &Document, id: &str) -> String {
    ["sprites", "masks", "size", "tiles"].map(|label| fact(document, id, label)).join(", ")
}

pub(crate) fn player(document: &Document, id: &str, animation: Option<&str>) -> Player {
    entry(document, id).player(animation).unwrap()
}

pub(crate) fn ticks(count: u64) -> Time {
    Time::from_ticks(Time::TICKS_PER_SECOND / 30 * count)
}

/// The pixels of each frame of a sprite's first layer.
pub(crate) fn frames(document: &Document, id: &str) -> Result<Vec<RgbaImage>, Diagnostic> {
    let sprite = entry(document, id).sprite.clone()?;
    let cut = |picture: &kineo::Picture| {
        let (sheet, at) = (document.images.decode(picture.image)?, picture.source);
        Ok(imageops::crop_imm(&sheet, at.x as u32, at.y as u32, at.width, at.height).to_image())
    };
    sprite.layers().next().unwrap().1.pictures().map(cut).collect()
}

/// The pixels of all those frames, one after another.
pub(crate) fn pixels(document: &Document, id: &str) -> Vec<[u8; 4]> {
    frames(document, id)
        .unwrap()
        .iter()
        .flat_map(|frame| frame.pixels().map(|pixel| pixel.0))
        .collect()
}

pub(crate) fn lines(findings: &[Diagnostic]) -> String {
    findings.iter().map(|finding| format!("{finding}\n").replace('\\', "/")).collect()
}

pub(crate) fn convert_with(
    document: &Document,
    out: impl AsRef<Path>,
    adjust: impl FnOnce(&mut Job<'_>),
) -> Result<Output, Diagnostic> {
    let options = Options::default();
    let mut job = Job::new(document, &options, out.as_ref());
    adjust(&mut job);
    Target::all().find(|target| target.name == "nova").unwrap().write(&job)
}

pub(crate) fn convert(document: &Document, out: &str) -> Output {
    convert_with(document, out, |_| {}).unwrap()
}

/// Reads the file `out` among those of `output`.
pub(crate) fn reopen(output: &Output, out: &str) -> Document {
    kineo_formats::read(Location::in_memory(output.files.clone()).join(out), &checking()).unwrap()
}

pub(crate) fn through(document: &Document, out: &str) -> Document {
    reopen(&convert(document, out), out)
}
