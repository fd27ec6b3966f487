//! Sheets without parts, which an entity of the game wears.

use kineo::{Animation, Facing, Picture, Rect, Vec2, Vec3, round_half_up};
use serde_json::Value;

use super::nodes::{Base, put_unless, tree};
use super::strip::{Stage, Strip, padding};
use super::{Object, Writer, number, numbers, object, unique_name};
use crate::crosscode::compass::{COUNTS, compass};
use crate::crosscode::direction::ANCHOR_KEYS;
use crate::crosscode::keywords::Doctype;
use crate::crosscode::sheet::DEFAULT_ENTITY_SIZE;
use crate::{Diagnostic, Names, Place, rules};

/// What one node plays in each direction; `None` where it draws nothing.
type Sides<'s> = Vec<Option<&'s Strip>>;

impl<'w> Writer<'w> {
    /// Writes the part at the index `part` alone.
    pub(super) fn worn(&mut self, part: usize) -> Result<(Doctype, Object), Diagnostic> {
        if self.sprite.parts().len() > 1 {
            self.lose("its boxes are dropped");
        }
        let (stage, animations) = (self.worn_stage(part), self.animations.clone());
        let facings: Vec<_> =
            animations.iter().map(|animation| self.directions(animation)).collect();
        let directional = facings.iter().any(|all| all.len() > 1 || !all[0].anchors.is_empty());
        let (mut names, mut leaves) = (Names::default(), Vec::new());
        for (animation, facings) in animations.into_iter().zip(facings) {
            let name = unique_name(&mut names, &animation.name, "default");
            let clip = animation.tracks[part].as_ref().and_then(|track| track.clip).unwrap_or(0);
            let clip = &self.sprite.parts()[part].clips[clip];
            let views =
                facings.iter().map(|facing| self.strips(clip.layers(facing.view), &name, &stage));
            let mut views: Vec<_> = views.collect::<Result<_, _>>()?;
            if views.iter().flatten().all(Vec::is_empty) {
                views[0] = vec![vec![self.nothing()]];
            }
            let first = leaves.len();
            if directional {
                for layer in 0..views.iter().map(Vec::len).max().unwrap_or(0) {
                    leaves.extend(self.directional_nodes(&name, &views, layer));
                }
                leaves[first].extend(self.anchors(&facings, &stage));
            } else {
                let strips = views.iter().flatten().flatten();
                leaves.extend(strips.map(|strip| self.single_node(&name, strip, strip.base())));
            }
        }
        Ok((if directional { Doctype::Directional } else { Doctype::Single }, tree(leaves)))
    }

    /// A sprite with a size keeps its place. A flat one is stood on the foot of the entity.
    fn worn_stage(&mut self, part: usize) -> Stage<'w> {
        let (size, shift) = match self.sprite.size() {
            Vec3::ZERO => {
                let size = self.job.options.entity_size.unwrap_or(DEFAULT_ENTITY_SIZE);
                let foot = self.flat_foot();
                (
                    size,
                    Vec2::new(round_half_up(size.x / 2.0 - foot.x), round_half_up(size.y - foot.y)),
                )
            }
            own => (own, Vec2::ZERO),
        };
        if size != DEFAULT_ENTITY_SIZE {
            let (id, Vec3 { x, y, z }) = (&self.entry.id, size);
            let message = format!("`{id}` is placed for an entity of size {x}x{y}x{z}");
            self.output.report(rules::REMARK.at(Place::Nowhere, message));
        }
        let front = self.solid_front(part).map_or(size.y, |front| size.y.max(front + shift.y));
        let padding = padding(&self.sprite.parts()[part]);
        Stage { name: "", size, shift, front, padding, fixed: true, recentre: false }
    }

    /// The middle of the bottom edge of a flat sprite, unless its origin was put somewhere
    /// other than the top left corner, which is then taken to be where it stands.
    fn flat_foot(&self) -> Vec2 {
        let pictures = self.sprite.layers().flat_map(|(_, layer)| layer.pictures());
        let canvases = self.sprite.animations().iter().filter_map(|animation| animation.canvas);
        let all = pictures.map(Picture::bounds).chain(canvases).fold(Rect::default(), Rect::union);
        match all.x < 0 && all.y < 0 {
            true => Vec2::ZERO,
            false => Vec2::new(f64::from(all.x) + f64::from(all.width) / 2.0, all.bottom() as f64),
        }
    }

    /// The facing to show in each of the game's directions, of which it takes the fewest that
    /// leave no facing out.
    fn directions(&mut self, animation: &'w Animation) -> Vec<&'w Facing> {
        let (own, name) = (&animation.compass, &animation.name);
        if let Some(direction) = self.job.facing {
            return vec![&animation.facings[own.pick(direction)]];
        }
        let bearings = |compass: &kineo::Compass| -> Vec<_> {
            compass.sectors().iter().map(|sector| Vec2::from_bearing(sector.bearing)).collect()
        };
        let picks = |count: usize| -> Vec<_> {
            bearings(&compass(count)).into_iter().map(|direction| own.pick(direction)).collect()
        };
        let keeps_all = |&count: &usize| {
            let (game, picks) = (compass(count), picks(count));
            bearings(own).into_iter().enumerate().all(|(facing, to)| picks[game.pick(to)] == facing)
        };
        let (count, has) = (COUNTS.into_iter().find(keeps_all).unwrap_or(16), own.facings());
        if count != has {
            self.lose(format!("the {has} facings of `{name}` are spread over {count} directions"));
        }
        self.check_south(animation, picks(count)[compass(count).pick(Vec2::SOUTH)]);
        picks(count).into_iter().map(|facing| &animation.facings[facing]).collect()
    }

    fn anchors(&self, facings: &[&Facing], stage: &Stage<'_>) -> Object {
        if facings.iter().all(|facing| facing.anchors.is_empty()) {
            return Object::new();
        }
        let foot = Vec3::new(stage.size.x / 2.0 - stage.shift.x, stage.size.y - stage.shift.y, 0.0);
        let at = |facing: &Facing| self.sprite.foot() + facing.anchor(0).unwrap_or_default() - foot;
        let axis = |axis| numbers(facings.iter().map(|facing| <[f64; 3]>::from(at(facing))[axis]));
        ANCHOR_KEYS.into_iter().zip(0..).map(|(key, index)| (key.into(), axis(index))).collect()
    }

    /// The nodes for one layer of `views`. Directions share a node as far as the game lets them.
    fn directional_nodes(
        &mut self,
        name: &str,
        views: &[Vec<Vec<Strip>>],
        layer: usize,
    ) -> Vec<Object> {
        let strips = views.iter().enumerate().flat_map(|(direction, layers)| {
            layers.get(layer).into_iter().flatten().map(move |strip| (direction, strip))
        });
        let mut nodes = Vec::new();
        for (keys, sides) in
            group(strips, views.len(), |strip| self.shared_keys(strip, strip.base()))
        {
            let node = |directions: Object| {
                let mut node = object([("name", name.into()), ("dirs", views.len().into())]);
                node.extend(keys.clone().into_iter().chain(directions));
                node
            };
            if let Some(directions) = by_offset(&sides) {
                nodes.push(node(directions));
                continue;
            }
            let strips = sides.iter().enumerate().filter_map(|(at, strip)| Some((at, (*strip)?)));
            let placed = group(strips, views.len(), |strip| Base { flip_x: false, ..strip.base() });
            nodes.extend(placed.into_iter().map(|(base, sides)| node(by_list(&sides, base))));
        }
        nodes
    }
}

