//! How the game divides all directions among 1, 2, 4, 6, 8 or 16 facings.

use kineo::{Compass, Sector};

/// The numbers of directions that the game can choose among.
pub(super) const COUNTS: [usize; 6] = [1, 2, 4, 6, 8, 16];

/// The game's compass for `count` directions, which should be one of [`COUNTS`].
pub(super) fn compass(count: usize) -> Compass {
    // The game compares slopes with rounded constants, so its edges are not quite even.
    let (first_bearing, starts, at_rest) = match count {
        2 => (90.0, vec![(0.0, true), (180.0, false)], 0),
        4 => (0.0, symmetric(&[(1.0, true)]), 3),
        6 => {
            let edge = bearing_of(0.57);
            let starts = [0.0, edge, 180.0 - edge, 180.0, 180.0 + edge, 360.0 - edge];
            (30.0, starts.map(|start| (start, start == 0.0)).to_vec(), 0)
        }
        8 => (0.0, symmetric(&[(2.414, true), (1.0 / 2.414, false)]), 7),
        16 => {
            (0.0, symmetric(&[(5.0273, true), (1.4966, true), (0.6682, true), (0.1989, false)]), 13)
        }
        _ => return Compass::default(),
    };
    let sectors = starts.into_iter().enumerate().map(|(index, (start, owns_start))| {
        let bearing = first_bearing + 360.0 * index as f64 / count as f64;
        Sector { bearing, start, owns_start }
    });
    Compass::new(sectors.collect(), at_rest).unwrap_or_default()
}

/// Where each sector starts, north first, and whether it owns that edge. `edges` are those between
/// north and east: the slope of each, and whether it belongs to the side that is nearer to east.
fn symmetric(edges: &[(f64, bool)]) -> Vec<(f64, bool)> {
    let north_east = edges.iter().map(|&(slope, flatter)| (bearing_of(slope), flatter));
    let south_east = north_east.clone().rev().map(|(start, owns)| (180.0 - start, !owns));
    let east = north_east.chain(south_east);
    let west = east.clone().map(|(start, owns)| (start + 180.0, owns));
    let mut starts: Vec<_> = east.chain(west).collect();
    starts.rotate_right(1);
    starts
}

/// The bearing of the direction that goes `slope` north for each step east.
fn bearing_of(slope: f64) -> f64 {
    1.0_f64.atan2(slope).to_degrees()
}
