//! From strips to the nodes of a sheet.

use kineo::{Blend, Change, Effect, Vec3};
use serde_json::{Value, json};

use super::strip::{Motion, Step, Strip};
use super::{Object, Writer, number, numbers, object, tidy, vec2, vec3};
use crate::crosscode::keywords::{BLENDS, SHAPES, SLIDE_DIRS, SPLINES, word_for};
use crate::crosscode::layer::DEFAULT_TIME;
use crate::crosscode::shape::Shape;

/// The values from which those of each frame are counted.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Base {
    pub(super) offset: Vec3,
    pub(super) angle: f64,
    pub(super) flip_x: bool,
}

impl Base {
    /// Adds the keys for the offset and the angle to `node`.
    pub(super) fn place(&self, node: &mut Object) {
        put_unless(node, "offset", vec3(self.offset), vec3(Vec3::ZERO));
        put_unless(node, "angle", number(self.angle), 0);
    }
}

impl Strip {
    /// The values of its first picture.
    pub(super) fn base(&self) -> Base {
        let Step { offset, angle, flip_x, .. } = self.first();
        let offset = Vec3::new(tidy(offset.x), tidy(offset.y), tidy(offset.z));
        Base { offset, angle: tidy(angle), flip_x }
    }

    /// Its tiles less `first`, with -1 for each gap.
    pub(super) fn frames(&self, first: usize) -> Value {
        self.steps.iter().map(|step| step.map_or(-1, |step| (step.tile - first) as i64)).collect()
    }

    fn first(&self) -> Step {
        self.steps.iter().flatten().next().copied().unwrap_or_default()
    }

    /// Adds the list `key` with `values` for each frame, unless they are all `neutral`.
    fn list<const N: usize>(
        &self,
        node: &mut Object,
        key: &str,
        neutral: f64,
        values: impl Fn(&Step) -> [f64; N],
    ) {
        let all = self.steps.iter().flat_map(|step| step.as_ref().map_or([neutral; N], &values));
        if all.clone().any(|value| tidy(value) != neutral) {
            node.insert(key.into(), numbers(all));
        }
    }
}

