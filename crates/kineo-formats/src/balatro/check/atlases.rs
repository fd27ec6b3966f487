//! Atlases, and their images at both scales.

use std::collections::HashSet;

use rayon::prelude::*;

use super::duplicate;
use crate::Diagnostic;
use crate::balatro::atlas::{Art, Atlas, Playback, SCALES};
use crate::balatro::card::{Card, Mod};
use crate::balatro::reader::Reader;
use crate::balatro::rules;
use crate::diagnostic::nearest;
use crate::images::{ImageFile, Pixels};
use crate::lua::Value;

/// Checks every atlas, used or not, since the game loads them all.
pub(in crate::balatro) fn atlases(
    reader: &mut Reader<'_>,
    owner: &Mod<'_>,
    cards: &[Card<'_, '_>],
) -> Vec<Diagnostic> {
    let moving: HashSet<_> =
        cards.iter().filter(|card| card.is_animated()).flat_map(Card::atlases).collect();
    let all = &owner.atlases.all;
    let size = |(_, file): (&str, &crate::Location)| {
        let image = ImageFile(file.clone());
        image.size().and_then(|size| image.check_end().map(|()| size))
    };
    let sizes: Vec<_> = all
        .par_iter()
        .map(|atlas| atlas.art.as_ref().ok().map(|art| art.files.map(|it| it.map(size))))
        .collect();
    let mut findings = Vec::new();
    for (atlas, sizes) in all.iter().zip(sizes) {
        fields(reader, owner, atlas);
        match (&atlas.art, sizes) {
            (Ok(art), Some(sizes)) => {
                paths(reader, owner, art);
                let moves = atlas.object.table.table().is_some_and(|table| moving.contains(&table));
                scales(reader, atlas, art, sizes, moves);
            }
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
    if atlas.playback != Playback::Still && reader.get(table, "fps").is_none() {
        misspelt_pace(reader, table);
    }
}

/// Mods keep fields of their own in an atlas, so only a likely slip is reported.
fn misspelt_pace(reader: &mut Reader<'_>, table: &Value) {
    /// More than any atlas has.
    const MOST_FIELDS: usize = 50;
    for (key, _) in reader.heap.pairs(table).take(MOST_FIELDS) {
        if let Some(name) =
            key.text().filter(|name| *name != "fps" && nearest(name, ["fps"]).is_some())
        {
            let message =
                format!("`{name}` has no effect in an atlas, so the game ignores this pace");
            reader.report(&rules::IGNORED_OPTION, key, message, "did you mean `fps`?");
        }
    }
}

pub(super) fn needs_animated_atlas(reader: &mut Reader<'_>, at: &Value, name: &str) {
    let message = format!("`{name}` has no effect, because the atlas is a still one");
    reader.report(
        &rules::NEVER_ANIMATED,
        at,
        message,
        r#"give the atlas `atlas_table = "ANIMATION_ATLAS"`"#,
    );
}

type Size = Option<Result<(u32, u32), Diagnostic>>;

fn paths(reader: &mut Reader<'_>, owner: &Mod<'_>, art: &Art<'_>) {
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
}

fn scales(
    reader: &mut Reader<'_>,
    atlas: &Atlas<'_>,
    art: &Art<'_>,
    sizes: [Size; 2],
    moves: bool,
) {
    match sizes {
        [Some(Ok(small)), Some(Ok(large))] if large != (small.0 * 2, small.1 * 2) => {
            // A still sheet may have a few pixels to spare at either scale.
            let [px, py] = atlas.cell.unwrap_or_default();
            let cells = |(width, height): (u32, u32), scale: f64| {
                [f64::from(width) / px, f64::from(height) / py].map(|cells| (cells / scale).round())
            };
            if moves || cells(small, 1.0) != cells(large, 2.0) {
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
