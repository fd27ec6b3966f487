//! Multi-entity sheets: parts with boxes and clips, and animations that move them.

use std::collections::HashMap;

use kineo::{
    Animation, Beat, Body, Facing, Part, Placement, Repeat, Sprite, Timeline, Track, Vec2, Vec3,
};

use super::compass::compass;
use super::keywords::{COLLISIONS, DOCTYPES, Doctype, FLIP_DIRS, RAMPS};
use super::layer::{DEFAULT_TIME, View, Wearer, seconds};
use super::reader::Reader;
use super::rules;
use super::tree::Tree;
use super::value::Json;
use crate::document::invalid;
use crate::{Diagnostic, limits};

/// A part as it is written.
pub(super) struct PartDefinition<'a> {
    pub(super) json: Json<'a>,
    pub(super) position: Vec3,
    pub(super) size: Vec3,
    pub(super) persistent: bool,
    pub(super) tree: Tree<'a>,
}

/// An animation as it is written.
pub(super) struct AnimationDefinition<'a> {
    pub(super) json: Json<'a>,
    pub(super) frame_count: usize,
    /// The index of the facing that is mirrored, if one is.
    pub(super) mirrored: Option<usize>,
    /// For each part, its member of `partAnims`.
    pub(super) tracks: Vec<Option<Json<'a>>>,
}

impl<'a> Reader<'_, 'a> {
    pub(super) fn entity(&mut self, root: Json<'a>) -> Result<Sprite, Diagnostic> {
        let size = self.required(root, "baseSize", "this sheet").vector();
        let written = root.get("anims").members();
        let mirrors = written.iter().any(|&animation| mirrored_facing(animation).is_some());
        let sides: &[bool] = if mirrors { &[false, true] } else { &[false] };

        let parts = root.get("parts").members().into_iter();
        let parts: Vec<_> =
            parts.map(|part| self.part_definition(part, sides.len())).collect::<Result<_, _>>()?;
        let height: usize = parts.iter().map(|part| part.tree.height().max(1)).sum();
        let place = self.findings.place(root);
        limits::within(height, limits::STACKED_LAYERS, "layers at once", &place)?;
        let slots = parts.iter().zip(0..).map(|(part, slot)| (part.json.key(), slot)).collect();
        let animations =
            written.into_iter().map(|json| self.animation_definition(json, &parts, &slots));
        let animations: Vec<_> = animations.collect::<Result<_, _>>()?;
        if self.options.check {
            self.check_entity(root, &parts, &animations);
        }

        if animations.is_empty() {
            return Err(self.no_animations(root));
        }
        let built = parts.iter().enumerate().map(|(index, part)| self.part(index, part, sides));
        let built = built.collect::<Result<_, _>>()?;
        let animations = animations.iter().map(|animation| self.animation(animation, &parts, size));
        let sprite = Sprite::new(built, animations.collect::<Result<_, _>>()?);
        Ok(sprite.map_err(|error| invalid(place, error))?.with_size(size))
    }

    /// The member `key` of `object`, without which the game fails.
    fn required(&mut self, object: Json<'a>, key: &str, owner: &str) -> Json<'a> {
        let member = object.get(key);
        if !member.truthy() {
            let message = format!("{owner} has no `{key}`, so the game fails");
            let hint = match key {
                "anims" => "give the part its clips, as in `\"anims\": { \"SUB\": [...] }`",
                "posFrames" => "list x, y and z for each frame; zeros leave the part at its `pos`",
                _ => "add it, as an object with `x`, `y` and `z`",
            };
            self.findings.report(&rules::INCOMPLETE_ENTITY, object, message, hint);
        }
        member
    }

    fn part_definition(
        &mut self,
        json: Json<'a>,
        sides: usize,
    ) -> Result<PartDefinition<'a>, Diagnostic> {
        let owner = format!("part `{}`", json.key());
        let [position, size, clips] =
            ["pos", "size", "anims"].map(|key| self.required(json, key, &owner));
        let doctype = clips.get("DOCTYPE");
        let directional = doctype.keyword(DOCTYPES) == Some(Doctype::Directional);
        let tree = self.tree(clips, directional, sides)?;
        if directional && !tree.stacks.is_empty() {
            let message = format!("{owner} has directions but no facing, so the game fails");
            let hint = "use single-direction clips, and turn the whole with `flipDir`";
            self.findings.report(&rules::DIRECTIONS_IN_PART, doctype, message, hint);
        }
        let persistent = json.get("persistAnim").truthy();
        Ok(PartDefinition {
            json,
            position: position.vector(),
            size: size.vector(),
            persistent,
            tree,
        })
    }

    fn animation_definition(
        &mut self,
        json: Json<'a>,
        parts: &[PartDefinition<'a>],
        slots: &HashMap<&str, usize>,
    ) -> Result<AnimationDefinition<'a>, Diagnostic> {
        let frame_count = json.get("frameCount").or_zero() as usize;
        let timed = seconds(json.get("time")).is_some();
        for (key, _) in [("time", timed), ("frameCount", frame_count > 0)].iter().filter(|k| !k.1) {
            let message = format!(
                "`{}` has no `{key}` above 0, so the game cannot tell where its parts are",
                json.key()
            );
            let hint =
                "`time` is the seconds of one frame of `posFrames`, `frameCount` their number";
            self.findings.report(&rules::MISSING_PACE, json.get(key).or(json), message, hint);
        }

        let (frame_count, mirrored) = (frame_count.max(1), mirrored_facing(json));
        let place = self.findings.place(json.get("frameCount").or(json));
        self.document.budget.charge(frame_count.max(parts.len()), &place)?;
        let mut tracks = vec![None; parts.len()];
        for track in json.get("partAnims").written_members() {
            let name = track.key();
            if let Some(&slot) = slots.get(name) {
                self.document.budget.charge(frame_count, &place)?;
                self.required(track, "posFrames", &format!("`{name}` in `{}`", json.key()));
                tracks[slot] = Some(track);
            } else if self.options.check {
                let message = format!("there is no part `{name}`, so the game ignores this entry");
                let finding = rules::UNKNOWN_PART.at(self.findings.key_place(track), message);
                self.findings.unknown(finding, name, parts.iter().map(|part| part.json.key()));
            }
        }
        Ok(AnimationDefinition { json, frame_count, mirrored, tracks })
    }

    fn part(
        &mut self,
        index: usize,
        part: &PartDefinition<'a>,
        sides: &[bool],
    ) -> Result<Part, Diagnostic> {
        let wearer = Wearer { size: part.size, faces: false };
        let clips = part.tree.stacks.iter().enumerate().map(|(clip, stack)| {
            // Directions make the game fail here, but there is still something to look at.
            let direction = compass(stack.directions()).pick(Vec2::SOUTH);
            let views: Vec<_> =
                sides.iter().map(|&mirrored| View { direction, mirrored }).collect();
            self.clip(stack, (index, clip), wearer, &views)
        });
        let padding = part.json.get("padding").vector();
        let body = Body {
            collision: word(part.json.get("collType"), COLLISIONS).unwrap_or("BLOCK".to_owned()),
            group: part.json.get("group").name().filter(|name| !name.is_empty()).map(Into::into),
            height_shape: word(part.json.get("heightShape"), RAMPS),
            padding: Vec2::new(padding.x, padding.y),
        };
        let (name, persistent) = (part.json.key().to_owned(), part.persistent);
        Ok(Part { name, clips: clips.collect::<Result<_, _>>()?, persistent, body })
    }

    fn animation(
        &self,
        animation: &AnimationDefinition<'a>,
        parts: &[PartDefinition<'a>],
        base: Vec3,
    ) -> Result<Animation, Diagnostic> {
        let json = animation.json;
        // The game plays once without `repeat`. Its documentation says that it loops, as here.
        let repeat = Repeat::when(!json.get("repeat").is_given() || json.get("repeat").truthy());
        let time = seconds(json.get("time")).unwrap_or(DEFAULT_TIME);
        let beats = Timeline::even(vec![Beat::default(); animation.frame_count], time, repeat);
        let compass = compass(if animation.mirrored.is_some() { 2 } else { 1 });
        let facings = (0..compass.facings())
            .map(|index| facing(animation, parts, base, animation.mirrored == Some(index)));
        let tracks = animation.tracks.iter().zip(parts);
        Ok(Animation {
            name: json.key().to_owned(),
            beats: beats.map_err(|error| invalid(self.findings.place(json), error))?,
            tracks: tracks.map(|(json, part)| Some(track((*json)?, part))).collect(),
            facings: facings.collect(),
            compass,
            canvas: None,
        })
    }
}

