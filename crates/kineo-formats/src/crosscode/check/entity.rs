//! The parts and animations of a multi-entity sheet.

use std::collections::HashSet;

use crate::crosscode::entity::{AnimationDefinition, PartDefinition};
use crate::crosscode::layer::Wearer;
use crate::crosscode::reader::{Findings, Reader};
use crate::crosscode::rules;
use crate::crosscode::schema::{ANIMATION, ENTITY, PART, TRACK};
use crate::crosscode::tree::{Node, Stack};
use crate::crosscode::value::{AXES, Json};

impl<'a> Reader<'_, 'a> {
    pub(in crate::crosscode) fn check_entity(
        &mut self,
        root: Json<'a>,
        parts: &[PartDefinition<'a>],
        animations: &[AnimationDefinition<'a>],
    ) {
        self.findings.check_object(root, ENTITY);
        self.findings.check_box(root.get("baseSize"));
        for animation in animations {
            self.findings.check_animation(animation.json);
            self.findings.check_moves(animation);
        }
        for (index, part) in parts.iter().enumerate() {
            self.findings.check_object(part.json, PART);
            self.findings.check_box(part.json.get("pos"));
            self.findings.check_box(part.json.get("size"));
            self.check_tree(&part.tree, Wearer { size: part.size, faces: false });
            let uses = animations.iter().filter_map(|each| Some((each, each.tracks[index]?)));
            self.findings.check_uses(part, &uses.collect::<Vec<_>>());
        }
        let sized = parts.iter().filter(|part| part.json.get("size").truthy());
        self.check_crops(sized.flat_map(|part| part.tree.nodes().map(|node| (node, part.size))));
    }
}

impl Findings {
    fn check_box(&mut self, vector: Json<'_>) {
        let lacking = AXES.into_iter().find(|axis| !vector.get(axis).is_given());
        if let Some(axis) = lacking.filter(|_| vector.is_object()) {
            self.incomplete_vector(vector, axis, "cannot place the box");
        }
    }

    fn check_animation(&mut self, animation: Json<'_>) {
        self.check_object(animation, ANIMATION);
        if !animation.get("repeat").is_given() {
            let message = format!(
                "`{}` has no `repeat`: it loops by the documentation and in kineo, but the game \
                 plays it once",
                animation.key()
            );
            let hint = "add `\"repeat\": true` or `\"repeat\": false`";
            self.report(&rules::MISSING_REPEAT, animation, message, hint);
        }
    }

    /// Checks `part` against the animations that show it, each with its member of `partAnims`.
    fn check_uses(
        &mut self,
        part: &PartDefinition<'_>,
        uses: &[(&AnimationDefinition<'_>, Json<'_>)],
    ) {
        if uses.is_empty() {
            let message =
                format!("no animation lists part `{}`, so it is always hidden", part.json.key());
            self.report(
                &rules::UNUSED_PART,
                part.json,
                message,
                "list it in `partAnims`, or remove it",
            );
        }
        let mut mirrored = HashSet::new();
        for &(animation, track) in uses {
            self.check_track(track);
            let Some(clip) = self.clip_played(part, track) else { continue };
            let stack = &part.tree.stacks[clip];
            if !part.persistent && !track.get("reset").truthy() {
                self.check_clock(stack, track);
            }
            if animation.mirrored.is_some() && mirrored.insert(clip) {
                stack.nodes.iter().for_each(|node| self.check_mirror(node, animation.json.key()));
            }
        }
    }

    fn check_track(&mut self, track: Json<'_>) {
        self.check_object(track, TRACK);
        let collision = track.get("collType");
        if collision.text() == Some("NONE") {
            let message =
                "the game takes `NONE` here for no choice, so the part keeps its own type";
            let hint = "use `IGNORE` or `PASSIVE`, or leave the part out to hide it";
            self.report(&rules::IGNORED_KEY, collision, message, hint);
        }
    }

    /// Checks each `posFrames` against `frameCount`, which is to blame if they all agree.
    fn check_moves(&mut self, animation: &AnimationDefinition<'_>) {
        let (count, frames) = (animation.json.get("frameCount"), animation.frame_count);
        if count.or_zero() < 1.0 {
            return;
        }
        let lists = animation.tracks.iter().flatten().map(|track| track.get("posFrames"));
        let lists: Vec<_> = lists.filter(|moves| moves.is_list()).collect();
        let agree = lists.len() > 1
            && lists[0].len() > 0
            && lists.iter().all(|moves| moves.len() == lists[0].len() && moves.len() % 3 == 0);
        for moves in lists {
            let (has, wanted) = (moves.len(), frames * 3);
            let outcome = match has < wanted {
                true if agree => "the parts are at their `pos` in the frames that they lack",
                true => "the part is at its `pos` in the frames that it lacks",
                false if moves.items().skip(wanted).any(Json::truthy) => {
                    "the rest are never played"
                }
                false => continue,
            };
            if agree {
                let listed = has / 3;
                let message = format!(
                    "`frameCount` is {frames}, but every `posFrames` covers {listed}, so {outcome}"
                );
                return self.report(
                    &rules::LIST_LENGTH,
                    count,
                    message,
                    format!("make it {listed}"),
                );
            }
            let message = format!(
                "`posFrames` has {has} numbers where a `frameCount` of {frames} takes {wanted}, so \
                 {outcome}"
            );
            let hint = "list x, y and z for each frame, or correct `frameCount`";
            self.report(&rules::LIST_LENGTH, moves, message, hint);
        }
    }

    /// The index of the clip that `track` plays, unless that depends on what played before.
    fn clip_played(&mut self, part: &PartDefinition<'_>, track: Json<'_>) -> Option<usize> {
        let (written, owner) = (track.get("anim"), part.json.key());
        let name = written.name().unwrap_or_default();
        let found = part.tree.find(name);
        if part.persistent {
            let first = part.tree.stacks.first()?.name;
            if written.truthy() && found != Some(0) {
                let message = format!(
                    "part `{owner}` has `persistAnim`, so it plays `{first}` and not `{name}`"
                );
                let hint = "only a script changes the clip of such a part; remove `persistAnim` to choose it here";
                self.report(&rules::PERSISTENT_CLIP, written, message, hint);
            }
            return Some(0);
        }
        // A clip that is lost for want of a sheet, and a part without `anims`, are reported as that.
        if found.is_none() && !part.tree.left_out.contains(name) && part.tree.root.truthy() {
            let problem = match written.is_given() {
                true => format!("part `{owner}` has no clip `{name}`"),
                false => format!("`{owner}` has no `anim` here"),
            };
            let message =
                format!("{problem}, so the game leaves it playing whatever it played before");
            let finding = rules::UNKNOWN_CLIP.at(self.place(written.or(track)), message);
            self.unknown(finding, name, part.tree.stacks.iter().map(|stack| stack.name));
        }
        found
    }

    fn check_clock(&mut self, stack: &Stack<'_>, track: Json<'_>) {
        let plays_once = |node: &Node<'_>| {
            let flag = |key: &str| node.settings.get(key).truthy();
            node.directions[0].frames.len() > 1 && !flag("repeat") && !flag("globalTiming")
        };
        if stack.nodes.iter().any(plays_once) {
            let message = format!(
                "`{}` plays once, but without `reset` it starts wherever the part's clock stands, \
                 often at its end",
                stack.name
            );
            let blamed = track.get("reset").or(track.get("anim"));
            self.report(&rules::STALE_CLOCK, blamed, message, "set `\"reset\": true`");
        }
    }

    fn check_mirror(&mut self, node: &Node<'_>, animation: &str) {
        let settings = &node.settings;
        let frames = node.directions[0].frames.len();
        let rotates = settings.get("framesAngle").items().take(frames).any(Json::truthy);
        let faults = [
            ("offset", settings.vector("offset").x != 0.0, "move its x to `framesSpriteOffset`"),
            ("angle", settings.get("angle").truthy(), "move it to `framesAngle`"),
            (
                "pivot",
                rotates && node.pivot().x != node.sheet.tile.x / 2.0,
                "widen the tile so that the pivot is halfway across it",
            ),
        ];
        for (key, _, hint) in faults.into_iter().filter(|(_, at_fault, _)| *at_fault) {
            let message = format!(
                "the game does not mirror `{key}`, so `{}` is lopsided when `{animation}` is flipped",
                node.shown_name()
            );
            self.report(&rules::NOT_MIRRORED, settings.get(key), message, hint);
        }
    }
}
