//! Painting one picture onto another.

use kineo::{Blend, Picture, Rect, Vec2};

use crate::raster::{OPAQUE, Pixel, Raster, Rgba, alpha};
use crate::reel::Cutout;

/// The fractional bits of a position in a turned picture.
const FRACTION: u32 = 24;

/// The alpha of a picture, from 0 to 255.
pub(crate) fn opacity(picture: &Picture) -> u8 {
    (picture.alpha * 255.0).round() as u8
}

/// Paints `picture`, whose pixels are in `cutout`, on a canvas that shows `area` of the sprite.
/// `bare` is whether the canvas is still wholly clear.
pub(crate) fn paint<P: Pixel>(
    canvas: &mut Raster<P>,
    area: Rect,
    picture: &Picture,
    cutout: &Cutout<P>,
    bare: bool,
) {
    let (opacity, rows) = (opacity(picture), cutout.rows());
    let placed = trimmed(picture, cutout.visible);
    let bounds = placed.bounds().intersection(area);
    if opacity == 0 || rows.is_empty() || bounds.is_empty() {
        return;
    }
    let sampler = Sampler::new(&placed, bounds);
    let on_canvas = Rect { x: bounds.x - area.x, y: bounds.y - area.y, ..bounds };
    let mut scratch = Vec::new();
    for (y, span) in (0..).zip(canvas.spans(on_canvas)) {
        let over = sampler.row(&rows, y, span.len(), &mut scratch);
        match bare && opacity == u8::MAX {
            true => canvas.pixels[span].copy_from_slice(over),
            false => P::paint(&mut canvas.pixels[span], over, opacity, picture.blend),
        }
    }
}

/// The part of `picture` that shows `visible`, which lies within its source, in the same place.
fn trimmed(picture: &Picture, visible: Rect) -> Picture {
    let source = picture.source;
    let before = [(visible.x, source.x), (visible.y, source.y)].map(|(a, b)| a.abs_diff(b).into());
    let after = [source.right() - visible.right(), source.bottom() - visible.bottom()];
    let shift = Vec2::new(
        if picture.flip_x { after[0] as f64 } else { before[0] },
        if picture.flip_y { after[1] as f64 } else { before[1] },
    );
    let (position, pivot) = (picture.position + shift, picture.pivot - shift);
    Picture { source: visible, position, pivot, ..*picture }
}

/// Maps the middles of canvas pixels back into a picture, in fixed point.
struct Sampler {
    origin: [i64; 2],
    across: [i64; 2],
    down: [i64; 2],
}

impl Sampler {
    fn new(picture: &Picture, bounds: Rect) -> Self {
        let fixed = |value: f64| (value * f64::from(1 << FRACTION)).round() as i64;
        // Rounding makes the sine and cosine of a quarter turn exact.
        let ((sin, cos), pivot) = match picture.angle {
            0.0 => ((0.0, 1.0), Vec2::ZERO),
            angle => ((angle % 360.0).to_radians().sin_cos(), picture.pivot),
        };
        let first = Vec2::new(f64::from(bounds.x) + 0.5, f64::from(bounds.y) + 0.5);
        let at = first - picture.position - pivot;
        let origin = Vec2::new(at.x * cos + at.y * sin, at.y * cos - at.x * sin) + pivot;
        let mut sampler = Self {
            origin: [origin.x, origin.y].map(fixed),
            across: [cos, -sin].map(fixed),
            down: [sin, cos].map(fixed),
        };
        let Rect { width, height, .. } = picture.source;
        for (axis, flip, length) in [(0, picture.flip_x, width), (1, picture.flip_y, height)] {
            if flip {
                let last = (i64::from(length) << FRACTION) - 1;
                sampler.origin[axis] = last.wrapping_sub(sampler.origin[axis]);
                sampler.across[axis] *= -1;
                sampler.down[axis] *= -1;
            }
        }
        sampler
    }

    /// The `length` pixels of row `y` of the bounds.
    fn row<'a, P: Pixel>(
        &self,
        rows: &[&'a [P]],
        y: i64,
        length: usize,
        scratch: &'a mut Vec<P>,
    ) -> &'a [P] {
        // A position before the start wraps to one far past the end.
        let locate = |x: i64| {
            let step = |axis: usize| y * self.down[axis] + x * self.across[axis];
            [0, 1].map(|axis| (self.origin[axis].wrapping_add(step(axis)) >> FRACTION) as usize)
        };
        let [u, v] = locate(0);
        if self.across == [1 << FRACTION, 0]
            && let Some(straight) = rows.get(v).and_then(|row| row.get(u..)?.get(..length))
        {
            return straight;
        }
        let sample = |[u, v]: [usize; 2]| rows.get(v).and_then(|row| row.get(u)).copied();
        scratch.clear();
        scratch.extend((0..length as i64).map(|x| sample(locate(x)).unwrap_or_default()));
        scratch
    }
}

impl Pixel for Rgba {
    fn paint(under: &mut [Self], over: &[Self], opacity: u8, blend: Blend) {
        let plain = opacity == u8::MAX && blend == Blend::Normal;
        for (under, over) in under.chunks_mut(16).zip(over.chunks(16)) {
            // Most stretches need no arithmetic, and without branches they are done all at once.
            let mixes =
                |(&under, &over): (&Self, &Self)| (under != 0) & (over != 0) & (over < OPAQUE);
            if plain && !under.iter().zip(over).fold(false, |any, pair| any | mixes(pair)) {
                cover(under, over);
                continue;
            }
            for (under, &over) in under.iter_mut().zip(over) {
                *under = mix(*under, over, opacity, blend);
            }
        }
    }
}

/// Copies the pixels of `over` that are not clear.
pub(crate) fn cover<P: Pixel>(under: &mut [P], over: &[P]) {
    for (under, &over) in under.iter_mut().zip(over) {
        *under = if over == P::default() { *under } else { over };
    }
}

fn mix(under: Rgba, over: Rgba, opacity: u8, blend: Blend) -> Rgba {
    const FULL: u32 = 255 * 255;
    let strength = (u32::from(alpha(over)) * u32::from(opacity) + 127) / 255;
    if strength == 0 {
        return under;
    } else if under == 0 {
        return over & 0x00ff_ffff | strength << 24;
    }
    let shows_through = if blend == Blend::Add { 255 } else { 255 - strength };
    let (top, bottom) = (strength * 255, u32::from(alpha(under)) * shows_through);
    let coverage = (top + bottom).min(FULL);
    let channel = |shift: u32| {
        let light = (over >> shift & 255) * top + (under >> shift & 255) * bottom;
        ((light + coverage / 2) / coverage).min(255) << shift
    };
    channel(0) | channel(8) | channel(16) | ((coverage + 127) / 255) << 24
}
