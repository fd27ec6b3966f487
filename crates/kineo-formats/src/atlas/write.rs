//! Writing one PNG and one JSON that Aseprite importers, PixiJS and Phaser all accept.
//!
//! Phaser finds the frames of a tag by the text of their numbers, and PixiJS reads names only from
//! an object, so the frames are an object with the keys "0", "1" and so on. A tag can only be a run
//! of neighbours, so each animation gets records of its own, which share rectangles.

use std::path::PathBuf;

use kineo::{Animation, Rect, Repeat, Time, Vec2};
use serde_json::{Map, Value, json};

use super::pack::{Spot, pack};
use crate::write::{Flat, FlatAnimation, flatten, png};
use crate::{Diagnostic, Entry, Job, Names, Output, Place, file_name, json, rules};

/// The longest side of a texture that nearly every graphics card takes.
const SAFE_SIDE: u32 = 8192;

pub(super) fn write(job: &Job<'_>, output: &mut Output) -> Result<(), Diagnostic> {
    let entries = job.entries()?;
    let flats = entries.iter().map(|entry| flatten(job, entry, output));
    let flats = flats.collect::<Result<Vec<Flat>, _>>()?;
    let packed = pack(&flats.iter().flat_map(|flat| &flat.pictures).collect::<Vec<_>>())?;

    let (mut records, mut spots) = (Records::default(), &packed.spots[..]);
    for (entry, flat) in entries.iter().zip(&flats) {
        for animation in &flat.animations {
            let name = match entries.len() {
                1 => animation.name.clone(),
                _ => format!("{}/{}", entry.id, animation.name),
            };
            records.add(&name, animation, flat.canvas, spots);
            list_losses(entry, animation, output);
        }
        list_moving_anchors(job, entry, output)?;
        spots = &spots[flat.pictures.len()..];
    }

    let (width, height) = packed.sheet.dimensions();
    if width.max(height) > SAFE_SIDE {
        let message = format!(
            "the sheet is {width}x{height}, and some graphics cards take no side over {SAFE_SIDE}"
        );
        let hint = "write fewer sprites or animations at a time, with --sprite or --animation";
        output.report(rules::REMARK.at(Place::Nowhere, message).with_hint(hint));
    }
    let json_path = json_path(job, &entries);
    let image_path = json_path.with_extension("png");
    let atlas = json!({
        "frames": records.frames,
        "animations": records.animations,
        "meta": {
            "app": "kineo",
            "version": "1.0",
            "image": image_path.file_name().unwrap_or_default().to_string_lossy(),
            "format": "RGBA8888",
            "size": { "w": width, "h": height },
            "scale": "1",
            "frameTags": records.tags,
            "layers": [],
            "slices": [],
        },
    });
    output.add(json_path, json::pretty(&atlas));
    output.add(image_path, png(&packed.sheet)?);
    Ok(())
}

/// The output is named for either of the two files, or else it is a folder to put them in.
fn json_path(job: &Job<'_>, entries: &[&Entry]) -> PathBuf {
    match (job.out.extension().map(|ending| ending.to_ascii_lowercase()), entries) {
        (Some(ending), _) if ending == "json" => job.out.into(),
        (Some(ending), _) if ending == "png" => job.out.with_extension("json"),
        (_, [only]) => job.out.join(file_name(&only.id) + ".json"),
        _ => job.out.join("atlas.json"),
    }
}

/// The parts of the JSON that grow with each animation.
#[derive(Default)]
struct Records {
    frames: Map<String, Value>,
    /// For PixiJS.
    animations: Map<String, Value>,
    /// For Phaser and Aseprite importers.
    tags: Vec<Value>,
    names: Names,
}

impl Records {
    fn add(&mut self, name: &str, animation: &FlatAnimation, canvas: Rect, spots: &[Spot]) {
        let from = self.frames.len();
        for (&picture, millis) in animation.frames.items().iter().zip(whole_millis(animation)) {
            let record = record(&spots[picture], canvas, millis, animation.anchor);
            self.frames.insert(self.frames.len().to_string(), record);
        }
        let (name, to) = (self.names.unique(name), self.frames.len() - 1);
        let mut tag = json!({ "name": name, "from": from, "to": to, "direction": "forward" });
        if !animation.frames.repeat().loops() {
            tag["repeat"] = "1".into();
        }
        self.tags.push(tag);
        self.animations.insert(name, (from..=to).map(|index| index.to_string()).collect());
    }
}

fn record(spot: &Spot, canvas: Rect, millis: u64, anchor: Option<Vec2>) -> Value {
    let rect = |rect: Rect| json!({ "x": rect.x, "y": rect.y, "w": rect.width, "h": rect.height });
    let mut record = json!({
        "frame": rect(spot.packed),
        "rotated": false,
        "trimmed": spot.kept.area() < canvas.area(),
        "spriteSourceSize": rect(spot.kept),
        "sourceSize": { "w": canvas.width, "h": canvas.height },
        "duration": millis,
    });
    if let Some(Vec2 { x, y }) = anchor {
        let share = |at: f64, extent: u32| json::number(at / f64::from(extent));
        record["anchor"] = json!({ "x": share(x, canvas.width), "y": share(y, canvas.height) });
    }
    record
}

/// The length of each frame in milliseconds. Rounding the running total keeps the whole exact.
fn whole_millis(animation: &FlatAnimation) -> impl Iterator<Item = u64> {
    const TICKS: u64 = Time::from_millis(1).ticks();
    let (frames, mut written) = (&animation.frames, 0);
    (1..=frames.items().len()).map(move |next| {
        let end = frames.start(next).ticks().saturating_add(TICKS / 2) / TICKS;
        let millis = end.saturating_sub(written).max(1);
        written += millis;
        millis
    })
}

fn list_losses(entry: &Entry, animation: &FlatAnimation, output: &mut Output) {
    let FlatAnimation { name, frames, .. } = animation;
    if frames
        .iter()
        .zip(whole_millis(animation))
        .any(|((_, time), millis)| time != Time::from_millis(millis))
    {
        output.lose(entry, "its frame times are rounded to whole milliseconds");
    }
    if let Repeat::From(start @ 1..) = frames.repeat() {
        output.lose(entry, format!("`{name}` loops from frame 0, and not from frame {start}"));
    }
}

/// Lists the animations whose anchor moves, since flattening keeps only where it starts.
fn list_moving_anchors(
    job: &Job<'_>,
    entry: &Entry,
    output: &mut Output,
) -> Result<(), Diagnostic> {
    let sprite = entry.sprite.clone()?;
    for index in job.animations(entry)? {
        let Animation { name, facings, .. } = &sprite.animations()[index];
        if facings.iter().any(|facing| facing.anchors.windows(2).any(|pair| pair[0] != pair[1])) {
            output.lose(
                entry,
                format!("the anchor of `{name}` stays where it is in the first frame"),
            );
        }
    }
    Ok(())
}
