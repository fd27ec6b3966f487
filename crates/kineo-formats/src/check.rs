//! The rules that hold for every format, applied to the model.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use kineo::{Grid, Layer, LayerId, Picture, Player, Rect};
use rayon::prelude::*;

use crate::{Diagnostic, Document, Entry, Images, Place, Severity, rules};

impl Document {
    /// Every error and warning about the document, each once, in the order of files and lines.
    /// The rules of its format are among them if it was read with [`Options::check`](crate::Options::check).
    pub fn findings(&self) -> Vec<Diagnostic> {
        let images: Vec<_> = self.images.ids().collect();
        let cut_short = images.into_par_iter().filter_map(|image| self.images.cut_short(image));
        let mut general = self.diagnostics.clone();
        general.par_extend(cut_short);
        self.with_findings_about(&self.entries, general)
    }

    /// Those of [`Self::findings`] that concern `entries` in particular.
    pub fn findings_about(&self, entries: &[Entry]) -> Vec<Diagnostic> {
        self.with_findings_about(entries, Vec::new())
    }

    fn with_findings_about(
        &self,
        entries: &[Entry],
        mut findings: Vec<Diagnostic>,
    ) -> Vec<Diagnostic> {
        let of_sprites: Vec<_> = entries
            .par_iter()
            .flat_map_iter(|entry| {
                let broken = entry.sprite.as_ref().err().cloned();
                entry
                    .diagnostics
                    .iter()
                    .cloned()
                    .chain(broken)
                    .chain(entry.check_images(&self.images))
            })
            .collect();
        findings.extend(of_sprites);

        // A value that many frames or sprites inherit is reported once, where it was written.
        let mut seen = HashSet::new();
        findings.retain(|finding| {
            let detail =
                if matches!(finding.place, Place::Text(..)) { "" } else { &finding.message };
            finding.severity > Severity::Note
                && seen.insert((finding.rule.code, finding.place.clone(), detail.to_owned()))
        });
        findings.sort_by_cached_key(|finding| {
            let offset = if let Place::Text(_, bytes) = &finding.place { bytes.start } else { 0 };
            (finding.place.path().map(ToOwned::to_owned), offset)
        });
        findings
    }
}

impl Entry {
    /// Reports the images of this sprite that cannot be had, and cells that lie outside theirs.
    /// It reads the headers of images, but decodes none.
    pub fn check_images(&self, images: &Images) -> Vec<Diagnostic> {
        self.check_layers(self.sprite.iter().flat_map(|sprite| sprite.layers()), images)
    }

    /// Reports the cells that lie outside their sheets in the layers that `player` is showing.
    pub fn check_playing(&self, player: &Player, images: &Images) -> Vec<Diagnostic> {
        let layers = player.layers().map(|playing| (playing.id, playing.layer));
        let mut findings = self.check_layers(layers, images);
        findings.retain(|finding| *finding.rule == rules::CELL_OUTSIDE_SHEET);
        findings
    }

    fn check_layers<'a>(
        &self,
        layers: impl Iterator<Item = (LayerId, &'a Layer)>,
        images: &Images,
    ) -> Vec<Diagnostic> {
        // Lazy, since this is asked for each of a sprite's animations and seldom finds anything.
        let origins: LazyCell<HashMap<_, _>, _> =
            LazyCell::new(|| self.origins.iter().map(|origin| (origin.layer, origin)).collect());
        let (mut findings, mut sizes, mut reported) = (Vec::new(), HashMap::new(), HashSet::new());
        for (id, layer) in layers {
            let frames = layer.frames.items().iter().enumerate();
            let outside = frames.filter_map(|(index, frame)| {
                let picture = frame.picture.as_ref()?;
                let size = sizes.entry(picture.image).or_insert_with(|| {
                    images.size(picture.image).map_err(|missing| findings.push(missing)).ok()
                });
                let (width, height) = (*size)?;
                let sheet = Rect::new(0, 0, width, height);
                let shown = picture.source.intersection(sheet).area();
                (shown < picture.source.area()).then_some((shown > 0, index, picture, sheet))
            });
            // One finding for a layer: its first cell that is wholly outside, else partly.
            if let Some((_, index, picture, sheet)) = outside.min_by_key(|&(partly, ..)| partly) {
                let origin = origins.get(&id);
                let place = origin.map_or(&self.place, |origin| {
                    origin.frames.get(index).unwrap_or(&origin.place)
                });
                if reported.insert((place, picture.image)) {
                    let grid = origin.and_then(|origin| origin.grid);
                    findings.push(cell_outside(
                        place,
                        picture,
                        images.name(picture.image),
                        sheet,
                        grid,
                    ));
                }
            }
        }
        findings
    }
}

/// Reports a picture that reaches beyond `sheet`, and names the nearest cell that does not.
pub(crate) fn cell_outside(
    place: &Place,
    picture: &Picture,
    image: &str,
    sheet: Rect,
    grid: Option<Grid>,
) -> Diagnostic {
    let source = picture.source;
    let (severity, extent) = match source.intersection(sheet).is_empty() {
        true => (Severity::Error, "is outside"),
        false => (Severity::Warning, "reaches past the edge of"),
    };
    let what = match grid.map(|grid| grid.cell(source)) {
        Some(cell) => format!("cell {},{}", cell.x, cell.y),
        None => {
            format!("the {}x{} frame at {},{}", source.width, source.height, source.x, source.y)
        }
    };
    let (width, height) = (sheet.width, sheet.height);
    let message = format!(
        "{what} {extent} `{image}` ({width}x{height} pixels), where there is nothing to draw"
    );
    let finding = rules::CELL_OUTSIDE_SHEET.at(place, message).with_severity(severity);
    let Some(grid) = grid else { return finding };
    finding.with_hint(match grid.tiles(width, height) {
        (0, _) | (_, 0) => {
            format!("not even one cell of {}x{} pixels fits", grid.first.width, grid.first.height)
        }
        (columns, rows) => {
            let cell = grid.cell(source);
            let (x, y) = (cell.x.clamp(0, columns as i32 - 1), cell.y.clamp(0, rows as i32 - 1));
            format!(
                "the sheet has {columns} x {rows} cells, counted from 0; the nearest is {x},{y}"
            )
        }
    })
}
