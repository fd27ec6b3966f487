//! Flattening the layers of a frame into one picture.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::io::Read;

use flate2::bufread::ZlibDecoder;
use image::RgbaImage;
use kineo::Rect;
use kineo_render::Rows;

use super::blend::Mode;
use super::model::{Art, Cel, Colour, Depth, Frame, Layer, Packed, TileMasks, Tileset};
use crate::images::{FrameSheet, Pixels, damaged, scale};
use crate::{Diagnostic, limits, rules};

/// The frames of a file, seen as one sheet.
pub(super) struct Flattened {
    pub(super) art: Art,
    pub(super) layout: FrameSheet,
}

impl Pixels for Flattened {
    fn size(&self) -> Result<(u32, u32), Diagnostic> {
        let size = self.layout.size(&self.art.file)?;
        self.art.afford()?;
        let cels = self.art.frames.iter().flat_map(|frame| &frame.cels);
        for (&layer, _) in cels.filter(|(_, cel)| cel.masks.is_some()) {
            self.art.tileset(&self.art.layers[layer])?;
        }
        Ok(size)
    }

    fn decode(&self, rows: Rows<'_>) -> Result<(), Diagnostic> {
        self.size()?;
        let art = &self.art;
        let mut tiles = HashMap::new();
        for (&id, tileset) in &art.tilesets {
            if let Some(data) = &tileset.data {
                let pixels = area(tileset.tile_size) * u64::from(tileset.count);
                tiles.insert(id, art.unpack(data, pixels, art.depth.bytes())?);
            }
        }
        self.layout.decode(&art.file, rows, |index| {
            let frame = &art.frames[index as usize];
            Painter { art, tiles: &tiles, frame, stacks: art.stacks(frame) }.flatten(None)
        })
    }
}

fn area((width, height): (u32, u32)) -> u64 {
    u64::from(width) * u64::from(height)
}

/// For the canvas (`None`) and for each group that is flattened on its own, the layers that have
/// something to show, by their place in the order of painting.
type Stacks = HashMap<Option<usize>, BTreeMap<(i64, i16), usize>>;

impl Art {
    /// Refuses a file that takes too much memory or work, which links can multiply at no cost in bytes.
    fn afford(&self) -> Result<(), Diagnostic> {
        let canvas = area((self.width, self.height));
        let tilesets = self.tilesets.values().filter(|tileset| tileset.data.is_some());
        let tiles = tilesets.map(|tileset| area(tileset.tile_size) * u64::from(tileset.count));
        let (tiles, mut painted) = (tiles.fold(0, u64::saturating_add), 0);
        for frame in &self.frames {
            let groups = self.stacks(frame).len().saturating_sub(1) as u64 * canvas;
            let cels = frame.cels.values().map(|cel| area(cel.size));
            let held = tiles.saturating_add(groups + cels.clone().max().unwrap_or(0));
            limits::within(held, limits::PIXELS, "pixels in the layers of one frame", &self.file)?;
            let tilemaps = frame.cels.values().filter(|cel| cel.masks.is_some()).count() as u64;
            painted += groups + tilemaps * canvas + cels.sum::<u64>();
            limits::within(painted, limits::LAYER_PIXELS, "pixels in all layers", &self.file)?;
        }
        Ok(())
    }

    /// The id and the tiles of a tilemap layer, if those are in the file.
    fn tileset(&self, layer: &Layer) -> Result<(u32, &Tileset), Diagnostic> {
        match layer.tileset.and_then(|id| self.tilesets.get_key_value(&id)) {
            Some((&id, tileset)) if tileset.data.is_some() => Ok((id, tileset)),
            Some((_, Tileset { name, .. })) => Err(rules::MISSING_IMAGE
                .at(&self.file, format!("the tileset `{name}` is kept in another file"))
                .with_hint("save the tiles with the sprite")),
            None => Err(self.damaged("a tilemap has no tileset")),
        }
    }

    fn stacks(&self, frame: &Frame) -> Stacks {
        let mut stacks = Stacks::new();
        for (&layer, cel) in &frame.cels {
            let mut next = Some((layer, cel.z_index));
            while let Some((layer, z_index)) = next {
                let group = self.layers[layer].group;
                let order = (layer as i64 + i64::from(z_index), z_index);
                let known = stacks.entry(group).or_default().insert(order, layer).is_some();
                next = group.filter(|_| !known).map(|group| (group, 0));
            }
        }
        stacks
    }

    /// Exactly `count` items of `size` bytes. What a stream holds beyond them is never unpacked.
    fn unpack(&self, data: &Packed, count: u64, size: usize) -> Result<Cow<'_, [u8]>, Diagnostic> {
        let length = count as usize * size;
        let bytes = match data {
            Packed::Raw(range) => Cow::from(&self.bytes[range.clone()][..length.min(range.len())]),
            Packed::Zlib(range) => {
                let (stream, mut bytes) =
                    (ZlibDecoder::new(&self.bytes[range.clone()]), Vec::new());
                stream
                    .take(length as u64)
                    .read_to_end(&mut bytes)
                    .map_err(|cause| self.damaged(cause))?;
                bytes.into()
            }
        };
        if bytes.len() < length { Err(self.damaged("some pixels are missing")) } else { Ok(bytes) }
    }

    fn damaged(&self, cause: impl std::fmt::Display) -> Diagnostic {
        damaged(&self.file, cause)
    }
}

