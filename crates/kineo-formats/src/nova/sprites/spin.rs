//! The sprite of a `spïn`, or of an image on its own.

use std::sync::Arc;

use kineo::{Clip, Compass, Frame, Layer, Part, Sprite, Time, Timeline};

use super::sheet::{Kind, Request, Sheet};
use super::{Builder, Notes, finished, headings};
use crate::nova::record::{Order, Pace, Reference, Spin, TICK};
use crate::nova::resource::Resource;
use crate::nova::rules::GRID_MISMATCH;
use crate::{Diagnostic, Origin};

impl Builder<'_> {
    pub(super) fn spin(
        &mut self,
        resource: &Resource,
        notes: &mut Notes,
    ) -> Result<Sprite, Diagnostic> {
        let spin = Spin::read(resource)?;
        let Spin { record, reference, across, down } = &spin;
        notes.diagnostics.extend(record.surplus());
        notes.facts.extend(record.fields().map(|(name, words)| {
            (name, words.iter().map(i16::to_string).collect::<Vec<_>>().join(" x "))
        }));
        let tiles = (across.at_least_one(), down.at_least_one());
        let request = Request { record, reference: *reference, tiles, opaque: spin.is_opaque() };
        let sheet = match self.loaded_sheet(&request, notes)? {
            Some(sheet) => sheet,
            None => self.substitute(&request, notes)?,
        };
        let is_cut_unevenly = notes.diagnostics.iter().any(|found| *found.rule == GRID_MISMATCH);
        if self.options.check {
            check_ranges(&spin, notes);
        }
        if (self.options.check || sheet.kind == Kind::Picture) && !is_cut_unevenly {
            notes.diagnostics.extend(mismatches(&spin, &sheet));
        }
        let absence = if sheet.kind == Kind::Elsewhere { ", not loaded" } else { "" };
        notes.facts.push(("image", format!("{}{absence}", sheet.label)));
        let pace = self.paces.get(&resource.key.id).cloned().unwrap_or(Pace::UNKNOWN);
        self.play(resource, &sheet, &pace, notes)
    }

    pub(super) fn image(
        &mut self,
        resource: &Arc<Resource>,
        notes: &mut Notes,
    ) -> Result<Sprite, Diagnostic> {
        let sheet = self.whole_sheet(resource)?;
        self.play(resource, &sheet, &Pace::UNKNOWN, notes)
    }

    /// A sprite whose animation `all` has each frame once. If the game plays them in another way,
    /// that is a second animation.
    fn play(
        &mut self,
        resource: &Resource,
        sheet: &Sheet,
        pace: &Pace,
        notes: &mut Notes,
    ) -> Result<Sprite, Diagnostic> {
        let (count, place) = (sheet.layout.frames, resource.place());
        self.document.budget.charge(count as usize, &place)?;
        if matches!(pace.order, Order::Returning | Order::Headings) {
            self.document.budget.charge(count as usize * 2, &place)?;
        }
        let each = self.options.frame_time.or(pace.frame).unwrap_or(TICK);
        if count > 1 || sheet.kind == Kind::Elsewhere {
            notes.facts.push(("speed", describe(pace, each, self.options.frame_time.is_some())));
        }
        let grid = Some(sheet.layout.grid);
        notes.origins.push(Origin { place, grid, ..Origin::default() });
        finished(animate(sheet, pace, each), resource)
    }
}

