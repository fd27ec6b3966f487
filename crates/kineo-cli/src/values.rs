//! Reading the values of options.

use std::collections::BTreeMap;
use std::str::FromStr;

use kineo::{Area, Cell, Direction, Time, Vec2, Vec3};
use kineo_render::Switch;

/// The error says what was expected; clap adds the option and the value.
type Parsed<T> = Result<T, String>;

/// Exactly `N` values with one of `separators` between them.
fn several<T: FromStr, const N: usize>(text: &str, separators: &[char]) -> Option<[T; N]> {
    let values: Option<Vec<T>> =
        text.split(separators).map(|item| item.trim().parse().ok()).collect();
    values?.try_into().ok()
}

const TIMES: &[char] = &['x', 'X', '×'];

pub(crate) fn pair(text: &str) -> Parsed<(u32, u32)> {
    let pair = several(text, TIMES).filter(|pair| !pair.contains(&0));
    Ok(pair.ok_or("expected two whole numbers above 0, such as 32x48")?.into())
}

pub(crate) fn box_size(text: &str) -> Parsed<Vec3> {
    let [x, y, z] =
        several::<u16, 3>(text, TIMES).ok_or("expected three whole numbers, such as 16x16x24")?;
    Ok(Vec3::new(x.into(), y.into(), z.into()))
}

pub(crate) fn area(text: &str) -> Parsed<Area> {
    let cell = |text| several(text, &[',']).map(|[x, y]| Cell::new(x, y));
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let (first, last) = cell(first).zip(cell(last)).ok_or("expected X,Y or X1,Y1..X2,Y2")?;
    Ok(Area::new(first, last))
}

pub(crate) fn direction(text: &str) -> Parsed<Direction> {
    let words: [String; 3] = several(&text.to_lowercase(), &[','])
        .ok_or("expected three words, such as row,forward,backward or r,f,b")?;
    Direction::from_words(words.each_ref().map(String::as_str)).map_err(|place| {
        let [one, other] = Direction::WORDS[place];
        format!("`{}` should be `{one}` or `{other}`", words[place])
    })
}

/// Holds in order, where `N=HOLD` jumps to frame N.
pub(crate) fn holds(text: &str) -> Parsed<BTreeMap<u64, f64>> {
    let mut frame = 0_u64;
    let hold = |item: &str| {
        let (number, hold) = match item.split_once('=') {
            Some((number, hold)) => (number.trim().parse().ok(), hold),
            None => (frame.checked_add(1), item),
        };
        frame = number.filter(|&number| number > 0).ok_or("frames count from 1, as in 3=5")?;
        Ok((frame, positive(hold)?))
    };
    text.split(',').map(hold).collect()
}

pub(crate) fn positive(text: &str) -> Parsed<f64> {
    let number =
        text.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or_else(|| format!("`{text}` is not a number above 0"))
}

pub(crate) fn frame_rate(text: &str) -> Parsed<Time> {
    Ok(Time::per_frame(positive(text)?).ok_or("expected frames a second, such as 12.5")?)
}

pub(crate) fn seconds(text: &str) -> Parsed<Time> {
    let time = text.trim().parse().ok().and_then(Time::from_seconds);
    Ok(time.ok_or("expected seconds, such as 0.25")?)
}

pub(crate) fn length(text: &str) -> Parsed<Time> {
    positive(text).and_then(|_| seconds(text))
}

pub(crate) fn facing(text: &str) -> Parsed<Vec2> {
    let finite = |number: &f64| number.is_finite();
    let bearing = kineo_formats::bearing(text).or_else(|| text.parse().ok().filter(finite));
    let vector = several(text, &[',']).filter(|pair| pair.iter().all(finite));
    let facing = bearing.map(Vec2::from_bearing).or(vector.map(|[x, y]| Vec2::new(x, y)));
    Ok(facing.ok_or("expected a compass point such as se, degrees from north, or X,Y")?)
}

pub(crate) fn switch(text: &str) -> Parsed<Switch> {
    let (animation, at) = text.rsplit_once('@').ok_or("expected NAME@SECONDS, such as walk@0.5")?;
    Ok(Switch { animation: animation.to_owned(), at: seconds(at)? })
}

pub(crate) fn colour(text: &str) -> Parsed<[u8; 4]> {
    let colour = csscolorparser::parse(text);
    Ok(colour.map_err(|_| "expected a CSS colour, such as white or '#20242c'")?.to_rgba8())
}
