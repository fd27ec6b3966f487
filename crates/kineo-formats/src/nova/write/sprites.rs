//! Making a `spïn` and its image from any sprite.

use std::collections::HashSet;

use image::{Rgba, RgbaImage};
use kineo::{Grid, Repeat};

use super::{NAME_BYTES, image_id, images_used, left_out};
use crate::images::FrameSheet;
use crate::nova::codec::{BLACK, Shape, WHITE, WIDEST_PICTURE, encode, reduced};
use crate::nova::load::{Contents, recognises};
use crate::nova::record::TICK;
use crate::nova::resource::{Code, Data, Key, Resource};
use crate::registry::Probe;
use crate::write::{FlatAnimation, flatten};
use crate::{Diagnostic, Entry, Job, Output, Place, limits, rules};

/// The first id of a `spïn` to which the game gives no meaning.
const FIRST_SPIN: i64 = 128;
/// The ids of images are free, and a high one is the least likely to replace one of the game's.
const FIRST_IMAGE: i64 = 30000;

/// Whether `job` is to store the resources of its input as they are, and not to make new ones.
pub(super) fn keeps_all(job: &Job<'_>) -> bool {
    let asks_for_nothing = job.sprite.is_none()
        && (job.animation.is_none() && job.facing.is_none() && job.options.image.is_none())
        && (job.resources.id.is_none() && job.resources.image_id.is_none() && !job.resources.pict);
    asks_for_nothing && is_from_resources(job)
}

fn is_from_resources(job: &Job<'_>) -> bool {
    let (entries, input) = (&job.document.entries, &job.document.input);
    entries.iter().all(|entry| Code::is_format(entry.format))
        && (!entries.is_empty()
            || input.is_folder()
            || Probe::ask(input, recognises).unwrap_or(false))
}

/// A `spïn` and its image for each animation and facing of the job's sprites.
pub(super) fn resources(
    job: &Job<'_>,
    existing: &[Resource],
    output: &mut Output,
) -> Result<Vec<Resource>, Diagnostic> {
    let spins = existing.iter().filter(|old| old.key.code == Code::SPIN).map(|old| old.key.id);
    let images = existing.iter().flat_map(|old| image_id(old).into_iter().chain(images_used(old)));
    let mut maker = Maker {
        pict: job.resources.pict,
        spins: Ids::new(job.resources.id, FIRST_SPIN, spins.collect()),
        images: Ids::new(job.resources.image_id, FIRST_IMAGE, images.collect()),
        made: Vec::new(),
    };
    for entry in job.entries()? {
        // The other animations of a Nova sprite are other views of the same frames.
        let first = entry.sprite.clone()?.animations()[0].name.clone();
        let faced = job.facing.and_then(|_| entry.first_with_facings());
        let only = Code::is_format(entry.format).then_some(faced.unwrap_or(&first));
        let narrowed =
            Job { animation: job.animation.or(only), resources: job.resources.clone(), ..*job };
        let flat = flatten(&narrowed, entry, output)?;
        list_picture_losses(entry, &flat.pictures, output);
        if entry.format == Code::SHAN.names().0 {
            output.lose(entry, "the ship becomes a spïn of one of its animations");
        }
        let own_id = entry
            .id
            .strip_prefix("spin-")
            .and_then(|id| id.parse().ok())
            .filter(|_| only.is_some());
        for animation in &flat.animations {
            let name = if entry.name.is_empty() { &entry.id } else { &entry.name };
            let name = match flat.animations.len() {
                1 => name.clone(),
                _ => format!("{name} {}", animation.name),
            };
            list_timing_losses(entry, animation, output);
            let frames: Vec<_> =
                animation.frames.items().iter().map(|&index| &flat.pictures[index]).collect();
            let own_id =
                own_id.filter(|_| job.resources.id.is_none() && flat.animations.len() == 1);
            let ids = maker.sprite(entry, &name, own_id, &frames)?;
            output.diagnostics.push(rules::REMARK.at(Place::Nowhere, format!("`{name}` is {ids}")));
        }
    }
    if job.sprite.is_none() && is_from_resources(job) {
        let Contents { resources, skipped: mut others, .. } =
            Contents::of(&job.document.input, job.options)?;
        let is_redrawn = |code: &Code| *code == Code::SPIN || Code::IMAGES.contains(code);
        for code in
            resources.iter().map(|resource| resource.key.code).filter(|code| !is_redrawn(code))
        {
            *others.entry(code.to_string()).or_default() += 1;
        }
        let hint =
            "to keep every resource, convert it with no options that choose or change sprites";
        left_out(&others, job.out, hint, output);
    }
    Ok(maker.made)
}

/// Hands out ids in order.
struct Ids {
    next: i64,
    /// Those to pass over. Ids that the user chose are given as they are.
    taken: HashSet<i64>,
}

impl Ids {
    fn new(chosen: Option<i64>, usual: i64, taken: HashSet<i64>) -> Self {
        Self {
            next: chosen.unwrap_or(usual),
            taken: if chosen.is_some() { HashSet::new() } else { taken },
        }
    }

