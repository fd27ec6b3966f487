//! The image data of a frame.

use std::io;

use libdeflater::{CompressionLvl, Compressor};

use super::Key;
use super::filter::{Filter, filtered};
use crate::encode::Effort;
use crate::encode::shading::is_shaded;
use crate::raster::{Raster, Rgba};

/// Compressors by level, which are costly to make.
#[derive(Default)]
pub(in crate::encode) struct Deflate([Option<Compressor>; 13]);

impl Deflate {
    /// The image data of a frame of indices, which no filter helps.
    pub(in crate::encode) fn indexed(
        &mut self,
        picture: &Raster<u8>,
        effort: Effort,
    ) -> io::Result<Vec<u8>> {
        let mut rows = Vec::with_capacity(picture.pixels.len() + picture.height());
        for row in picture.pixels.chunks_exact(picture.width) {
            rows.push(Filter::None as u8);
            rows.extend_from_slice(row);
        }
        self.zlib(&rows, if effort == Effort::Max { 12 } else { 5 })
    }

    /// The image data of a frame of colours, without alpha if there is a `key`.
    pub(in crate::encode) fn direct(
        &mut self,
        picture: &Raster<Rgba>,
        key: Option<Key>,
        effort: Effort,
    ) -> io::Result<Vec<u8>> {
        let Some(key) = key else { return self.colours::<4>(picture, effort) };
        let keyed = picture.pixels.iter().map(|&own| if own == 0 { key.colour() } else { own });
        self.colours::<3>(&Raster { width: picture.width, pixels: keyed.collect() }, effort)
    }

    fn colours<const SIZE: usize>(
        &mut self,
        picture: &Raster<Rgba>,
        effort: Effort,
    ) -> io::Result<Vec<u8>> {
        let filtered = |filters| filtered::<SIZE>(picture, filters);
        if effort == Effort::Fast {
            return match is_shaded(picture) {
                true => self.zlib(&filtered(&[Filter::Paeth]), 1),
                false => self.zlib(&filtered(&[Filter::None]), 4),
            };
        }
        let mut tries = Vec::new();
        for filters in Filter::ALL.chunks(1).chain([&Filter::ALL[..]]) {
            let rows = filtered(filters);
            tries.push((self.zlib(&rows, 6)?.len(), filters));
        }
        tries.sort_by_key(|(length, _)| *length);
        let [first, second] = [0, 1].map(|rank| self.zlib(&filtered(tries[rank].1), 12));
        Ok(std::cmp::min_by_key(first?, second?, Vec::len))
    }

    fn zlib(&mut self, bytes: &[u8], level: usize) -> io::Result<Vec<u8>> {
        let make = || Compressor::new(CompressionLvl::new(level as i32).unwrap_or_default());
        let compressor = self.0[level].get_or_insert_with(make);
        let mut out = vec![0; compressor.zlib_compress_bound(bytes.len())];
        let length = compressor.zlib_compress(bytes, &mut out).map_err(io::Error::other)?;
        out.truncate(length);
        Ok(out)
    }
}
