//! Animating with Cardanim: as a skim where no picture comes back, else as a list of frames.

use kineo::{Cell, Time};

use super::sheet::Layout;
use super::{Design, Joker, Plan, ROW_BUILD, distinct, list, ratio, table};
use crate::balatro::cardanim::UNIT;
use crate::{Output, Place, rules};

const MODULE: &str = "lib/cardanim.lua";
/// Finer ticks than this come too close to the game's own updates.
const FINEST: u64 = 5;

pub(super) fn plan(jokers: &[Joker<'_>], output: &mut Output) -> Plan {
    let worst = |granularity| jokers.iter().map(|joker| Ticks::of(joker, granularity).error).max();
    let granularity = (1..=FINEST).min_by_key(|&granularity| worst(granularity)).unwrap_or(1);
    let message = format!(
        "the mod needs Cardanim with `granularity = {granularity}`; until then its cards stand still"
    );
    let hint = format!(
        "`{MODULE}` has only the settings: add the module below them, and its macros to `lib/macros`"
    );
    output.report(rules::REMARK.at(Place::Nowhere, message).with_hint(hint));

    let design = |joker: &Joker<'_>| {
        let Ticks { frames, error, dropped } = Ticks::of(joker, granularity);
        let (name, tick) = (joker.animation, tick(granularity));
        if error > Time::ZERO {
            output.lose(
                joker.entry,
                format!("the timing of `{name}` is rounded to ticks of {tick}, by up to {error}"),
            );
        }
        if dropped > 0 {
            output.lose(
                joker.entry,
                format!(
                    "{dropped} of the frames of `{name}` are shorter than a tick, and are dropped"
                ),
            );
        }
        design(joker, &frames, granularity)
    };
    let designs = jokers.iter().map(design).collect();
    let settings = include_str!("settings.lua").replace("GRANULARITY", &granularity.to_string());
    Plan { designs, build: ROW_BUILD, library: Some((MODULE, settings)) }
}

fn tick(granularity: u64) -> Time {
    Time::from_ticks(UNIT.ticks() / granularity)
}

/// A joker's frames in Cardanim's ticks.
struct Ticks {
    /// Pictures with their numbers of ticks. No two neighbours have the same picture.
    frames: Vec<(usize, u64)>,
    /// The most by which a frame ends early or late.
    error: Time,
    dropped: usize,
}

impl Ticks {
    /// Rounds the running total, so that errors do not add up.
    fn of(joker: &Joker<'_>, granularity: u64) -> Self {
        let tick = tick(granularity);
        let mut ticks = Self { frames: Vec::new(), error: Time::ZERO, dropped: 0 };
        let (mut clock, mut elapsed) = (Time::ZERO, 0);
        for (at, &(picture, time)) in joker.frames.iter().enumerate() {
            clock += time;
            let least = u64::from(at + 1 == joker.frames.len());
            let end =
                ((clock + Time::from_ticks(tick.ticks() / 2)).ticks() / tick.ticks()).max(least);
            ticks.error = ticks.error.max(clock - tick * end).max(tick * end - clock);
            match (end - std::mem::replace(&mut elapsed, end), ticks.frames.last_mut()) {
                (length, Some((last, held))) if *last == picture => *held += length,
                (0, _) => ticks.dropped += 1,
                (length, _) => ticks.frames.push((picture, length)),
            }
        }
        ticks
    }
}

fn design(joker: &Joker<'_>, frames: &[(usize, u64)], granularity: u64) -> Design {
    let (cells, order) = distinct(frames.iter().map(|&(picture, _)| picture));
    let holds: Vec<_> = frames.iter().map(|&(_, ticks)| ratio(ticks, granularity)).collect();
    let layout = joker.block(cells.len());
    let animation = if cells.len() == frames.len() {
        let layer = table("pos", [areas(&layout), timing(&holds)].concat());
        table("macro", [r#"type = "skim","#.to_owned()].into_iter().chain(layer))
    } else {
        let frame = |(&cell, t): (&usize, &String)| {
            let Cell { x, y } = layout.cell(cell as u32);
            let hold = if t == "1" { String::new() } else { format!(", t = {t}") };
            format!("{{ x = {x}, y = {y}{hold} }}")
        };
        table("frames", list("pos", &order.iter().zip(&holds).map(frame).collect::<Vec<_>>()))
    };
    Design { cells, layout, atlas: Vec::new(), card: table("animation", animation) }
}

fn areas(layout: &Layout) -> Vec<String> {
    let area = |name, from: Cell, to: Cell| match from == to {
        true => list(name, &[format!("{{ x = {}, y = {} }}", from.x, from.y)]),
        false => list(
            name,
            &[format!("{{ x1 = {}, x2 = {}, y1 = {}, y2 = {} }}", from.x, to.x, from.y, to.y)],
        ),
    };
    let corner = layout.cell(layout.frames.next_multiple_of(layout.columns) - 1);
    let mut lines = area("include", Cell::new(0, 0), corner);
    if !layout.frames.is_multiple_of(layout.columns) {
        lines.extend(area("exclude", layout.cell(layout.frames), corner));
    }
    lines
}

/// The shortest way to spell `holds`, in which 1 may be left out.
fn timing(holds: &[String]) -> Vec<String> {
    /// Looking for a longer period would cost the square of the number of frames.
    const LONGEST_PERIOD: usize = 256;
    let Some(last) = holds.iter().rposition(|t| t != "1") else { return Vec::new() };
    // The last is written even if it is 1, since it marks the end of a period.
    let sparse = |holds: &[String]| {
        let needed = (1..).zip(holds).filter(|&(number, t)| t != "1" || number == holds.len());
        list("timing", &needed.map(|(number, t)| format!("[{number}] = {t}")).collect::<Vec<_>>())
    };
    let mut ways = vec![sparse(&holds[..=last])];
    // `{ n }` alone reads as if it held every frame.
    ways.extend((last > 0).then(|| list("timing", &holds[..=last])));
    let repeats = |&period: &usize| holds.iter().zip(&holds[period..]).all(|(a, b)| a == b);
    if let Some(period) = (1..holds.len().min(LONGEST_PERIOD)).find(repeats) {
        let spellings = [list("timing", &holds[..period]), sparse(&holds[..period])];
        ways.extend(spellings.map(|lines| [lines, vec!["is_periodic = true,".into()]].concat()));
    }
    ways.into_iter().min_by_key(|lines| lines.concat().len()).unwrap_or_default()
}
