//! Describing a take to the page: its shots, and a row of frames for each layer.

use std::collections::{BTreeMap, BTreeSet};

use kineo::{Grid, Playing, Time, Timeline};
use kineo_formats::{Diagnostic, facings};
use kineo_render::{Film, MAX_SHOTS, Shot, collision_colour};
use serde_json::{Value, json};

use super::skim::Pace;
use super::take::Take;
use crate::json;

pub(super) fn describe(take: &Take<'_>) -> Result<Value, Diagnostic> {
    let (film, loop_from) = take.endless_film()?;
    let (player, end) = (&take.player, film.duration());
    let animation = player.animation();

    let starts = film
        .shots
        .iter()
        .scan(Time::ZERO, |clock, shot| Some(std::mem::replace(clock, *clock + shot.duration)));
    let shots = film.shots.iter().zip(starts).map(|(own, start)| shot(&film, own, start));
    let collisions: BTreeSet<_> = film.shots.iter().flat_map(|shot| &shot.collisions).collect();
    let colours: BTreeMap<_, _> =
        collisions.into_iter().map(|name| (name, collision_colour(name))).collect();

    let events = steps(&animation.beats, Time::ZERO, end).flat_map(|(start, beat)| {
        let names = animation.beats.items()[beat].events.iter();
        names.map(move |name| json!({ "start": start.seconds(), "name": name }))
    });
    let facings = facings(animation).into_iter();
    let facings = facings.map(|(name, way)| json!({ "name": name, "bearing": way.bearing() }));
    Ok(json!({
        "animation": animation.name,
        "duration": end.seconds(),
        "loopFrom": loop_from.map(Time::seconds),
        "canvas": json::rect(film.canvas),
        "shots": shots.collect::<Vec<_>>(),
        "colours": colours,
        "rows": rows(take, end),
        "images": images(take),
        "events": events.take(MAX_SHOTS).collect::<Vec<_>>(),
        "facings": facings.collect::<Vec<_>>(),
        "facing": animation.compass.pick(player.direction()),
        "turns": player.layers().any(|playing| playing.layer.turns),
        "skim": take.skimmed.as_ref().map(|skim| json!({ "lua": skim.lua, "options": skim.options })),
    }))
}

fn shot(film: &Film, shot: &Shot, start: Time) -> Value {
    let boxes = shot.pose.boxes.iter().zip(&shot.collisions).map(|(own, collision)| {
        json!({
            "position": json::vec3(own.position),
            "size": json::vec3(own.size),
            "collision": collision,
        })
    });
    json!({
        "start": start.seconds(),
        "boxes": boxes.collect::<Vec<_>>(),
        "anchor": shot.pose.anchor.map(|anchor| json::vec3(film.foot + anchor)),
    })
}

/// A row for each layer that plays, and for each part that is only a box.
fn rows(take: &Take<'_>, end: Time) -> Vec<Value> {
    let mut layers = take.player.layers().peekable();
    let mut rows = Vec::new();
    for (part, _) in
        take.player.animation().tracks.iter().enumerate().filter(|(_, track)| track.is_some())
    {
        let own: Vec<_> =
            std::iter::from_fn(|| layers.next_if(|next| next.id.part == part)).collect();
        rows.extend(own.iter().map(|playing| row(take, playing, end)));
        if own.is_empty() {
            rows.push(json!({
                "key": take.key(part, 0),
                "detail": "box only",
                "shown": take.shows(part, 0),
                "grid": null,
            "pace": null,
                "frames": [],
                "steps": [],
            }));
        }
    }
    rows
}

fn row(take: &Take<'_>, playing: &Playing<'_>, end: Time) -> Value {
    let Playing { id, layer, clock } = *playing;
    let part = &take.player.sprite().parts()[id.part];
    let frames = layer.frames.items().iter().map(|frame| {
        let cell = |picture: kineo::Picture| json!({ "image": picture.image.0, "source": json::rect(picture.source) });
        frame.picture.map(cell)
    });
    let origin = take.shown.entry().origins.iter().find(|origin| origin.layer == id);
    let (grid, unit) = match &take.skimmed {
        Some(skimmed) => (Some(skimmed.grid), None),
        None => origin.map_or((None, None), |origin| (origin.grid, origin.unit)),
    };
    let pace = Pace::of(layer, grid, unit);
    let clip = &part.clips[id.clip].name;
    let detail = match id.layer {
        _ if part.name.is_empty() => String::new(),
        0 => clip.clone(),
        further => format!("{clip}, layer {}", further + 1),
    };
    let grid = grid
        .map(|Grid { first, spacing }| json!({ "first": json::rect(first), "spacing": spacing }));
    let steps = steps(&layer.frames, clock, end)
        .map(|(start, frame)| json!({ "start": start.seconds(), "frame": frame }));
    json!({
        "key": take.key(id.part, id.layer),
        "detail": detail,
        "shown": take.shows(id.part, id.layer),
        "grid": grid,
        "pace": pace,
        "frames": frames.collect::<Vec<_>>(),
        "steps": steps.collect::<Vec<_>>(),
    })
}

/// Each item that shows before `end`, with its start, on a timeline whose clock is at `clock`.
fn steps<T>(timeline: &Timeline<T>, clock: Time, end: Time) -> impl Iterator<Item = (Time, usize)> {
    let step = move |start: Time| (start, timeline.index_at(clock + start));
    let next = move |&(start, index): &(Time, usize)| {
        timeline.after(index).filter(|_| timeline.items().len() > 1)?;
        Some(start + timeline.remaining(clock + start)?).filter(|&next| next < end).map(step)
    };
    std::iter::successors(Some(step(Time::ZERO)), next).take(MAX_SHOTS)
}

/// The name and size of each image that plays, by its number.
fn images(take: &Take<'_>) -> Value {
    let images = take.shown.images().images;
    let pictures = take.player.layers().flat_map(|playing| playing.layer.pictures());
    let used: BTreeSet<_> = pictures.map(|picture| picture.image).collect();
    let describe = |image| json!({ "name": images.name(image), "size": images.size(image).ok() });
    used.into_iter().map(|image| (image.0.to_string(), describe(image))).collect()
}
