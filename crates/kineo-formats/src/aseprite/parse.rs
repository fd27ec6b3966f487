//! The layout of an Aseprite file: a header, then frames that are made of chunks.
//!
//! <https://github.com/aseprite/aseprite/blob/main/docs/ase-file-specs.md>
//!
//! Nothing is unpacked here and no count is trusted, so the cost follows the length of the file.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use kineo::{Rect, Vec2};

use super::cursor::Cursor;
use super::model::{Art, Cel, Depth, Frame, Layer, Packed, Palette, TileMasks, Tileset};
use crate::reel::{Slice, SliceKey, Tag};
use crate::{Diagnostic, Location, Place, limits};

pub(super) const FILE_MAGIC: u16 = 0xA5E0;
const FRAME_MAGIC: u16 = 0xF1FA;
const HEADER_BYTES: usize = 128;

/// The contents of a file.
pub(super) struct Parsed {
    pub(super) art: Art,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
}

pub(super) fn parse(file: &Location) -> Result<Parsed, Diagnostic> {
    let bytes = file.bytes()?;
    let mut cursor = Cursor::new(file, &bytes);
    let (mut parser, frames) = Parser::new(file, &mut cursor.part(HEADER_BYTES, "header")?)?;
    for _ in 0..frames {
        parser.frame(&mut cursor.block("frame")?)?;
    }
    parser.parsed.art.bytes = bytes;
    Ok(parser.parsed)
}

struct Parser {
    parsed: Parsed,
    /// Whether layers have an opacity, which the oldest files lack.
    layer_opacity: bool,
    /// Whether each group is blended as one image.
    flatten_groups: bool,
    /// The length of a frame that states none.
    default_millis: u16,
    /// The last layer at each depth of nesting, down to the last layer read.
    ancestors: Vec<usize>,
    palette: Arc<Palette>,
    /// Files keep a palette without alpha for old readers, beside the full one.
    has_full_palette: bool,
    /// How many cels the frames read so far have.
    cels: usize,
}

impl Parser {
    /// Reads the header, and also returns the number of frames.
    fn new(file: &Location, header: &mut Cursor<'_>) -> Result<(Self, u16), Diagnostic> {
        header.skip(6)?;
        let frames = header.u16("number of frames")?;
        let (width, height) = header.size("canvas size")?;
        if frames == 0 || width == 0 || height == 0 {
            return Err(
                header.damaged(format!("it has {frames} frames of {width}x{height} pixels"))
            );
        }
        let bits = header.u16("colour depth")?;
        let flags = header.u32("flags")?;
        let default_millis = header.u16("speed")?;
        header.skip(8)?;
        let transparent = header.u8("transparent index")?;
        let depth = match bits {
            32 => Depth::Rgba,
            16 => Depth::Grey,
            8 => Depth::Indexed { transparent },
            _ => return Err(header.damaged(format!("no sprite has {bits} bits a pixel"))),
        };
        header.skip(5)?;
        let art = Art {
            file: file.clone(),
            bytes: Vec::new(),
            width,
            height,
            depth,
            pixel_ratio: header.array("pixel ratio")?.into(),
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: HashMap::new(),
        };
        let parser = Self {
            parsed: Parsed { art, tags: Vec::new(), slices: Vec::new() },
            layer_opacity: flags & 1 != 0,
            flatten_groups: flags & 2 != 0,
            default_millis,
            ancestors: Vec::new(),
            palette: Arc::new([[0; 4]; 256]),
            has_full_palette: false,
            cels: 0,
        };
        Ok((parser, frames))
    }

    fn frame(&mut self, frame: &mut Cursor<'_>) -> Result<(), Diagnostic> {
        if frame.u16("frame")? != FRAME_MAGIC {
            return Err(frame.damaged("a frame does not start as one should"));
        }
        let short_count = frame.u16("number of chunks")?;
        let millis = frame.u16("duration")?;
        frame.skip(2)?;
        let long_count = frame.u32("number of chunks")?;

        let mut cels = BTreeMap::new();
        for _ in 0..if long_count == 0 { short_count.into() } else { long_count } {
            let chunk = &mut frame.block("chunk")?;
            match chunk.u16("chunk")? {
                0x0004 if !self.has_full_palette => self.old_palette(chunk, |value| value)?,
                0x0011 if !self.has_full_palette => {
                    self.old_palette(chunk, |six| six << 2 | six >> 4)?
                }
                0x2004 => self.layer(chunk)?,
                0x2005 => cels.extend(self.cel(chunk)?),
                0x2018 => self.tags(chunk)?,
                0x2019 => self.full_palette(chunk)?,
                0x2022 => self.slice(chunk)?,
                0x2023 => self.tileset(chunk)?,
                _ => {}
            }
        }
        self.cels += cels.len();
        limits::within(self.cels, limits::TOTAL_FRAMES, "cels", &self.parsed.art.file)?;
        let millis = if millis == 0 { self.default_millis } else { millis };
        self.parsed.art.frames.push(Frame { millis, palette: Arc::clone(&self.palette), cels });
        Ok(())
    }

