//! Steamodded's own animation: rows, `sprite_args` and states.

use kineo::{Repeat, Time};

use super::atlas::{Atlas, Playback};
use super::layer::{Motion, Position, Step};
use super::manifest::{LAST_LEGACY_BUILD, Manifest};
use super::reader::Reader;
use super::rules;
use crate::diagnostic::listed;
use crate::lua::{Data, Value};
use crate::rules::INVALID_VALUE;
use crate::{Diagnostic, Severity, limits};

/// The keys of `sprite_args`, and of a state.
const OPTIONS: [&str; 13] = [
    "start_pos",
    "end_pos",
    "frames",
    "fps",
    "frame_duration",
    "frame_durations",
    "frame_order",
    "flipped_h",
    "flipped_v",
    "states",
    "default_state",
    "states_offset",
    "exit_to",
];
const DEFAULT_FPS: f64 = 10.0;

/// One layer of an object on an animated atlas.
pub(super) struct Animated<'a, 'b> {
    pub(super) manifest: &'b Manifest,
    pub(super) atlas: &'b Atlas<'a>,
    /// The width of the sheet in cells; infinite if its image is missing.
    pub(super) columns: f64,
    pub(super) cell: Position,
    /// What gave `cell`.
    pub(super) base: &'a Value,
    /// The layer's own `sprite_args`.
    pub(super) arguments: Option<&'a Value>,
}

/// What a layer plays in each state, the default one first. Without states there is one, unnamed.
pub(super) type States<'a> = Vec<(Option<&'a str>, Motion)>;

/// The tables that an option is looked up in, in order.
struct Tables<'a>(Vec<&'a Value>);

