//! The order in which pictures are painted.
//!
//! Faces are sorted from back to front. That alone would paint a table top before a cat that lies
//! under it, so a flat top face is *held back* until all that lies beneath it is painted, while
//! whatever stands on it *waits* until it is.

use crate::geometry::round;
use crate::{Draw, Solid};

/// Separates faces that touch.
const GAP: f64 = 0.00001;

/// Collects the pictures of a pose and puts them in order. It keeps its buffers between poses.
#[derive(Clone, Debug, Default)]
pub(super) struct PaintOrder {
    pictures: Vec<(Draw, Solid)>,
    faces: Vec<Face>,
    held: Vec<Held>,
}

/// The top or the front of a picture's solid.
#[derive(Clone, Copy, Debug)]
struct Face {
    picture: usize,
    is_top: bool,
    overlay: bool,
    /// Faces with a lower key come first.
    key: f64,
    taken: bool,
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
    pub(super) fn add(&mut self, draw: Draw, solid: &Solid) {
        let Solid { position, size, wall, upright, overlay, .. } = *solid;
        let mut add_face = |is_top: bool, depth: f64| {
            let key = if overlay { position.z } else { position.y + depth };
            self.faces.push(Face {
                picture: self.pictures.len(),
                is_top,
                overlay,
                key,
                taken: false,
            });
        };
        if upright || size.z > 0.0 || wall > 0.0 {
            add_face(false, size.y - wall);
        }
        if !upright && size.y > 0.0 && wall < size.y {
            add_face(true, GAP);
        }
        self.pictures.push((draw, *solid));
    }

    /// Replaces `draws` with all that was added, and starts afresh.
    pub(super) fn paint_into(&mut self, draws: &mut Vec<Draw>) {
        draws.clear();
        self.faces.sort_unstable_by(|a, b| {
            // Adding zero makes -0 equal to 0.
            (a.overlay.cmp(&b.overlay))
                .then((a.key + 0.0).total_cmp(&(b.key + 0.0)))
                .then((a.picture, a.is_top).cmp(&(b.picture, b.is_top)))
        });
        let in_world = self.faces.partition_point(|face| !face.overlay);
        for index in 0..in_world {
            let (face, solid) = self.face(index);
            if face.is_top && solid.position.z + solid.size.z == 0.0 {
                self.faces[index].taken = true;
                self.paint(index, draws);
            }
        }
        self.walk(in_world, draws);
        (in_world..self.faces.len()).for_each(|index| self.paint(index, draws));
        self.faces.clear();
        self.pictures.clear();
    }

    fn walk(&mut self, end: usize, draws: &mut Vec<Draw>) {
        let mut cursor = 0;
        loop {
            if cursor < end {
                cursor =
                    if self.faces[cursor].taken { cursor + 1 } else { self.visit(cursor, draws) };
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
        let (face, Solid { position, size, wall, lift, .. }) = self.face(index);
        let mut waits = false;
        for slot in (0..self.held.len()).rev() {
            let held = &mut self.held[slot];
            let overlaps = position.x + size.x > held.left && position.x < held.right;
            if face.key > held.front {
                let released = self.held.remove(slot);
                self.paint(released.face, draws);
                if let Some(waiter) = released.waiter {
                    return waiter;
                }
            } else if overlaps && position.z + size.z * lift >= held.height {
                held.waiter = Some(held.waiter.map_or(index, |first| first.min(index)));
                waits = true;
            } else if overlaps && face.is_top {
                held.front = held.front.max(position.y + size.y - GAP);
            }
        }
        self.faces[index].taken = !waits;
        if !waits && face.is_top && size.y >= size.z {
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

    fn face(&self, index: usize) -> (Face, Solid) {
        let face = self.faces[index];
        (face, self.pictures[face.picture].1)
    }

    fn paint(&self, index: usize, draws: &mut Vec<Draw>) {
        let face = self.faces[index];
        let (mut draw, solid) = self.pictures[face.picture];
        let picture = &mut draw.picture;
        let rows = picture.source.height;
        let whole = solid.upright && !solid.overlay;
        let top_rows = if whole { 0 } else { (round(solid.size.y - solid.wall) as u32).min(rows) };
        let (first, count) = if face.is_top { (0, top_rows) } else { (top_rows, rows - top_rows) };
        picture.source.y = picture.source.y.saturating_add_unsigned(first);
        picture.source.height = count;
        picture.position.y += f64::from(first);
        picture.pivot.y -= f64::from(first);
        if picture.alpha > 0.0 && !picture.source.is_empty() && !extend_last(draws, draw) {
            draws.push(draw);
        }
    }
}

/// Joins the two faces of a picture when nothing is painted between them.
fn extend_last(draws: &mut [Draw], draw: Draw) -> bool {
    // Each face is flipped within its own rows, so flipped faces do not make one rectangle.
    let same = |last: &&mut Draw| (last.part, last.layer) == (draw.part, draw.layer);
    let Some(last) = draws.last_mut().filter(|last| same(last) && !last.picture.flip_y) else {
        return false;
    };
    let source = last.picture.source.union(draw.picture.source);
    if draw.picture.position.y < last.picture.position.y {
        *last = draw;
    }
    last.picture.source = source;
    true
}
