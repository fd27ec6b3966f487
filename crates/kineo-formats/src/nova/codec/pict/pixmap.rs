//! The operations of a picture that copy pixels: `90`, `91` and `98` to `9B`.
//!
//! ```text
//! 9A, 9B     4 bytes
//! always     u16 row bytes, whose top bit marks a pixel map; rect bounds
//! pixel map  36 bytes: @2 u16 pack type, @18 depth, @20 number of planes
//! indexed    u32; u16 flags, count - 1; each colour: u16 index, red, green, blue
//! always     rect source, rect destination, u16 mode
//! odd ones   region
//! always     a row of data for each row of the bounds
//! ```

use image::RgbaImage;
use kineo::Rect;

use super::{DIRECT_BITS, PACKED_BITS, packbits, rect, region, unsupported};
use crate::nova::codec::{colour, pixels_mut};
use crate::nova::cursor::{Cursor, Fault};

/// Narrower rows are never packed.
pub(super) const LEAST_PACKED: usize = 8;
pub(super) const PIXEL_MAP: u16 = 0x8000;

/// How an unpacked row holds its pixels.
enum Layout {
    /// This many bits a pixel, and the colours that they choose from. Those past the end are black.
    Indexed(usize, Vec<[u8; 4]>),
    Bits16,
    Bits24,
    Bits32,
    /// All reds, all greens, all blues. With four planes, an unused one comes first.
    Planes(usize),
}

/// Stored pixels, and where on the canvas they go.
pub(super) struct Transfer<'a> {
    layout: Layout,
    /// The row bytes of the header if rows are packed.
    packed: Option<usize>,
    /// The length of a row once it is unpacked.
    row_length: usize,
    rows: Cursor<'a>,
    bounds: Rect,
    source: Rect,
    destination: Rect,
    /// The part of the destination that is within the clip.
    visible: Rect,
}

impl<'a> Transfer<'a> {
    pub(super) fn read(
        data: &mut Cursor<'a>,
        operation: u16,
        on_canvas: impl Fn(Rect) -> Rect,
        clip: Rect,
    ) -> Result<Self, Fault> {
        let direct = operation >= DIRECT_BITS;
        *data = data.ahead(if direct { 4 } else { 0 });
        let (start, flagged) = (*data, data.u16("row bytes")?);
        let (row_bytes, bounds) = (usize::from(flagged & 0x3FFF), rect(data, "bounds")?);
        let mut packed = operation >= PACKED_BITS && row_bytes >= LEAST_PACKED;
        let layout = match direct || flagged & PIXEL_MAP != 0 {
            true => Layout::read(data, direct, &mut packed)?,
            false => Layout::Indexed(1, vec![colour::WHITE, colour::BLACK]),
        };
        let width = bounds.width as usize;
        let (row_length, bits) = match layout {
            Layout::Indexed(bits, _) => (row_bytes, bits),
            Layout::Bits16 => (row_bytes, 16),
            Layout::Bits24 => (row_bytes * 3 / 4, 24),
            Layout::Bits32 => (row_bytes, 32),
            Layout::Planes(planes) => (planes * width, planes * 8),
        };
        if row_length * 8 < width * bits || (width == 0 && bounds.height > 0) {
            return Err(start.fault(format!("{row_bytes} bytes are no row of {width} pixels")));
        }
        let source = rect(data, "source")?;
        let destination = on_canvas(rect(data, "destination")?);
        data.take(2, "mode")?;
        if operation % 2 == 1 {
            region(data)?;
        }
        let (packed, visible) = (packed.then_some(row_bytes), destination.intersection(clip));
        let transfer =
            Self { layout, packed, row_length, rows: *data, bounds, source, destination, visible };
        (0..bounds.height).try_for_each(|_| transfer.take_row(data).map(drop))?;
        Ok(transfer)
    }

    /// About how many pixels it takes to paint.
    pub(super) fn work(&self) -> u64 {
        let unpacked = self.row_length as u64 / 4 * u64::from(self.bounds.height);
        unpacked.max(self.bounds.area()).max(self.visible.area())
    }

