//! Pixels in rows, and the two things that a pixel can be.

use std::iter::zip;
use std::ops::Range;

use image::RgbaImage;
use kineo::{Blend, Rect};

/// Straight RGBA with red in the lowest byte. Every colour that cannot be seen is 0.
pub(crate) type Rgba = u32;

/// Opaque black, and the bits of any colour's alpha.
pub(crate) const OPAQUE: Rgba = 0xff00_0000;

/// The alpha of a colour.
pub(crate) fn alpha(colour: Rgba) -> u8 {
    (colour >> 24) as u8
}

/// The colour with these four bytes.
pub(crate) fn rgba(bytes: [u8; 4]) -> Rgba {
    let colour = u32::from_le_bytes(bytes);
    if colour >> 24 == 0 { 0 } else { colour }
}

/// A colour, or an index into a palette. The default is clear.
pub(crate) trait Pixel: Copy + Default + Eq + Send + Sync {
    /// Paints the row `over` onto the row `under`.
    fn paint(under: &mut [Self], over: &[Self], opacity: u8, blend: Blend);
}

/// What the pixels of a film stand for.
pub(crate) trait Colours: Clone + Send + Sync {
    type Pixel: Pixel;

    /// Turns decoded RGBA into `pixels`, which start clear. False if some colour has no pixel.
    fn learn(&mut self, decoded: &[[u8; 4]], pixels: &mut [Self::Pixel]) -> bool;

    /// The pixel for a colour that has been learnt.
    fn pixel(&self, colour: Rgba) -> Self::Pixel;
}

/// Pixels that are their own colours.
#[derive(Clone)]
pub(crate) struct TrueColour;

impl Colours for TrueColour {
    type Pixel = Rgba;

    fn learn(&mut self, decoded: &[[u8; 4]], pixels: &mut [Rgba]) -> bool {
        pixels.iter_mut().zip(decoded).for_each(|(pixel, &bytes)| *pixel = rgba(bytes));
        true
    }

    fn pixel(&self, colour: Rgba) -> Rgba {
        colour
    }
}

/// A picture with at least one pixel.
#[derive(Clone, PartialEq)]
pub(crate) struct Raster<P> {
    pub(crate) width: usize,
    pub(crate) pixels: Vec<P>,
}

impl<P: Copy> Raster<P> {
    pub(crate) fn filled(area: Rect, pixel: P) -> Self {
        Self { width: area.width as usize, pixels: vec![pixel; area.area() as usize] }
    }

    pub(crate) fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The whole picture, with its corner at the origin.
    pub(crate) fn area(&self) -> Rect {
        Rect::new(0, 0, self.width as u32, self.height() as u32)
    }

    /// Where in `pixels` each row of `area` is, which must lie within the picture.
    pub(crate) fn spans(&self, area: Rect) -> impl Iterator<Item = Range<usize>> + use<P> {
        let (stride, left) = (self.width, area.x as usize);
        let starts = (area.y as usize..area.bottom() as usize).map(move |y| y * stride + left);
        starts.map(move |start| start..start + area.width as usize)
    }

    /// Sets the pixels of `area` that lie within the picture.
    pub(crate) fn fill(&mut self, area: Rect, pixel: P) {
        let area = area.intersection(self.area());
        if !area.is_empty() {
            self.spans(area).for_each(|span| self.pixels[span].fill(pixel));
        }
    }

    /// The same picture with each pixel `scale` times as wide and high.
    pub(crate) fn enlarged(self, scale: usize) -> Self {
        if scale == 1 {
            return self;
        }
        let width = self.width * scale;
        let mut pixels = Vec::with_capacity(self.pixels.len() * scale * scale);
        for row in self.pixels.chunks_exact(self.width) {
            let start = pixels.len();
            pixels.resize(start + width, row[0]);
            zip(pixels[start..].chunks_exact_mut(scale), row).for_each(|(to, &from)| to.fill(from));
            (1..scale).for_each(|_| pixels.extend_from_within(start..start + width));
        }
        Self { width, pixels }
    }
}

impl Raster<Rgba> {
    /// Red, green, blue and alpha of each pixel in turn.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.pixels.iter().map(|colour| colour.to_le_bytes()).collect::<Vec<_>>().into_flattened()
    }

    pub(crate) fn image(&self) -> RgbaImage {
        let Rect { width, height, .. } = self.area();
        RgbaImage::from_raw(width, height, self.bytes()).unwrap_or_default()
    }
}
