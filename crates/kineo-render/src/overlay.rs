//! Outlines of boxes and the anchor.

use kineo::{PartBox, Rect, Vec2, Vec3};

use crate::Shot;
use crate::raster::{Rgba, rgba};

/// How far the anchor's cross reaches from its middle, in pixels of the output.
const ARM: i32 = 3;

/// The anchor is white with a dark rim, which shows on any art.
const ANCHOR: [Rgba; 2] = [0xff20_1818, 0xffff_ffff];

/// Bright colours that are told apart at a glance, on light art and on dark.
const COLOURS: [[u8; 3]; 12] = [
    [255, 82, 82],
    [255, 145, 48],
    [255, 214, 51],
    [174, 226, 57],
    [46, 204, 113],
    [29, 222, 200],
    [56, 189, 255],
    [92, 124, 255],
    [163, 113, 255],
    [232, 98, 255],
    [255, 105, 180],
    [214, 170, 125],
];

/// The colour in which boxes with this kind of collision are outlined. It depends on the name alone.
pub fn collision_colour(name: &str) -> [u8; 3] {
    // FNV-1a, because the standard hasher may change between releases.
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    COLOURS[name.bytes().fold(0x811c_9dc5, mix) as usize % COLOURS.len()]
}

/// The colours that the lines of `shot` have.
pub(crate) fn colours(shot: &Shot) -> impl Iterator<Item = Rgba> {
    let boxes = shot.collisions.iter().map(|name| collision_colour(name));
    let anchor = shot.pose.anchor.into_iter().flat_map(|_| ANCHOR);
    boxes.map(|[red, green, blue]| rgba([red, green, blue, u8::MAX])).chain(anchor)
}

/// The area of the sprite that the lines of `shot` need.
pub(crate) fn bounds(shot: &Shot, foot: Vec3, scale: u32) -> Rect {
    let around = |low: Vec2, high: Vec2| {
        let span = |low: f64, high: f64| (high.floor() + 1.0 - low.floor()) as u32;
        let (x, y) = (low.x.floor() as i32, low.y.floor() as i32);
        Rect::new(x, y, span(low.x, high.x), span(low.y, high.y))
    };
    let pixel = 1.0 / f64::from(scale);
    let boxes = shot.pose.boxes.iter().map(|part_box| {
        // The lines lie inside the box, so the last is one pixel of the output before its end.
        let (low, high) = silhouette(part_box);
        around(low, Vec2::new(low.x.max(high.x - pixel), low.y.max(high.y - pixel)))
    });
    let reach = f64::from(ARM + 1) * pixel;
    let anchor = shot.pose.anchor.map(|anchor| (foot + anchor).project());
    let cross = anchor.map(|at| around(at - Vec2::new(reach, reach), at + Vec2::new(reach, reach)));
    boxes.chain(cross).fold(Rect::default(), Rect::union)
}

/// The rectangles to fill, in order, in a picture that shows `area` of the sprite at `scale`.
pub(crate) fn lines(shot: &Shot, foot: Vec3, area: Rect, scale: u32) -> Vec<(Rect, Rgba)> {
    let place = |point: Vec2| {
        let axes = [(point.x, area.x, area.width), (point.y, area.y, area.height)];
        axes.map(|(value, start, length)| {
            let within = (value - f64::from(start)).clamp(0.0, length.into());
            (within * f64::from(scale)) as i32
        })
    };
    let mut lines = Vec::new();
    for (part_box, colour) in shot.pose.boxes.iter().zip(colours(shot)) {
        let (low, high) = silhouette(part_box);
        let ([left, top], [right, bottom]) = (place(low), place(high));
        let (right, bottom) = (left.max(right - 1), top.max(bottom - 1));
        let level = |below: f64| place(low + Vec2::new(0.0, below.abs()))[1].min(bottom);
        let (width, height) = (right.abs_diff(left) + 1, bottom.abs_diff(top) + 1);

        let sides = [left, right].map(|x| Rect::new(x, top, 1, height));
        let edges = [top, level(part_box.size.y), bottom].map(|y| Rect::new(left, y, width, 1));
        // The back edge of the bottom face is behind the box, so it is dotted.
        let hidden = level(part_box.size.z);
        let dots = (left..right).step_by(3).map(|x| Rect::new(x, hidden, 1, 1));
        lines.extend(sides.into_iter().chain(edges).chain(dots).map(|line| (line, colour)));
    }
    if let Some(anchor) = shot.pose.anchor {
        let [x, y] = place((foot + anchor).project());
        for (rim, colour) in [1, 0].into_iter().zip(ANCHOR) {
            let (reach, thickness) = (ARM + rim, 2 * rim as u32 + 1);
            let length = 2 * reach as u32 + 1;
            lines.push((Rect::new(x - reach, y - rim, length, thickness), colour));
            lines.push((Rect::new(x - rim, y - reach, thickness, length), colour));
        }
    }
    lines
}

/// The top left and bottom right corners of a box on the screen.
fn silhouette(&PartBox { position, size, .. }: &PartBox) -> (Vec2, Vec2) {
    let low = Vec3::new(size.x.min(0.0), size.y.min(0.0), size.z.max(0.0));
    ((position + low).project(), (position + size - low).project())
}
