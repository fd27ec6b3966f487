//! The rules that reading a card does not meet on its way.

use std::collections::{BTreeMap, HashMap};

use image::{GenericImageView, RgbaImage};
use kineo::{ImageId, Layer, Rect};
use rayon::prelude::*;

use super::atlas::{Art, Atlas, Playback, SCALES};
use super::card::{Card, Mod};
use super::layer::{EXTRA, FACE};
use super::load::{Object, Standing};
use super::reader::Reader;
use super::rules;
use crate::images::{ImageFile, Pixels};
use crate::lua::Value;
use crate::{Diagnostic, Entry, Images, Origin, Place, Severity};

/// The words by which a comment says that the transparent frames of a file's cards are meant.
pub(super) const BLANK_ON_PURPOSE: &str = "blank on purpose";

/// Reports `later` if the game is sure to drop it in favour of `first`.
pub(super) fn duplicate(reader: &Reader<'_>, first: &Object, later: &Object) -> Option<Diagnostic> {
    let is_sure = |object: &Object| object.standing == Standing::Certain && object.is_plain();
    let key = reader.get(&later.table, "key")?;
    (is_sure(first) && is_sure(later) && first.table.span != later.table.span).then(|| {
        let message = format!("the key {key} is registered already, so this definition is dropped");
        let hint = format!("the one that counts is at {}", reader.place(&first.table));
        reader.fault(&rules::KEY_REGISTERED_TWICE, key, message).with_hint(hint)
    })
}

/// Checks every atlas, used or not, since the game loads them all.
pub(super) fn atlases(reader: &mut Reader<'_>, owner: &Mod<'_>) -> Vec<Diagnostic> {
    let all = &owner.atlases.all;
    let size = |(_, file): (&str, &crate::Location)| ImageFile(file.clone()).size();
    let sizes: Vec<_> = all
        .par_iter()
        .map(|atlas| atlas.art.as_ref().ok().map(|art| art.files.map(|it| it.map(size))))
        .collect();
    let mut findings = Vec::new();
    for (atlas, sizes) in all.iter().zip(sizes) {
        fields(reader, owner, atlas);
        match (&atlas.art, sizes) {
            (Ok(art), Some(sizes)) => files(reader, owner, atlas, art, sizes),
            (art, _) => findings.extend(art.as_ref().err().cloned()),
        }
        findings.extend(reader.findings.drain(..).map(|it| atlas.object.standing.weigh(it)));
    }
    findings
}

fn fields(reader: &mut Reader<'_>, owner: &Mod<'_>, atlas: &Atlas<'_>) {
    let table = &atlas.object.table;
    let first =
        reader.get(table, "key").and_then(|key| owner.atlases.get(key.text()?)).unwrap_or(atlas);
    // Files often each declare the atlas that they share, which does no harm.
    let differs = |name| {
        reader.heap.field(table, name).string()
            != reader.heap.field(&first.object.table, name).string()
    };
    if ["path", "px", "py", "frames"].into_iter().any(differs)
        && reader.get(table, "language").is_none()
    {
        reader.findings.extend(duplicate(reader, first.object, atlas.object));
    }
    let moves = |name: &&str| {
        reader.get(table, name).is_some_and(|it| *name != "frames" || it.number() != Some(1.0))
    };
    if let Some(name) = ["frames", "fps", "sprite_args"].into_iter().find(moves)
        && atlas.playback == Playback::Still
        && atlas.art.is_ok()
    {
        needs_animated_atlas(reader, reader.heap.field(table, name), name);
    }
}

fn needs_animated_atlas(reader: &mut Reader<'_>, at: &Value, name: &str) {
    let message = format!("`{name}` has no effect, because the atlas is a still one");
    reader.report(
        &rules::NEVER_ANIMATED,
        at,
        message,
        r#"give the atlas `atlas_table = "ANIMATION_ATLAS"`"#,
    );
}

type Size = Option<Result<(u32, u32), Diagnostic>>;

