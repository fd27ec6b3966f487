//! From the settings of a node to the frames of a layer.

use kineo::{
    Change, Clip, Easing, Effect, Frame, Layer, LayerId, Picture, Rect, Repeat, Side, Solid, Time,
    Timeline, Vec2, Vec3,
};

use super::direction::Direction;
use super::keywords::{BLENDS, SHAPES, SLIDE_DIRS, SPLINES};
use super::reader::Reader;
use super::rules;
use super::shape::{Shape, corner, seam};
use super::tree::{Node, Stack};
use super::value::Json;
use crate::document::invalid;
use crate::{Diagnostic, Origin, Place};

/// The length of a frame where `time` is missing or 0.
pub(super) const DEFAULT_TIME: Time = Time::from_millis(100);

/// The entity or the part that shows a clip.
#[derive(Clone, Copy)]
pub(super) struct Wearer {
    pub(super) size: Vec3,
    /// Whether it has a facing of its own. A part has none.
    pub(super) faces: bool,
}

/// One way in which a clip is seen.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) direction: usize,
    /// Whether an animation's `flipDir` mirrors it.
    pub(super) mirrored: bool,
}

impl<'a> Node<'a> {
    pub(super) fn shape(&self) -> Shape {
        match self.settings.get("size").truthy() {
            true => Shape::Sized(self.settings.vector("size")),
            false => self.settings.get("shapeType").keyword(SHAPES).unwrap_or(Shape::Cropped),
        }
    }

    /// Its box on a wearer of this size, before any offset.
    pub(super) fn solid(&self, wearer: Vec3) -> Solid {
        let solid =
            self.shape().solid(self.sheet.tile, wearer, self.settings.get("wallY").or_zero());
        Solid { lift: self.settings.get("aboveZ").or_zero(), ..solid }
    }

    pub(super) fn pivot(&self) -> Vec2 {
        let ([x, y, _], tile) = (self.settings.axes("pivot"), self.sheet.tile);
        Vec2::new(x.unwrap_or(tile.x / 2.0), y.unwrap_or(tile.y / 2.0))
    }

    /// Whether the picture on `solid` has no piece that the image is large enough for.
    /// The game skips such pieces altogether.
    pub(super) fn exceeds_image(&self, solid: &Solid) -> bool {
        let rows = solid.size.y + solid.size.z;
        let lowest = seam(solid).map_or(rows, |top| f64::from(top).min(rows - f64::from(top)));
        (self.sheet.bounds)
            .is_some_and(|image| solid.size.x > image.width.into() || lowest > image.height.into())
    }

    fn frames(&self, view: View, wearer: Vec3, overlay: bool) -> Vec<Frame> {
        let (settings, direction) = (&self.settings, &self.directions[view.direction]);
        let base = Solid { overlay, ..self.solid(wearer) };
        let unusable = settings.is_partial("gfxOffset", 2)
            || settings.is_partial("size", 3)
            || self.exceeds_image(&base);
        let rows = base.size.y + base.size.z;
        let cropped = (self.sheet.tile.y - rows).max(0.0) as i32;

        let [moves, shifts, flips, angles, alphas] =
            ["framesSpriteOffset", "framesGfxOffset", "framesFlipX", "framesAngle", "framesAlpha"]
                .map(|key| settings.get(key));
        let offset = settings.vector("offset") + direction.shift;
        let (gfx, centred) = (settings.vector("gfxOffset"), settings.get("centerPivot").truthy());
        let sign = if view.mirrored { -1.0 } else { 1.0 };
        let common = Picture {
            flip_y: settings.get("flipY").truthy(),
            pivot: self.pivot(),
            blend: settings.get("renderMode").keyword(BLENDS).unwrap_or_default(),
            ..Picture::new(self.sheet.image, Rect::default())
        };

        let frame = |index: usize, written: Json<'a>| {
            let tile = self.sheet.rect(direction.tile(written).filter(|_| !unusable)?);
            let moved = moves.triple(index);
            let position = base.position + offset + Vec3 { x: moved.x * sign, ..moved };
            let solid = Solid { position, ..base };
            let shift = |axis: usize| shifts.at(index * 2 + axis).or_zero();
            let shift = Vec2::new((gfx.x + shift(0)) * sign, gfx.y + shift(1));
            // Centring undoes every offset but the height above the floor.
            let centre = Vec2::new(0.0, -position.z) - common.pivot;
            let angle = match angles.truthy() && index >= angles.len() {
                true => 0.0,
                false => direction.angle.or_zero() + angles.at(index).or_zero() * sign,
            };
            let top = tile.y.saturating_add(cropped);
            let picture = Picture {
                source: Rect::new(tile.x, top, base.size.x as u32, rows as u32),
                position: shift + if centred { centre } else { corner(&solid) },
                flip_x: direction.flip_x ^ flips.at(index).truthy() ^ view.mirrored,
                alpha: alphas.at(index).number().unwrap_or(1.0).clamp(0.0, 1.0),
                angle,
                ..common
            };
            Some(Frame { picture: Some(picture), solid: Some(Box::new(solid)) })
        };
        let written = direction.frames.items().enumerate();
        written.map(|(index, written)| frame(index, written).unwrap_or_default()).collect()
    }
}

