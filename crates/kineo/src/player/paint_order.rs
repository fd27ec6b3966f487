//! The order in which pictures are painted.
//!
//! Faces are sorted from back to front. That alone would paint a table top before a cat that lies
//! under it, so a flat top face is *held back* until all that lies beneath it is painted, while
//! whatever stands on it *waits* until it is.

use crate::{Draw, Picture, Solid};

/// Separates faces that touch.
const GAP: f64 = 0.00001;

/// Collects the pictures of a pose and puts them in order. It keeps its buffers between poses.
#[derive(Clone, Debug, Default)]
pub(super) struct PaintOrder {
    pictures: Vec<(Draw, Solid)>,
    faces: Vec<Face>,
    /// Whether each face is painted or held.
    taken: Vec<bool>,
    held: Vec<Held>,
}

/// The top or the front of a picture's solid, packed so that faces sort as plain numbers, which is
/// much the fastest way. From the highest bit down: whether it is an overlay, its key, the index of
/// its picture, and whether it is the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Face(u128);

impl Face {
    const OVERLAY: u128 = 1 << 127;

    fn new(picture: usize, solid: &Solid, is_top: bool) -> Self {
        // Adding zero makes -0 equal to 0. The bits of a negative number count the wrong way.
        let bits = (key(solid, is_top) + 0.0).to_bits();
        let rank = if bits >> 63 == 1 { !bits } else { bits | 1 << 63 };
        let overlay = if solid.overlay { Self::OVERLAY } else { 0 };
        Self(overlay | u128::from(rank) << 63 | (picture as u128) << 1 | u128::from(is_top))
    }

    fn picture(self) -> usize {
        (self.0 >> 1) as u32 as usize
    }

    fn is_top(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Faces with a lower key come first.
fn key(solid: &Solid, is_top: bool) -> f64 {
    match (solid.overlay, is_top) {
        (true, _) => solid.position.z,
        (false, true) => solid.position.y + GAP,
        (false, false) => solid.position.y + (solid.size.y - solid.wall),
    }
}

/// A top face that is not painted yet.
#[derive(Clone, Copy, Debug)]
struct Held {
    face: usize,
    left: f64,
    right: f64,
    front: f64,
    height: f64,
    /// The first face that waits for this one.
    waiter: Option<usize>,
}

impl PaintOrder {
    #[inline]
    pub(super) fn add(&mut self, draw: Draw, solid: &Solid) {
        let Solid { size, wall, upright, .. } = *solid;
        if upright || size.z > 0.0 || wall > 0.0 {
            self.faces.push(Face::new(self.pictures.len(), solid, false));
        }
        if !upright && size.y > 0.0 && wall < size.y {
            self.faces.push(Face::new(self.pictures.len(), solid, true));
        }
        self.pictures.push((draw, *solid));
    }

    /// Replaces `draws` with all that was added, and starts afresh.
    pub(super) fn paint_into(&mut self, draws: &mut Vec<Draw>) {
        draws.clear();
        self.faces.sort_unstable();
        let in_world = self.faces.partition_point(|face| face.0 < Face::OVERLAY);
        for index in 0..in_world {
            let (face, solid) = self.face(index);
            let on_floor = face.is_top() && solid.position.z + solid.size.z == 0.0;
            self.taken.push(on_floor);
            if on_floor {
                self.paint(index, draws);
            }
        }
        self.walk(in_world, draws);
        (in_world..self.faces.len()).for_each(|index| self.paint(index, draws));
        self.faces.clear();
        self.taken.clear();
        self.pictures.clear();
    }

    fn walk(&mut self, end: usize, draws: &mut Vec<Draw>) {
        let mut cursor = 0;
        loop {
            if cursor < end {
                cursor = if self.taken[cursor] { cursor + 1 } else { self.visit(cursor, draws) };
            } else if let Some(held) = self.held.pop() {
                self.paint(held.face, draws);
                cursor = held.waiter.unwrap_or(end);
            } else {
                return;
            }
        }
    }

    /// Compares one face with those held back, and returns the face to look at next.
    fn visit(&mut self, index: usize, draws: &mut Vec<Draw>) -> usize {
        let (face, solid) = self.face(index);
        let (key, Solid { position, size, wall, lift, .. }) = (key(solid, face.is_top()), *solid);
        let mut waits = false;
        for slot in (0..self.held.len()).rev() {
            let held = &mut self.held[slot];
            let overlaps = position.x + size.x > held.left && position.x < held.right;
            if key > held.front {
                let released = self.held.remove(slot);
                self.paint(released.face, draws);
                if let Some(waiter) = released.waiter {
                    return waiter;
                }
            } else if overlaps && position.z + size.z * lift >= held.height {
                held.waiter = Some(held.waiter.map_or(index, |first| first.min(index)));
                waits = true;
            } else if overlaps && face.is_top() {
                held.front = held.front.max(position.y + size.y - GAP);
            }
        }
        self.taken[index] = !waits;
        if !waits && face.is_top() && size.y >= size.z {
            self.held.push(Held {
                face: index,
                left: position.x + GAP,
                right: position.x + size.x - GAP,
                front: position.y + size.y - wall - GAP,
                height: position.z + size.z - GAP,
                waiter: None,
            });
        } else if !waits {
            self.paint(index, draws);
        }
        index + 1
    }

    fn face(&self, index: usize) -> (Face, &Solid) {
        let face = self.faces[index];
        (face, &self.pictures[face.picture()].1)
    }

    fn paint(&self, index: usize, draws: &mut Vec<Draw>) {
        let face = self.faces[index];
        let (draw, solid) = &self.pictures[face.picture()];
        let Picture { source, alpha, flip_y, .. } = draw.picture;
        let whole = solid.upright && !solid.overlay;
        // The cast rounds down, as far as rows can be counted at all.
        let top_rows = if whole { 0 } else { (solid.size.y - solid.wall + 0.5) as u32 };
        let top_rows = top_rows.min(source.height);
        let (first, count) =
            if face.is_top() { (0, top_rows) } else { (top_rows, source.height - top_rows) };
        if alpha <= 0.0 || source.width == 0 || count == 0 {
            return;
        }
        match draws.last_mut() {
            // Two faces with nothing between them are the whole picture again, unless each is
            // flipped within its own rows.
            Some(last) if (last.part, last.layer) == (draw.part, draw.layer) && !flip_y => {
                *last = *draw;
            }
            _ => {
                let picture = &mut draws.push_mut(*draw).picture;
                picture.source.y = source.y.saturating_add_unsigned(first);
                picture.source.height = count;
                picture.position.y += f64::from(first);
                picture.pivot.y -= f64::from(first);
            }
        }
    }
}
