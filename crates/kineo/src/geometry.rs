//! Points and rectangles. x runs right, y down the screen, and z up from the floor.

use std::ops::{Add, Mul, Sub};

/// A point or a direction on the screen, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// To the right.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);
    /// Towards the viewer, which is how a sprite faces until it is turned.
    pub const SOUTH: Self = Self::new(0.0, 1.0);

    /// The point (`x`, `y`).
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The direction that lies `degrees` clockwise from north.
    pub fn from_bearing(degrees: f64) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Self::new(sin, -cos)
    }

    /// Degrees clockwise from north, from 0 up to 360.
    pub fn bearing(self) -> f64 {
        self.x.atan2(-self.y).to_degrees().rem_euclid(360.0) + 0.0 // The sum turns -0 into 0.
    }

    /// The nearest whole pixel. Halves go right and down, so that a shift never changes a shape.
    pub fn round(self) -> [i32; 2] {
        [round_half_up(self.x) as i32, round_half_up(self.y) as i32]
    }
}

/// Rounds halves up, where `f64::round` takes them away from zero.
pub fn round_half_up(value: f64) -> f64 {
    (value + 0.5).floor()
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A point or a size in a sprite's own space, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec3 {
    /// To the right.
    pub x: f64,
    /// Towards the viewer, which is down the screen.
    pub y: f64,
    /// Up from the floor, which is up the screen.
    pub z: f64,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);

    /// The point (`x`, `y`, `z`).
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// Where this point appears on the screen.
    pub fn project(self) -> Vec2 {
        Vec2::new(self.x, self.y - self.z)
    }
}

impl From<Vec3> for [f64; 3] {
    fn from(point: Vec3) -> Self {
        [point.x, point.y, point.z]
    }
}

impl Add for Vec3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Vec3 {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Rect {
    /// The rectangle with its top left corner at (`x`, `y`).
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The first column beyond the rectangle.
    pub fn right(self) -> i64 {
        i64::from(self.x) + i64::from(self.width)
    }

    /// The first row beyond the rectangle.
    pub fn bottom(self) -> i64 {
        i64::from(self.y) + i64::from(self.height)
    }

    /// The number of pixels.
    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Whether it has no pixels.
    pub fn is_empty(self) -> bool {
        self.area() == 0
    }

    /// The pixels that both have, which may be none.
    pub fn intersection(self, other: Self) -> Self {
        let corner = (self.x.max(other.x), self.y.max(other.y));
        Self::reaching(corner, self.right().min(other.right()), self.bottom().min(other.bottom()))
    }

    /// The smallest rectangle that holds the pixels of both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let corner = (self.x.min(other.x), self.y.min(other.y));
        Self::reaching(corner, self.right().max(other.right()), self.bottom().max(other.bottom()))
    }

    fn reaching((x, y): (i32, i32), right: i64, bottom: i64) -> Self {
        let span = |from: i32, to: i64| (to - i64::from(from)).clamp(0, u32::MAX.into()) as u32;
        Self::new(x, y, span(x, right), span(y, bottom))
    }
}
