//! Cutting layers into strips, each of which one node can hold.

use kineo::{
    Blend, Change, Effect, Frame, Layer, Part, Picture, Rect, Solid, Time, Vec2, Vec3,
    round_half_up,
};

use super::tiles::Cut;
use super::{Writer, tidy};
use crate::crosscode::keywords::SHAPES;
use crate::crosscode::shape::{Shape, corner, seam};
use crate::{Diagnostic, limits};

/// The entity or the part that strips are made for.
#[derive(Clone, Copy)]
pub(super) struct Stage<'w> {
    /// What its tile sheets are called, if they are not to be called after layers.
    pub(super) name: &'w str,
    pub(super) size: Vec3,
    /// How far everything is moved.
    pub(super) shift: Vec2,
    /// The depth at which pictures without a solid are sorted.
    pub(super) front: f64,
    /// The area that trimmed pictures are padded to; see [`padding`].
    pub(super) padding: Rect,
    /// Whether it stands still at a whole pixel, so that fractions of a pixel never matter.
    pub(super) fixed: bool,
    /// Whether rotations are rewritten to be about the middle of each picture.
    pub(super) recentre: bool,
}

/// The frames of a layer that have one look, with gaps where the others were.
pub(super) struct Strip {
    pub(super) look: Look,
    pub(super) motion: Motion,
    pub(super) steps: Vec<Option<Step>>,
}

/// What a node can say only once about its pictures.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Look {
    pub(super) sheet: usize,
    pub(super) shape: Shape,
    pub(super) wall_share: f64,
    pub(super) lift: f64,
    pub(super) overlay: bool,
    /// `None` for the middle.
    pub(super) pivot: Option<Vec2>,
    pub(super) flip_y: bool,
    pub(super) blend: Blend,
}

/// What all the strips of a layer share.
#[derive(Clone, PartialEq)]
pub(super) struct Motion {
    pub(super) time: Time,
    pub(super) repeat: bool,
    pub(super) effects: Vec<Effect>,
    pub(super) world_clock: bool,
    pub(super) turns: bool,
}

/// What a node can say about each frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub(super) tile: usize,
    pub(super) offset: Vec3,
    pub(super) gfx: Vec2,
    pub(super) flip_x: bool,
    pub(super) angle: f64,
    pub(super) alpha: f64,
}