    fn layer(&mut self, chunk: &mut Cursor<'_>) -> Result<(), Diagnostic> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        const TILEMAP: u16 = 2;
        let flags = chunk.u16("layer's flags")?;
        let kind = chunk.u16("layer's type")?;
        let level = chunk.u16("layer's level")?;
        chunk.skip(4)?;
        let mode = chunk.u16("blend mode")?;
        let opacity = chunk.u8("layer's opacity")?;
        chunk.skip(3)?;
        chunk.text("layer's name")?;

        let Art { file, layers, .. } = &mut self.parsed.art;
        limits::within(level, limits::NESTING, "levels of groups", &*file)?;
        limits::within(layers.len(), u16::MAX, "layers", &*file)?;
        self.ancestors.truncate(level.into());
        let parent = self.ancestors.last().copied();
        self.ancestors.push(layers.len());
        layers.push(Layer {
            shown: flags & (VISIBLE | REFERENCE) == VISIBLE
                && parent.is_none_or(|parent| layers[parent].shown),
            background: flags & BACKGROUND != 0,
            opacity: if self.layer_opacity { opacity } else { u8::MAX },
            mode,
            group: parent.filter(|_| self.flatten_groups),
            tileset: (kind == TILEMAP).then(|| chunk.u32("layer's tileset")).transpose()?,
        });
        Ok(())
    }

    /// A cel and the index of its layer, unless there is nothing to draw.
    fn cel(&self, chunk: &mut Cursor<'_>) -> Result<Option<(usize, Cel)>, Diagnostic> {
        const RAW: u16 = 0;
        const LINKED: u16 = 1;
        const IMAGE: u16 = 2;
        const TILEMAP: u16 = 3;
        let layer = usize::from(chunk.u16("cel's layer")?);
        let corner = (chunk.i16("cel's position")?.into(), chunk.i16("cel's position")?.into());
        let opacity = chunk.u8("cel's opacity")?;
        let kind = chunk.u16("cel's type")?;
        let z_index = chunk.i16("cel's z-index")?;
        chunk.skip(5)?;

        let art = &self.parsed.art;
        if !art.layers.get(layer).is_some_and(|layer| layer.shown) {
            return Ok(None);
        }
        let cel = match kind {
            LINKED => {
                let frame = art.frames.get(usize::from(chunk.u16("cel's link")?));
                frame
                    .and_then(|frame| frame.cels.get(&layer))
                    .map(|cel| Cel { z_index, ..cel.clone() })
            }
            RAW | IMAGE | TILEMAP => {
                let size = chunk.size("cel's size")?;
                let masks = (kind == TILEMAP).then(|| tile_masks(chunk)).transpose()?;
                let data = if kind == RAW { Packed::Raw } else { Packed::Zlib }(chunk.rest());
                Some(Cel { corner, size, opacity, z_index, data, masks })
            }
            _ => return Err(chunk.damaged(format!("a cel has the unknown type {kind}"))),
        };
        Ok(cel.map(|cel| (layer, cel)))
    }

    fn full_palette(&mut self, chunk: &mut Cursor<'_>) -> Result<(), Diagnostic> {
        const NAMED: u16 = 1;
        chunk.skip(4)?;
        let (first, last) = (chunk.u32("palette")?, chunk.u32("palette")?);
        chunk.skip(8)?;
        self.has_full_palette = true;
        let palette = Arc::make_mut(&mut self.palette);
        for index in first..=last.min(u8::MAX.into()) {
            let flags = chunk.u16("palette")?;
            palette[index as usize] = chunk.array("palette")?;
            if flags & NAMED != 0 {
                chunk.text("colour's name")?;
            }
        }
        Ok(())
    }

