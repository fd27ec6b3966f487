//! What a player shows at one moment.

use super::paint_order::PaintOrder;
use crate::{Body, Picture, Player, Playing, Rect, Solid, Vec2, Vec3};

/// A picture to paint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draw {
    /// The index of the part that shows it.
    pub part: usize,
    /// The index of its layer within that part's clip.
    pub layer: usize,
    /// What to paint, and where.
    pub picture: Picture,
}

/// The box of one part at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartBox {
    /// The index of the part. [`Player::collision`] and [`Part::body`](crate::Part::body) tell more.
    pub part: usize,
    /// The back, left, bottom corner.
    pub position: Vec3,
    /// Width, depth and height.
    pub size: Vec3,
    /// How much wider and deeper it is on each side in hit tests.
    pub padding: Vec2,
}

impl PartBox {
    /// Whether `point` lies in the padded box or on its surface.
    pub fn contains(&self, point: Vec3) -> bool {
        self.touches(point, Vec3::ZERO)
    }

    /// Whether the padded box overlaps or touches the box of `size` whose corner is `position`.
    pub fn touches(&self, position: Vec3, size: Vec3) -> bool {
        let padding = Vec3::new(self.padding.x, self.padding.y, 0.0);
        let ordered = |low: Vec3, high: Vec3| low.x <= high.x && low.y <= high.y && low.z <= high.z;
        ordered(self.position - padding, position + size)
            && ordered(position, self.position + self.size + padding)
    }

    /// The same box on a sprite whose origin is at `origin`.
    pub fn at(self, origin: Vec3) -> Self {
        Self { position: self.position + origin, ..self }
    }
}

/// The result of playing at one moment. Keep one and refill it: it then allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    /// The pictures, in painting order. One that is painted in two pieces is two draws.
    pub draws: Vec<Draw>,
    /// The boxes of the parts that are shown, in the order of the parts.
    pub boxes: Vec<PartBox>,
    /// The animation's point of interest, measured from [`Sprite::foot`](crate::Sprite::foot).
    pub anchor: Option<Vec3>,
    order: PaintOrder,
}

impl Pose {
    /// The smallest rectangle that holds every draw.
    pub fn bounds(&self) -> Rect {
        self.draws.iter().map(|draw| draw.picture.bounds()).fold(Rect::default(), Rect::union)
    }

    /// The boxes that contain `point`.
    pub fn hits(&self, point: Vec3) -> impl Iterator<Item = &PartBox> {
        self.boxes.iter().filter(move |part_box| part_box.contains(point))
    }
}

impl PartialEq for Pose {
    fn eq(&self, other: &Self) -> bool {
        (&self.draws, &self.boxes, self.anchor) == (&other.draws, &other.boxes, other.anchor)
    }
}

impl Player {
    /// What is shown now. In a game's loop, prefer [`Self::pose_into`].
    pub fn pose(&self) -> Pose {
        let mut pose = Pose::default();
        self.pose_into(&mut pose);
        pose
    }

    /// Replaces `pose` with what is shown now.
    pub fn pose_into(&self, pose: &mut Pose) {
        let (facing, beat) = (self.facing(), self.frame());
        pose.boxes.clear();
        pose.anchor = facing.anchor(beat);
        for (part, track) in self.animation().tracks.iter().enumerate() {
            if track.is_none() {
                continue;
            }
            let placement = facing.placement(part, beat);
            if let Some(size) = placement.size {
                let padding = self.body(part).padding;
                pose.boxes.push(PartBox { part, position: placement.position, size, padding });
            }
            for playing in self.layers_of(part) {
                if let Some((picture, solid)) = self.place(playing, placement.position) {
                    pose.order.add(Draw { part, layer: playing.id.layer, picture }, &solid);
                }
            }
        }
        pose.order.paint_into(&mut pose.draws);
    }

    /// The kind of collision that the part at this index has in the current animation.
    ///
    /// # Panics
    /// If the sprite has no such part.
    pub fn collision(&self, part: usize) -> &str {
        let track = self.animation().tracks[part].as_ref();
        track.and_then(|track| track.collision.as_ref()).unwrap_or(&self.body(part).collision)
    }

    fn body(&self, part: usize) -> &Body {
        &self.sprite.parts()[part].body
    }

    /// The current frame of a layer, moved to where its part is.
    #[inline]
    fn place(&self, playing: Playing<'_>, part: Vec3) -> Option<(Picture, Solid)> {
        let frame = playing.layer.frames.at(playing.clock);
        let mut picture = frame.picture?;
        let mut solid = match frame.solid.as_deref() {
            Some(solid) => Solid { position: solid.position + part, ..*solid },
            None => flat(picture.source),
        };
        for effect in &playing.layer.effects {
            effect.apply(playing.clock, &mut picture, &mut solid);
        }
        if playing.layer.turns {
            picture.angle += self.direction.bearing();
        }
        let [x, y] = (picture.position + part.project()).round();
        picture.position = Vec2::new(x.into(), y.into());
        Some((picture, solid))
    }
}

/// Stands in for the solid of a picture that has none: one piece, stacked in order.
fn flat(source: Rect) -> Solid {
    let size = Vec3::new(source.width.into(), source.height.into(), 0.0);
    Solid { size, overlay: true, ..Solid::default() }
}
