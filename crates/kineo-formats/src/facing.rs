//! The names of directions.

use kineo::{Animation, Vec2};

const POINTS: [&str; 16] = [
    "n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw",
    "nnw",
];
const DEGREES_PER_POINT: f64 = 360.0 / POINTS.len() as f64;

/// The bearing of a compass point such as `n` or `SSW`.
pub fn bearing(point: &str) -> Option<f64> {
    let index = POINTS.iter().position(|known| known.eq_ignore_ascii_case(point))?;
    Some(index as f64 * DEGREES_PER_POINT)
}

/// A name and a direction for each facing of `animation`. The names are compass points if all
/// facings lie on one, and bearings in degrees otherwise.
pub fn facings(animation: &Animation) -> Vec<(String, Vec2)> {
    let bearings =
        animation.compass.sectors().iter().map(|sector| sector.bearing.rem_euclid(360.0));
    let on_points = bearings.clone().all(|bearing| bearing % DEGREES_PER_POINT == 0.0);
    let name = |bearing: f64| match on_points {
        true => POINTS[(bearing / DEGREES_PER_POINT) as usize % POINTS.len()].to_owned(),
        false => format!("{:03}", (bearing * 100.0).round() / 100.0),
    };
    bearings.map(|bearing| (name(bearing), Vec2::from_bearing(bearing))).collect()
}
