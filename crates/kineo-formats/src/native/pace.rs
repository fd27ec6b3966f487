//! How long frames last, and in what order they come.

use kineo::{Repeat, Time, Timeline, Timing, ping_pong};

use super::node::{Node, Scope};
use super::rules;
use crate::document::invalid;
use crate::{Diagnostic, Options, Place};

/// The timing of a list of frames.
#[derive(Clone)]
pub(super) struct Pace {
    /// The frames as they play, by their place in the list. Ping-pong plays some twice.
    pub(super) order: Timeline<usize>,
    /// The length of the list.
    pub(super) frames: usize,
    /// The length of a frame that is not held.
    pub(super) usual: Time,
}

impl Pace {
    /// Times `frames` frames. `own` gives the table of a frame that has one.
    pub(super) fn read<'a>(
        scope: &Scope<'a>,
        frames: usize,
        own: impl Fn(usize) -> Option<Node<'a>>,
        place: &Place,
    ) -> Result<Self, Diagnostic> {
        let usual = match scope.either(&["fps", "seconds"]) {
            Some(fps) if fps.key() == "fps" => Time::per_frame(fps.number()).unwrap_or_default(),
            Some(seconds) => seconds.seconds(),
            None => Options::DEFAULT_FRAME_TIME,
        };
        let held = |hold: f64| Time::from_ticks((usual.ticks() as f64 * hold).round() as u64);
        let holds = timing(scope)?.expand(frames);
        let timed = holds.into_iter().enumerate().map(|(frame, hold)| {
            let key = |key| own(frame).and_then(|table| table.get(key));
            let hold = key("hold").map_or(hold, Node::number);
            (frame, key("seconds").map_or_else(|| held(hold), Node::seconds))
        });
        let mut order: Vec<_> = timed.collect();

        let intro = scope.get("intro").filter(|_| frames > 0).map_or(Ok(0), |intro| {
            let count = intro.whole() as usize;
            let message = format!("an intro of {count} frames out of {frames} leaves none to loop");
            if count < frames { Ok(count) } else { Err(rules::PAST_LAST_FRAME.at(intro, message)) }
        });
        let repeat = match scope.get("repeat").map(Node::text) {
            Some("once") => Repeat::Once,
            Some("ping-pong") => {
                let intro = intro?;
                let looped = ping_pong(order.split_off(intro));
                order.extend(looped);
                Repeat::From(intro)
            }
            _ => Repeat::From(intro?),
        };
        let order = Timeline::new(order, repeat).map_err(|error| invalid(place, error))?;
        Ok(Self { order, frames, usual })
    }

    /// `frame` if the list has it, else a report about the `what` that is written at `place`.
    pub(super) fn frame(
        &self,
        frame: usize,
        what: &str,
        place: impl Into<Place>,
    ) -> Result<usize, Diagnostic> {
        if frame < self.frames {
            return Ok(frame);
        }
        let message =
            format!("this {what} is on frame {frame}, but the animation has only {}", self.frames);
        let hint = format!("frames count from 0, so the last one is {}", self.frames - 1);
        Err(rules::PAST_LAST_FRAME.at(place, message).with_hint(hint))
    }
}

/// The item whose timeline sets the pace of an animation: the first of the longest that move.
pub(super) fn pacemaker<T, U>(items: &[T], timeline: impl Fn(&T) -> &Timeline<U>) -> Option<&T> {
    let timelines = items.iter().rev().map(|item| (item, timeline(item)));
    timelines.max_by_key(|(_, own)| (own.items().len() > 1, own.duration())).map(|(item, _)| item)
}

/// The frame that the key of `member` gives, in a table whose frames count from `first`.
pub(super) fn frame_number(member: Node<'_>, first: usize) -> Result<usize, Diagnostic> {
    member.key().parse().ok().filter(|&frame| frame >= first).ok_or_else(|| {
        let message = format!("`{}` is not the number of a frame", member.key());
        let hint = format!("the keys of this table are frames, counted from {first}");
        member.invalid(message).with_place(member.key_place()).with_hint(hint)
    })
}

fn timing(scope: &Scope<'_>) -> Result<Timing, Diagnostic> {
    let periodic = scope.flag("periodic");
    match scope.get("timing") {
        Some(table) if table.value().is_table() => {
            let hold = |hold| Ok((frame_number(hold, 1)? as u64, hold.number()));
            Ok(Timing {
                holds: table.members().map(hold).collect::<Result<_, Diagnostic>>()?,
                periodic,
            })
        }
        list => {
            Ok(Timing::dense(list.into_iter().flat_map(Node::items).map(Node::number), periodic))
        }
    }
}
