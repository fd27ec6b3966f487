//! Baking keyframes into one placement for each beat.

use kineo::{Easing, Placement, Repeat, Vec3};

use super::keys::{EASINGS, HOLD};
use super::node::{Node, Scope};
use super::pace::Pace;
use crate::Diagnostic;

#[derive(Clone, Copy)]
struct Keyframe {
    frame: usize,
    offset: Vec3,
    /// How it is approached. `None` jumps.
    easing: Option<Easing>,
}

/// The curve that an `ease` names or spells out.
pub(super) fn easing(ease: Option<Node<'_>>) -> Easing {
    ease.map_or(Easing::LINEAR, |ease| {
        let [x1, y1, x2, y2] = ease.numbers();
        ease.word(&EASINGS).unwrap_or(Easing::bezier(x1, y1, x2, y2))
    })
}

/// The size of a box, unless it is "none".
pub(super) fn box_size(size: Node<'_>) -> Option<Vec3> {
    size.value().is_array().then(|| size.vec3())
}

/// Where the `offset`, `size` and `keys` of `scope` put, in each beat, something that otherwise
/// is at `rest`. What never moves gets a single placement.
pub(super) fn path(
    scope: &Scope<'_>,
    rest: Placement,
    pace: &Pace,
) -> Result<Vec<Placement>, Diagnostic> {
    let approach = |own: Option<Node<'_>>| {
        let ease = own.or(scope.get("ease"));
        ease.is_none_or(|ease| ease.text() != HOLD).then(|| easing(ease))
    };
    let offset = scope.get("offset").map(Node::vec3).unwrap_or_default();
    let mut size = scope.get("size").map_or(rest.size, box_size);
    let Some(keys) = scope.get("keys") else {
        return Ok(vec![Placement { position: rest.position + offset, size }]);
    };

    let mut moves = vec![Keyframe { frame: 0, offset, easing: approach(None) }];
    let (mut sizes, mut previous) = (Vec::new(), None);
    for key in keys.items() {
        let written = key.get("frame").unwrap_or(key);
        let frame = match written.whole() as usize {
            // The end of the last frame is a moment that a motion can head for.
            end if end == pace.frames => end,
            frame => pace.frame(frame, "keyframe", written)?,
        };
        if let Some(previous) = previous.replace(frame).filter(|&previous| previous >= frame) {
            let message =
                format!("the keyframe for frame {frame} follows that for frame {previous}");
            return Err(written.invalid(message).with_hint("list keyframes in order, each once"));
        }
        sizes.resize(frame, size);
        size = key.get("size").map_or(size, box_size);
        if let Some(offset) = key.get("offset") {
            moves.pop_if(|resting| resting.frame == frame);
            moves.push(Keyframe {
                frame,
                offset: offset.vec3(),
                easing: approach(key.get("ease")),
            });
        }
    }
    sizes.resize(pace.frames, size);
    close_loop(&mut moves, pace);

    let place = |&frame: &usize| Placement {
        position: rest.position + offset_at(&moves, frame, pace),
        size: sizes[frame],
    };
    let mut path: Vec<_> = pace.order.items().iter().map(place).collect();
    if path.iter().all(|placement| *placement == path[0]) {
        path.truncate(1);
    }
    Ok(path)
}

/// Leads a motion from its last keyframe back to where its loop starts. Ping-pong gets there by itself.
fn close_loop(moves: &mut Vec<Keyframe>, pace: &Pace) {
    if let Repeat::From(start) = pace.order.repeat()
        && pace.order.items().len() == pace.frames
        && moves.last().is_some_and(|last| (start..pace.frames).contains(&last.frame))
    {
        let first = moves[moves.partition_point(|key| key.frame < start)];
        moves.push(Keyframe { frame: pace.frames, offset: offset_at(moves, start, pace), ..first });
    }
}

/// Motion between keyframes goes in whole pixels, so that parts keep their distances on screen.
fn offset_at(moves: &[Keyframe], frame: usize, pace: &Pace) -> Vec3 {
    let next = moves.partition_point(|key| key.frame <= frame);
    let from = moves[next - 1];
    let Some(&Keyframe { frame: end, offset, easing: Some(easing) }) = moves.get(next) else {
        return from.offset;
    };
    let since = |frame| (pace.order.start(frame) - pace.order.start(from.frame)).seconds();
    let step = (offset - from.offset) * easing.at(since(frame) / since(end));
    from.offset + Vec3::new(step.x.round(), step.y.round(), step.z.round())
}