fn animate(sheet: &Sheet, pace: &Pace, each: Time) -> Result<Sprite, kineo::Error> {
    let count = sheet.layout.frames;
    let view = |indices: &mut dyn Iterator<Item = u32>| {
        let time = |index| if index == 0 { each * pace.hold } else { each };
        let frames = indices.map(|index| (Frame::from(sheet.picture(index)), time(index)));
        Ok(vec![Layer::new("", Timeline::new(frames, pace.repeat)?)])
    };
    let mut part = Part::default();
    let mut add =
        |name: &str, views, compass| part.add_animation(Clip { name: name.into(), views }, compass);
    let mut animations = vec![add("all", vec![view(&mut (0..count))?], Compass::default())?];
    if pace.order == Order::Returning && count > 2 {
        let returning = view(&mut (1..count).flat_map(|index| [0, index]))?;
        animations.push(add("returning", vec![returning], Compass::default())?);
    } else if pace.order == Order::Headings && count > 1 {
        let views = (0..count).map(|index| view(&mut (index..=index)));
        animations.push(add("heading", views.collect::<Result<_, _>>()?, headings(count))?);
    }
    Sprite::new(vec![part], animations)
}

/// The speed of a sprite, and where it comes from.
fn describe(pace: &Pace, each: Time, chosen: bool) -> String {
    let rate = (100.0 / each.seconds()).round() / 100.0;
    let source = pace.source.as_ref().map(ToString::to_string).unwrap_or_default();
    let reason = match pace.frame {
        _ if chosen => "from --fps".to_owned(),
        Some(_) => format!("from {source}"),
        None => "assumed".to_owned(),
    };
    let order = match pace.order {
        Order::Forward => String::new(),
        Order::Returning => format!("; {source} returns to frame 0 after each other one"),
        Order::Random => format!("; {source} picks its frames at random"),
        Order::Headings => format!("; {source} uses its frames as headings"),
    };
    format!("{rate} frames a second, {reason}{order}")
}

fn check_ranges(spin: &Spin<'_>, notes: &mut Notes) {
    let Reference { image, width, height, .. } = spin.reference;
    for (word, what) in [
        (image, "id of the image"),
        (width, "frame width"),
        (height, "frame height"),
        (spin.across, "number of frames across"),
        (spin.down, "number of frames down"),
    ] {
        notes.expect(&spin.record, word, what, [0, i16::MAX]);
    }
}

/// Where the record says something else than its image. Zeros say nothing.
fn mismatches(spin: &Spin<'_>, sheet: &Sheet) -> Vec<Diagnostic> {
    let Spin { record, reference: Reference { width, height, .. }, across, down } = spin;
    let (label, layout, mut findings) = (&sheet.label, sheet.layout, Vec::new());
    let said = |words: [i16; 2]| {
        let [first, second] = words.map(u32::try_from);
        first.ok().zip(second.ok()).filter(|&pair| pair != (0, 0))
    };
    if sheet.kind == Kind::Elsewhere {
        return findings;
    }
    let actual = (layout.grid.first.width, layout.grid.first.height);
    if let Some(size) = said([width.value, height.value]).filter(|&size| size != actual) {
        let message = format!(
            "the size is {}x{}, but the game draws the {}x{} frames of {label}",
            size.0, size.1, actual.0, actual.1
        );
        let wrong = if size.0 == actual.0 { height } else { width };
        let hint = format!("set the size to {} {}", actual.0, actual.1);
        findings.push(GRID_MISMATCH.at(record.place(wrong.offset), message).with_hint(hint));
    }
    let Some((columns, rows)) = said([across.value, down.value]) else { return findings };
    let fitting = match sheet.kind {
        Kind::Picture => layout.columns,
        _ if columns > 0 && layout.frames % columns == 0 => columns,
        _ => layout.frames,
    };
    let fitting = (fitting, layout.frames / fitting);
    if columns * rows != layout.frames || (sheet.kind == Kind::Picture && columns != fitting.0) {
        let held = match sheet.kind {
            Kind::Picture => format!("{} x {}", fitting.0, fitting.1),
            _ => layout.frames.to_string(),
        };
        let message = format!(
            "the tiles make {columns} x {rows} frames, but {label} has {held}, so the game may play the wrong ones"
        );
        let wrong = if columns == fitting.0 { down } else { across };
        let hint = format!("set the tiles to {} {}", fitting.0, fitting.1);
        findings.push(GRID_MISMATCH.at(record.place(wrong.offset), message).with_hint(hint));
    }
    findings
}
