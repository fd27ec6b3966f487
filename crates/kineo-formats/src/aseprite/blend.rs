//! Aseprite's blend modes, with its rounding, so that a frame equals the editor's own export.

use super::model::Colour;
use crate::images::{over, scale};

/// Red, green and blue, from 0 to 1.
type Rgb = [f64; 3];

/// How the colour of a layer depends on the colour beneath it, which is the first argument.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    /// Each channel on its own, from 0 to 255.
    Channels(fn(i32, i32) -> i32),
    Whole(fn(Rgb, Rgb) -> Rgb),
}

impl Mode {
    /// The mode with this number in a file. Sprites in shades of grey lack some.
    pub(super) fn numbered(number: u16, grey: bool) -> Self {
        use Mode::{Channels, Normal, Whole};
        match number {
            12..=15 if grey => Normal,
            16 if grey => Channels(exclusion),
            1 => Channels(scale),
            2 => Channels(screen),
            3 => Channels(|under, top| hard_light(top, under)),
            4 => Channels(i32::min),
            5 => Channels(i32::max),
            6 => Channels(|under, top| divide(under, 255 - top)),
            7 => Channels(|under, top| 255 - divide(255 - under, top)),
            8 => Channels(hard_light),
            9 => Channels(soft_light),
            10 => Channels(|under, top| (under - top).abs()),
            11 => Channels(exclusion),
            12 => Whole(|under, top| lit_like(saturated_like(top, under), under)),
            13 => Whole(|under, top| lit_like(saturated_like(under, top), under)),
            14 => Whole(|under, top| lit_like(top, under)),
            15 => Whole(lit_like),
            16 => Channels(|under, top| (under + top).min(255)),
            17 => Channels(|under, top| (under - top).max(0)),
            18 => Channels(divide),
            _ => Normal,
        }
    }

    /// `source`, faded to `opacity`, on `backdrop`.
    #[inline(always)]
    pub(super) fn blend(self, backdrop: Colour, source: Colour, opacity: u8) -> Colour {
        match self {
            Self::Normal => over(backdrop, source, opacity),
            _ => self.blend_specially(backdrop, source, opacity),
        }
    }

    /// Kept apart, so that the usual mode is small enough to be part of the loop over pixels.
    fn blend_specially(self, backdrop: Colour, source: Colour, opacity: u8) -> Colour {
        let plain = over(backdrop, source, opacity);
        let [red, green, blue] = match self {
            _ if backdrop[3] == 0 => return plain,
            Self::Normal => return plain,
            Self::Channels(mode) => {
                [0, 1, 2].map(|at| mode(backdrop[at].into(), source[at].into()) as u8)
            }
            Self::Whole(mode) => {
                let rgb = |colour: Colour| [0, 1, 2].map(|at| f64::from(colour[at]) / 255.0);
                mode(rgb(backdrop), rgb(source)).map(|channel| (channel * 255.0) as u8)
            }
        };
        // The mode counts only as far as there is something beneath for it to act on.
        let full = over(backdrop, [red, green, blue, source[3]], opacity);
        let overlap = scale(backdrop[3], scale(source[3], opacity));
        mix(mix(plain, full, backdrop[3].into()), full, overlap)
    }
}

/// `amount` 255ths of the way between two colours that are equally opaque.
fn mix(from: Colour, to: Colour, amount: i32) -> Colour {
    std::array::from_fn(|at| {
        let (from, to) = (i32::from(from[at]), i32::from(to[at]));
        (from + scale(to - from, amount)) as u8
    })
}

fn screen(under: i32, top: i32) -> i32 {
    under + top - scale(under, top)
}

fn exclusion(under: i32, top: i32) -> i32 {
    under + top - 2 * scale(under, top)
}

fn divide(under: i32, top: i32) -> i32 {
    match under {
        0 => 0,
        _ if under >= top => 255,
        _ => (255 * under + top / 2) / top,
    }
}

fn hard_light(under: i32, top: i32) -> i32 {
    if top < 128 { scale(under, 2 * top) } else { screen(under, 2 * top - 255) }
}

fn soft_light(under: i32, top: i32) -> i32 {
    let (under, top) = (f64::from(under) / 255.0, f64::from(top) / 255.0);
    let lightest =
        if under <= 0.25 { ((16.0 * under - 12.0) * under + 4.0) * under } else { under.sqrt() };
    let value = match top <= 0.5 {
        true => under - (1.0 - 2.0 * top) * under * (1.0 - under),
        false => under + (2.0 * top - 1.0) * (lightest - under),
    };
    (value * 255.0 + 0.5) as i32
}

fn luminosity([red, green, blue]: Rgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

/// The weakest channel and the strongest.
fn extremes([red, green, blue]: Rgb) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

/// `colour` with the saturation of `model`.
fn saturated_like(colour: Rgb, model: Rgb) -> Rgb {
    let ((low, high), (model_low, model_high)) = (extremes(colour), extremes(model));
    let stretch = |channel: f64| (channel - low) * (model_high - model_low) / (high - low);
    if high > low { colour.map(stretch) } else { [0.0; 3] }
}

/// `colour` with the luminosity of `model`, drawn towards grey as far as is needed to stay in range.
fn lit_like(colour: Rgb, model: Rgb) -> Rgb {
    let shift = luminosity(model) - luminosity(colour);
    let mut colour = colour.map(|channel| channel + shift);
    let (grey, (low, high)) = (luminosity(colour), extremes(colour));
    if low < 0.0 {
        colour = colour.map(|channel| grey + (channel - grey) * grey / (grey - low));
    }
    if high > 1.0 {
        colour = colour.map(|channel| grey + (channel - grey) * (1.0 - grey) / (high - grey));
    }
    colour
}
