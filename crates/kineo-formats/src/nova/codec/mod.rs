//! The ways in which a resource holds pixels.

mod art;
mod colour;
mod pict;
mod rle;
mod rlex;

use std::borrow::Borrow;
use std::sync::Arc;

pub(super) use art::Art;
pub(super) use colour::{BLACK, WHITE, reduced};
use image::RgbaImage;
use kineo_render::Rows;
pub(super) use pict::WIDEST_PICTURE;

use super::cursor::{Cursor, Fault};
use super::resource::{Code, Data, Resource};
use crate::images::{FrameSheet, Pixels};
use crate::{Diagnostic, Place, limits, rules};

/// The pixels of a frame, row by row.
type Canvas = [[u8; 4]];

/// What the header of an image says. A picture has one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) frames: u32,
}

impl Shape {
    /// The pixels in one frame.
    pub(super) fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Refuses a shape that the type `code` cannot hold, and passes on any other.
    fn storable(self, code: Code, place: &Place) -> Result<Self, Diagnostic> {
        let Self { width, height, frames } = self;
        let longest = i16::MAX as u32;
        let widest = if code == Code::PICT { WIDEST_PICTURE } else { longest };
        let problem = if !(1..=widest).contains(&width) || !(1..=longest).contains(&height) {
            format!("a {code} holds up to {widest}x{longest} pixels, not {width}x{height}")
        } else if !(1..=longest).contains(&frames) {
            format!("a {code} holds from 1 to {longest} frames, not {frames}")
        } else {
            return within_frame_limit(self.area(), place).map(|()| self);
        };
        Err(rules::INVALID_VALUE.at(place, problem))
    }

    /// The header of a resource of type `code` with this shape, which must be storable.
    fn header(self, code: Code) -> Vec<u8> {
        match code {
            Code::PICT => pict::header(self),
            Code::RLEX => rle::header(self, 32, u16::to_le_bytes),
            _ => rle::header(self, 16, u16::to_be_bytes),
        }
    }
}

/// A resource of type `code` (`rlëD`, `rlëX` or `PICT`) that holds `frames`, all of this shape.
pub(super) fn encode<F: Borrow<RgbaImage>>(
    code: Code,
    shape: Shape,
    place: &Place,
    frames: impl IntoIterator<Item = Result<F, Diagnostic>>,
) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = shape.storable(code, place)?.header(code);
    let put_frame = match code {
        Code::PICT => pict::encode,
        Code::RLEX => rlex::encode,
        _ => rle::encode,
    };
    for frame in frames {
        put_frame(frame?.borrow(), &mut bytes);
    }
    Ok(bytes)
}

/// An image resource whose header has been read.
#[derive(Clone)]
pub(super) struct Image {
    pub(super) resource: Arc<Resource>,
    pub(super) shape: Shape,
}

impl Image {
    pub(super) fn new(resource: &Arc<Resource>) -> Result<Self, Diagnostic> {
        let mut head = Cursor::new(resource.head()?);
        let shape = match resource.key.code {
            Code::PICT => pict::shape(head),
            code => rle::read_header(&mut head, code, resource.length()).map(|(shape, _)| shape),
        };
        let limited = shape.and_then(|shape| {
            Ok(within_frame_limit(shape.area(), &Place::Nowhere).map(|()| shape)?)
        });
        let shape = limited.map_err(|fault| damaged(resource, fault))?;
        let image = Self { resource: Arc::clone(resource), shape };
        image.size().map(|_| image)
    }

    /// Where the frames lie when they are seen as one sheet.
    pub(super) fn layout(&self) -> FrameSheet {
        FrameSheet::square(self.shape.width, self.shape.height, self.shape.frames)
    }

