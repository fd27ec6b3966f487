//! One layer of Cardanim's `skim` macro.

use std::collections::BTreeMap;

use kineo::{Area, Cell, Direction, Skim, Timing};

use super::cardanim::{Hold, hold};
use super::layer::Position;
use super::reader::Reader;
use super::rules;
use crate::document::invalid;
use crate::lua::{Data, Value};
use crate::{Diagnostic, limits};

pub(super) const OPTIONS: [&str; 5] = ["include", "exclude", "timing", "is_periodic", "direction"];
const COORD: [&str; 2] = ["x", "y"];
const RECT: [&str; 4] = ["x1", "x2", "y1", "y2"];

/// An entry of `include` or `exclude`.
struct Entry<'a> {
    area: Area,
    /// How far its cells lie from whole ones, as the bits of two fractions. Entries that differ in
    /// this share no cell.
    offset: [u64; 2],
    written: &'a Value,
}

impl Entry<'_> {
    fn overlaps(&self, other: &Self) -> bool {
        self.offset == other.offset && self.area.overlaps(other.area)
    }
}

/// The frames that the table `layer`, in which all is known, stands for.
pub(super) fn expand<'a>(
    reader: &mut Reader<'a>,
    layer: &'a Value,
) -> Result<Vec<Hold<'a>>, Diagnostic> {
    reader.ignored_keys(layer, &OPTIONS, "a layer of a skim");
    let direction = direction(reader, layer)?;
    let (include, exclude) =
        (entries(reader, layer, "include")?, entries(reader, layer, "exclude")?);
    let timing = list(reader, layer, "timing")?;

    // Comparing areas with one another costs up to the square of their number.
    reader.charge((include.len() + exclude.len()).pow(2) / 256, layer)?;
    let cells = cells(&include, &exclude, direction)
        .map_err(|error| invalid(reader.place(layer), error))?;
    reader.charge(cells.len(), layer)?;
    check_areas(reader, &include, &exclude, direction);

    let periodic = reader.get(layer, "is_periodic").is_some();
    let holds = holds(reader, timing, periodic, cells.len())?;
    let chooser = |cell: Position| {
        /// With more entries than this, a finding points at the layer instead.
        const SEARCHED: usize = 16;
        let area = Cell::new(cell[0].floor() as i32, cell[1].floor() as i32).into();
        let entry = include.iter().take(SEARCHED).find(|entry| entry.area.overlaps(area));
        entry.map_or(layer, |entry| entry.written).span
    };
    let frames = cells.into_iter().zip(holds);
    Ok(frames.map(|(cell, t)| Hold { cell, t, span: chooser(cell) }).collect())
}

