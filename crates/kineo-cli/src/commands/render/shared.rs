//! Decoding an atlas once, however many sprites are cut from it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use image::RgbaImage;
use kineo::{ImageId, Player};
use kineo_formats::Images;
use kineo_render::{Rows, SheetError, Sheets};
use rayon::prelude::*;

/// The most pixels that are kept decoded.
const BUDGET: u64 = 1 << 27;

/// The images of a document, with those that several films need held in memory.
pub(super) struct SharedImages<'a> {
    pub(super) images: &'a Images,
    decoded: HashMap<ImageId, RgbaImage>,
}

impl<'a> SharedImages<'a> {
    /// Decodes the images that more than one of `players` shows, the most wanted first.
    pub(super) fn new<'p>(images: &'a Images, players: impl Iterator<Item = &'p Player>) -> Self {
        let mut users = BTreeMap::<_, usize>::new();
        for player in players {
            let pictures = player.layers().flat_map(|playing| playing.layer.pictures());
            for image in pictures.map(|picture| picture.image).collect::<BTreeSet<_>>() {
                *users.entry(image).or_default() += 1;
            }
        }
        let mut shared: Vec<_> = users.into_iter().filter(|&(_, count)| count > 1).collect();
        shared.sort_by_key(|&(_, count)| Reverse(count));
        let mut pixels = 0;
        shared.retain(|&(image, _)| {
            pixels += images.size(image).map_or(0, |(w, h)| u64::from(w) * u64::from(h));
            pixels <= BUDGET
        });
        // An image that fails here fails again for each film that needs it, and is reported then.
        let decode = |(image, _)| Some((image, images.decode(image).ok()?));
        let decoded = match shared.len() {
            0 | 1 => shared.into_iter().filter_map(decode).collect(),
            _ => shared.into_par_iter().filter_map(decode).collect(),
        };
        Self { images, decoded }
    }
}

impl Sheets for SharedImages<'_> {
    fn size(&self, image: ImageId) -> Result<(u32, u32), SheetError> {
        Sheets::size(self.images, image)
    }

    fn decode(&self, image: ImageId, rows: Rows<'_>) -> Result<(), SheetError> {
        match self.decoded.get(&image) {
            Some(pixels) => _ = rows(pixels),
            None => Sheets::decode(self.images, image, rows)?,
        }
        Ok(())
    }
}
