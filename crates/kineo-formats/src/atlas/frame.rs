//! The record of one frame, which Aseprite and TexturePacker share.

use kineo::{ImageId, Picture, Rect, Time, Vec2};

use super::node::Node;
use crate::Diagnostic;
use crate::reel::ReelFrame;

/// The frame that `record` cuts from `image`. It lasts `usual` unless it says otherwise.
pub(super) fn read(record: Node<'_>, image: ImageId, usual: Time) -> Result<ReelFrame, Diagnostic> {
    let frame = record.need("frame")?;
    let mut piece = frame.rect()?;
    let kept = record.get("spriteSourceSize").map(Node::rect).transpose()?;
    if let Some(kept) = kept {
        piece = without_inner_padding(piece, kept);
    }
    let (mut corner, mut size) = (Vec2::ZERO, (piece.width, piece.height));
    if record.flag("trimmed") != Some(false) {
        corner = kept.map_or(corner, |kept| Vec2::new(kept.x.into(), kept.y.into()));
        size = record.get("sourceSize").map_or(Ok(size), Node::size)?;
    }
    let picture = match record.flag("rotated") {
        Some(true) => upright(image, piece, corner),
        _ => Picture { position: corner, ..Picture::new(image, piece) },
    };
    let share = record.get("anchor").or(record.get("pivot")).map(Node::point).transpose()?;
    Ok(ReelFrame {
        picture,
        duration: record.get("duration").map_or(Ok(usual), duration)?,
        canvas: Rect::new(0, 0, size.0, size.1),
        pivot: share
            .map(|share| Vec2::new(share.x * f64::from(size.0), share.y * f64::from(size.1))),
        place: Some(frame.place()),
    })
}

/// Aseprite's inner padding is recorded only as a piece that is larger than what trimming kept.
fn without_inner_padding(piece: Rect, kept: Rect) -> Rect {
    let extra = piece.width.saturating_sub(kept.width);
    if extra % 2 == 1 || extra != piece.height.saturating_sub(kept.height) {
        return piece;
    }
    let inset = |edge: i32| edge.saturating_add_unsigned(extra / 2);
    Rect::new(inset(piece.x), inset(piece.y), piece.width - extra, piece.height - extra)
}

/// A piece that was packed a quarter turn clockwise, turned back so that it starts at `corner`.
/// Its record gives the size that it has when upright.
fn upright(image: ImageId, piece: Rect, corner: Vec2) -> Picture {
    let stored = Rect { width: piece.height, height: piece.width, ..piece };
    Picture {
        position: corner + Vec2::new(0.0, piece.height.into()),
        angle: 270.0,
        pivot: Vec2::ZERO,
        ..Picture::new(image, stored)
    }
}

fn duration(millis: Node<'_>) -> Result<Time, Diagnostic> {
    let time = Time::from_seconds(millis.number()? / 1000.0).filter(|&time| time > Time::ZERO);
    time.ok_or_else(|| millis.expected("a time in milliseconds that is more than 0"))
}
