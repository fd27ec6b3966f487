//! Writing layers, and the sheets that they are cut from.

use std::collections::{BTreeMap, HashMap};

use kineo::{Change, Effect, Frame, Grid, ImageId, Layer, LayerId, Picture, Repeat, Solid};
use kineo::{Time, Timeline, Vec2};
use toml::{Table, Value};

use super::text::{Fill, hoist, number, numbers, point, rect, vector, word};
use crate::native::keys::{BLENDS, EASINGS, NONE, SIDES};
use crate::{Entry, Images, Names, file_name};

/// The sheets that the layers written so far use.
pub(super) struct Sheets<'a> {
    images: &'a Images,
    grids: HashMap<LayerId, Grid>,
    names: Names,
    known: HashMap<(ImageId, Option<Grid>), usize>,
    /// Each sheet's name, image and grid, in the order of first use.
    pub(super) list: Vec<(String, ImageId, Option<Grid>)>,
}

impl<'a> Sheets<'a> {
    pub(super) fn new(entry: &Entry, images: &'a Images) -> Self {
        let grids = entry.origins.iter().filter_map(|origin| Some((origin.layer, origin.grid?)));
        Self {
            images,
            grids: grids.collect(),
            names: Names::default(),
            known: HashMap::new(),
            list: Vec::new(),
        }
    }

    /// The keys for the layers of one view of a clip. `boxed` says whether a picture there would
    /// stand in a box unless told not to.
    pub(super) fn layers(
        &mut self,
        part: usize,
        clip: usize,
        layers: &[Layer],
        boxed: bool,
    ) -> Table {
        let write = |(index, layer)| self.layer(LayerId { part, clip, layer: index }, layer, boxed);
        let mut tables: Vec<_> = layers.iter().enumerate().map(write).collect();
        match &mut tables[..] {
            [only] if !only.contains_key("name") => std::mem::take(only),
            _ => Table::from_iter([("layers".to_owned(), tables.into())]),
        }
    }

    fn layer(&mut self, id: LayerId, layer: &Layer, boxed: bool) -> Table {
        let first =
            layer.pictures().next().map(|first| Grid::new(first.source.width, first.source.height));
        let fits = |grid: &Grid| {
            !grid.first.is_empty()
                && layer
                    .pictures()
                    .all(|picture| grid.rect(grid.cell(picture.source)) == picture.source)
        };
        let grid = self.grids.get(&id).copied().into_iter().chain(first).find(fits);
        let mut frames: Vec<_> =
            layer.frames.items().iter().map(|frame| self.look(frame, grid, boxed)).collect();

        let mut table = Table::new();
        table.set_if(!layer.name.is_empty(), "name", layer.name.as_str());
        table.extend(hoist(frames.iter_mut().filter(|frame| !frame.is_empty())));
        let usual = pace(&mut table, &layer.frames);
        let frames = frames.into_iter().zip(layer.frames.iter());
        let frames = frames.map(|(look, (frame, time))| list_item(frame, look, grid, time, usual));
        table.set("frames", frames.collect::<Vec<_>>());
        let effects: Vec<_> = layer.effects.iter().map(effect).collect();
        table.set_if(!effects.is_empty(), "effects", effects);
        table.set_if(layer.world_clock, "world_clock", true);
        table.set_if(layer.turns, "turns", true);
        table
    }

    /// How a frame is painted. It is empty only if the frame has no picture.
    fn look(&mut self, frame: &Frame, grid: Option<Grid>, boxed: bool) -> Table {
        let mut table = Table::new();
        let Some(picture) = frame.picture else { return table };
        let plain = Picture::new(picture.image, picture.source);
        table.set("sheet", self.sheet(picture.image, grid));
        table.set_if(picture.position != Vec2::ZERO, "offset", point(picture.position));
        table.set_if(picture.flip_x, "flip_x", true);
        table.set_if(picture.flip_y, "flip_y", true);
        table.set_if(picture.alpha < 1.0, "alpha", number(picture.alpha.max(0.0)));
        table.set_if(picture.angle != 0.0, "angle", number(picture.angle));
        table.set_if(picture.pivot != plain.pivot, "hinge", point(picture.pivot));
        table.set_some(
            "blend",
            word(&BLENDS, picture.blend).filter(|_| picture.blend != plain.blend),
        );
        table.set_some("depth", frame.solid.as_deref().map(solid).or(boxed.then(|| NONE.into())));
        table
    }

