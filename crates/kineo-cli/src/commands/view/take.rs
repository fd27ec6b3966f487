//! Playing what the page asks for.

use kineo::{ImageId, Player, Time, Vec2};
use kineo_formats::{Diagnostic, Place, rules};
use kineo_render::{Film, LONGEST_PERIOD, Look, Script};
use serde::Deserialize;

use super::skim::{Selection, Skimmed};
use super::snapshot::{Shown, Snapshot};

/// What the user has chosen on the page.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Wish {
    sprite: String,
    animation: Option<String>,
    /// The animations that played before this one, each with its seconds.
    after: Vec<(String, f64)>,
    /// Degrees clockwise from north.
    facing: Option<f64>,
    /// The keys of what is not painted; see [`Take::key`].
    hidden: Vec<String>,
    /// The key of the only thing that is painted.
    solo: Option<String>,
    background: [u8; 4],
    /// Cells of one of the sprite's images, to be played in its place.
    skim: Option<Selection>,
}

/// One animation of one sprite, ready to be filmed.
pub(super) struct Take<'a> {
    pub(super) shown: &'a Shown,
    /// At the start of the animation, with the clocks that earlier ones left running.
    pub(super) player: Player,
    pub(super) skimmed: Option<Skimmed>,
    wish: &'a Wish,
}

impl<'a> Take<'a> {
    pub(super) fn new(snapshot: &'a Snapshot, wish: &'a Wish) -> Result<Self, Diagnostic> {
        let shown = snapshot.sprite(&wish.sprite)?;
        let skimmed = wish.skim.as_ref().map(|selection| selection.skim(shown)).transpose()?;
        let mut player = match &skimmed {
            Some(skimmed) => Player::new(skimmed.sprite.clone()),
            None => switched(shown, wish)?,
        };
        player.face(wish.facing.map_or(Vec2::SOUTH, Vec2::from_bearing));
        Ok(Self { shown, player, skimmed, wish })
    }

    /// The name by which a layer is hidden: its part's, or for a plain sprite its own. Names
    /// outlast a switch of animation and an edit of the file, where indices would not.
    pub(super) fn key(&self, part: usize, layer: usize) -> String {
        let part_name = &self.player.sprite().parts()[part].name;
        if !part_name.is_empty() {
            return part_name.clone();
        }
        let playing = self.player.layers().find(|own| (own.id.part, own.id.layer) == (part, layer));
        let name =
            playing.map(|playing| playing.layer.name.clone()).filter(|name| !name.is_empty());
        name.unwrap_or_else(|| format!("layer {}", layer + 1))
    }

    pub(super) fn shows(&self, part: usize, layer: usize) -> bool {
        match &self.wish.solo {
            Some(solo) => *solo == self.key(part, layer),
            None => {
                self.wish.hidden.is_empty() || !self.wish.hidden.contains(&self.key(part, layer))
            }
        }
    }

    pub(super) fn look(&self) -> Look {
        Look { background: self.wish.background, ..Look::default() }
    }

    /// The film without what is hidden. Its canvas is that of the whole sprite.
    pub(super) fn film(&self, script: &Script) -> Result<Film, Diagnostic> {
        let mut film = Film::record(&self.player, script)?;
        for shot in &mut film.shots {
            shot.pose.draws.retain(|draw| self.shows(draw.part, draw.layer));
            let boxes = shot.pose.boxes.drain(..).zip(shot.collisions.drain(..));
            (shot.pose.boxes, shot.collisions) =
                boxes.filter(|(own, _)| self.shows(own.part, 0)).unzip();
        }
        Ok(film)
    }

    /// A film that goes on as the game would if, at its end, it is wound back to the time that
    /// comes with it. There is no such time for an animation that plays once.
    pub(super) fn endless_film(&self) -> Result<(Film, Option<Time>), Diagnostic> {
        let (cycle, loops) = (self.player.cycle(), self.player.animation().beats.repeat().loops());
        let from = cycle.intro.max(cycle.settled);
        let (duration, from) = match cycle.period {
            _ if !loops => (None, None),
            Time::ZERO if from == Time::ZERO => (None, Some(from)),
            // Nothing moves once it has settled, so it rests on its end.
            Time::ZERO => (None, Some(cycle.seamless())),
            period if period > LONGEST_PERIOD.max(cycle.longest) => (None, Some(Time::ZERO)),
            period => (Some(from + period), Some(from)),
        };
        Ok((self.film(&Script { switches: Vec::new(), duration })?, from))
    }
}

/// A player that has been through the wish's earlier animations, and has just begun its last.
fn switched(shown: &Shown, wish: &Wish) -> Result<Player, Diagnostic> {
    let entry = shown.entry();
    let mut names =
        wish.after.iter().map(|(name, _)| Some(name.as_str())).chain([wish.animation.as_deref()]);
    let mut player = entry.player(names.next().flatten())?;
    for (&(_, seconds), next) in wish.after.iter().zip(names) {
        player.advance(Time::from_seconds(seconds).unwrap_or_default());
        player.switch(entry.animation(next)?).map_err(kineo_render::Error::from)?;
    }
    Ok(player)
}

/// The image of this name, if the sprite uses it, with its size. No other image is ever served.
pub(super) fn used_image(shown: &Shown, name: &str) -> Result<(ImageId, (u32, u32)), Diagnostic> {
    let (sprite, images) = (shown.entry().sprite.clone()?, shown.images().images);
    let mut pictures = sprite.layers().flat_map(|(_, layer)| layer.pictures());
    let Some(picture) = pictures.find(|picture| images.name(picture.image) == name) else {
        let message = format!("`{}` uses no image `{name}`", shown.entry().id);
        return Err(rules::UNKNOWN_NAME.at(Place::Nowhere, message));
    };
    Ok((picture.image, images.size(picture.image)?))
}