fn cells(
    include: &[Entry<'_>],
    exclude: &[Entry<'_>],
    direction: Direction,
) -> Result<Vec<Position>, kineo::Error> {
    let mut skims: BTreeMap<_, Skim> = BTreeMap::new();
    for entry in include {
        skims.entry(entry.offset).or_default().include.push(entry.area);
    }
    for entry in exclude {
        skims.entry(entry.offset).or_default().exclude.push(entry.area);
    }
    let (mut cells, several) = (Vec::new(), skims.len() > 1);
    for (offset, skim) in skims {
        let [x, y] = offset.map(f64::from_bits);
        let whole = Skim { direction, ..skim }.cells(limits::LAYER_FRAMES - cells.len())?;
        cells.extend(whole.iter().map(|cell| [f64::from(cell.x) + x, f64::from(cell.y) + y]));
    }
    if several {
        cells.sort_by(|a, b| compare(direction, *a, *b));
    }
    Ok(cells)
}

/// Which of two cells plays first.
fn compare(direction: Direction, a: Position, b: Position) -> std::cmp::Ordering {
    let along = |axis: bool, backward: bool| {
        let order = a[usize::from(axis)].total_cmp(&b[usize::from(axis)]);
        if backward { order.reverse() } else { order }
    };
    along(!direction.columns, direction.groups_backward)
        .then(along(direction.columns, direction.cells_backward))
}

fn direction(reader: &Reader<'_>, layer: &Value) -> Result<Direction, Diagnostic> {
    const EXAMPLE: &str = r#"write all three words, as in `{ "row", "forward", "forward" }`"#;
    let Some(written) = reader.get(layer, "direction") else { return Ok(Direction::default()) };
    let crash = |at, problem: String| {
        let message = format!("{problem}, so the game crashes at start-up");
        reader.fault(&rules::INVALID_DIRECTION, at, message)
    };
    let Some(table) = written.table() else {
        return Err(
            crash(written, format!("`direction` is {written}, not a list")).with_hint(EXAMPLE)
        );
    };
    let items = [1, 2, 3].map(|at| reader.heap[table].get(at));
    Direction::from_words(items.map(|item| item.text().unwrap_or_default())).map_err(|at| {
        let (item, [one, other]) = (items[at], Direction::WORDS[at]);
        if item.is_nil() {
            return crash(written, format!("`direction` has no item {}", at + 1))
                .with_hint(EXAMPLE);
        }
        crash(item, format!("item {} of `direction` is {item}", at + 1))
            .with_hint(format!("it must be `{one}` or `{other}`, or the first letter of either"))
            .suggesting(item.text().unwrap_or_default(), [one, other])
    })
}

/// The option `name`, which must be a table if it is there.
fn list<'a>(
    reader: &Reader<'a>,
    layer: &Value,
    name: &str,
) -> Result<Option<&'a Value>, Diagnostic> {
    match reader.get(layer, name) {
        Some(value) if value.table().is_none() => {
            let message =
                format!("`{name}` is {value}, not a table, so the game crashes at start-up");
            let example = if name == "timing" { "{ 2 }" } else { "{ { x = 0, y = 0 } }" };
            let hint = format!("write it like `{name} = {example}`");
            Err(reader.fault(&rules::INVALID_SKIM, value, message).with_hint(hint))
        }
        value => Ok(value),
    }
}

fn entries<'a>(
    reader: &mut Reader<'a>,
    layer: &Value,
    name: &str,
) -> Result<Vec<Entry<'a>>, Diagnostic> {
    let Some(list) = list(reader, layer, name)? else { return Ok(Vec::new()) };
    let count = reader.heap.pairs(list).count();
    limits::within(count, limits::SKIM_AREAS, &format!("entries in `{name}`"), reader.place(list))?;
    let mut entries = Vec::new();
    for (_, written) in reader.heap.pairs(list) {
        if written.table().is_none() && written.text().is_none() {
            let message =
                format!("{written} in `{name}` is not a table, so the game crashes at start-up");
            let hint =
                format!("each cell needs braces of its own: `{name} = {{ {{ x = 0, y = 0 }} }}`");
            return Err(reader.fault(&rules::INVALID_SKIM, written, message).with_hint(hint));
        }
        entries.extend(entry(reader, written, name)?);
    }
    Ok(entries)
}

fn entry<'a>(
    reader: &mut Reader<'a>,
    written: &'a Value,
    list: &str,
) -> Result<Option<Entry<'a>>, Diagnostic> {
    let corners =
        match (COORD.map(|it| reader.get(written, it)), RECT.map(|it| reader.get(written, it))) {
            ([Some(x), Some(y)], _) => {
                reader.ignored_keys(written, &COORD, "a cell of a skim");
                [x, x, y, y]
            }
            (_, [Some(x1), Some(x2), Some(y1), Some(y2)]) => {
                reader.ignored_keys(written, &RECT, "a rectangle of a skim");
                [x1, x2, y1, y2]
            }
            _ => {
                let message = format!(
                    "this entry of `{list}` is neither a cell nor a rectangle, so it is skipped"
                );
                let hint = "a cell needs `x` and `y`; a rectangle needs `x1`, `x2`, `y1` and `y2`";
                reader.report(&rules::IGNORED_OPTION, written, message, hint);
                return Ok(None);
            }
        };
    let mut numbers = [0.0; 4];
    for (number, corner) in numbers.iter_mut().zip(corners) {
        let (rule, effect) = match corner.data {
            Data::Number(value) if value.is_finite() => {
                *number = value;
                continue;
            }
            Data::Text(_) if list == "exclude" => (&rules::NEEDLESS_EXCLUDE, "nothing is excluded"),
            _ => (&rules::INVALID_SKIM, "the game crashes at start-up"),
        };
        let finding = reader.fault(rule, corner, format!("{corner} is not a number, so {effect}"));
        let finding = finding.with_hint("write coordinates as numbers, without quotes");
        if *rule == rules::INVALID_SKIM {
            return Err(finding);
        }
        reader.add(finding);
        return Ok(None);
    }
    let [x1, x2, y1, y2] = numbers;
    if list == "include" && (x1 > x2 || y1 > y2) {
        let message = "the corners are swapped, but that does not play the cells backward";
        let hint = r#"for that, add `direction = { "row", "backward", "backward" }`"#;
        reader.report(&rules::ORDER_IGNORED, written, message, hint);
    }
    // A rectangle steps by 1 from its first corner towards the other.
    let end = |from: f64, to: f64| (from.floor() + (to - from).trunc()) as i32;
    let first = Cell::new(x1.floor() as i32, y1.floor() as i32);
    let area = Area::new(first, Cell::new(end(x1, x2), end(y1, y2)));
    Ok(Some(Entry { area, offset: [x1, y1].map(|it| (it - it.floor()).to_bits()), written }))
}