impl Writer<'_> {
    /// The strips of each of `layers`, which are one view of the clip `name`.
    pub(super) fn strips(
        &mut self,
        layers: &[Layer],
        name: &str,
        stage: &Stage<'_>,
    ) -> Result<Vec<Vec<Strip>>, Diagnostic> {
        let strips = layers.iter().map(|layer| self.strips_of(layer, name, stage));
        let strips: Vec<_> = strips.collect::<Result<_, _>>()?;
        let all = strips.iter().flatten();
        limits::within(
            all.clone().count(),
            limits::STACKED_LAYERS,
            "layers at once",
            &self.entry.place,
        )?;
        if all.clone().any(|strip| strip.look.overlay) && !all.clone().all(|s| s.look.overlay) {
            self.lose(format!("the layers of `{name}` are drawn over the world all or none"));
        }
        Ok(strips)
    }

    /// A strip that draws nothing for `steps` steps.
    pub(super) fn blank(&mut self, motion: Motion, steps: usize) -> Strip {
        let look = Look {
            sheet: self.tiles.any_sheet(),
            shape: Shape::Upright,
            wall_share: 0.0,
            lift: 0.0,
            overlay: false,
            pivot: None,
            flip_y: false,
            blend: Blend::Normal,
        };
        Strip { look, motion, steps: vec![None; steps] }
    }

    fn strips_of(
        &mut self,
        layer: &Layer,
        name: &str,
        stage: &Stage<'_>,
    ) -> Result<Vec<Strip>, Diagnostic> {
        let pace = self.pace(&layer.frames, name);
        let motion = Motion {
            effects: self.effects(layer, name),
            world_clock: layer.world_clock,
            turns: layer.turns,
            ..Motion::plain(pace.time, pace.repeat)
        };
        let padded = is_trimmed(layer);
        let pivot =
            layer.pictures().find(|picture| rotates(layer, picture)).map(|first| first.pivot);
        let mut strips: Vec<Strip> = Vec::new();
        for (at, &index) in pace.items.iter().enumerate() {
            let frame = &layer.frames.items()[index];
            let Some((look, step)) = self.step(layer, frame, stage, padded, pivot)? else {
                continue;
            };
            let slot = strips.iter().position(|strip| strip.look == look).unwrap_or(strips.len());
            if slot == strips.len() {
                self.budget.charge(pace.items.len(), &self.entry.place)?;
                strips.push(Strip {
                    look,
                    motion: motion.clone(),
                    steps: vec![None; pace.items.len()],
                });
            }
            strips[slot].steps[at] = Some(step);
        }
        // A layer without pictures may still be what gives its animation a length.
        if strips.is_empty() && pace.items.len() > 1 {
            strips.push(self.blank(motion, pace.items.len()));
        }
        Ok(strips)
    }

    fn effects(&mut self, layer: &Layer, name: &str) -> Vec<Effect> {
        let mut effects = layer.effects.clone();
        if layer.frames.items().iter().all(|frame| frame.solid.is_none()) {
            for effect in &mut effects {
                match &mut effect.change {
                    // A move in depth would change the order of layers that had none.
                    Change::Move(by) => *by = Vec3::new(by.x, 0.0, by.z - by.y),
                    Change::Slide(_) => self.lose(format!("the slide in `{name}` may differ")),
                }
            }
        }
        effects
    }

    /// `pivot` is that of the layer's first rotated picture, which will do for any that is not.
    fn step(
        &mut self,
        layer: &Layer,
        frame: &Frame,
        stage: &Stage<'_>,
        padded: bool,
        pivot: Option<Vec2>,
    ) -> Result<Option<(Look, Step)>, Diagnostic> {
        let Some(picture) = frame.picture.filter(|picture| !picture.source.is_empty()) else {
            return Ok(None);
        };
        let (mut position, inset) = match padded {
            true => pad(&picture, stage.padding),
            false => (picture.position, Rect { x: 0, y: 0, ..picture.source }),
        };
        let tile = Vec2::new(inset.width.into(), inset.height.into());
        let middle = Vec2::new(tile.x / 2.0, tile.y / 2.0);
        let mut pivot =
            pivot.map(|other| if rotates(layer, &picture) { picture.pivot } else { other });
        if stage.recentre {
            position =
                position + pivot.take().map_or(Vec2::ZERO, |at| swing(at - middle, picture.angle));
        }
        position = position + stage.shift;

        let solid = frame.solid.as_deref();
        let fit =
            solid.map_or_else(|| stand(position, tile, stage), |solid| fit(solid, tile, stage));
        let flip_at = seam(&fit.solid).filter(|_| picture.flip_y);
        let cut = Cut { image: picture.image, source: picture.source, tile: inset, flip_at };
        let made =
            self.tiles.add(cut, if stage.name.is_empty() { &layer.name } else { stage.name })?;
        let look = Look {
            sheet: made.sheet,
            shape: fit.shape,
            wall_share: fit.wall_share,
            lift: fit.solid.lift,
            overlay: solid.is_some_and(|solid| solid.overlay),
            pivot: pivot.filter(|&pivot| pivot != middle),
            flip_y: picture.flip_y && flip_at.is_none(),
            blend: picture.blend,
        };
        let whole = |point: Vec2| match stage.fixed && layer.effects.is_empty() {
            true => Vec2::new(round_half_up(point.x), round_half_up(point.y)),
            false => point,
        };
        let step = Step {
            tile: made.number,
            offset: fit.offset,
            gfx: whole(position) - whole(corner(&fit.solid)),
            flip_x: picture.flip_x,
            angle: picture.angle,
            alpha: picture.alpha,
        };
        Ok(Some((look, step)))
    }
}

impl Motion {
    /// Frames that follow one another, and nothing more.
    pub(super) fn plain(time: Time, repeat: bool) -> Self {
        Self { time, repeat, effects: Vec::new(), world_clock: false, turns: false }
    }
}

/// The settings that put a tile on some box, and the box that they make.
struct Fit {
    shape: Shape,
    wall_share: f64,
    offset: Vec3,
    solid: Solid,
}

impl Fit {
    /// `natural` is the box that `shape` and `wall_share` make before any offset.
    fn moved(shape: Shape, wall_share: f64, natural: Solid, offset: Vec3) -> Self {
        let solid = Solid { position: natural.position + offset, ..natural };
        Self { shape, wall_share, offset, solid }
    }
}

