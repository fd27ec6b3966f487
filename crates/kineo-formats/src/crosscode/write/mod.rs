//! Writing any sprite as a mod with a sheet and its image.
//!
//! The game wants one tile size, one box and one pace for each layer, where the model lets every
//! frame have its own. So layers are first cut into [strips](strip) that keep to those, and the
//! strips then become the nodes of a sheet with parts or of one without.

mod clips;
mod entity;
mod nodes;
mod strip;
mod tiles;
mod timing;
mod worn;

use std::fmt::Display;

use kineo::{Animation, Placement, Sprite, Vec2, Vec3};
use serde_json::{Map, Value, json};
use tiles::Tiles;

use super::keywords::{DOCTYPES, word_for};
use crate::limits::FrameBudget;
use crate::write::{in_ascii, png};
use crate::{Diagnostic, Entry, Job, Names, Output, file_name, json};

/// A JSON object, whose keys keep the order in which they were added.
type Object = Map<String, Value>;

/// Writes one sprite.
struct Writer<'w> {
    job: &'w Job<'w>,
    entry: &'w Entry,
    sprite: &'w Sprite,
    /// The animations that the job asks for.
    animations: Vec<&'w Animation>,
    output: &'w mut Output,
    tiles: Tiles<'w>,
    budget: FrameBudget,
}

pub(super) fn write(job: &Job<'_>, output: &mut Output) -> Result<(), Diagnostic> {
    let title = job.out.file_name().map_or("sprites".into(), |name| name.to_string_lossy());
    let id = mod_id(&title);
    let manifest = json!({ "id": id, "version": "1.0.0", "title": title });
    output.add(job.out.join("ccmod.json"), json::pretty(&manifest));

    let mut paths = Names::default();
    for entry in job.entries()? {
        // The game names a sheet by its path, with dots for slashes.
        let folders: Vec<_> = entry.id.split('.').map(file_name).collect();
        let path = paths.unique(&folders.join("/"));
        let src = format!("media/{}/{path}.png", file_name(&id));
        let sprite = entry.sprite.clone()?;
        let animations = job.animations(entry)?.into_iter().map(|at| &sprite.animations()[at]);
        let mut writer = Writer {
            job,
            entry,
            sprite: &sprite,
            animations: animations.collect(),
            output,
            tiles: Tiles::new(&job.document.images, &entry.place),
            budget: FrameBudget::default(),
        };
        let (doctype, body) = match writer.only_part() {
            Some(part) => writer.worn(part)?,
            None => writer.entity()?,
        };
        writer.list_common_losses();
        let (named_sheets, image) = writer.tiles.pack(&src)?;
        let mut sheet = object([("DOCTYPE", json!(word_for(DOCTYPES, &doctype)))]);
        sheet.insert("namedSheets".into(), named_sheets.into());
        sheet.extend(body);
        let assets = job.out.join("assets");
        output
            .add(assets.join(format!("data/animations/{path}.json")), json::pretty(&sheet.into()));
        output.add(assets.join(src), png(&image)?);
    }
    Ok(())
}

/// An id that the mod loader accepts, and does not keep for the game or for itself.
fn mod_id(title: &str) -> String {
    const RESERVED: [&str; 5] = ["", "crosscode", "post-game", "ccloader", "simplify"];
    let id =
        in_ascii(title).replace(|c: char| !c.is_alphanumeric() && c != '_', "-").to_lowercase();
    if RESERVED.contains(&id.trim_matches('-')) { id + "-sprites" } else { id }
}

impl Writer<'_> {
    /// The index of the one part that matters, unless it takes a multi-entity sheet to hold the
    /// sprite. Areas that are marked on a flat picture are no boxes to the game, and do not count.
    fn only_part(&self) -> Option<usize> {
        let parts = self.sprite.parts();
        let is_area = |&part: &usize| {
            let is_flat = |at: Placement| at.size.is_none_or(|size| size.z == 0.0);
            self.sprite.size() == Vec3::ZERO
                && parts[part].clips.is_empty()
                && self.placements(part).into_iter().all(is_flat)
        };
        let mut others = (0..parts.len()).filter(|part| !is_area(part));
        let only = others.next().filter(|_| others.next().is_none())?;
        let starts_a_clip = |animation: &&Animation| {
            animation.tracks[only].as_ref().is_some_and(|track| track.reset && track.clip.is_some())
        };
        let is_still = self.placements(only).iter().all(|at| *at == Placement::default());
        (is_still && self.animations.iter().all(starts_a_clip)).then_some(only)
    }

    fn list_common_losses(&mut self) {
        for animation in self.animations.clone() {
            let name = &animation.name;
            if animation.beats.items().iter().any(|beat| !beat.events.is_empty()) {
                self.lose(format!("the events of `{name}` are dropped"));
            }
            let mut anchors = animation.facings.iter().flat_map(|facing| facing.anchors.windows(2));
            if anchors.any(|pair| pair[0] != pair[1]) {
                self.lose(format!("the anchor of `{name}` stays where it is in the first frame"));
            }
        }
    }

    /// Lists it if `shown`, the facing that the game picks for due south, is not the animation's
    /// own choice. That is where two facings often meet, and how a sprite faces until it is turned.
    fn check_south(&mut self, animation: &Animation, shown: usize) {
        if animation.compass.pick(Vec2::SOUTH) != shown {
            self.lose(format!(
                "due south, `{}` shows the facing on the other side",
                animation.name
            ));
        }
    }

    fn lose(&mut self, what: impl Display) {
        self.output.lose(self.entry, what);
    }
}

/// A name that the game takes for one, and that no other of `names` has.
fn unique_name(names: &mut Names, wanted: &str, fallback: &str) -> String {
    names.unique(if wanted.is_empty() { fallback } else { wanted })
}

fn object<const N: usize>(members: [(&str, Value); N]) -> Object {
    members.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// `value` without the dust that arithmetic leaves in its last digits.
fn tidy(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}

fn number(value: f64) -> Value {
    json::number(tidy(value))
}

fn numbers(values: impl IntoIterator<Item = f64>) -> Value {
    values.into_iter().map(number).collect()
}

fn vec2(x: f64, y: f64) -> Value {
    json!({ "x": number(x), "y": number(y) })
}

fn vec3(Vec3 { x, y, z }: Vec3) -> Value {
    json!({ "x": number(x), "y": number(y), "z": number(z) })
}