fn check_areas(
    reader: &mut Reader<'_>,
    include: &[Entry<'_>],
    exclude: &[Entry<'_>],
    direction: Direction,
) {
    for entry in exclude.iter().filter(|entry| !include.iter().any(|it| it.overlaps(entry))) {
        let message = "none of these cells is included, so excluding them does nothing";
        let hint = "cells count from 0; correct the entry or remove it";
        reader.report(&rules::NEEDLESS_EXCLUDE, entry.written, message, hint);
    }
    // Only a list of single cells looks like an order of play.
    if include.iter().any(|entry| entry.area.min() != entry.area.max()) {
        return;
    }
    let position = |entry: &Entry<'_>| [entry.area.min().x, entry.area.min().y].map(f64::from);
    let is_late =
        |pair: &&[Entry<'_>]| compare(direction, position(&pair[0]), position(&pair[1])).is_ge();
    if let Some([_, late]) = include.windows(2).find(is_late) {
        let message = "a skim sorts its cells and plays each once, so this one does not play here";
        let hint = "to play cells as they are listed, use `animation.frames`";
        reader.report(&rules::ORDER_IGNORED, late.written, message, hint);
    }
}

/// The `t` of each of `frames` frames, where `timing` gives one.
fn holds<'a>(
    reader: &mut Reader<'a>,
    timing: Option<&'a Value>,
    mut periodic: bool,
    frames: usize,
) -> Result<Vec<Option<&'a Value>>, Diagnostic> {
    let Some(timing) = timing.filter(|_| frames > 0) else { return Ok(vec![None; frames]) };
    // `Timing` spreads numbers, and any that is not listed is 1, so values go by numbers from 2.
    let (mut values, mut numbered, mut highest) = (vec![None; 2], BTreeMap::new(), 1.0_f64);
    for (key, value) in reader.heap.pairs(timing) {
        let number = if let Data::Number(number) = key.data { number } else { 0.0 };
        highest = highest.max(number);
        let is_frame = number >= 1.0 && number.fract() == 0.0;
        if is_frame {
            numbered.insert(number as u64, values.len() as f64);
            values.push(value.given());
        }
        if !is_frame || number > frames as f64 {
            let message = format!("there is no frame {key}, so this timing is never read");
            let hint = format!("the frames of this layer count from 1 to {frames}");
            reader.report(&rules::IGNORED_TIMING, key, message, hint);
        } else if let Some(value) = value.given() {
            hold(reader, value)?;
        }
    }
    // A list of one, as opposed to `[1] = n`, has a key that was written nowhere else.
    let only = reader.heap.pairs(timing).next().filter(|(key, value)| key.span == value.span);
    if let (Some((_, value)), 3, false, 2..) = (only, values.len(), periodic, frames)
        && value.number().is_some_and(|t| t != 1.0)
    {
        let message = format!("only the first of {frames} frames is held for {value}");
        let hint = format!("add `is_periodic = true` to hold them all, or write `[1] = {value}`");
        reader.report(&rules::IGNORED_TIMING, timing, message, hint);
    }
    periodic &= highest.fract() == 0.0;
    let numbers = Timing { holds: numbered, periodic }.expand(frames);
    Ok(numbers.into_iter().map(|number| values[number as usize]).collect())
}
