//! How a tile is wrapped round a box, and where that box stands on its entity.

use kineo::{Solid, Vec2, Vec3, round_half_up};

/// What becomes of the rows of a tile that do not fit the entity's depth and height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    /// They are cut off the top.
    Cropped,
    Deeper,
    Taller,
    DeeperAndTaller,
    /// The tile stands like a card.
    Upright,
    /// The tile lies on the floor.
    Lying,
    /// The box is given outright.
    Sized(Vec3),
}

impl Shape {
    /// The box of a `tile` on an `entity` of that size, before any offset.
    /// `wall_share` is the part of the depth that counts as front face.
    pub(super) fn solid(self, tile: Vec2, entity: Vec3, wall_share: f64) -> Solid {
        let size = self.size(tile, entity);
        let y = match size.y - entity.y {
            excess if excess > 0.0 => -round_half_up((1.0 - wall_share) * excess),
            excess => -excess,
        };
        let wall = wall_share * size.y;
        Solid {
            position: Vec3::new((entity.x - size.x) / 2.0, y, 0.0),
            size,
            wall: if matches!(self, Self::Sized(_)) { wall } else { round_half_up(wall) },
            upright: self == Self::Upright,
            ..Solid::default()
        }
    }

    fn size(self, tile: Vec2, entity: Vec3) -> Vec3 {
        let spare = tile.y - entity.y - entity.z;
        let depth = match self {
            Self::Sized(size) => return size,
            Self::Upright => tile.y - tile.y.min(entity.z),
            Self::Lying => tile.y,
            _ if spare <= 0.0 => (entity.y + spare).max(0.0),
            Self::Cropped => return Vec3::new(tile.x, entity.y, entity.z),
            Self::Deeper => entity.y + spare,
            Self::Taller => entity.y,
            Self::DeeperAndTaller => entity.y + (spare / 2.0).floor(),
        };
        Vec3::new(tile.x, depth, tile.y - depth)
    }
}

/// Where the top left corner of the picture on `solid` appears.
pub(super) fn corner(solid: &Solid) -> Vec2 {
    (solid.position + Vec3::new(0.0, 0.0, solid.size.z)).project()
}

/// The number of rows in the top face, if the picture on `solid` has a front face as well.
pub(super) fn seam(solid: &Solid) -> Option<u32> {
    let top = round_half_up(solid.size.y - solid.wall);
    (!solid.upright && top > 0.0 && top < solid.size.y + solid.size.z).then_some(top as u32)
}