    fn sheet(&mut self, image: ImageId, grid: Option<Grid>) -> &str {
        let index = *self.known.entry((image, grid)).or_insert_with(|| {
            let name = self.images.name(image).rsplit(['/', '\\']).next().unwrap_or_default();
            let stem = name.split('.').next().unwrap_or_default();
            self.list.push((self.names.unique(&file_name(stem)), image, grid));
            self.list.len() - 1
        });
        &self.list[index].0
    }
}

/// Writes the rate and the repeat of `timeline`, and returns the usual length of a frame.
pub(super) fn pace<T>(table: &mut Table, timeline: &Timeline<T>) -> Time {
    let mut counts = BTreeMap::new();
    timeline.iter().for_each(|(_, time)| *counts.entry(time).or_insert(0) += 1);
    let commonest = counts.into_iter().rev().max_by_key(|&(_, count)| count);
    let usual = commonest.map_or(Time::SECOND, |(time, _)| time);
    let fps = (1.0 / usual.seconds()).round();
    match Time::per_frame(fps) == Some(usual) && fps <= 1000.0 {
        true => table.set("fps", number(fps)),
        false => table.set("seconds", number(usual.seconds())),
    }
    match timeline.repeat() {
        Repeat::Once => table.set("repeat", "once"),
        Repeat::From(intro) => table.set_if(intro > 0, "intro", intro as i64),
    }
    usual
}

/// How many times longer than `usual` a frame of this length is.
pub(super) fn hold(time: Time, usual: Time) -> Value {
    number(time.ticks() as f64 / usual.ticks() as f64)
}

fn list_item(frame: &Frame, look: Table, grid: Option<Grid>, time: Time, usual: Time) -> Value {
    let mut table = Table::new();
    match (frame.picture, grid) {
        (Some(picture), Some(grid)) => {
            let cell = grid.cell(picture.source);
            table.set("cell", numbers([cell.x, cell.y]));
        }
        (picture, _) => table.set_some("rect", picture.map(|picture| rect(picture.source))),
    }
    match time % usual == Time::ZERO && time <= usual * 1000 {
        true => table.set_if(time != usual, "hold", hold(time, usual)),
        false => table.set("seconds", number(time.seconds())),
    }
    table.extend(look);
    match (table.len(), table.get("cell")) {
        (0, _) => NONE.into(),
        (1, Some(cell)) => cell.clone(),
        _ => table.into(),
    }
}

fn solid(solid: &Solid) -> Value {
    let mut table = Table::new();
    table.set("position", vector(solid.position));
    table.set("size", vector(solid.size));
    table.set_if(solid.wall != 0.0, "wall", number(solid.wall));
    table.set_if(solid.upright, "upright", true);
    table.set_if(solid.lift != 0.0, "lift", number(solid.lift));
    table.set_if(solid.overlay, "overlay", true);
    table.into()
}

fn effect(effect: &Effect) -> Table {
    let mut table = Table::new();
    match effect.change {
        Change::Move(distance) => table.set("move", vector(distance)),
        Change::Slide(side) => table.set_some("slide", word(&SIDES, side)),
    }
    table.set_if(effect.from != 0.0, "from", number(effect.from));
    table.set_if(effect.to != 1.0, "to", number(effect.to));
    table.set_if(effect.delay != Time::ZERO, "delay", number(effect.delay.seconds()));
    table.set("seconds", number(effect.duration.seconds()));
    let named = word(&EASINGS, effect.easing).map(Value::from);
    table.set("ease", named.unwrap_or_else(|| numbers(effect.easing.points())));
    table
}
