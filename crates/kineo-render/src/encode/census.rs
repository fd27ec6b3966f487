//! One palette for a whole film, chosen from its painted pictures.
//!
//! A colour gets the same index wherever and whenever it appears, and nothing is dithered, so what
//! stands still in the art stands still in the file.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use quantette::color_map::{IndexedColorMap, NearestNeighborColorMap};
use quantette::deps::palette::Srgb;
use quantette::kmeans::{Kmeans, KmeansOptions};
use quantette::wu::{BinnerU8x3, WuU8x3};
use quantette::{PaletteBuf, PaletteSize};

use super::Effort;
use super::palette::{Palette, hardened, hash, is_soft};
use crate::raster::{Colours, Raster, Rgba};

/// The bits of each channel that decide which colour of a reduced palette is nearest.
const CELL_BITS: u32 = 6;

/// Makes each pixel opaque or clear, and says whether that changed any.
pub(super) fn harden(picture: &mut Raster<Rgba>) -> bool {
    let mut changed = false;
    for colour in &mut picture.pixels {
        changed |= is_soft(*colour);
        *colour = hardened(*colour);
    }
    changed
}

/// What is known of the colours of some pictures.
#[derive(Default)]
pub(super) struct Census {
    /// Every colour, until there are too many for a palette.
    distinct: BTreeSet<Rgba>,
    samples: Vec<Srgb<u8>>,
}

impl Census {
    /// Counts the colours of `pixels`.
    pub(super) fn of(pixels: &[Rgba]) -> Self {
        const RECENT_BITS: u32 = 11;
        // No pixel is 1, which would be an invisible red.
        let (mut census, mut recent) = (Self::default(), [1; 1 << RECENT_BITS]);
        for &colour in pixels {
            if std::mem::replace(&mut recent[hash(colour, RECENT_BITS)], colour) != colour {
                census.distinct.insert(colour);
                if census.overflows() {
                    break;
                }
            }
        }
        census
    }

    /// Notes about one in `stride` of the visible `pixels`. Each `seed` picks others.
    pub(super) fn sample(&mut self, pixels: &[Rgba], stride: usize, seed: usize) {
        // An even stride would keep hitting the same column, or one colour of a dither.
        let picked = pixels.chunks(stride).enumerate().filter_map(|(number, stretch)| {
            stretch.get((hash((number * 31 + seed * 7919) as u32, 16) * stride) >> 16)
        });
        self.samples.extend(picked.filter(|&&colour| colour != 0).map(|&colour| srgb(colour)));
    }

    pub(super) fn merge(&mut self, other: Self) {
        if !self.overflows() {
            self.distinct.extend(other.distinct);
        }
        self.samples.extend(other.samples);
    }

    pub(super) fn overflows(&self) -> bool {
        self.distinct.len() > 256
    }

    /// The exact colours if they fit. Otherwise the best 255, with those in `pinned` kept exact.
    pub(super) fn into_mapping(mut self, pinned: Vec<Rgba>, effort: Effort) -> Mapping {
        if !self.overflows() {
            // Index 0 is clear unless the film needs all 256 for itself.
            if self.distinct.len() < 256 {
                self.distinct.insert(0);
            }
            return Mapping::exact(&Vec::from_iter(self.distinct));
        }
        let visible = self.distinct.iter().filter(|&&colour| colour != 0);
        self.samples.extend(visible.map(|&colour| srgb(colour)));
        let mut chosen: Vec<_> = pinned.iter().map(|&colour| srgb(colour)).collect();
        chosen.extend(cluster(&self.samples, 255 - pinned.len() as u8, effort));

        let colour = |c: &Srgb<u8>| u32::from_le_bytes([c.red, c.green, c.blue, u8::MAX]);
        Mapping::nearest(&[vec![0], chosen.iter().map(colour).collect()].concat(), pinned)
    }
}

