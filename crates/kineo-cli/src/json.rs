//! The shapes of `--json` output, which the preview shares.

use kineo::{Blend, Player, Pose, Rect, Vec2, Vec3};
pub(crate) use kineo_formats::json_number as number;
use kineo_formats::{Diagnostic, Entry, Images, Place};
use serde_json::{Value, json};

use crate::report::{self, Failure};

pub(crate) fn print(value: &Value) -> Result<(), Failure> {
    report::result(&format!("{value}\n"))
}

pub(crate) fn rect(rect: Rect) -> Value {
    json!([rect.x, rect.y, rect.width, rect.height])
}

pub(crate) fn vec2(point: Vec2) -> Value {
    json!([point.x, point.y].map(number))
}

pub(crate) fn vec3(point: Vec3) -> Value {
    json!(<[f64; 3]>::from(point).map(number))
}

pub(crate) fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let mut value = json!({
        "severity": diagnostic.severity.to_string(),
        "code": diagnostic.rule.code,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        "file": diagnostic.place.path().map(|path| path.to_string_lossy()),
    });
    if let Place::Resource(_, resource) = &diagnostic.place {
        value["resource"] = json!(resource);
    } else {
        let (line, column) = diagnostic.place.line_column().unzip();
        (value["line"], value["column"]) = (json!(line), json!(column));
    }
    value
}

pub(crate) fn sprite(entry: &Entry) -> Value {
    let parts = entry.sprite.iter().flat_map(|sprite| sprite.parts()).map(|part| &part.name);
    let animations = entry.sprite.iter().flat_map(|sprite| sprite.animations()).map(|animation| {
        let mirrored = entry.turns_by_mirroring && animation.compass.facings() > 1;
        json!({
            "name": animation.name,
            "facings": if mirrored { 1 } else { animation.compass.facings() },
            "mirrored": mirrored,
            "frames": animation.beats.items().len(),
            "duration": animation.beats.duration().seconds(),
            "repeat": animation.beats.repeat().loops(),
        })
    });
    json!({
        "id": entry.id,
        "name": entry.name,
        "format": entry.format,
        "parts": parts.filter(|name| !name.is_empty()).collect::<Vec<_>>(),
        "animations": animations.collect::<Vec<_>>(),
        "facts": entry.facts.iter().map(|(label, fact)| (*label, fact.as_str())).collect::<Value>(),
        "problem": entry.sprite.as_ref().err().map(diagnostic),
    })
}

/// The name of a part, or null for the only part of a plain sprite.
pub(crate) fn part(player: &Player, part: usize) -> Value {
    json!(Some(&player.sprite().parts()[part].name).filter(|name| !name.is_empty()))
}

pub(crate) fn pose(player: &Player, pose: &Pose, images: &Images) -> Value {
    let draws = pose.draws.iter().map(|draw| {
        let picture = &draw.picture;
        json!({
            "part": part(player, draw.part),
            "image": images.name(picture.image),
            "source": rect(picture.source),
            "position": vec2(picture.position),
            "flip_x": picture.flip_x,
            "flip_y": picture.flip_y,
            "alpha": number(picture.alpha),
            "angle": number(picture.angle),
            "pivot": vec2(picture.pivot),
            "blend": blend(picture.blend),
        })
    });
    let boxes = pose.boxes.iter().map(|part_box| {
        let body = &player.sprite().parts()[part_box.part].body;
        json!({
            "part": part(player, part_box.part),
            "position": vec3(part_box.position),
            "size": vec3(part_box.size),
            "collision": player.collision(part_box.part),
            "group": body.group,
            "height_shape": body.height_shape,
            "padding": vec2(part_box.padding),
        })
    });
    json!({
        "draws": draws.collect::<Vec<_>>(),
        "boxes": boxes.collect::<Vec<_>>(),
        "anchor": pose.anchor.map(vec3),
    })
}

/// The name that an HTML canvas gives to this way of blending.
fn blend(blend: Blend) -> &'static str {
    match blend {
        Blend::Normal => "normal",
        Blend::Add => "lighter",
    }
}