    /// Calls `consume` with a function that decodes the next frame.
    pub(super) fn frames<T>(
        &self,
        consume: impl FnOnce(&mut dyn FnMut() -> Result<RgbaImage, Diagnostic>) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let bytes = self.resource.bytes()?;
        let damaged = |fault| damaged(&self.resource, fault);
        if self.resource.key.code == Code::PICT {
            return consume(&mut || pict::decode(Cursor::new(&bytes)).map_err(damaged));
        }
        let mut paint_next = self.runs(&bytes).map_err(damaged)?;
        consume(&mut || {
            let mut frame = RgbaImage::new(self.shape.width, self.shape.height);
            paint_next(pixels_mut(&mut frame)).map(|()| frame).map_err(damaged)
        })
    }

    /// Finds what would stop it from being decoded, without painting it.
    pub(super) fn verify(&self) -> Result<(), Diagnostic> {
        if let Data::Art(art) = &self.resource.data {
            return art.verify();
        }
        let bytes = self.resource.bytes()?;
        let verified = match self.resource.key.code {
            Code::PICT => pict::verify(Cursor::new(&bytes)),
            _ => self.runs(&bytes).and_then(|mut paint_next| {
                (0..self.shape.frames).try_for_each(|_| paint_next(&mut []))
            }),
        };
        verified.map_err(|fault| damaged(&self.resource, fault))
    }

    /// A function that paints the next frame of an RLE image.
    fn runs(&self, bytes: &[u8]) -> Result<impl FnMut(&mut Canvas) -> Result<(), Fault>, Fault> {
        let (mut data, mut number, code) = (Cursor::new(bytes), 0, self.resource.key.code);
        let (_, depth) = rle::read_header(&mut data, code, None)?;
        Ok(move |canvas: &mut Canvas| {
            let painted = match code {
                Code::RLEX => rlex::decode(&mut data, self.shape, canvas),
                _ => rle::decode(&mut data, self.shape, depth, canvas),
            };
            painted
                .map(|()| number += 1)
                .map_err(|fault| fault.within(format_args!("frame {number}")))
        })
    }
}

impl Pixels for Image {
    fn size(&self) -> Result<(u32, u32), Diagnostic> {
        // Naming the resource costs more than the sum, so it waits for a refusal.
        let size = self.layout().size(Place::Nowhere);
        size.map_err(|refusal| refusal.with_place(self.resource.place()))
    }

    fn decode(&self, rows: Rows<'_>) -> Result<(), Diagnostic> {
        self.frames(|next| match self.shape.frames {
            1 => next()?.decode(rows),
            _ => self.layout().decode(self.resource.place(), rows, |_| next()),
        })
    }

    fn image(&self) -> Result<RgbaImage, Diagnostic> {
        self.frames(|next| match self.shape.frames {
            1 => next(),
            _ => {
                let frames: Result<Vec<_>, _> = (0..self.shape.frames).map(|_| next()).collect();
                let frames = frames?;
                self.layout().compose(&self.resource.place(), |index| &frames[index as usize])
            }
        })
    }
}

fn within_frame_limit(pixels: u64, place: &Place) -> Result<(), Diagnostic> {
    limits::within(pixels, limits::NOVA_FRAME_PIXELS, "pixels in one frame", place)
}

fn damaged(resource: &Resource, fault: Fault) -> Diagnostic {
    fault.report(&rules::DAMAGED_IMAGE, &resource.key.to_string(), resource.place())
}

/// The pixels of an image, four bytes each.
fn pixels_mut(image: &mut RgbaImage) -> &mut Canvas {
    image.as_chunks_mut().0
}

/// The rows of an image that is not empty.
fn rows(image: &RgbaImage) -> impl Iterator<Item = &[[u8; 4]]> {
    image.as_chunks().0.chunks_exact(image.width() as usize)
}

/// A white canvas, unless it is over the limit.
fn white(width: u32, height: u32) -> Result<RgbaImage, Fault> {
    within_frame_limit(u64::from(width) * u64::from(height), &Place::Nowhere)?;
    let bytes = vec![0xFF; width as usize * height as usize * 4];
    Ok(RgbaImage::from_raw(width, height, bytes).unwrap_or_default())
}
