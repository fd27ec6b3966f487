//! How a cell is painted, and where it stands.

use kineo::{Blend, Frame, Picture, Rect, Solid, Vec2, Vec3};

use super::keys::{BLENDS, NONE};
use super::node::Node;
use super::sheets::Sheet;

/// The keys that a frame inherits from the tables around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Look<'a> {
    pub(super) sheet: Option<Node<'a>>,
    pub(super) shift: [i32; 2],
    pivot: Option<Vec2>,
    hinge: Option<Vec2>,
    offset: Vec3,
    flip_x: bool,
    flip_y: bool,
    alpha: Option<f64>,
    angle: f64,
    blend: Blend,
    depth: Option<Node<'a>>,
}

impl<'a> Look<'a> {
    /// This look with the keys of `table` laid over it.
    pub(super) fn with(mut self, table: Node<'a>) -> Self {
        for value in table.members() {
            match value.key() {
                "sheet" => self.sheet = Some(value),
                "shift" => self.shift = value.pair(),
                "pivot" => self.pivot = Some(value.vec2()),
                "hinge" => self.hinge = Some(value.vec2()),
                "offset" => self.offset = value.vec3(),
                "flip_x" => self.flip_x = value.flag(),
                "flip_y" => self.flip_y = value.flag(),
                "alpha" => self.alpha = Some(value.number()),
                "angle" => self.angle = value.number(),
                "blend" => self.blend = value.word(&BLENDS).unwrap_or_default(),
                "depth" => self.depth = Some(value),
                _ => {}
            }
        }
        self
    }

    pub(super) fn pivot(&self, sheet: &Sheet<'_>) -> Option<Vec2> {
        self.pivot.or(sheet.pivot)
    }

    /// The frame that shows `source` on a part whose box has the size `room`.
    pub(super) fn frame(&self, sheet: &Sheet<'_>, source: Rect, room: Vec3) -> Frame {
        let (plain, pivot) = (Picture::new(sheet.image, source), self.pivot(sheet));
        let on_pivot = self.offset.project() - pivot.unwrap_or_default();
        let usual = if room.z > 0.0 { "box" } else { NONE };
        let (position, solid) = match (self.depth, self.depth.map_or(usual, Node::text)) {
            (Some(table), _) if table.value().is_table() => (on_pivot, Some(written_solid(table))),
            (_, NONE) => (on_pivot, None),
            (_, stance) => {
                let solid = self.standing(stance, source, room);
                ((solid.position + Vec3::new(0.0, 0.0, solid.size.z)).project(), Some(solid))
            }
        };
        let picture = Picture {
            position,
            flip_x: self.flip_x,
            flip_y: self.flip_y,
            alpha: self.alpha.unwrap_or(plain.alpha),
            angle: self.angle,
            pivot: self.hinge.or(pivot).unwrap_or(plain.pivot),
            blend: self.blend,
            ..plain
        };
        Frame { picture: Some(picture), solid: solid.map(Box::new) }
    }

    /// The space that a picture fills when its bottom edge is centred on the front of a box.
    fn standing(&self, stance: &str, source: Rect, room: Vec3) -> Solid {
        let (width, rows) = (f64::from(source.width), f64::from(source.height));
        let above_front = (rows - room.z.max(0.0)).max(0.0);
        let depth = match stance {
            "flat" => rows,
            "upright" => above_front,
            _ => above_front.min(room.y.max(0.0)),
        };
        Solid {
            position: Vec3::new((room.x - width) / 2.0, room.y - depth, 0.0) + self.offset,
            size: Vec3::new(width, depth, rows - depth),
            upright: stance == "upright",
            ..Solid::default()
        }
    }
}

fn written_solid(table: Node<'_>) -> Solid {
    let vector = |key| table.get(key).map(Node::vec3).unwrap_or_default();
    let number = |key| table.get(key).map_or(0.0, Node::number);
    let flag = |key| table.get(key).is_some_and(Node::flag);
    Solid {
        position: vector("position"),
        size: vector("size"),
        wall: number("wall"),
        upright: flag("upright"),
        lift: number("lift"),
        overlay: flag("overlay"),
    }
}
