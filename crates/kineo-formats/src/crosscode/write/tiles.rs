//! Gathering the pixels of all pictures into one image, with a tile sheet for each size.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use image::{RgbaImage, imageops};
use kineo::{Cell, Grid, ImageId, Rect};
use serde_json::json;

use super::{Object, unique_name};
use crate::images::{ByPixels, checked_size};
use crate::{Diagnostic, Images, Names, Place, limits};

/// How to make a tile from a piece of an image.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cut {
    pub(super) image: ImageId,
    pub(super) source: Rect,
    /// The size of the tile, and where in it the piece goes.
    pub(super) tile: Rect,
    /// If given, the rows above this one and the rest are each turned upside down.
    pub(super) flip_at: Option<u32>,
}

/// One tile of one sheet.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) sheet: usize,
    pub(super) number: usize,
}

struct Sheet {
    name: String,
    grid: Grid,
    /// The number of each tile, by its pixels.
    tiles: ByPixels<Vec<u8>, usize>,
}

pub(super) struct Tiles<'w> {
    images: &'w Images,
    place: &'w Place,
    decoded: HashMap<ImageId, RgbaImage>,
    known: HashMap<Cut, Tile>,
    sheets: Vec<Sheet>,
    by_size: HashMap<Grid, usize>,
    names: Names,
    pixels: u64,
}

impl<'w> Tiles<'w> {
    pub(super) fn new(images: &'w Images, place: &'w Place) -> Self {
        Self {
            images,
            place,
            decoded: HashMap::new(),
            known: HashMap::new(),
            sheets: Vec::new(),
            by_size: HashMap::new(),
            names: Names::default(),
            pixels: 0,
        }
    }

    /// The tile that `cut` makes. If it is the first of its size, its sheet is called `name`.
    pub(super) fn add(&mut self, cut: Cut, name: &str) -> Result<Tile, Diagnostic> {
        if let Some(&tile) = self.known.get(&cut) {
            return Ok(tile);
        }
        self.pixels = self.pixels.saturating_add(cut.tile.area());
        limits::within(self.pixels, limits::FLAT_PIXELS, "pixels in all frames", self.place)?;
        let image = match self.decoded.entry(cut.image) {
            Entry::Occupied(slot) => slot.into_mut(),
            Entry::Vacant(slot) => {
                let (width, height) = self.images.size(cut.image)?;
                let pixels = u64::from(width) * u64::from(height);
                limits::within(pixels, limits::FLAT_PIXELS, "pixels in one sheet", self.place)?;
                slot.insert(self.images.decode(cut.image)?)
            }
        };
        let pixels = cut_out(image, cut);
        let tile = self.keep(pixels, name);
        self.known.insert(cut, tile);
        Ok(tile)
    }

    /// A sheet for a node that draws nothing, which the game would leave out without one.
    pub(super) fn any_sheet(&mut self) -> usize {
        if self.sheets.is_empty() {
            self.keep(RgbaImage::new(1, 1), "blank");
        }
        0
    }

    pub(super) fn name(&self, sheet: usize) -> &str {
        &self.sheets[sheet].name
    }

    fn keep(&mut self, pixels: RgbaImage, name: &str) -> Tile {
        let grid = Grid::new(pixels.width(), pixels.height());
        let sheet = *self.by_size.entry(grid).or_insert_with(|| {
            let name = unique_name(&mut self.names, name, "main");
            self.sheets.push(Sheet { name, grid, tiles: ByPixels::default() });
            self.sheets.len() - 1
        });
        let tiles = &mut self.sheets[sheet].tiles;
        let next = tiles.len();
        Tile { sheet, number: *tiles.entry(pixels.into_raw()).or_insert(next) }
    }

    /// Lays the sheets out in rows on a squarish image called `src`, and gives `namedSheets`.
    pub(super) fn pack(mut self, src: &str) -> Result<(Object, RgbaImage), Diagnostic> {
        self.any_sheet();
        // The packed image needs the memory.
        self.decoded.clear();
        let area = |sheet: &Sheet| sheet.grid.first.area() * sheet.tiles.len() as u64;
        let side = self.sheets.iter().map(area).sum::<u64>().isqrt() as u32;
        let (mut named, mut columns, mut whole) = (Object::new(), Vec::new(), Rect::default());
        let (mut x, mut y) = (0, 0);
        for Sheet { name, grid, tiles } in &mut self.sheets {
            let (count, Rect { width, height, .. }) = (tiles.len() as u32, grid.first);
            let across = side.div_ceil(width).clamp(1, count);
            if x > 0 && x + across * width > side.max(whole.width) {
                (x, y) = (0, whole.height);
            }
            let block =
                Rect::new(x as i32, y as i32, across * width, count.div_ceil(across) * height);
            let definition = json!({
                "src": src, "offX": x, "offY": y, "width": width, "height": height, "xCount": across,
            });
            named.insert(name.clone(), definition);
            grid.first = Rect { width, height, ..block };
            columns.push(across as usize);
            (x, whole) = (x + block.width, whole.union(block));
        }

        let (width, height) = checked_size((whole.width, whole.height), self.place)?;
        let mut image = RgbaImage::new(width, height);
        for (sheet, across) in self.sheets.into_iter().zip(columns) {
            for (pixels, number) in sheet.tiles {
                let at =
                    sheet.grid.rect(Cell::new((number % across) as i32, (number / across) as i32));
                let tile = RgbaImage::from_raw(at.width, at.height, pixels).unwrap_or_default();
                imageops::replace(&mut image, &tile, at.x.into(), at.y.into());
            }
        }
        Ok((named, image))
    }
}

fn cut_out(image: &RgbaImage, Cut { source, tile, flip_at, .. }: Cut) -> RgbaImage {
    let mut pixels = RgbaImage::new(tile.width, tile.height);
    let there = source.intersection(Rect::new(0, 0, image.width(), image.height()));
    let piece =
        imageops::crop_imm(image, there.x as u32, there.y as u32, there.width, there.height);
    let inset =
        |tile: i32, there: i32, source: i32| i64::from(tile) + i64::from(there) - i64::from(source);
    let (x, y) = (inset(tile.x, there.x, source.x), inset(tile.y, there.y, source.y));
    imageops::replace(&mut pixels, &*piece, x, y);
    if let Some(seam) = flip_at.map(|seam| seam.min(tile.height)) {
        for (top, rows) in [(0, seam), (seam, tile.height - seam)] {
            let mut face = imageops::crop(&mut pixels, 0, top, tile.width, rows);
            imageops::flip_vertical_in_place(&mut *face);
        }
    }
    pixels
}
