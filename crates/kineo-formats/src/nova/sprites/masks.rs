//! The pictures that give other pictures their outline.

use image::{Rgba, RgbaImage};
use kineo_render::Rows;

use crate::Diagnostic;
use crate::images::{FrameSheet, Masked, Pixels, is_white};
use crate::nova::codec::Image;
use crate::nova::rules::{INVERTED_MASK, MASK_SIZE};

/// The mask of a picture that is its own mask: all shows but what is white.
pub(super) struct Inverse(pub(super) Image);

impl Pixels for Inverse {
    fn size(&self) -> Result<(u32, u32), Diagnostic> {
        self.0.size()
    }

    fn decode(&self, rows: Rows<'_>) -> Result<(), Diagnostic> {
        let mut mask = self.0.image()?;
        mask.pixels_mut()
            .for_each(|pixel| pixel.0 = [if is_white(&pixel.0) { 0 } else { 0xFF }; 4]);
        mask.decode(rows)
    }
}

/// Reports a mask of the wrong size or the wrong way round. Damage is reported elsewhere.
pub(super) fn judge(masked: &Masked<Image, Image>, layout: FrameSheet) -> Option<Diagnostic> {
    let Masked { picture, mask, place } = masked;
    let (picture_key, mask_key) = (&picture.resource.key, &mask.resource.key);
    if picture.shape != mask.shape {
        let [wanted, size] =
            [picture, mask].map(|Image { shape, .. }| format!("{}x{}", shape.width, shape.height));
        let message = format!(
            "the mask, {mask_key}, is {size}, but {picture_key} is {wanted}, so the outline does not fit"
        );
        return Some(MASK_SIZE.at(place, message).with_hint(format!("make the mask {wanted}")));
    }
    let (picture, mask) = (picture.image().ok()?, mask.image().ok()?);
    let [shown, hidden] = [true, false].map(|white| {
        let pairs = picture.pixels().zip(mask.pixels());
        commonest_share(
            pairs.filter(move |(_, mask)| is_white(&mask.0) == white).map(|(pixel, _)| pixel),
        )
    });
    // A background is of one colour and fills the corners of frames. A sprite rarely does both,
    // and is rarely plainer than its background.
    let outcome = match (shown, hidden?) {
        (None, hidden) if hidden < 1.0 => "has no white, so nothing of",
        (Some(shown), hidden) if shown > 0.9 && (hidden < 0.5 || shows_corners(&mask, layout)) => {
            "is inverted, so only the background of"
        }
        _ => return None,
    };
    let message = format!("the mask, {mask_key}, {outcome} {picture_key} shows");
    let hint = "make it white where the sprite shows and black elsewhere";
    Some(INVERTED_MASK.at(place, message).with_hint(hint))
}

/// The share of `pixels` that have one colour, which is exact if that is over half of them.
fn commonest_share<'a>(pixels: impl Iterator<Item = &'a Rgba<u8>> + Clone) -> Option<f64> {
    // The majority vote of Boyer and Moore.
    let vote = |(leader, lead): (Option<_>, u64), pixel| match lead {
        0 => (Some(pixel), 1),
        _ if leader == Some(pixel) => (leader, lead + 1),
        _ => (leader, lead - 1),
    };
    let leader = pixels.clone().fold((None, 0), vote).0?;
    Some(pixels.clone().filter(|&pixel| pixel == leader).count() as f64 / pixels.count() as f64)
}

/// Whether nearly all corners of the frames are white.
fn shows_corners(mask: &RgbaImage, layout: FrameSheet) -> bool {
    let corners = (0..layout.frames).flat_map(|frame| {
        let rect = layout.rect(frame);
        let (left, top) = (rect.x as u32, rect.y as u32);
        let (right, bottom) = (left + rect.width - 1, top + rect.height - 1);
        [(left, top), (right, top), (left, bottom), (right, bottom)]
    });
    let white = corners.filter(|&(x, y)| is_white(&mask.get_pixel(x, y).0)).count();
    white as f64 > 0.9 * 4.0 * f64::from(layout.frames)
}
