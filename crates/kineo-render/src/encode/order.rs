//! Ordering a palette so that most frames need only its start. A frame of a GIF then begins with
//! shorter codes, and one of an APNG describes its codes in fewer bits.

use crate::raster::{Rgba, alpha};

/// Whether a frame has each index.
pub(super) type Uses = [bool; 256];

pub(super) fn uses(pixels: &[u8]) -> Uses {
    let mut uses = [false; 256];
    pixels.iter().for_each(|&index| uses[usize::from(index)] = true);
    uses
}

/// `palette` in the order that suits `frames`. A clear first colour stays first.
///
/// It takes the frame whose remaining colours are fewest and most shared, again and again.
pub(super) fn ordered(palette: &[Rgba], frames: &[Uses]) -> Vec<Rgba> {
    let users = |index: usize| frames.iter().filter(|uses| uses[index]).count();
    let rarities: Vec<_> = (0..palette.len()).map(|index| 1.0 / users(index) as f64).collect();
    let (mut order, mut left) = (vec![0], Vec::from_iter(1..palette.len()));
    loop {
        let cost = |uses: &Uses| {
            left.iter().filter(|&&index| uses[index]).map(|&index| rarities[index]).sum::<f64>()
        };
        let open = frames.iter().map(|uses| (cost(uses), uses)).filter(|&(cost, _)| cost > 0.0);
        let Some((_, cheapest)) = open.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        order.extend(left.extract_if(.., |index| cheapest[*index]));
    }
    let mut colours: Vec<_> = order.into_iter().chain(left).map(|index| palette[index]).collect();
    // A PNG lists alphas up to the last colour that is not opaque.
    colours.sort_by_key(|&colour| alpha(colour) == u8::MAX);
    colours
}
