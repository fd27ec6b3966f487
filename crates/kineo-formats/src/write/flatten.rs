//! Reducing a sprite to whole pictures, for targets that have no parts or layers.

use image::RgbaImage;
use kineo::{Player, Rect, Repeat, Time, Timeline, Vec2};
use kineo_render::{Film, Look, Script};

use super::{Job, Output};
use crate::document::invalid;
use crate::images::ByPixels;
use crate::{Diagnostic, Entry, Place, limits, rules};

/// The animations of one sprite as pictures of one size.
pub(crate) struct Flat {
    /// The area that each picture covers, from the origin of the sprite.
    pub(crate) canvas: Rect,
    /// The different pictures, in the order in which they first appear.
    pub(crate) pictures: Vec<RgbaImage>,
    pub(crate) animations: Vec<FlatAnimation>,
}

/// One animation in one facing.
pub(crate) struct FlatAnimation {
    /// The animation's name, followed by the facing's where several were flattened.
    pub(crate) name: String,
    /// Indices into [`Flat::pictures`], one for each change of frame.
    pub(crate) frames: Timeline<usize>,
    /// The anchor during the first frame, from the top left corner of the picture.
    pub(crate) anchor: Option<Vec2>,
}

/// Paints the animations of `entry` that `job` asks for, and lists in `output` what that loses.
/// Each facing becomes an animation of its own, unless the job names one.
pub(crate) fn flatten(
    job: &Job<'_>,
    entry: &Entry,
    output: &mut Output,
) -> Result<Flat, Diagnostic> {
    let sprite = entry.sprite.clone()?;
    let mut takes = Vec::new();
    let mut whole: Option<Film> = None;
    for index in job.animations(entry)? {
        let mut player =
            Player::starting(sprite.clone(), index).map_err(kineo_render::Error::from)?;
        let animation = &sprite.animations()[index];
        let views = match job.facing {
            None if animation.compass.facings() > 1 => crate::facings(animation),
            chosen => vec![(String::new(), chosen.unwrap_or(Vec2::SOUTH))],
        };
        for (facing, direction) in views {
            player.face(direction);
            let film = Film::record(&player, &Script::default())?;
            list_losses(entry, &player, &film, output);
            let name =
                [animation.name.as_str(), &facing].join(if facing.is_empty() { "" } else { "_" });
            takes.push((name, film.shots.len(), repeat(&player, &film)));
            match &mut whole {
                Some(whole) => {
                    whole.canvas = whole.canvas.union(film.canvas);
                    whole.shots.extend(film.shots);
                    limits::within(
                        whole.shots.len(),
                        limits::LAYER_FRAMES,
                        "frames",
                        &entry.place,
                    )?;
                }
                None => whole = Some(film),
            }
        }
    }
    // One film for all, so that each image is decoded once and all pictures share a canvas.
    let film = whole.ok_or_else(|| job.document.emptiness())?;
    let (pictures, indices) = distinct_pictures(job, &film, &entry.place)?;

    let corner = Vec2::new(film.canvas.x.into(), film.canvas.y.into());
    let mut shots = film.shots.iter().zip(indices).peekable();
    let animations = takes.into_iter().map(|(name, count, repeat)| {
        let anchor = shots.peek().and_then(|(shot, _)| shot.pose.anchor);
        let frames = shots.by_ref().take(count).map(|(shot, picture)| (picture, shot.duration));
        let frames = Timeline::new(frames, repeat).map_err(|error| invalid(&entry.place, error))?;
        Ok(FlatAnimation {
            name,
            frames,
            anchor: anchor.map(|at| (film.foot + at).project() - corner),
        })
    });
    Ok(Flat {
        canvas: film.canvas,
        pictures,
        animations: animations.collect::<Result<_, Diagnostic>>()?,
    })
}

/// Where the film of `player` loops back to.
fn repeat(player: &Player, film: &Film) -> Repeat {
    let (intro, mut now) = (player.cycle().intro, Time::ZERO);
    let reached = film.shots.iter().position(|shot| {
        now += shot.duration;
        now > intro
    });
    if film.loops { Repeat::From(reached.unwrap_or(0)) } else { Repeat::Once }
}

/// The different pictures of a film, and which of them each shot shows.
fn distinct_pictures(
    job: &Job<'_>,
    film: &Film,
    place: &Place,
) -> Result<(Vec<RgbaImage>, Vec<usize>), Diagnostic> {
    let pixels = film.canvas.area().saturating_mul(film.shots.len() as u64);
    limits::within(pixels, limits::FLAT_PIXELS, "pixels in all frames", place)?;
    let painted = film.draw(&job.document.images, &Look::default(), |_, picture| picture)?;
    let mut known = ByPixels::default();
    let mut number = |picture| {
        let next = known.len();
        *known.entry(picture).or_insert(next)
    };
    let indices: Vec<_> = painted.iter().map(|picture| number(picture.as_raw())).collect();
    let mut pictures = Vec::new();
    for (picture, &index) in painted.into_iter().zip(&indices) {
        pictures.extend((index == pictures.len()).then_some(picture));
    }
    Ok((pictures, indices))
}

fn list_losses(entry: &Entry, player: &Player, film: &Film, output: &mut Output) {
    let animation = player.animation();
    if film.shots.iter().any(|shot| !shot.pose.boxes.is_empty()) {
        output.lose(entry, "its boxes are dropped");
    }
    if animation.beats.items().iter().any(|beat| !beat.events.is_empty()) {
        output.lose(entry, "its events are dropped");
    }
    if player.layers().count() > 1 {
        let message =
            format!("`{}`: its parts and layers are flattened into single pictures", entry.id);
        output.report(rules::REMARK.at(Place::Nowhere, message));
    }
    if let Some(period) = film.unseamless {
        let (name, kept) = (&animation.name, film.duration());
        output.lose(
            entry,
            format!("the layers of `{name}` meet again after {period}, but only {kept} is kept"),
        );
    }
}
