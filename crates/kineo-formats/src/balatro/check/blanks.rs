//! Frames that show nothing.

use std::collections::{BTreeMap, HashMap};

use image::{GenericImageView, RgbaImage};
use kineo::{ImageId, Layer, Rect};
use rayon::prelude::*;

use crate::balatro::layer::FACE;
use crate::balatro::rules;
use crate::{Diagnostic, Entry, Images, Origin, Place};

/// The words by which a comment says that the transparent frames of a file's cards are meant.
pub(in crate::balatro) const BLANK_ON_PURPOSE: &str = "blank on purpose";

/// Reports faces that blink out. Only the sheets of animated faces are decoded, each once.
pub(super) fn blank_frames(entries: &mut [Entry], images: &Images) {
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