    fn take_row(&self, data: &mut Cursor<'a>) -> Result<Cursor<'a>, Fault> {
        match self.packed {
            Some(row_bytes) => packbits::take_row(data, row_bytes),
            None => data.section(self.row_length, "end of a row"),
        }
    }

    pub(super) fn paint(&self, canvas: &mut RgbaImage) -> Result<(), Fault> {
        let Self { bounds, source, destination, visible, .. } = *self;
        if visible.is_empty() || source.is_empty() {
            return Ok(());
        }
        // The stored column or row that is nearest to one of the canvas.
        let nearest = |at: i64, from: i32, size: u32, source_size: u32, inset: i32| {
            (at - i64::from(from)) * i64::from(source_size) / i64::from(size) + i64::from(inset)
        };
        let column =
            |x| nearest(x, destination.x, destination.width, source.width, source.x - bounds.x);
        let row =
            |y| nearest(y, destination.y, destination.height, source.height, source.y - bounds.y);

        let stride = canvas.width() as usize;
        let (mut data, mut next_row) = (self.rows, 0);
        let (mut unpacked, mut line) =
            (vec![0; self.row_length], vec![[0; 4]; bounds.width as usize]);
        let unscaled = usize::try_from(column(visible.x.into()))
            .map(|first| first..first + visible.width as usize)
            .ok()
            .filter(|columns| source.width == destination.width && columns.end <= line.len());
        for y in i64::from(visible.y)..visible.bottom() {
            if !(0..bounds.height.into()).contains(&row(y)) {
                continue;
            }
            while next_row <= row(y) {
                self.unpack_row(&mut data, &mut unpacked)?;
                self.layout.convert(&unpacked, &mut line);
                next_row += 1;
            }
            let start = y as usize * stride + visible.x as usize;
            let target = &mut pixels_mut(canvas)[start..][..visible.width as usize];
            if let Some(columns) = unscaled.clone() {
                target.copy_from_slice(&line[columns]);
                continue;
            }
            for (x, pixel) in (visible.x.into()..).zip(target) {
                *pixel =
                    *usize::try_from(column(x)).ok().and_then(|at| line.get(at)).unwrap_or(pixel);
            }
        }
        Ok(())
    }

    /// Finds what would stop [`Self::paint`].
    pub(super) fn verify(&self) -> Result<(), Fault> {
        let (mut data, mut unpacked) = (self.rows, vec![0; self.row_length]);
        (0..self.bounds.height).try_for_each(|_| self.unpack_row(&mut data, &mut unpacked))
    }

    fn unpack_row(&self, data: &mut Cursor<'a>, unpacked: &mut [u8]) -> Result<(), Fault> {
        let stored = self.take_row(data)?;
        match (self.packed, &self.layout) {
            (None, _) => unpacked.copy_from_slice(stored.rest()),
            (_, Layout::Bits16) => packbits::unpack::<2>(stored, unpacked)?,
            _ => packbits::unpack::<1>(stored, unpacked)?,
        }
        Ok(())
    }
}

impl Layout {
    /// Reads the rest of a pixel map, and clears `packed` if that says that rows are not.
    fn read(data: &mut Cursor<'_>, direct: bool, packed: &mut bool) -> Result<Self, Fault> {
        let map = data.section(36, "end of the pixel map")?;
        let pack_type = map.ahead(2).u16("pack type")?;
        let (depth, planes) = (map.ahead(18).u16("depth")?, map.ahead(20).u16("planes")?);
        *packed &= !(direct && pack_type == 1);
        Ok(match (direct, depth, pack_type) {
            (false, 1 | 2 | 4 | 8, _) => Self::Indexed(depth.into(), read_colours(data)?),
            (true, 16, 0 | 1 | 3) => Self::Bits16,
            (true, 32, _) if !*packed => Self::Bits32,
            (true, 32, 0 | 4) if matches!(planes, 3 | 4) => Self::Planes(planes.into()),
            (true, 32, 2) => {
                *packed = false;
                Self::Bits24
            }
            _ => {
                let pixels = format!("{depth} bits in {planes} planes with pack type {pack_type}");
                return Err(unsupported(format!("has pixels of {pixels}")));
            }
        })
    }

    /// Fills `line` from a row that is long enough.
    fn convert(&self, row: &[u8], line: &mut [[u8; 4]]) {
        fn fill(line: &mut [[u8; 4]], pixels: impl Iterator<Item = [u8; 4]>) {
            line.iter_mut().zip(pixels).for_each(|(slot, pixel)| *slot = pixel);
        }
        match self {
            Self::Bits16 => fill(line, row.as_chunks().0.iter().copied().map(colour::from_16_bits)),
            Self::Bits24 => fill(line, row.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 0xFF])),
            Self::Bits32 => fill(line, row.as_chunks().0.iter().copied().map(colour::from_32_bits)),
            Self::Planes(planes) => {
                let plane = |index: usize| &row[(planes - 3 + index) * line.len()..];
                let channels = plane(0).iter().zip(plane(1)).zip(plane(2));
                fill(line, channels.map(|((&r, &g), &b)| [r, g, b, 0xFF]));
            }
            Self::Indexed(bits, colours) => {
                let index = |bit: usize| row[bit / 8] << (bit % 8) >> (8 - bits);
                let colour =
                    |x| *colours.get(usize::from(index(x * bits))).unwrap_or(&colour::BLACK);
                fill(line, (0..line.len()).map(colour));
            }
        }
    }
}

fn read_colours(data: &mut Cursor<'_>) -> Result<Vec<[u8; 4]>, Fault> {
    /// The table's own indices mean nothing, and colours are numbered by position.
    const IN_ORDER: u16 = 0x8000;
    data.take(4, "colour table")?;
    let in_order = data.u16("flags of the colour table")? & IN_ORDER != 0;
    let mut colours = Vec::new();
    for position in 0..data.u16("number of colours")?.wrapping_add(1) {
        let stored = data.u16("index of a colour")?;
        let [red, _, green, _, blue, _] = data.array("colour")?;
        if let Ok(index) = u8::try_from(if in_order { position } else { stored }).map(usize::from) {
            colours.resize(colours.len().max(index + 1), colour::BLACK);
            colours[index] = [red, green, blue, 0xFF];
        }
    }
    Ok(colours)
}