    /// Runs of colours without alpha, whose channels `widen` brings to eight bits.
    fn old_palette(
        &mut self,
        chunk: &mut Cursor<'_>,
        widen: fn(u8) -> u8,
    ) -> Result<(), Diagnostic> {
        let (palette, mut index) = (Arc::make_mut(&mut self.palette), 0u8);
        for _ in 0..chunk.u16("palette")? {
            index = index.wrapping_add(chunk.u8("palette")?);
            // A count of 0 stands for 256.
            for _ in 0..=chunk.u8("palette")?.wrapping_sub(1) {
                let [red, green, blue] = chunk.array("palette")?.map(widen);
                palette[usize::from(index)] = [red, green, blue, u8::MAX];
                index = index.wrapping_add(1);
            }
        }
        Ok(())
    }

    fn tags(&mut self, chunk: &mut Cursor<'_>) -> Result<(), Diagnostic> {
        let count = chunk.u16("number of tags")?;
        let file = &self.parsed.art.file;
        limits::within(self.parsed.tags.len() + usize::from(count), u16::MAX, "tags", file)?;
        chunk.skip(8)?;
        for _ in 0..count {
            let (from, to) = (chunk.u16("tag's range")?.into(), chunk.u16("tag's range")?.into());
            let direction = chunk.u8("tag's direction")?.into();
            let passes = chunk.u16("tag's repeat count")?.into();
            chunk.skip(10)?;
            let name = chunk.text("tag's name")?;
            let place = Place::Resource(file.path().into(), format!("tag {name}"));
            self.parsed.tags.push(Tag { name, from, to, direction, passes, place });
        }
        Ok(())
    }

    fn slice(&mut self, chunk: &mut Cursor<'_>) -> Result<(), Diagnostic> {
        const NINE_PATCH: u32 = 1;
        const PIVOT: u32 = 2;
        let count = chunk.u32("number of keys")?;
        let flags = chunk.u32("slice's flags")?;
        chunk.skip(4)?;
        let name = chunk.text("slice's name")?;
        let key = |_| {
            let frame = chunk.u32("slice")? as usize;
            let (x, y) = (chunk.i32("slice")?, chunk.i32("slice")?);
            let bounds = Rect::new(x, y, chunk.u32("slice")?, chunk.u32("slice")?);
            chunk.skip(if flags & NINE_PATCH != 0 { 16 } else { 0 })?;
            let pivot = match flags & PIVOT {
                0 => None,
                _ => Some(Vec2::new(chunk.i32("pivot")?.into(), chunk.i32("pivot")?.into())),
            };
            Ok(SliceKey { frame, bounds, pivot })
        };
        let keys = (0..count).map(key).collect::<Result<_, Diagnostic>>()?;
        self.parsed.slices.push(Slice::new(name, keys));
        limits::within(self.parsed.slices.len(), u16::MAX, "slices", &self.parsed.art.file)
    }

    fn tileset(&mut self, chunk: &mut Cursor<'_>) -> Result<(), Diagnostic> {
        const LINKED: u32 = 1;
        const EMBEDDED: u32 = 2;
        let id = chunk.u32("tileset's id")?;
        let flags = chunk.u32("tileset's flags")?;
        let count = chunk.u32("number of tiles")?;
        let tile_size = chunk.size("tile size")?;
        if tile_size.0 == 0 || tile_size.1 == 0 {
            return Err(chunk.damaged("the tiles of a tileset have no pixels"));
        }
        chunk.skip(16)?;
        let name = chunk.text("tileset's name")?;
        chunk.skip(if flags & LINKED != 0 { 8 } else { 0 })?;
        let data = (flags & EMBEDDED != 0).then(|| {
            let length = chunk.u32("tileset")? as usize;
            chunk.part(length, "tileset").map(|tiles| Packed::Zlib(tiles.rest()))
        });
        let tileset = Tileset { name, tile_size, count, data: data.transpose()? };
        self.parsed.art.tilesets.insert(id, tileset);
        Ok(())
    }
}

fn tile_masks(chunk: &mut Cursor<'_>) -> Result<TileMasks, Diagnostic> {
    let bits = chunk.u16("tilemap")?;
    if bits != 32 {
        return Err(chunk.damaged(format!("a tilemap has {bits} bits a tile, not 32")));
    }
    let mut mask = || chunk.u32("tilemap");
    let masks = TileMasks { index: mask()?, flip_x: mask()?, flip_y: mask()?, diagonal: mask()? };
    chunk.skip(10)?;
    Ok(masks)
}