impl Writer<'_> {
    /// The node of a strip that looks the same from every side.
    pub(super) fn single_node(&mut self, name: &str, strip: &Strip, base: Base) -> Object {
        let mut node = object([("name", name.into())]);
        node.extend(self.shared_keys(strip, base));
        node.insert("frames".into(), strip.frames(0));
        put_unless(&mut node, "flipX", base.flip_x, false);
        base.place(&mut node);
        node
    }

    /// A strip for a clip without pictures.
    pub(super) fn nothing(&mut self) -> Strip {
        self.blank(Motion::plain(DEFAULT_TIME, false), 1)
    }

    /// The keys of a strip that cannot differ between the directions of a node.
    pub(super) fn shared_keys(&mut self, strip: &Strip, base: Base) -> Object {
        let Strip { look, motion, .. } = strip;
        let mut node = object([("sheet", self.tiles.name(look.sheet).into())]);
        node.extend(object([match look.shape {
            Shape::Sized(size) => ("size", vec3(size)),
            named => ("shapeType", json!(word_for(SHAPES, &named))),
        }]));
        put_unless(&mut node, "wallY", number(look.wall_share), 0);
        put_unless(&mut node, "aboveZ", number(look.lift), 0);
        node.insert("time".into(), crate::json::number(motion.time.seconds()));
        node.insert("repeat".into(), motion.repeat.into());
        put_unless(&mut node, "flipY", look.flip_y, false);
        put_unless(&mut node, "pivot", look.pivot.map(|at| vec2(at.x, at.y)), Value::Null);
        let blend = Some(look.blend).filter(|&blend| blend != Blend::Normal);
        put_unless(&mut node, "renderMode", blend.and_then(|b| word_for(BLENDS, &b)), Value::Null);
        put_unless(&mut node, "guiSprites", look.overlay, false);
        put_unless(&mut node, "globalTiming", motion.world_clock, false);
        put_unless(&mut node, "faceRotate", motion.turns, false);
        let effects: Value = motion.effects.iter().map(|effect| self.effect(effect)).collect();
        put_unless(&mut node, "fx", effects, json!([]));

        let gfx = |step: &Step| [step.gfx.x, step.gfx.y].map(tidy);
        let [x, y] = gfx(&strip.first());
        match strip.steps.iter().flatten().all(|step| gfx(step) == [x, y]) {
            true => put_unless(&mut node, "gfxOffset", vec2(x, y), vec2(0.0, 0.0)),
            false => strip.list(&mut node, "framesGfxOffset", 0.0, gfx),
        }
        let moved = |step: &Step| <[f64; 3]>::from(step.offset - base.offset);
        strip.list(&mut node, "framesSpriteOffset", 0.0, moved);
        strip.list(&mut node, "framesFlipX", 0.0, |step| [(step.flip_x != base.flip_x).into()]);
        strip.list(&mut node, "framesAngle", 0.0, |step| [step.angle - base.angle]);
        strip.list(&mut node, "framesAlpha", 1.0, |step| [step.alpha]);
        node
    }

    fn effect(&mut self, effect: &Effect) -> Object {
        let mut node = object(match effect.change {
            Change::Move(by) => [("type", "MOVE_XYZ".into()), ("offset", vec3(by))],
            Change::Slide(to) => {
                [("type", "SLIDE".into()), ("dir", json!(word_for(SLIDE_DIRS, &to)))]
            }
        });
        let spline = word_for(SPLINES, &effect.easing).unwrap_or_else(|| {
            self.lose("an easing curve that the game lacks becomes `EASE_IN_OUT`");
            "EASE_IN_OUT"
        });
        node.extend(object([("start", number(effect.from)), ("end", number(effect.to))]));
        put_unless(&mut node, "delay", number(effect.delay.seconds()), 0);
        // The game takes a duration of 0 for the length of the layer.
        let duration = effect.duration.seconds().max(1e-9);
        node.extend(object([("duration", number(duration)), ("keySpline", spline.into())]));
        node
    }
}

/// Adds a key, unless its value is what the game assumes anyway.
pub(super) fn put_unless(
    node: &mut Object,
    key: &str,
    value: impl Into<Value>,
    default: impl Into<Value>,
) {
    let value = value.into();
    if value != default.into() {
        node.insert(key.into(), value);
    }
}

/// The customary tree over named `leaves`: what all share is said at the root, and what neighbours
/// on one sheet share is said in a node above them.
pub(super) fn tree(leaves: Vec<Object>) -> Object {
    let mut runs: Vec<Vec<Object>> = Vec::new();
    for leaf in leaves {
        // What is long goes last, with the frames before the lists that go with them.
        let mut members: Vec<_> = leaf.into_iter().collect();
        members.sort_by_key(|(key, _)| match key.as_str() {
            "frames" | "dirFrames" => 1,
            list if list.starts_with("frames") || list == "fx" => 2,
            _ => 0,
        });
        let leaf: Object = members.into_iter().collect();
        match runs.last_mut() {
            Some(run) if run[0].get("sheet") == leaf.get("sheet") => run.push(leaf),
            _ => runs.push(vec![leaf]),
        }
    }
    if runs.len() == 1 {
        return parent_of(runs.remove(0));
    }
    let nodes = runs.into_iter().map(|mut run| match run.len() {
        1 => run.remove(0),
        _ => parent_of(run),
    });
    parent_of(nodes.collect())
}

fn parent_of(mut children: Vec<Object>) -> Object {
    /// What belongs to one animation, and reads best beside its name.
    fn is_own(key: &str) -> bool {
        ["name", "time", "repeat", "dirFrames", "fx", "SUB"].contains(&key)
            || key.starts_with("frames")
    }
    let mut parent = children.first().cloned().unwrap_or_default();
    parent.retain(|key, value| !is_own(key) && children.iter().all(|c| c.get(key) == Some(value)));
    for child in &mut children {
        child.retain(|key, _| !parent.contains_key(key));
    }
    parent.insert("SUB".into(), children.into());
    parent
}
