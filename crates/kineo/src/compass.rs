//! Which facing a sprite shows when it looks in some direction.

use crate::Vec2;

/// The directions for which one facing is shown. Angles are degrees clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sector {
    /// The direction that the facing was drawn for.
    pub bearing: f64,
    /// Where the sector begins, going clockwise. It ends where the next one begins.
    pub start: f64,
    /// Whether a direction exactly at `start` belongs here and not to the neighbour.
    pub owns_start: bool,
}

/// Divides all directions among the facings of an animation.
#[derive(Clone, Debug, PartialEq)]
pub struct Compass {
    sectors: Vec<Sector>,
    at_rest: usize,
}

impl Compass {
    /// One facing for each sector, and the facing for the zero vector.
    /// `None` unless `at_rest` is the index of a sector.
    pub fn new(sectors: Vec<Sector>, at_rest: usize) -> Option<Self> {
        (at_rest < sectors.len()).then_some(Self { sectors, at_rest })
    }

    /// One facing for each bearing, shown whenever it is the nearest. `None` if there are none.
    pub fn nearest(bearings: &[f64]) -> Option<Self> {
        let sector = |&bearing: &f64| {
            let gaps = bearings.iter().map(|other| (bearing - other).rem_euclid(360.0));
            let gap = gaps.filter(|&gap| gap > 0.0).fold(360.0, f64::min);
            Sector { bearing, start: (bearing - gap / 2.0).rem_euclid(360.0), owns_start: true }
        };
        let mut compass = Self::new(bearings.iter().map(sector).collect(), 0)?;
        compass.at_rest = compass.pick(Vec2::SOUTH);
        Some(compass)
    }

    /// The sectors, in the order of their facings.
    pub fn sectors(&self) -> &[Sector] {
        &self.sectors
    }

    /// The number of facings.
    pub fn facings(&self) -> usize {
        self.sectors.len()
    }

    /// The index of the facing shown when looking along `direction`.
    pub fn pick(&self, direction: Vec2) -> usize {
        /// Keeps a direction that is meant to lie on an edge there, whatever the rounding.
        const TOLERANCE: f64 = 1e-9;
        if direction == Vec2::ZERO || self.sectors.len() == 1 {
            return self.at_rest;
        }
        let bearing = direction.bearing();
        let past_start = |sector: &Sector| {
            let nudge = if sector.owns_start { TOLERANCE } else { -TOLERANCE };
            (bearing - sector.start + nudge).rem_euclid(360.0)
        };
        let sectors = self.sectors.iter().map(past_start).enumerate();
        sectors.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(self.at_rest, |(index, _)| index)
    }
}

/// A single facing, shown in every direction.
impl Default for Compass {
    fn default() -> Self {
        Self { sectors: vec![Sector { bearing: 180.0, start: 0.0, owns_start: true }], at_rest: 0 }
    }
}