fn files(
    reader: &mut Reader<'_>,
    owner: &Mod<'_>,
    atlas: &Atlas<'_>,
    art: &Art<'_>,
    sizes: [Size; 2],
) {
    for ((sought, file), scale) in art.sought.iter().zip(art.files).zip(SCALES) {
        match file {
            _ if !owner.manifest.accepts_legacy() => {}
            Some((path, _)) if path == sought => {}
            Some((path, _)) => {
                reader.add(rules::wrong_case(reader.place(art.written), sought, path))
            }
            None => {
                let message = format!(
                    "there is no `{sought}`, so Steamodded up to 1814a crashes for players who use that scale"
                );
                reader.report(
                    &rules::MISSING_SCALE,
                    art.written,
                    message,
                    format!("add the image to `{scale}`"),
                );
            }
        }
    }
    match sizes {
        [Some(Ok(small)), Some(Ok(large))] if large != (small.0 * 2, small.1 * 2) => {
            // A still sheet may have a few pixels to spare at either scale.
            let [px, py] = atlas.cell.unwrap_or_default();
            let cells = |(width, height): (u32, u32), scale: f64| {
                [f64::from(width) / px, f64::from(height) / py].map(|cells| (cells / scale).round())
            };
            if atlas.playback != Playback::Still || cells(small, 1.0) != cells(large, 2.0) {
                let ((w, h), (width, height)) = (small, large);
                let message = format!(
                    "the 2x image is {width}x{height}, but the 1x one is {w}x{h}, so their cells differ"
                );
                reader.report(
                    &rules::SHEET_SIZE,
                    art.written,
                    message,
                    format!("make the 2x image {}x{}", w * 2, h * 2),
                );
            }
        }
        sizes => reader.findings.extend(sizes.into_iter().filter_map(|size| size?.err())),
    }
}

/// Checks each card, whose entry is at the same position.
pub(super) fn cards(
    reader: &mut Reader<'_>,
    owner: &Mod<'_>,
    cards: &[Card<'_, '_>],
    entries: &mut [Entry],
    images: &Images,
) {
    let mut users = HashMap::new();
    for table in cards.iter().flat_map(|card| &card.slots).filter_map(|slot| slot.base?.table()) {
        *users.entry(table).or_insert(0) += 1;
    }
    let mut replaced: HashMap<_, Vec<_>> = HashMap::new();
    for (table, key) in &reader.heap.replaced {
        replaced.entry(*table).or_default().push(key);
    }
    let has_extra = reader.files.mention("floating_sprite2 =");
    for (card, entry) in cards.iter().zip(entries.iter_mut()) {
        let keys =
            card.object.table.table().and_then(|table| replaced.get(&table)).into_iter().flatten();
        for key in keys.filter(|key| matches!(key.text(), Some("animation" | "sprite_args"))) {
            let message = format!(
                "`{}` is written again further down, so this one is lost",
                key.text().unwrap_or_default()
            );
            reader.report(&rules::ANIMATION_REPLACED, key, message, "put all layers in one table");
        }
        for slot in card
            .slots
            .iter()
            .filter(|slot| slot.atlas.is_ok() && slot.playback() == Playback::Still)
        {
            if let Some(arguments) = slot.arguments {
                needs_animated_atlas(reader, arguments, "sprite_args");
            }
        }
        cardanim(reader, owner, card, entry, &users, has_extra);
        let standing = card.object.standing;
        entry.diagnostics.extend(reader.findings.drain(..).map(|finding| standing.weigh(finding)));
        if standing == Standing::Unloaded && card.object.class.is_some() {
            let message = format!(
                "nothing that the mod loads registers `{}`, so it is not in the game",
                entry.id
            );
            let hint =
                "load its file with `SMODS.load_file(path)()`; mind the second pair of brackets";
            entry.diagnostics.push(rules::NEVER_LOADED.at(&entry.place, message).with_hint(hint));
        }
    }
    blank_frames(entries, images);
}