impl<'a> Tables<'a> {
    fn get(&self, reader: &Reader<'a>, name: &str) -> Option<&'a Value> {
        let mut values = self.0.iter().map(|table| reader.heap.field(table, name));
        values.find(|value| !value.is_nil())?.given()
    }
}

impl<'a> Animated<'a, '_> {
    pub(super) fn play(&self, reader: &mut Reader<'a>) -> Result<States<'a>, Diagnostic> {
        let atlas = &self.atlas.object.table;
        let tables =
            Tables(self.arguments.into_iter().chain(reader.get(atlas, "sprite_args")).collect());
        for table in &tables.0 {
            reader.known(table, 4, "the animation")?;
            reader.ignored_keys(table, &OPTIONS, "`sprite_args`");
        }
        if let (Some(table), Some(..=LAST_LEGACY_BUILD)) =
            (tables.0.first(), self.manifest.oldest_build())
        {
            let message = "the mod accepts versions of Steamodded that do not know `sprite_args`";
            let hint = "ask for a build after 1814a in the mod's `dependencies`";
            reader.report(&rules::NEEDS_NEWER_STEAMODDED, table, message, hint);
        }
        let states = tables.get(reader, "states");
        match self.atlas.playback {
            Playback::States => self.states(reader, &tables, states),
            Playback::Unknown => {
                Err(reader.unknown(reader.heap.field(atlas, "atlas_table").span, "the animation"))
            }
            _ => {
                if let Some(states) = states {
                    let (message, hint) =
                        ("this atlas has no states", r#"give it `atlas_table = "STATE_ATLAS"`"#);
                    reader.report(&rules::IGNORED_OPTION, states, message, hint);
                }
                Ok(vec![(None, self.run(reader, &tables, None)?)])
            }
        }
    }

    fn states(
        &self,
        reader: &mut Reader<'a>,
        outer: &Tables<'a>,
        table: Option<&'a Value>,
    ) -> Result<States<'a>, Diagnostic> {
        let pairs = table.into_iter().flat_map(|table| reader.heap.pairs(table));
        let mut states: Vec<_> =
            pairs.filter_map(|(name, state)| Some((name.text()?, state))).collect();
        let names: Vec<_> = states.iter().map(|&(name, _)| name).collect();
        let Some(table) = table.filter(|_| !states.is_empty()) else {
            let message =
                "a sprite on a `STATE_ATLAS` has no `states`, so the game crashes on showing it";
            let hint = "add `sprite_args = { states = { idle = { frames = 4 } } }`";
            let at = table.or(self.arguments).unwrap_or(self.base);
            return Err(reader.fault(&rules::UNKNOWN_STATE, at, message).with_hint(hint));
        };
        limits::within(states.len(), limits::SPRITE_STATES, "states", reader.place(table))?;
        let no_such_state = |reader: &Reader<'_>, name: &Value, effect: &str| {
            let finding = reader.fault(
                &rules::UNKNOWN_STATE,
                name,
                format!("there is no state {name}, so {effect}"),
            );
            let finding = finding.with_hint(format!("the states are {}", listed(&names)));
            finding.suggesting(name.text().unwrap_or_default(), &names)
        };
        match outer.get(reader, "default_state") {
            Some(name) => {
                let at = names.iter().position(|own| name.text() == Some(own));
                let at = at.ok_or_else(|| {
                    no_such_state(reader, name, "the game crashes on showing the card")
                })?;
                states[..=at].rotate_right(1);
            }
            None if states.len() > 1 => {
                let message = "there is no `default_state`, so the card may start in any of these";
                let hint = format!("add `default_state = {}`", crate::lua::quoted(names[0]));
                reader.report(&rules::NO_DEFAULT_STATE, table, message, hint);
            }
            None => {}
        }
        let play = |(name, state): (&'a str, &'a Value)| {
            reader.ignored_keys(state, &OPTIONS, "a state");
            let tables = Tables([state].into_iter().chain(outer.0.iter().copied()).collect());
            let mut motion = self.run(reader, &tables, Some(state))?;
            match reader.get(state, "exit_to") {
                Some(next) if next.text().is_some_and(|next| reader.get(table, next).is_none()) => {
                    let finding = no_such_state(reader, next, &format!("`{name}` keeps looping"));
                    reader.add(finding.with_severity(Severity::Warning));
                }
                Some(next) if next.text() != Some(name) => motion.repeat = Repeat::Once,
                _ => {}
            }
            Ok((Some(name), motion))
        };
        states.into_iter().map(play).collect()
    }

    /// One pass along the sheet.
    fn run(
        &self,
        reader: &mut Reader<'a>,
        tables: &Tables<'a>,
        state: Option<&'a Value>,
    ) -> Result<Motion, Diagnostic> {
        let mut start = self.cell;
        for table in tables.0.iter().rev() {
            start = position(reader, reader.get(table, "start_pos"), start);
        }
        let (count, counted) = self.count(reader, tables, state, start)?;
        reader.charge(count, counted)?;
        let offset = position(reader, state.and(tables.get(reader, "states_offset")), [0.0; 2]);
        let [x, y] = [start[0] + offset[0], start[1] + offset[1]];
        let pictures = order(reader, tables.get(reader, "frame_order"), count)?;
        self.check_run(reader, tables, x, &pictures, counted);

        let fps = tables.get(reader, "fps").or(reader.get(&self.atlas.object.table, "fps"));
        let fps = fps.map_or(Ok(DEFAULT_FPS), |fps| positive(reader, fps, "fps"))?;
        let (usual, holds) =
            (tables.get(reader, "frame_duration"), tables.get(reader, "frame_durations"));
        let holds = holds.and_then(Value::table).map(|holds| &reader.heap[holds]);

        let columns = self.columns.floor().max(1.0);
        let step = |&i: &f64| {
            let hold = holds.and_then(|holds| holds.get(Data::Number(i + 1.0)).given()).or(usual);
            let hold = hold.map_or(Ok(1.0), |hold| positive(reader, hold, "a frame's duration"))?;
            let cell = match columns.is_finite() {
                true => [(x + i).rem_euclid(columns), y + (i / columns).floor()],
                false => [x + i, y],
            };
            let time = Time::from_seconds(hold / fps).unwrap_or(Time::MAX);
            // The count is at fault for cells that are missing, unless the very first is too.
            Ok(Step { cell, time, span: if i == 0.0 { self.base } else { counted }.span })
        };
        let steps = pictures.iter().map(step).collect::<Result<_, Diagnostic>>()?;
        let flips = ["flipped_h", "flipped_v"].map(|name| tables.get(reader, name).is_some());
        Ok(Motion {
            flips,
            ..Motion::looping(steps, state.or(self.arguments).unwrap_or(self.base))
        })
    }