    fn take(&mut self) -> i64 {
        let id = (self.next..i64::MAX).find(|id| !self.taken.contains(id)).unwrap_or(i64::MAX);
        self.next = id.saturating_add(1);
        id
    }
}

struct Maker {
    pict: bool,
    spins: Ids,
    images: Ids,
    made: Vec<Resource>,
}

impl Maker {
    /// Makes the resources of one sprite, and says which they are.
    fn sprite(
        &mut self,
        entry: &Entry,
        name: &str,
        id: Option<i64>,
        frames: &[&RgbaImage],
    ) -> Result<String, Diagnostic> {
        let (width, height) = frames.first().map_or((0, 0), |frame| frame.dimensions());
        let (shape, place) = (Shape { width, height, frames: frames.len() as u32 }, &entry.place);
        limits::within(
            shape.area().saturating_mul(shape.frames.into()),
            limits::PIXELS,
            "pixels in all frames",
            place,
        )?;
        let layout = full_grid(shape);

        let (spin, image) = (id.unwrap_or_else(|| self.spins.take()), self.images.take());
        let mask = if self.pict { self.images.take() } else { -1 };
        let [across, down] = [layout.columns, shape.frames / layout.columns].map(i64::from);
        let mut made = vec![(
            Key::new(Code::SPIN, spin),
            record([image, mask, width.into(), height.into(), across, down])?,
        )];
        if self.pict {
            let sheet = layout.compose(place, |index| frames[index as usize])?;
            made.push((Key::new(Code::PICT, image), picture(&sheet, reduced, place)?));
            made.push((Key::new(Code::PICT, mask), picture(&sheet, |_| WHITE, place)?));
        } else {
            let frames = frames.iter().map(|&frame| Ok(frame));
            made.push((Key::new(Code::RLED, image), encode(Code::RLED, shape, place, frames)?));
        }

        let keys: Vec<_> = made.iter().map(|(key, _)| key.to_string()).collect();
        let name: String = name.chars().filter(|c| !c.is_control()).take(NAME_BYTES).collect();
        let resource =
            |(key, bytes)| Resource::new(key, name.clone(), Data::Bytes(bytes), Place::Nowhere);
        self.made.extend(made.into_iter().map(resource));
        Ok(keys.join(", "))
    }
}

/// The squarest grid with no spare cell, since the game takes every cell for a frame.
fn full_grid(Shape { width, height, frames }: Shape) -> FrameSheet {
    let fits =
        |columns: &u32| frames % columns == 0 && columns.saturating_mul(width) <= WIDEST_PICTURE;
    let columns = (1..=frames).rev().filter(fits).min_by_key(|columns| columns + frames / columns);
    FrameSheet { grid: Grid::new(width, height), columns: columns.unwrap_or(1), frames }
}

fn record(numbers: [i64; 6]) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    for number in numbers {
        let word = i16::try_from(number).map_err(|_| {
            let message =
                format!("a spïn cannot hold {number}: its fields run from -32768 to 32767");
            rules::CANNOT_WRITE.at(Place::Nowhere, message)
        })?;
        bytes.extend(word.to_be_bytes());
    }
    Ok(bytes)
}

/// A `PICT` that is black where `sheet` is clear, and elsewhere as `shown` makes it.
fn picture(
    sheet: &RgbaImage,
    shown: fn([u8; 4]) -> [u8; 4],
    place: &Place,
) -> Result<Vec<u8>, Diagnostic> {
    let mut picture = sheet.clone();
    for Rgba(pixel) in picture.pixels_mut() {
        *pixel = if pixel[3] > 0 { shown(*pixel) } else { BLACK };
    }
    let shape = Shape { width: sheet.width(), height: sheet.height(), frames: 1 };
    encode(Code::PICT, shape, place, [Ok(picture)])
}

fn list_picture_losses(entry: &Entry, pictures: &[RgbaImage], output: &mut Output) {
    let shown = || pictures.iter().flat_map(RgbaImage::pixels).filter(|pixel| pixel[3] > 0);
    if shown().any(|pixel| pixel[3] < 0xFF) {
        output.lose(entry, "its partly transparent pixels become opaque");
    }
    if shown().any(|pixel| pixel.0[..3] != reduced(pixel.0)[..3]) {
        output.lose(entry, "its colours are reduced to 5 bits a channel");
    }
}

fn list_timing_losses(entry: &Entry, animation: &FlatAnimation, output: &mut Output) {
    let frames = &animation.frames;
    let is_assumed = frames.repeat() == Repeat::LOOP && frames.iter().all(|(_, time)| time == TICK);
    if frames.items().len() > 1 && !is_assumed {
        let what = "its timing is dropped: each frame is written once, and a bööm, röid, spöb or wëap sets the speed";
        output.lose(entry, what);
    }
    if animation.anchor.is_some() {
        output.lose(entry, "its anchor is dropped: the game centres each frame");
    }
}