fn mirrored_facing(animation: Json<'_>) -> Option<usize> {
    animation.get("flipDir").keyword(FLIP_DIRS).flatten()
}

fn word(json: Json<'_>, known: &[&str]) -> Option<String> {
    json.text().filter(|word| known.contains(word)).map(Into::into)
}

fn track(json: Json<'_>, part: &PartDefinition<'_>) -> Track {
    let clip = json.get("anim").name().and_then(|name| part.tree.find(name));
    Track {
        clip: clip.filter(|_| !part.persistent),
        reset: json.get("reset").truthy() && !part.persistent,
        // `NONE` is 0 to the game, which takes that for no choice at all.
        collision: word(json.get("collType"), COLLISIONS).filter(|kind| kind != "NONE"),
    }
}

fn facing(
    animation: &AnimationDefinition<'_>,
    parts: &[PartDefinition<'_>],
    base: Vec3,
    mirrored: bool,
) -> Facing {
    let path = |track: Json<'_>, part: &PartDefinition<'_>| {
        let moves = track.get("posFrames");
        let placements = (0..animation.frame_count).map(|frame| {
            let mut position = part.position + moves.triple(frame);
            if mirrored {
                position.x = base.x - position.x - part.size.x;
            }
            Placement { position, size: Some(part.size) }
        });
        placements.collect()
    };
    let tracks = animation.tracks.iter().zip(parts);
    let anchor = Some(animation.json.get("anchor")).filter(|json| json.truthy()).map(Json::vector);
    // Subtracting from zero, unlike negating, leaves no -0 to be printed.
    let anchor = anchor.map(|at| Vec3 { x: if mirrored { 0.0 - at.x } else { at.x }, ..at });
    Facing {
        view: mirrored.into(),
        paths: tracks.map(|(track, part)| track.map_or(Vec::new(), |t| path(t, part))).collect(),
        anchors: anchor.into_iter().collect(),
    }
}
