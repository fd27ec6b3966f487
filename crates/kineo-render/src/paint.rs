//! Painting poses.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::ControlFlow;

use image::{Pixel, RgbaImage};
use kineo::{Blend, Picture, Rect, Vec2};

use crate::{Error, Film, Sheets};

/// The most pixels that one picture of a film may have, after scaling.
pub const MAX_CANVAS_PIXELS: u64 = 1 << 26;

/// How a film is painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// How many pixels wide and high each pixel becomes.
    pub scale: u32,
    /// The straight RGBA colour behind everything.
    pub background: [u8; 4],
    /// Whether boxes and the anchor are outlined.
    pub boxes: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { scale: 1, background: [0; 4], boxes: false }
    }
}

impl Film {
    /// Paints every shot and passes each picture, with its index, to `each`. The results come back
    /// in order, but `each` may be called in any order and from several threads.
    pub fn draw<T: Send>(
        &self,
        sheets: &dyn Sheets,
        look: &Look,
        each: impl Fn(usize, RgbaImage) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        if self.canvas.area() > MAX_CANVAS_PIXELS {
            return Err(Error::TooLarge(format!("a frame has over {MAX_CANVAS_PIXELS} pixels")));
        }
        let (mut images, mut results) = (HashMap::new(), Vec::new());
        for (index, shot) in self.shots.iter().enumerate() {
            let Rect { width, height, .. } = self.canvas;
            let mut canvas = RgbaImage::from_pixel(width, height, look.background.into());
            for draw in &shot.pose.draws {
                let id = draw.picture.image;
                if let Entry::Vacant(slot) = images.entry(id) {
                    let (width, height) = sheets.size(id).map_err(Error::Sheet)?;
                    let mut pixels = Vec::new();
                    let rows = &mut |rows: &[u8]| {
                        pixels.extend_from_slice(rows);
                        ControlFlow::Continue(())
                    };
                    sheets.decode(id, rows).map_err(Error::Sheet)?;
                    slot.insert(RgbaImage::from_raw(width, height, pixels).unwrap_or_default());
                }
                paint(&mut canvas, self.canvas, &draw.picture, &images[&id]);
            }
            results.push(each(index, canvas));
        }
        Ok(results)
    }
}

fn paint(canvas: &mut RgbaImage, area: Rect, picture: &Picture, image: &RgbaImage) {
    let (bounds, source) = (picture.bounds().intersection(area), picture.source);
    let (sin, cos) = picture.angle.to_radians().sin_cos();
    for y in i64::from(bounds.y)..bounds.bottom() {
        for x in i64::from(bounds.x)..bounds.right() {
            let at = Vec2::new(x as f64 + 0.5, y as f64 + 0.5) - picture.position - picture.pivot;
            let u = (at.x * cos + at.y * sin + picture.pivot.x).floor() as i64;
            let v = (at.y * cos - at.x * sin + picture.pivot.y).floor() as i64;
            let (width, height) = (i64::from(source.width), i64::from(source.height));
            if !(0..width).contains(&u) || !(0..height).contains(&v) {
                continue;
            }
            let u = i64::from(source.x) + if picture.flip_x { width - 1 - u } else { u };
            let v = i64::from(source.y) + if picture.flip_y { height - 1 - v } else { v };
            let Some(&(mut pixel)) = image.get_pixel_checked(u as u32, v as u32) else { continue };
            pixel[3] = (f64::from(pixel[3]) * picture.alpha).round() as u8;
            let under = canvas
                .get_pixel_mut((x - i64::from(area.x)) as u32, (y - i64::from(area.y)) as u32);
            match picture.blend {
                _ if pixel[3] == 0 => {}
                _ if under[3] == 0 => *under = pixel,
                Blend::Normal => under.blend(&pixel),
                Blend::Add => under.apply2(&pixel, u8::saturating_add),
            }
        }
    }
}