    /// The number of frames, and what gives it.
    fn count(
        &self,
        reader: &mut Reader<'a>,
        tables: &Tables<'a>,
        state: Option<&'a Value>,
        start: Position,
    ) -> Result<(usize, &'a Value), Diagnostic> {
        let own = |reader: &Reader<'a>, name| {
            state.map_or(tables.get(reader, name), |it| reader.get(it, name))
        };
        let mut end = own(reader, "end_pos").filter(|_| own(reader, "frames").is_none());
        if let Some(partial) = end.filter(|end| {
            state.is_some() && ["x", "y"].iter().any(|it| reader.get(end, it).is_none())
        }) {
            let message = "a state's `end_pos` is ignored unless it has both `x` and `y`";
            reader.report(&rules::IGNORED_OPTION, partial, message, "give both, or use `frames`");
            end = None;
        }
        if let Some(end) = end {
            let [x, y] = position(reader, Some(end), start);
            let rows = if y == start[1] { 0.0 } else { (y - start[1]) * self.columns.floor() };
            let count = x - start[0] + rows + 1.0;
            if count.is_infinite() {
                let message =
                    "the number of frames depends on the width of an image that is missing";
                return Err(reader.fault(&rules::NOT_EVALUATED, end, message));
            }
            if count < 1.0 {
                let message = format!(
                    "`end_pos` comes before the start at {},{}, so nothing plays",
                    start[0], start[1]
                );
                reader.report(
                    &rules::FRAME_ORDER,
                    end,
                    message,
                    "to play backward, use `frame_order`",
                );
            }
            return Ok((count.max(1.0) as usize, end));
        }
        let atlas = &self.atlas.object.table;
        if let Some(frames) = tables.get(reader, "frames").or(reader.get(atlas, "frames")) {
            return Ok((positive(reader, frames, "`frames`")?.ceil() as usize, frames));
        }
        if tables.0.is_empty() {
            let (severity, effect) = match self.manifest.accepts_legacy() {
                true => (Severity::Error, "Steamodded up to 1814a crashes on showing it"),
                false => (Severity::Warning, "it stands still"),
            };
            let message = format!("the atlas is animated but has no `frames`, so {effect}");
            let finding = reader.fault(
                &rules::ATLAS_WITHOUT_FRAMES,
                reader.heap.field(atlas, "atlas_table"),
                message,
            );
            reader.add(
                finding
                    .with_severity(severity)
                    .with_hint("add the number of cells to play, as in `frames = 6`"),
            );
        }
        Ok((1, self.base))
    }

    /// Reports a run from column `x` that does not play what the sheet suggests.
    fn check_run(
        &self,
        reader: &mut Reader<'a>,
        tables: &Tables<'a>,
        x: f64,
        pictures: &[f64],
        counted: &Value,
    ) {
        let (count, columns) =
            (pictures.iter().fold(0.0, |most, &i| i.max(most)) + 1.0, self.columns.floor());
        let legacy = tables.0.is_empty() && self.manifest.accepts_legacy();
        let hint = "start each animation in column 0, and keep it on one row";
        if x != 0.0 && x + count > columns {
            let message = format!(
                "{count} frames from column {x} come back to column 0 of the same row, not the next"
            );
            reader.report(&rules::RUN_WRAPS, self.base, message, "start the animation in column 0");
        } else if legacy && x != 0.0 {
            let message = format!(
                "this plays from column {x} now, but from column 0 in Steamodded up to 1814a"
            );
            reader.report(&rules::PLAYS_BY_VERSION, self.base, message, hint);
        } else if legacy && count > columns && columns > 0.0 {
            let message = format!(
                "{count} frames on {columns} columns go on in the next row now, but run off the sheet in Steamodded up to 1814a"
            );
            reader.report(&rules::PLAYS_BY_VERSION, counted, message, hint);
        }
        if x + count > columns && columns > 0.0 && self.columns != columns {
            let px = reader.heap.field(&self.atlas.object.table, "px");
            let message = format!(
                "the sheet is {:.2} cells of {px} pixels wide, so cells drift where the animation wraps",
                self.columns
            );
            reader.report(
                &rules::SHEET_SIZE,
                px,
                message,
                "crop the image to a whole number of cells",
            );
        }
    }
}

