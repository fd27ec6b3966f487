//! Curves that shape a change over time.

/// A cubic Bézier curve from (0, 0) to (1, 1), given by its control points as in CSS.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Easing {
    x: [f64; 2],
    y: [f64; 2],
}

impl Easing {
    /// A steady pace.
    pub const LINEAR: Self = Self::bezier(0.0, 0.0, 1.0, 1.0);
    /// A quick start and a long slowing down.
    pub const EASE: Self = Self::bezier(0.25, 0.1, 0.25, 1.0);
    /// A slow start.
    pub const IN: Self = Self::bezier(0.42, 0.0, 1.0, 1.0);
    /// A slow end.
    pub const OUT: Self = Self::bezier(0.0, 0.0, 0.58, 1.0);
    /// A slow start and a slow end.
    pub const IN_OUT: Self = Self::bezier(0.42, 0.0, 0.58, 1.0);

    /// The curve with these control points. `x1` and `x2` are held within 0 to 1.
    pub const fn bezier(x1: f64, y1: f64, x2: f64, y2: f64) -> Self {
        Self { x: [x1.clamp(0.0, 1.0), x2.clamp(0.0, 1.0)], y: [y1, y2] }
    }

    /// The control points, in the order that [`Self::bezier`] takes them.
    pub const fn points(self) -> [f64; 4] {
        [self.x[0], self.y[0], self.x[1], self.y[1]]
    }

    /// How much of the change has happened when `progress`, from 0 to 1, of its time has passed.
    pub fn at(self, progress: f64) -> f64 {
        if self.x == self.y || progress <= 0.0 || progress >= 1.0 {
            return progress.clamp(0.0, 1.0);
        }
        let curve = |[a, b]: [f64; 2], t: f64| 3.0 * (1.0 - t) * t * (a + (b - a) * t) + t * t * t;
        // x never falls along the curve, so halving finds the point.
        let (mut t, mut step) = (0.5, 0.25);
        while step > 1e-12 {
            t += step * (progress - curve(self.x, t)).signum();
            step /= 2.0;
        }
        curve(self.y, t)
    }
}
