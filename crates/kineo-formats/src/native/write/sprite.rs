//! Writing parts and animations.

use std::collections::{BTreeMap, HashSet};

use kineo::{Animation, Body, Compass, Part, Placement, Sprite, Track, Vec2, Vec3};
use toml::{Table, Value};

use super::layers::{Sheets, hold, pace};
use super::motion;
use super::text::{Fill, hoist, point, rect, vector};
use crate::Names;
use crate::native::pace::pacemaker;

pub(super) struct Writer<'a> {
    sprite: &'a Sprite,
    animations: &'a [Animation],
    pub(super) sheets: Sheets<'a>,
    /// Whether the first part is written as the animations' own layers.
    own: bool,
    parts: Vec<NamedPart>,
    /// The names of the views that the animations show, by index. Empty if no clip needs them.
    views: BTreeMap<usize, String>,
    /// The names that had to change because another of their kind has them.
    pub(super) renamed: Vec<(String, String)>,
}

struct NamedPart {
    index: usize,
    name: String,
    clips: Vec<String>,
    rest: Placement,
}

impl<'a> Writer<'a> {
    pub(super) fn new(sprite: &'a Sprite, animations: &'a [Animation], sheets: Sheets<'a>) -> Self {
        let own = is_own_part(sprite, animations);
        let mut renamed = Vec::new();
        let parts = &sprite.parts()[usize::from(own)..];
        let names = distinct(parts.iter().map(|part| &part.name), &mut renamed);
        let named = |((part, name), index): ((&Part, String), usize)| NamedPart {
            index,
            name,
            clips: distinct(part.clips.iter().map(|clip| &clip.name), &mut renamed),
            rest: motion::rest(animations, index),
        };
        let named = parts.iter().zip(names).zip(usize::from(own)..).map(named).collect();

        let (mut views, mut names) = (BTreeMap::new(), Names::default());
        if parts.iter().flat_map(|part| &part.clips).any(|clip| clip.views.len() > 1) {
            // Animations with facings come first, so that views are named after those.
            let mut in_order: Vec<_> = animations.iter().collect();
            in_order.sort_by_key(|animation| animation.facings.len() == 1);
            for animation in in_order {
                for (facing, (name, _)) in animation.facings.iter().zip(motion::sectors(animation))
                {
                    views.entry(facing.view).or_insert_with(|| names.unique(&name));
                }
            }
        }
        Self { sprite, animations, sheets, own, parts: named, views, renamed }
    }

    pub(super) fn parts(&mut self) -> Table {
        (0..self.parts.len())
            .map(|at| (self.parts[at].name.clone(), self.part(at).into()))
            .collect()
    }

    pub(super) fn animations(&mut self) -> Table {
        let names =
            distinct(self.animations.iter().map(|animation| &animation.name), &mut self.renamed);
        let named = names.into_iter().zip(self.animations);
        named
            .map(|(name, animation)| (name.clone(), self.animation(&name, animation).into()))
            .collect()
    }

    fn part(&mut self, at: usize) -> Table {
        let NamedPart { index, rest, clips: ref names, .. } = self.parts[at];
        let Part { clips, persistent, body, .. } = &self.sprite.parts()[index];
        let mut table = Table::new();
        table.set_if(rest.position != Vec3::ZERO, "position", vector(rest.position));
        table.set_some("size", rest.size.map(vector));
        table.set_if(!body.collision.is_empty(), "collision", body.collision.as_str());
        table.set_some("group", body.group.as_deref());
        table.set_some("height_shape", body.height_shape.as_deref());
        table.set_if(body.padding != Vec2::ZERO, "padding", point(body.padding));
        table.set_if(*persistent, "persistent", true);

        let (boxed, mut written) = (rest.size.is_some_and(|size| size.z > 0.0), Table::new());
        for (number, (clip, name)) in clips.iter().zip(names).enumerate() {
            let mut layers = |view| self.sheets.layers(index, number, clip.layers(view), boxed);
            if clip.views.len() <= 1 {
                written.set(name, layers(0));
                continue;
            }
            let mut views: Vec<_> = self.views.keys().map(|&view| layers(view)).collect();
            let mut common = hoist(&mut views);
            common.set("views", named(self.views.values().cloned().zip(views)));
            written.set(name, common);
        }
        table.set_if(!written.is_empty(), "clips", written);
        table
    }