/// The pictures that `count` steps show, counted from 0.
fn order(
    reader: &mut Reader<'_>,
    order: Option<&Value>,
    count: usize,
) -> Result<Vec<f64>, Diagnostic> {
    let linear = (0..count).map(|i| i as f64).collect();
    let Some(order) = order else { return Ok(linear) };
    let list: Vec<_> = match (&order.data, order.text()) {
        (Data::Table(list), _) => reader.heap[*list].list().collect(),
        (Data::Function(_), _) => return Err(reader.unknown(order.span, "the order of frames")),
        (_, Some("linear")) => return Ok(linear),
        (_, Some("random")) => {
            let message = "the game picks these frames at random; they are shown here in order";
            reader.add(reader.fault(&crate::rules::REMARK, order, message));
            return Ok(linear);
        }
        _ => {
            let hint = "use `linear`, `random` or a list of frame numbers";
            reader.report(
                &rules::FRAME_ORDER,
                order,
                format!("{order} is no order of frames"),
                hint,
            );
            return Ok(linear);
        }
    };
    let length = list.len();
    let mismatch = |effect: &str| {
        let message = format!("`frame_order` has {length} items for {count} frames, so {effect}");
        let finding = reader.fault(&rules::FRAME_ORDER, order, message);
        finding
            .with_hint(format!("`frames` counts the steps of the list, so set `frames = {length}`"))
    };
    if length < count {
        return Err(mismatch("the game crashes at its end").with_severity(Severity::Error));
    } else if length > count {
        reader.add(mismatch("the rest are never played"));
    }
    let picture = |item: &&Value| {
        let number = item.number().filter(|number| number.is_finite());
        let number = number.ok_or_else(|| {
            reader.fault(&INVALID_VALUE, item, format!("{item} is not a frame number"))
        })?;
        if number < 1.0 {
            let message =
                format!("there is no frame {item}, so a cell from before the start is shown");
            reader.report(
                &rules::FRAME_ORDER,
                item,
                message,
                "the numbers in `frame_order` count from 1",
            );
        }
        Ok(number - 1.0)
    };
    list[..count].iter().map(picture).collect()
}

fn positive(reader: &Reader<'_>, value: &Value, what: &str) -> Result<f64, Diagnostic> {
    value.number().filter(|&number| number > 0.0).ok_or_else(|| match value.is_unknown() {
        true => reader.unknown(value.span, what),
        false => reader.fault(
            &INVALID_VALUE,
            value,
            format!("{what} is {value}, but must be a number above 0"),
        ),
    })
}

/// The cell that `table` names, with `default` for the parts that it leaves out.
pub(super) fn position(reader: &Reader<'_>, table: Option<&Value>, default: Position) -> Position {
    let part = |name| table.and_then(|table| reader.heap.field(table, name).number());
    [part("x").unwrap_or(default[0]), part("y").unwrap_or(default[1])]
}