/// Wu's method finds the clusters, and k-means improves them.
fn cluster(samples: &[Srgb<u8>], count: u8, effort: Effort) -> Vec<Srgb<u8>> {
    let Ok(histogram) = WuU8x3::run_slice(samples, BinnerU8x3::rgb()) else { return Vec::new() };
    let start = histogram.palette(PaletteSize::from_u8_clamped(count));
    let rounds = if effort == Effort::Max { 1 << 19 } else { 1 << 13 };
    let options = KmeansOptions::new().sampling_factor(4.0).max_samples(rounds);
    let improved = Kmeans::run_slice(samples, start.clone(), options);
    improved.map_or(start, Kmeans::into_palette).into_vec()
}

fn srgb(colour: Rgba) -> Srgb<u8> {
    let [red, green, blue, _] = colour.to_le_bytes();
    Srgb::new(red, green, blue)
}

/// The number of the small cube of colours in which `colour` lies.
fn cell(colour: Rgba) -> usize {
    let channel = |at: u32| (colour >> (8 * at) & 255) >> (8 - CELL_BITS) << (CELL_BITS * at);
    (channel(0) | channel(1) | channel(2)) as usize
}

/// Turns colours into indices.
pub(super) struct Mapping {
    pub(super) palette: Arc<Palette>,
    nearest: Option<Nearest>,
}

struct Nearest {
    search: NearestNeighborColorMap<Srgb<u8>, u8, 3>,
    /// The index for each cube of colours, or 0 until it is needed. It depends on the cube alone,
    /// so it does not matter which thread fills it in.
    cells: Vec<AtomicU8>,
    pinned: Vec<Rgba>,
}

impl Nearest {
    #[inline]
    fn index(&self, colour: Rgba) -> u8 {
        if colour == 0 {
            return 0;
        }
        match self.cells[cell(colour)].load(Relaxed) {
            0 => self.find(colour),
            known => known,
        }
    }

    #[cold]
    fn find(&self, colour: Rgba) -> u8 {
        const LOW: u32 = 0x01_0101 * (0xff >> CELL_BITS);
        const MIDDLE: u32 = 0x01_0101 * (0x80 >> CELL_BITS);
        let index = 1 + self.search.palette_index(&srgb(colour & !LOW | MIDDLE));
        self.cells[cell(colour)].store(index, Relaxed);
        index
    }
}

impl Mapping {
    fn exact(colours: &[Rgba]) -> Self {
        Self { palette: Arc::new(Palette::of(colours)), nearest: None }
    }

    /// To the nearest of `colours`, whose first is the clear one. Those in `pinned` map to themselves.
    fn nearest(colours: &[Rgba], pinned: Vec<Rgba>) -> Self {
        let palette = Arc::new(Palette::of(colours));
        let entries = palette.colours()[1..].iter().map(|&colour| srgb(colour)).collect();
        let search = PaletteBuf::new(entries).ok().map(NearestNeighborColorMap::new);
        let cells = (0..1 << (3 * CELL_BITS)).map(|_| AtomicU8::new(0)).collect::<Vec<_>>();
        for &colour in &pinned {
            cells[cell(colour)].store(palette.pixel(colour), Relaxed);
        }
        Self { palette, nearest: search.map(|search| Nearest { search, cells, pinned }) }
    }

    /// The same mapping, to its `colours` in another order.
    pub(super) fn reordered(&self, colours: &[Rgba]) -> Self {
        match &self.nearest {
            Some(nearest) => Self::nearest(colours, nearest.pinned.clone()),
            None => Self::exact(colours),
        }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.nearest.is_none()
    }

    pub(super) fn apply(&self, picture: &Raster<Rgba>) -> Raster<u8> {
        let colours = picture.pixels.iter();
        let pixels = match &self.nearest {
            None => colours.map(|&colour| self.palette.pixel(colour)).collect(),
            Some(nearest) => colours.map(|&colour| nearest.index(colour)).collect(),
        };
        Raster { width: picture.width, pixels }
    }
}
