//! Animating with Steamodded alone: as a row where that holds the timing, else with `sprite_args`.

use std::collections::BTreeMap;

use kineo::Time;

use super::{Design, Joker, Plan, ROW_BUILD, distinct, list, ratio, table};
use crate::{Output, Place, rules};

/// A build of Steamodded in which `sprite_args` are known to play as they are written here.
const ARGUMENTS_BUILD: &str = "2021a";
const ANIMATED: &str = r#"atlas_table = "ANIMATION_ATLAS","#;

pub(super) fn plan(jokers: &[Joker<'_>], output: &mut Output) -> Plan {
    let mut build = ROW_BUILD;
    let design = |joker: &Joker<'_>| {
        if joker.frames.iter().any(|&(_, time)| time * 60 < Time::SECOND) {
            let name = joker.animation;
            output.lose(joker.entry, format!("frames of `{name}` are shorter than an update of the game at 60 Hz, so it plays slower"));
        }
        row(joker).unwrap_or_else(|| {
            build = ARGUMENTS_BUILD;
            let (id, name) = (&joker.entry.id, joker.animation);
            let message = format!("`{id}`: `{name}` does not fit an evenly timed row, so the mod needs Steamodded {build} or later");
            let hint = "`--to cardanim` works with older builds";
            output.report(rules::REMARK.at(Place::Nowhere, message).with_hint(hint));
            with_arguments(joker)
        })
    };
    Plan { designs: jokers.iter().map(design).collect(), build, library: None }
}

fn fps(frame: Time) -> String {
    format!("fps = {},", ratio(Time::TICKS_PER_SECOND, frame.ticks()))
}

/// A longer frame takes several cells.
fn row(joker: &Joker<'_>) -> Option<Design> {
    /// The game rounds each cell up to whole updates, which would add up over many short ones.
    const SHORTEST_PIECE: Time = Time::from_millis(50);
    let times = joker.frames.iter().map(|&(_, time)| time);
    let unit = times.clone().fold(Time::ZERO, Time::gcd);
    let cells = usize::try_from(times.sum::<Time>().ticks() / unit.ticks()).ok()?;
    let layout =
        joker.row(cells).filter(|_| cells == joker.frames.len() || unit >= SHORTEST_PIECE)?;
    let repeated = |&(picture, time): &(usize, Time)| {
        std::iter::repeat_n(picture, (time.ticks() / unit.ticks()) as usize)
    };
    Some(Design {
        cells: joker.frames.iter().flat_map(repeated).collect(),
        layout,
        atlas: vec![ANIMATED.into(), format!("frames = {cells},"), fps(unit)],
        card: Vec::new(),
    })
}

/// A duration belongs to a cell, so a picture that is held for different times takes several.
fn with_arguments(joker: &Joker<'_>) -> Design {
    let (cells, order) = distinct(joker.frames.iter().copied());
    let mut counts = BTreeMap::new();
    cells.iter().for_each(|&(_, time)| *counts.entry(time).or_insert(0) += 1);
    let usual =
        counts.into_iter().rev().max_by_key(|&(_, count)| count).map_or(Time::SECOND, |it| it.0);

    let mut lines = vec![format!("frames = {},", order.len()), fps(usual)];
    let holds = (1..).zip(&cells).filter(|(_, cell)| cell.1 != usual);
    let holds: Vec<_> = holds
        .map(|(number, cell)| format!("[{number}] = {}", ratio(cell.1.ticks(), usual.ticks())))
        .collect();
    if !holds.is_empty() {
        lines.extend(list("frame_durations", &holds));
    }
    if cells.len() < order.len() {
        let numbers: Vec<_> = order.iter().map(|cell| (cell + 1).to_string()).collect();
        lines.extend(list("frame_order", &numbers));
    }
    Design {
        layout: joker.block(cells.len()),
        cells: cells.into_iter().map(|(picture, _)| picture).collect(),
        atlas: vec![ANIMATED.into()],
        card: table("sprite_args", lines),
    }
}