/// Checks how the layers that Cardanim plays get on with the rest of the mod.
fn cardanim(
    reader: &mut Reader<'_>,
    owner: &Mod<'_>,
    card: &Card<'_, '_>,
    entry: &Entry,
    users: &HashMap<crate::lua::TableId, usize>,
    has_extra: bool,
) {
    let (Some(animation), Ok(sprite)) = (card.animation, &entry.sprite) else { return };
    let is_mod = owner.manifest.main.is_some();
    if is_mod && owner.cardanim.standing >= Standing::Unloaded {
        let message = "the mod does not load Cardanim, so `animation` has no effect";
        reader.report(
            &rules::NEVER_ANIMATED,
            animation,
            message,
            "add the module, and load it with `SMODS.load_file`",
        );
    }
    let played = sprite.layers().zip(&entry.origins).filter(|(_, origin)| origin.unit.is_some());
    for ((_, layer), origin) in played {
        let Some(slot) = card.slots.iter().find(|slot| slot.name == layer.name) else { continue };
        let name = slot.name;
        let mut report = |rule: &'static crate::Rule, message: String, hint: &str| {
            reader.add(rule.at(&origin.place, message).with_hint(hint));
        };
        match slot.base.map(Value::table) {
            None if card.object.is_plain() => {
                let message =
                    "the card has no `pos` of its own, so this moves every card that has none";
                report(&rules::SHARED_CELL, message.into(), "add `pos = { x = 0, y = 0 }`");
            }
            Some(Some(table)) if users.get(&table) > Some(&1) => {
                let message = format!(
                    "the table that gives the cell of `{name}` is used elsewhere too, and that moves with it"
                );
                report(&rules::SHARED_CELL, message, "give each card a table of its own");
            }
            _ => {}
        }
        if matches!(slot.playback(), Playback::Row | Playback::States) {
            let message = format!(
                "`{name}` is on an animated atlas, so Steamodded and Cardanim both move it"
            );
            report(
                &rules::TWO_PLAYERS,
                message,
                "remove `atlas_table` from the atlas, or this layer",
            );
        }
        let needs = || owner.manifest.dependencies.iter().chain([&owner.manifest.id]);
        if name == EXTRA
            && is_mod
            && !has_extra
            && !needs().any(|it| it.to_lowercase().contains("crypt"))
        {
            // Any other mod that it needs may bring Cryptid along.
            let basics = ["Steamodded", "Lovely", "Balatro"];
            let alone = owner
                .manifest
                .dependencies
                .iter()
                .all(|it| basics.iter().any(|name| it.starts_with(name)));
            let message = format!(
                "only Cryptid gives cards the layer `{EXTRA}`, and without it the game crashes on showing this one"
            );
            let finding = rules::LAYER_NEEDS_CRYPTID
                .at(&origin.place, message)
                .with_hint("add `Cryptid` to the mod's `dependencies`");
            let is_sure = alone && card.object.standing == Standing::Certain;
            reader.add(finding.with_severity(if is_sure {
                Severity::Error
            } else {
                Severity::Warning
            }));
        }
    }
}

/// Reports faces that blink out. Only the sheets of animated faces are decoded, each once.
fn blank_frames(entries: &mut [Entry], images: &Images) {
    let mut faces: BTreeMap<ImageId, Vec<(usize, &Layer, &Origin)>> = BTreeMap::new();
    for (at, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.listed) {
        for ((_, layer), origin) in
            entry.sprite.iter().flat_map(|it| it.layers()).zip(&entry.origins)
        {
            if let Some(second) = layer.pictures().nth(1).filter(|_| layer.name == FACE) {
                faces.entry(second.image).or_default().push((at, layer, origin));
            }
        }
    }
    let check = |(image, faces): (ImageId, Vec<(usize, &Layer, &Origin)>)| {
        let sheet = match images.size(image).map(|_| images.decode(image)) {
            Ok(Ok(sheet)) => sheet,
            Ok(Err(damaged)) => return vec![(faces[0].0, damaged)],
            Err(_) => return Vec::new(),
        };
        let mut blanks = HashMap::new();
        let mut check = |layer: &Layer, origin: &Origin| {
            let cells = layer
                .pictures()
                .map(|it| *blanks.entry(it.source).or_insert_with(|| is_blank(&sheet, it.source)));
            blank_frame(layer, origin, &cells.collect::<Vec<_>>())
        };
        faces
            .into_iter()
            .filter_map(|(at, layer, origin)| Some((at, check(layer, origin)?)))
            .collect()
    };
    let findings: Vec<_> = faces.into_par_iter().flat_map_iter(check).collect();
    for (at, finding) in findings {
        entries[at].diagnostics.push(finding);
    }
}

fn blank_frame(layer: &Layer, origin: &Origin, blanks: &[bool]) -> Option<Diagnostic> {
    // A face that is never there is meant not to be.
    let first = blanks.iter().position(|&blank| blank).filter(|_| blanks.contains(&false))?;
    if matches!(&origin.place, Place::Text(source, _) if source.text().contains(BLANK_ON_PURPOSE)) {
        return None;
    }
    let cell = origin.grid?.cell(layer.pictures().nth(first)?.source);
    let more = match blanks.iter().filter(|&&blank| blank).count() {
        1 => "is".to_owned(),
        count => format!("and {} more are", count - 1),
    };
    let message =
        format!("cell {},{} {more} fully transparent, so the card blinks out", cell.x, cell.y);
    let hint = if origin.unit.is_some() {
        "leave the empty cells out with `exclude`"
    } else {
        "play fewer `frames`"
    };
    Some(rules::CARD_BLINKS.at(&origin.frames[first], message).with_hint(hint))
}

/// Whether `cell` lies on `sheet` and has no visible pixel.
fn is_blank(sheet: &RgbaImage, cell: Rect) -> bool {
    if cell.intersection(Rect::new(0, 0, sheet.width(), sheet.height())) != cell {
        return false;
    }
    sheet
        .view(cell.x as u32, cell.y as u32, cell.width, cell.height)
        .pixels()
        .all(|(.., pixel)| pixel[3] == 0)
}
