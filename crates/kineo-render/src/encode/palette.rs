//! Up to 256 exact colours, learnt as they turn up.

use kineo::Blend;

use crate::paint::cover;
use crate::raster::{Colours, OPAQUE, Pixel, Rgba, alpha, rgba};

/// So many slots that two colours rarely want the same one.
const SLOT_BITS: u32 = 13;

/// Indices cannot be mixed, so they serve only films in which a picture hides what it covers.
impl Pixel for u8 {
    fn paint(under: &mut [Self], over: &[Self], _: u8, _: Blend) {
        cover(under, over);
    }
}

/// Whether `colour` is neither opaque nor clear.
pub(super) fn is_soft(colour: Rgba) -> bool {
    alpha(colour).wrapping_sub(1) < 254
}

/// `colour` made opaque or clear, whichever is nearer.
pub(super) fn hardened(colour: Rgba) -> Rgba {
    if colour >> 31 == 1 { colour | OPAQUE } else { 0 }
}

/// A hash of `colour` that has `bits` bits.
pub(super) fn hash(colour: Rgba, bits: u32) -> usize {
    (colour.wrapping_mul(0x9e37_79b1) >> (32 - bits)) as usize
}

/// What becomes of partly transparent colours.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Soft {
    Kept,
    Hardened,
    Refused,
}

/// Colours in the order in which they were added.
#[derive(Clone)]
pub(super) struct Palette {
    colours: [Rgba; 256],
    length: usize,
    /// A hash table of indices. 0 marks a free slot, so the first colour is found in any of those.
    slots: [u8; 1 << SLOT_BITS],
    soft: Soft,
    has_hardened: bool,
}

impl Palette {
    /// A palette with only the clear colour, which is index 0.
    pub(super) fn new(soft: Soft) -> Self {
        Self { colours: [0; 256], length: 1, slots: [0; 1 << SLOT_BITS], soft, has_hardened: false }
    }

    /// The first 256 of `colours`, of which there is at least one, in order.
    pub(super) fn of(colours: &[Rgba]) -> Self {
        let mut palette = Self::new(Soft::Kept);
        palette.colours[0] = colours[0];
        for &colour in colours {
            palette.add(colour);
        }
        palette
    }

    /// Like [`Self::of`], for a palette that treats further soft colours as this one does.
    pub(super) fn reordered(&self, colours: &[Rgba]) -> Self {
        Self { soft: self.soft, ..Self::of(colours) }
    }

    pub(super) fn colours(&self) -> &[Rgba] {
        &self.colours[..self.length]
    }

    pub(super) fn colour(&self, index: u8) -> Rgba {
        self.colours[usize::from(index)]
    }

    pub(super) fn is_full(&self) -> bool {
        self.length == self.colours.len()
    }

    pub(super) fn has_hardened(&self) -> bool {
        self.has_hardened
    }

    /// The index of `colour`, which is added if it is new. `None` if it cannot be.
    pub(super) fn add(&mut self, colour: Rgba) -> Option<u8> {
        let slot = self.slot(colour);
        if self.colour(self.slots[slot]) != colour {
            if is_soft(colour) && self.soft == Soft::Hardened {
                self.has_hardened = true;
                return self.add(hardened(colour));
            } else if self.is_full() || is_soft(colour) && self.soft == Soft::Refused {
                return None;
            }
            self.colours[self.length] = colour;
            self.slots[slot] = self.length as u8;
            self.length += 1;
        }
        Some(self.slots[slot])
    }

    /// The slot that holds `colour`, or else the free one where it belongs.
    fn slot(&self, colour: Rgba) -> usize {
        let mut slot = hash(colour, SLOT_BITS);
        while self.colour(self.slots[slot]) != colour && self.slots[slot] != 0 {
            slot = (slot + 1) % self.slots.len();
        }
        slot
    }

    fn learn_each(&mut self, decoded: &[[u8; 4]], indices: &mut [u8]) -> bool {
        let add = |(index, &bytes): (&mut u8, _)| self.add(rgba(bytes)).map(|new| *index = new);
        indices.iter_mut().zip(decoded).try_for_each(add).is_some()
    }
}

impl Colours for Palette {
    type Pixel = u8;

    fn learn(&mut self, decoded: &[[u8; 4]], indices: &mut [u8]) -> bool {
        let ((stretches, rest), (outputs, last)) =
            (decoded.as_chunks::<16>(), indices.as_chunks_mut::<16>());
        for (stretch, output) in stretches.iter().zip(outputs) {
            let colours = stretch.map(u32::from_le_bytes);
            if alpha(colours.iter().fold(0, |any, colour| any | colour)) == 0 {
                continue;
            }
            // Nearly every colour is in its first slot, so guess that and check afterwards.
            let mut wrong = 0;
            for (index, colour) in output.iter_mut().zip(colours) {
                *index = self.slots[hash(colour, SLOT_BITS)];
                wrong |= self.colour(*index) ^ colour;
            }
            if wrong != 0 && !self.learn_each(stretch, output) {
                return false;
            }
        }
        self.learn_each(rest, last)
    }

    fn pixel(&self, colour: Rgba) -> u8 {
        self.slots[self.slot(colour)]
    }
}
