//! The colours of an old Mac.

pub(crate) const WHITE: [u8; 4] = [0xFF; 4];
pub(crate) const BLACK: [u8; 4] = [0, 0, 0, 0xFF];

/// A pixel of the form `0RRRRRGG GGGBBBBB`. Repeating the top bits takes 31 to 255.
#[inline]
pub(super) fn from_16_bits(bytes: [u8; 2]) -> [u8; 4] {
    let pixel = u32::from(u16::from_be_bytes(bytes));
    let spread = (pixel >> 10 & 31) | (pixel >> 5 & 31) << 8 | (pixel & 31) << 16;
    (spread << 3 | (spread >> 2 & 0x07_0707) | 0xFF00_0000).to_le_bytes()
}

pub(super) fn to_16_bits([red, green, blue, _]: [u8; 4]) -> [u8; 2] {
    let narrow = |channel: u8| u16::from(channel >> 3);
    (narrow(red) << 10 | narrow(green) << 5 | narrow(blue)).to_be_bytes()
}

/// The opaque colour that the game shows for `pixel`.
pub(crate) fn reduced(pixel: [u8; 4]) -> [u8; 4] {
    from_16_bits(to_16_bits(pixel))
}

/// A pixel whose first byte is unused.
pub(super) fn from_32_bits([_, red, green, blue]: [u8; 4]) -> [u8; 4] {
    [red, green, blue, 0xFF]
}

/// A colour of the standard palette: a cube from white down, then four ramps, then black.
pub(super) fn from_8_bits([index]: [u8; 1]) -> [u8; 4] {
    const RAMP: [u8; 10] = [0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11];
    let cube = |step: u8| 51 * (5 - index / step % 6);
    let level = RAMP[usize::from(index.saturating_sub(215) % 10)];
    match index {
        0..215 => [cube(36), cube(6), cube(1), 0xFF],
        215..225 => [level, 0, 0, 0xFF],
        225..235 => [0, level, 0, 0xFF],
        235..245 => [0, 0, level, 0xFF],
        245..255 => [level, level, level, 0xFF],
        255 => BLACK,
    }
}
