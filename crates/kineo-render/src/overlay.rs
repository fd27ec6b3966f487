//! Outlines of boxes and the anchor.

/// Bright colours that are told apart at a glance, on light art and on dark.
const COLOURS: [[u8; 3]; 12] = [
    [255, 82, 82],
    [255, 145, 48],
    [255, 214, 51],
    [174, 226, 57],
    [46, 204, 113],
    [29, 222, 200],
    [56, 189, 255],
    [92, 124, 255],
    [163, 113, 255],
    [232, 98, 255],
    [255, 105, 180],
    [214, 170, 125],
];

/// The colour in which boxes with this kind of collision are outlined. It depends on the name alone.
pub fn collision_colour(name: &str) -> [u8; 3] {
    // FNV-1a, because the standard hasher may change between releases.
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    COLOURS[name.bytes().fold(0x811c_9dc5, mix) as usize % COLOURS.len()]
}