/// Stands a picture that has no solid upright, at the stage's one depth.
fn stand(position: Vec2, tile: Vec2, stage: &Stage<'_>) -> Fit {
    let natural = Shape::Upright.solid(tile, stage.size, 0.0);
    let x = match stage.fixed {
        true => round_half_up(position.x) - round_half_up(natural.position.x),
        false => position.x - natural.position.x,
    };
    let y = stage.front - natural.position.y - natural.size.y;
    Fit::moved(Shape::Upright, 0.0, natural, Vec3::new(x, y, 0.0))
}

/// Finds the settings whose box is painted in the same order as `solid`.
fn fit(solid: &Solid, tile: Vec2, stage: &Stage<'_>) -> Fit {
    let depth = solid.size.y.min(tile.y).max(0.0);
    let size = Vec3::new(tile.x, depth, tile.y - depth);
    let makes_box = |shape: &Shape| {
        ![Shape::Upright, Shape::Cropped].contains(shape)
            && solid.wall.fract() == 0.0
            && shape.solid(tile, stage.size, 0.0).size == size
    };
    let named = || SHAPES.iter().map(|&(_, shape)| shape).find(makes_box);
    let shape = if solid.upright { Shape::Upright } else { named().unwrap_or(Shape::Sized(size)) };

    // The share with the fewest digits that gives the wall.
    let share = if depth > 0.0 { solid.wall / depth } else { 0.0 };
    let rounded = [1.0, 10.0, 100.0, 1000.0].map(|scale| (share * scale).round() / scale);
    let gives_wall = |share: &f64| shape.solid(tile, stage.size, *share).wall == solid.wall;
    let wall_share = rounded.into_iter().find(gives_wall).unwrap_or(tidy(share));

    // An upright picture gets the depth and height that its stage gives it. Only its front edge
    // and its lifted base decide the order, so those are kept.
    let mut natural = shape.solid(tile, stage.size, wall_share);
    natural.lift =
        if natural.size.z > 0.0 { solid.lift * solid.size.z / natural.size.z } else { 0.0 };
    let mut offset =
        solid.position + Vec3::new(stage.shift.x, stage.shift.y, 0.0) - natural.position;
    if solid.upright {
        offset.y += (solid.size.y - solid.wall) - (natural.size.y - natural.wall);
    }
    Fit::moved(shape, wall_share, natural, offset)
}

fn rotates(layer: &Layer, picture: &Picture) -> bool {
    layer.turns || picture.angle != 0.0
}

/// How far a picture moves if it turns by `angle` about its middle and not about the point that
/// lies at `arm` from there.
fn swing(arm: Vec2, angle: f64) -> Vec2 {
    let (sin, cos) = angle.to_radians().sin_cos();
    arm - Vec2::new(arm.x * cos - arm.y * sin, arm.x * sin + arm.y * cos)
}

/// Whether the pictures of `layer` differ in size, and only because their margins were cut off.
fn is_trimmed(layer: &Layer) -> bool {
    let sizes = || layer.pictures().map(|picture| (picture.source.width, picture.source.height));
    let is_plain = |picture: &Picture| {
        !rotates(layer, picture)
            && picture.position.x.fract() == 0.0
            && picture.position.y.fract() == 0.0
    };
    sizes().min() != sizes().max()
        && layer.effects.is_empty()
        && layer.frames.items().iter().all(|frame| frame.solid.is_none())
        && layer.pictures().all(is_plain)
}

/// The area that holds all the trimmed pictures of `part`, so that they can share a tile size.
pub(super) fn padding(part: &Part) -> Rect {
    let layers = part.clips.iter().flat_map(|clip| &clip.views).flatten();
    let pictures = layers.filter(|layer| is_trimmed(layer)).flat_map(Layer::pictures);
    pictures.map(Picture::bounds).fold(Rect::default(), Rect::union)
}

/// The position of the tile that covers `area`, and its size with where `picture` goes in it.
fn pad(picture: &Picture, area: Rect) -> (Vec2, Rect) {
    let own = picture.bounds();
    let margin = |flipped: bool, near: i64, far: i64| if flipped { far } else { near } as i32;
    let x =
        margin(picture.flip_x, i64::from(own.x) - i64::from(area.x), area.right() - own.right());
    let y =
        margin(picture.flip_y, i64::from(own.y) - i64::from(area.y), area.bottom() - own.bottom());
    (Vec2::new(area.x.into(), area.y.into()), Rect { x, y, ..area })
}
