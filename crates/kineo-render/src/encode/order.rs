//! Ordering a palette so that most frames need only its start. A frame of a GIF then begins with
//! shorter codes, and one of an APNG describes its codes in fewer bits.

use std::collections::BTreeMap;

use crate::raster::{Rgba, alpha};

/// Whether a frame has each index.
pub(super) type Uses = [bool; 256];

pub(super) fn uses(pixels: &[u8]) -> Uses {
    let mut uses = [false; 256];
    pixels.iter().for_each(|&index| uses[usize::from(index)] = true);
    uses
}

/// How many frames use each set of indices.
#[derive(Default)]
pub(super) struct Tally(BTreeMap<Uses, u32>);

impl Tally {
    pub(super) fn add(&mut self, frame: Uses) {
        *self.0.entry(frame).or_default() += 1;
    }

    /// `palette` in the order that suits the frames. Index 0 stays, since it may be the clear one.
    ///
    /// It takes the frame whose remaining colours are fewest and most shared, again and again.
    pub(super) fn order(&self, palette: &[Rgba]) -> Vec<Rgba> {
        let users = |index: usize| -> u32 {
            self.0.iter().filter(|(uses, _)| uses[index]).map(|(_, frames)| frames).sum()
        };
        let rarities =
            Vec::from_iter((0..palette.len()).map(|index| 1.0 / f64::from(users(index))));
        let (mut order, mut left) = (vec![0], Vec::from_iter(1..palette.len()));
        loop {
            let cost = |uses: &Uses| -> f64 {
                left.iter().filter(|&&index| uses[index]).map(|&index| rarities[index]).sum()
            };
            let open = self.0.keys().map(|uses| (cost(uses), uses)).filter(|&(cost, _)| cost > 0.0);
            let Some((_, cheapest)) = open.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            order.extend(left.extract_if(.., |index| cheapest[*index]));
        }
        let mut colours = Vec::from_iter(order.into_iter().chain(left).map(|index| palette[index]));
        // A PNG lists alphas up to the last colour that is not opaque. A GIF has only the first.
        colours.sort_by_key(|&colour| alpha(colour) == u8::MAX);
        colours
    }
}
