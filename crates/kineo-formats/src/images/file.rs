//! Still images in files.

use std::io::BufReader;

use image::{ImageFormat, ImageReader};
use kineo_render::Rows;

use super::{Pixels, checked_size, png_rows};
use crate::files::Stream;
use crate::{Diagnostic, Location, limits};

/// A PNG, JPEG, BMP, TGA, GIF or WebP file. Stored values are used without colour management.
pub(crate) struct ImageFile(pub(crate) Location);

impl ImageFile {
    fn reader(&self) -> Result<ImageReader<Box<dyn Stream>>, Diagnostic> {
        let mut reader = ImageReader::new(self.0.open()?);
        // TGA has no signature, so it is known by its name unless the content says otherwise.
        if self.0.has_extension("tga") {
            reader.set_format(ImageFormat::Tga);
        }
        let mut budget = image::Limits::default();
        budget.max_alloc = Some(limits::PIXELS * 4);
        reader.limits(budget);
        reader.with_guessed_format().map_err(|error| self.damaged(error))
    }

    fn damaged(&self, error: impl std::fmt::Display) -> Diagnostic {
        super::damaged(&self.0, error)
    }
}

impl Pixels for ImageFile {
    fn size(&self) -> Result<(u32, u32), Diagnostic> {
        let reader = self.reader()?;
        let size = match reader.format() {
            Some(ImageFormat::Png) => {
                png_rows::size(reader.into_inner()).map_err(|error| self.damaged(error))
            }
            _ => reader.into_dimensions().map_err(|error| self.damaged(error)),
        };
        checked_size(size?, &self.0)
    }

    fn check_end(&self) -> Result<(), Diagnostic> {
        let reader = self.reader()?;
        if reader.format() != Some(ImageFormat::Png) {
            return Ok(());
        }
        png_rows::find_end(reader.into_inner())
            .map_err(|_| self.damaged("the file is cut short").with_hint("export it again"))
    }

    fn decode(&self, rows: Rows<'_>) -> Result<(), Diagnostic> {
        let reader = self.reader()?;
        if reader.format() == Some(ImageFormat::Png) {
            let file = BufReader::with_capacity(1 << 16, reader.into_inner());
            return png_rows::decode(file, rows).map_err(|error| self.damaged(error));
        }
        reader.decode().map_err(|error| self.damaged(error))?.into_rgba8().decode(rows)
    }
}