/// Gathers the strips of `count` directions by `key`, in the order in which the keys appear.
fn group<'s, K: PartialEq>(
    strips: impl Iterator<Item = (usize, &'s Strip)>,
    count: usize,
    mut key: impl FnMut(&Strip) -> K,
) -> Vec<(K, Sides<'s>)> {
    let mut groups: Vec<(K, Sides<'s>)> = Vec::new();
    for (direction, strip) in strips {
        let key = key(strip);
        let fitting =
            groups.iter().position(|(own, sides)| sides[direction].is_none() && *own == key);
        let slot = fitting.unwrap_or_else(|| {
            groups.push((key, vec![None; count]));
            groups.len() - 1
        });
        groups[slot].1[direction] = Some(strip);
    }
    groups
}

/// `frames` and `tileOffsets`, if every direction plays the same frames from its own first tile.
fn by_offset(sides: &Sides<'_>) -> Option<Object> {
    let strips: Vec<_> = sides.iter().copied().collect::<Option<_>>()?;
    let lowest =
        |strip: &Strip| strip.steps.iter().flatten().map(|step| step.tile).min().unwrap_or(0);
    let frames = strips[0].frames(lowest(strips[0]));
    if strips.iter().any(|strip| strip.frames(lowest(strip)) != frames) {
        return None;
    }
    let first = strips.iter().map(|strip| lowest(strip)).min()?;
    let offsets = strips.iter().map(|strip| lowest(strip) - first).collect();
    let frames = strips[0].frames(lowest(strips[0]) - first);
    let mut node = object([("frames", frames), ("tileOffsets", offsets)]);
    put_flips(&mut node, sides);

    let bases: Vec<_> = strips.iter().map(|strip| strip.base()).collect();
    if bases.iter().all(|base| base.offset == bases[0].offset) {
        Base { angle: 0.0, ..bases[0] }.place(&mut node);
    } else {
        let offsets = bases.iter().map(|base| numbers(<[f64; 3]>::from(base.offset)));
        node.insert("dirOffsets".into(), offsets.collect());
    }
    let angles: Value = bases.iter().map(|base| number(base.angle)).collect();
    put_unless(&mut node, "dirAngles", angles, vec![0; bases.len()]);
    Some(node)
}

/// `dirFrames`, for directions that all have the offset and the angle of `base`.
fn by_list(sides: &Sides<'_>, base: Base) -> Object {
    let lists =
        sides.iter().map(|strip| strip.map_or_else(|| [-1].into(), |strip| strip.frames(0)));
    let mut node = object([("dirFrames", lists.collect())]);
    put_flips(&mut node, sides);
    base.place(&mut node);
    node
}

fn put_flips(node: &mut Object, sides: &Sides<'_>) {
    let flips = sides.iter().map(|strip| u8::from(strip.is_some_and(|strip| strip.base().flip_x)));
    put_unless(node, "flipX", flips.collect::<Value>(), vec![0; sides.len()]);
}