/// Paints one frame.
struct Painter<'a> {
    art: &'a Art,
    /// The unpacked pixels of each tileset.
    tiles: &'a HashMap<u32, Cow<'a, [u8]>>,
    frame: &'a Frame,
    stacks: Stacks,
}

impl Painter<'_> {
    /// The picture of one group, or with `None` of the whole frame.
    fn flatten(&self, group: Option<usize>) -> Result<RgbaImage, Diagnostic> {
        let mut canvas = RgbaImage::new(self.art.width, self.art.height);
        for &index in self.stacks.get(&group).into_iter().flat_map(BTreeMap::values) {
            let layer = &self.art.layers[index];
            let mode = Mode::numbered(layer.mode, self.art.depth == Depth::Grey);
            match self.frame.cels.get(&index) {
                Some(cel) => {
                    let opacity = scale(cel.opacity, layer.opacity) as u8;
                    self.cel(Brush { canvas: &mut canvas, mode, opacity }, layer, cel)?;
                }
                None => {
                    let children = self.flatten(Some(index))?;
                    let brush = Brush { canvas: &mut canvas, mode, opacity: layer.opacity };
                    brush.paint((0, 0), children.dimensions(), |x, y| children.get_pixel(x, y).0);
                }
            }
        }
        Ok(canvas)
    }

    fn cel(&self, brush: Brush<'_>, layer: &Layer, cel: &Cel) -> Result<(), Diagnostic> {
        let (art, (width, height)) = (self.art, cel.size);
        let offset = |x: u32, y: u32| y as usize * width as usize + x as usize;
        let Some(masks) = cel.masks else {
            let pixels = art.unpack(&cel.data, area(cel.size), art.depth.bytes())?;
            let (corner, size) = (cel.corner, cel.size);
            match art.depth {
                Depth::Rgba => brush.paint(corner, size, |x, y| pixels.as_chunks().0[offset(x, y)]),
                _ => brush
                    .paint(corner, size, |x, y| self.colour(layer, &pixels, offset(x, y) as u64)),
            }
            return Ok(());
        };

        let (id, tileset) = art.tileset(layer)?;
        let pixels = &self.tiles[&id];
        let map = art.unpack(&cel.data, area(cel.size), size_of::<u32>())?;
        let (across, down) = tileset.tile_size;
        brush.paint(cel.corner, (width * across, height * down), |x, y| {
            let entry = u32::from_le_bytes(map.as_chunks().0[offset(x / across, y / down)]);
            let pixel = masks.locate(entry, tileset.tile_size, (x % across, y % down));
            pixel.map_or([0; 4], |pixel| self.colour(layer, pixels, pixel))
        });
        Ok(())
    }

    /// The pixel at `index` in `pixels`, which is transparent if they end before it.
    fn colour(&self, layer: &Layer, pixels: &[u8], index: u64) -> Colour {
        let (depth, index) = (self.art.depth, usize::try_from(index).unwrap_or(usize::MAX));
        let stored = pixels.get(index.saturating_mul(depth.bytes())..).unwrap_or_default();
        match (depth, stored) {
            (Depth::Rgba, &[red, green, blue, alpha, ..]) => [red, green, blue, alpha],
            (Depth::Grey, &[value, alpha, ..]) => [value, value, value, alpha],
            (Depth::Indexed { transparent }, &[index, ..])
                if index != transparent || layer.background =>
            {
                self.frame.palette[usize::from(index)]
            }
            _ => [0; 4],
        }
    }
}

impl TileMasks {
    /// Which pixel of a tileset shows at (`x`, `y`) within the tile that `entry` places.
    fn locate(self, entry: u32, (width, height): (u32, u32), (x, y): (u32, u32)) -> Option<u64> {
        let x = if entry & self.flip_x != 0 { width - 1 - x } else { x };
        let y = if entry & self.flip_y != 0 { height - 1 - y } else { y };
        let (x, y) = if entry & self.diagonal != 0 { (y, x) } else { (x, y) };
        let tile = u64::from(entry & self.index);
        let within = u64::from(y) * u64::from(width) + u64::from(x);
        (x < width && y < height).then(|| tile * area((width, height)) + within)
    }
}

/// How one layer is put on a canvas.
struct Brush<'a> {
    canvas: &'a mut RgbaImage,
    mode: Mode,
    opacity: u8,
}

impl Brush<'_> {
    /// Paints the part of a picture that lies on the canvas, asking `pixel` for each of its colours.
    fn paint(self, corner: (i32, i32), size: (u32, u32), pixel: impl Fn(u32, u32) -> Colour) {
        let whole = Rect::new(0, 0, self.canvas.width(), self.canvas.height());
        let shown = Rect::new(corner.0, corner.1, size.0, size.1).intersection(whole);
        let rows = self.canvas.as_chunks_mut().0.chunks_exact_mut(whole.width.max(1) as usize);
        for (y, row) in (shown.y..).zip(rows.skip(shown.y as usize).take(shown.height as usize)) {
            let row = row.iter_mut().skip(shown.x as usize).take(shown.width as usize);
            for (x, under) in (shown.x..).zip(row) {
                let source = pixel(x.abs_diff(corner.0), y.abs_diff(corner.1));
                if source[3] > 0 {
                    *under = self.mode.blend(*under, source, self.opacity);
                }
            }
        }
    }
}