impl<'a> Reader<'_, 'a> {
    /// Builds the clip of `stack`, which is to be clip `clip` of part `part`.
    pub(super) fn clip(
        &mut self,
        stack: &Stack<'a>,
        (part, clip): (usize, usize),
        wearer: Wearer,
        views: &[View],
    ) -> Result<Clip, Diagnostic> {
        let overlay = stack.nodes.first().is_some_and(|n| n.settings.get("guiSprites").truthy());
        let mut layers = vec![Vec::new(); views.len()];
        for (layer, node) in stack.nodes.iter().enumerate() {
            for (layers, &view) in layers.iter_mut().zip(views) {
                let frames = node.frames(view, wearer.size, overlay);
                layers.push(self.layer(node, frames, wearer)?);
            }
            self.origins.push(self.origin(node, LayerId { part, clip, layer }));
        }
        if stack.nodes.is_empty() {
            let blank = timeline(Vec::new(), DEFAULT_TIME, Repeat::Once, Place::Nowhere)?;
            layers = vec![vec![Layer::new("", blank)]];
        }
        Ok(Clip { name: stack.name.to_owned(), views: layers })
    }

    fn layer(
        &mut self,
        node: &Node<'a>,
        frames: Vec<Frame>,
        wearer: Wearer,
    ) -> Result<Layer, Diagnostic> {
        let flag = |key: &str| node.settings.get(key).truthy();
        let time = seconds(node.settings.get("time")).unwrap_or(DEFAULT_TIME);
        let place = self.findings.place(node.settings.get("time").or(node.name));
        let frames = timeline(frames, time, Repeat::when(flag("repeat")), place)?;
        let effects = node.settings.get("fx").items();
        Ok(Layer {
            name: node.sheet.definition.key().to_owned(),
            effects: effects.filter_map(|effect| self.effect(effect, frames.duration())).collect(),
            world_clock: flag("globalTiming"),
            turns: wearer.faces && flag("faceRotate"),
            frames,
        })
    }

    fn effect(&mut self, effect: Json<'a>, layer_length: Time) -> Option<Effect> {
        let (kind, offset) = (effect.get("type"), effect.get("offset"));
        let change = match kind.text().unwrap_or_default() {
            "SLIDE" => Change::Slide(effect.get("dir").keyword(SLIDE_DIRS).unwrap_or(Side::Right)),
            "MOVE_XYZ" if offset.truthy() => Change::Move(offset.vector()),
            "MOVE_XYZ" => {
                let message = "this `MOVE_XYZ` has no `offset`, so the game fails";
                let hint = "give the distance to move, as an object with `x`, `y` and `z`";
                self.findings.report(&rules::INVALID_EFFECT, kind, message, hint);
                return None;
            }
            other => {
                let message = format!("there is no effect of type `{other}`, so the game fails");
                let finding =
                    rules::INVALID_EFFECT.at(self.findings.place(kind.or(effect)), message);
                self.findings.unknown(finding, other, ["SLIDE", "MOVE_XYZ"]);
                return None;
            }
        };
        Some(Effect {
            change,
            from: effect.get("start").or_zero(),
            to: effect.get("end").or_zero(),
            delay: seconds(effect.get("delay")).unwrap_or_default(),
            duration: seconds(effect.get("duration")).unwrap_or(layer_length),
            easing: effect.get("keySpline").keyword(SPLINES).unwrap_or(Easing::IN_OUT),
        })
    }

    /// Where the cells of `node` were chosen. Only a frame that leaves its image is ever pointed
    /// at, so each frame's place is that of the direction and the value that take it there.
    fn origin(&self, node: &Node<'a>, layer: LayerId) -> Origin {
        let place = self.findings.place(node.directions[0].frames.or(node.name));
        let mut frames = Vec::new();
        for direction in node.directions.iter().rev() {
            for (index, frame) in direction.frames.items().enumerate() {
                if direction.tile(frame).is_some_and(|tile| node.sheet.lacks(tile)) {
                    frames.resize(frames.len().max(index + 1), place.clone());
                    frames[index] = self.findings.place(culprit(node, direction, frame));
                }
            }
        }
        Origin { layer, place, frames, grid: Some(node.sheet.grid()), ..Origin::default() }
    }
}

/// The value that is most to blame for `frame` lying outside its image.
fn culprit<'a>(node: &Node<'a>, direction: &Direction<'a>, frame: Json<'a>) -> Json<'a> {
    if node.sheet.lacks(0.0) {
        node.sheet.definition
    } else if node.sheet.lacks(direction.tile_offset.or_zero()) {
        direction.tile_offset
    } else {
        frame
    }
}

/// A time above zero.
pub(super) fn seconds(json: Json<'_>) -> Option<Time> {
    Time::from_seconds(json.number()?).filter(|&time| time > Time::ZERO)
}

/// Frames at an even pace. With none, it shows nothing for the length of one.
fn timeline(
    mut frames: Vec<Frame>,
    each: Time,
    repeat: Repeat,
    place: Place,
) -> Result<Timeline<Frame>, Diagnostic> {
    frames.resize(frames.len().max(1), Frame::default());
    Timeline::even(frames, each, repeat).map_err(|error| invalid(place, error))
}
