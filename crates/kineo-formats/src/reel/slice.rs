//! Aseprite's slices: named rectangles that can change from frame to frame.

use kineo::{Placement, Rect, Vec2, Vec3};

/// A named rectangle on the untrimmed canvas.
pub(crate) struct Slice {
    pub(super) name: String,
    /// Sorted by frame.
    keys: Vec<SliceKey>,
}

/// The shape of a slice from one frame until the next key.
pub(crate) struct SliceKey {
    pub(crate) frame: usize,
    /// Empty while the slice is hidden.
    pub(crate) bounds: Rect,
    /// Measured from the corner of `bounds`.
    pub(crate) pivot: Option<Vec2>,
}

impl Slice {
    pub(crate) fn new(name: String, mut keys: Vec<SliceKey>) -> Self {
        keys.sort_by_key(|key| key.frame);
        Self { name, keys }
    }

    /// The slice during `frame`, as a box that lies flat.
    pub(super) fn placement(&self, frame: usize) -> Placement {
        self.key(frame).map_or_else(Placement::default, |SliceKey { bounds, .. }| Placement {
            position: Vec3::new(bounds.x.into(), bounds.y.into(), 0.0),
            size: Some(Vec3::new(bounds.width.into(), bounds.height.into(), 0.0)),
        })
    }

    /// Its pivot during `frame`, from the corner of the canvas.
    pub(super) fn pivot(&self, frame: usize) -> Option<Vec2> {
        let SliceKey { bounds, pivot, .. } = self.key(frame)?;
        Some(Vec2::new(bounds.x.into(), bounds.y.into()) + (*pivot)?)
    }

    fn key(&self, frame: usize) -> Option<&SliceKey> {
        let begun = self.keys.partition_point(|key| key.frame <= frame);
        self.keys[..begun].last().filter(|key| !key.bounds.is_empty())
    }
}