    fn animation(&mut self, name: &str, animation: &Animation) -> Table {
        let own_clip =
            animation.tracks.first().filter(|_| self.own).and_then(|track| track.as_ref()?.clip);
        let (names, mut sectors): (Vec<_>, Vec<_>) = motion::sectors(animation).into_iter().unzip();
        let has_facings = names != ["s"];
        let beats = animation.beats.items().len();
        let mut facings = Vec::new();
        for (facing, name) in animation.facings.iter().zip(&names) {
            let mut table = own_clip.map_or_else(Table::new, |clip| {
                let layers = self.sprite.parts()[0].clips[clip].layers(facing.view);
                self.sheets.layers(0, clip, layers, self.sprite.size().z > 0.0)
            });
            table.set_some("anchor", motion::anchor(at_most(beats, &facing.anchors)));
            let view = self.views.get(&facing.view).filter(|&view| !has_facings || view != name);
            table.set_some("view", view.cloned());
            facings.push(table);
        }

        let mut table = hoist(&mut facings);
        if own_clip.is_none() {
            table.set("length", beats as i64);
            let usual = pace(&mut table, &animation.beats);
            let mut holds: Vec<_> =
                animation.beats.iter().map(|(_, time)| hold(time, usual)).collect();
            while holds.pop_if(|hold| *hold == Value::Integer(1)).is_some() {}
            table.set_if(!holds.is_empty(), "timing", holds);
        }
        let events = events(animation);
        table.set_if(!events.is_empty(), "events", events);
        table.set_some("canvas", animation.canvas.map(rect));

        let (mut tracks, mut paths) = (Vec::new(), vec![Vec::new(); facings.len()]);
        for part in &self.parts {
            let mut entry = self.track(part, name, animation.tracks[part.index].as_ref());
            if animation.tracks[part.index].is_some() {
                let own = animation.facings.iter().map(|facing| {
                    let path = facing.paths.get(part.index).map_or(&[][..], Vec::as_slice);
                    motion::path(at_most(beats, path), part.rest)
                });
                let mut own: Vec<_> = own.collect();
                entry.extend(hoist(&mut own));
                paths.iter_mut().zip(own).for_each(|(all, own)| all.push((part.name.clone(), own)));
            }
            tracks.push((part.name.clone(), entry));
        }
        set_parts(&mut table, tracks);
        for ((sector, facing), paths) in sectors.iter_mut().zip(facings).zip(paths) {
            sector.extend(facing);
            set_parts(sector, paths);
        }
        table.set_if(has_facings, "facings", named(names.into_iter().zip(sectors)));
        table
    }

    fn track(&self, part: &NamedPart, animation: &str, track: Option<&Track>) -> Table {
        let mut table = Table::new();
        let Some(track) = track else {
            table.set("hidden", true);
            return table;
        };
        let persistent = self.sprite.parts()[part.index].persistent;
        match track.clip {
            Some(clip) => {
                let implied =
                    !persistent && (part.clips.len() == 1 || part.clips[clip] == animation);
                table.set_if(!implied, "play", part.clips[clip].as_str());
            }
            None => table.set_if(!persistent && !part.clips.is_empty(), "keep_clip", true),
        }
        table.set_if(track.reset == persistent, "reset", track.reset);
        table.set_some("collision", track.collision.as_deref());
        table
    }
}

/// `animation` as it looks in one direction only.
pub(super) fn seen_from(direction: Vec2, animation: &Animation) -> Animation {
    let facing = animation.facings[animation.compass.pick(direction)].clone();
    Animation { compass: Compass::default(), facings: vec![facing], ..animation.clone() }
}

/// Whether the sprite's first part is no more than layers that each animation plays from the start.
fn is_own_part(sprite: &Sprite, animations: &[Animation]) -> bool {
    let Some(part) = sprite.parts().first() else { return false };
    let plays_layers = |animation: &Animation| {
        let Some(Track { clip: Some(clip), reset: true, collision: None }) = animation.tracks[0]
        else {
            return false;
        };
        let layers = part.clips[clip].layers(animation.facings[0].view);
        let mut placements =
            animation.facings.iter().filter_map(|facing| facing.paths.first()).flatten();
        pacemaker(layers, |layer| &layer.frames)
            .is_some_and(|layer| layer.frames.map(|_| ()) == animation.beats.map(|_| ()))
            && placements.all(|placement| *placement == Placement::default())
    };
    part.name.is_empty()
        && !part.persistent
        && part.body == Body::default()
        && animations.iter().all(plays_layers)
}

fn events(animation: &Animation) -> Table {
    let beats = animation.beats.items().iter().enumerate();
    let events = beats.filter_map(|(frame, beat)| match &beat.events[..] {
        [] => None,
        [only] => Some((frame.to_string(), only.as_str().into())),
        several => Some((frame.to_string(), several.to_vec().into())),
    });
    events.collect()
}

fn at_most<T>(count: usize, items: &[T]) -> &[T] {
    &items[..items.len().min(count)]
}

fn named(tables: impl IntoIterator<Item = (String, Table)>) -> Table {
    tables.into_iter().map(|(name, table)| (name, table.into())).collect()
}

/// Lists the parts about which there is something to say.
fn set_parts(table: &mut Table, parts: Vec<(String, Table)>) {
    let parts = named(parts.into_iter().filter(|(_, part)| !part.is_empty()));
    table.set_if(!parts.is_empty(), "parts", parts);
}

/// `names` as keys of one table. Those that had to change are added to `renamed`.
fn distinct<'a>(
    names: impl Iterator<Item = &'a String> + Clone,
    renamed: &mut Vec<(String, String)>,
) -> Vec<String> {
    let (mut spare, mut seen) = (Names::default(), HashSet::new());
    names.clone().for_each(|name| _ = spare.unique(name));
    let key = |name: &'a String| {
        if seen.insert(name) {
            return name.clone();
        }
        let other = spare.unique(name);
        renamed.push((name.clone(), other.clone()));
        other
    };
    names.map(key).collect()
}
