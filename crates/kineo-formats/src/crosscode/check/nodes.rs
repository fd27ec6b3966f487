//! Named nodes, with all that they inherit.

use kineo::Vec3;

use crate::Severity;
use crate::crosscode::direction::ANCHOR_KEYS;
use crate::crosscode::layer::Wearer;
use crate::crosscode::reader::{Findings, Reader};
use crate::crosscode::rules;
use crate::crosscode::shape::seam;
use crate::crosscode::tree::{Node, Tree};
use crate::crosscode::value::{AXES, Json};

/// Each list that goes with the frames: how many numbers it has for one, and what happens past
/// its end.
const FRAME_LISTS: [(&str, usize, &str); 5] = [
    ("framesSpriteOffset", 3, "are not moved"),
    ("framesGfxOffset", 2, "are not moved"),
    ("framesFlipX", 1, "are not mirrored"),
    ("framesAngle", 1, "are not rotated at all"),
    ("framesAlpha", 1, "are opaque"),
];

/// The keys that only a node with `frames` in a multi-direction sheet reads.
const OFFSET_MODE_KEYS: [&str; 4] = ["tileOffsets", "dirOffsets", "dirAngles", "allDirFlipX"];

impl<'a> Reader<'_, 'a> {
    pub(in crate::crosscode) fn check_tree(&mut self, tree: &Tree<'a>, wearer: Wearer) {
        self.findings.check_written_node(tree.root);
        // A misspelt `DOCTYPE` is reported, and all that follows from it would only be noise.
        let misspelt =
            tree.root.get("DOCTYPE").text().is_some_and(|word| word != "SIMPLE_ANIMATION");
        for node in tree.nodes() {
            self.findings.check_tiles(node);
            self.findings.check_picture(node, wearer);
            self.findings.check_frame_lists(node);
            if tree.directional {
                self.findings.check_directions(node);
            } else if !misspelt {
                self.findings.check_single(node, wearer);
            }
        }
    }
}

impl Findings {
    fn check_tiles(&mut self, node: &Node<'_>) {
        let sheet = &node.sheet;
        let ragged = sheet.span % sheet.tile.x != 0.0 && !sheet.definition.get("xCount").truthy();
        for direction in &node.directions {
            if direction.frames.is_list() && direction.frames.len() == 0 {
                let message = "this list of frames is empty, so the layer is never drawn";
                let finding = rules::MISSING_FRAMES.at(self.place(direction.frames), message);
                let hint = "list its tiles, or write `[-1]` to draw nothing on purpose";
                self.add(finding.with_severity(Severity::Warning).with_hint(hint));
            }
            let tiles = direction.frames.items().filter_map(|f| Some((f, direction.tile(f)?)));
            let offset = direction.tile_offset;
            let joined = |(frame, tile): &(Json<'_>, f64)| {
                frame.text().is_some() && *tile != frame.or_zero() + offset.or_zero()
            };
            if let Some((frame, tile)) = tiles.clone().find(joined) {
                let (text, offset) = (frame.text().unwrap_or_default(), offset.or_zero());
                let message = format!(
                    "frame \"{text}\" is text, so with an offset of {offset} the game shows tile {tile}"
                );
                self.report(&rules::QUOTED_VALUE, frame, message, "remove the quotes in this list");
            }
            let odd = |&(_, tile): &(_, f64)| tile < 0.0 || tile.fract() != 0.0;
            if let Some((frame, tile)) = tiles.clone().find(odd).filter(|it| !sheet.lacks(it.1)) {
                let message =
                    format!("there is no tile {tile}, so the game draws the wrong pixels");
                let hint = "tiles are whole numbers from 0, and -1 draws nothing";
                self.report(&rules::WRONG_VALUE, frame, message, hint);
            }
            let wraps = |&(_, tile): &(_, f64)| ragged && (tile + 1.0) * sheet.tile.x > sheet.span;
            if let Some((_, tile)) = tiles.clone().find(wraps) {
                let (span, width) = (sheet.span, sheet.tile.x);
                let message = format!(
                    "without `xCount`, a row is {span} pixels, which is no multiple of {width}, so \
                     the game cuts tile {tile} off the grid"
                );
                let hint = format!("add `\"xCount\": {}`", (span / width).floor().max(1.0));
                self.report(&rules::RAGGED_ROWS, sheet.definition, message, hint);
            }
        }
    }

    fn check_picture(&mut self, node: &Node<'_>, wearer: Wearer) {
        let (settings, solid) = (&node.settings, node.solid(wearer.size));
        for (key, count) in [("gfxOffset", 2), ("size", 3)] {
            let lacking = settings.axes(key)[..count].iter().position(Option::is_none);
            if let Some(axis) = lacking.filter(|_| settings.get(key).is_object()) {
                self.incomplete_vector(settings.get(key), AXES[axis], "draws nothing");
            }
        }
        if let Some(image) = node.sheet.bounds.filter(|_| node.exceeds_image(&solid)) {
            let (tile, width, height) = (node.sheet.tile, image.width, image.height);
            let message = format!(
                "a tile of {}x{} is larger than the whole image ({width}x{height} pixels), so the \
                 game draws nothing",
                tile.x, tile.y
            );
            let hint = "`width` and `height` are those of one tile";
            self.report(&rules::INVALID_TILE_SHEET, node.sheet.definition, message, hint);
        }
        let flip = settings.get("flipY");
        if let Some(rows) = seam(&solid).filter(|_| flip.truthy()) {
            let message = format!(
                "the game flips the top {rows} rows of this picture apart from the rest, which \
                 tears it in two"
            );
            let hint = "use `\"shapeType\": \"Y_FLAT\"`, or flip the tile in the image";
            self.report(&rules::TORN_FLIP, flip, message, hint);
        }
    }

    pub(super) fn incomplete_vector(&mut self, vector: Json<'_>, axis: &str, outcome: &str) {
        let message = format!("`{}` has no `{axis}`, so the game {outcome}", vector.key());
        self.report(&rules::INCOMPLETE_VECTOR, vector, message, format!("add `\"{axis}\": 0`"));
    }

    fn check_frame_lists(&mut self, node: &Node<'_>) {
        let frames = node.directions.iter().map(|each| each.frames.len()).max().unwrap_or(0);
        // Working mods shake a held picture for a few frames, and then let the list run out.
        let mut tiles = node.directions[0].frames.items().map(Json::number);
        let held = tiles.next().is_some_and(|first| tiles.all(|tile| tile == first));
        for (key, each, outcome) in FRAME_LISTS {
            if held && key == "framesGfxOffset" {
                continue;
            }
            let (list, name) = (node.settings.get(key), node.shown_name());
            if list.is_list() && list.len() < frames * each {
                let (has, wanted) = (list.len(), frames * each);
                let message = format!(
                    "`{key}` covers {} of the {frames} frames of `{name}`, so the rest {outcome}",
                    has / each
                );
                let hint = format!("it needs {wanted} values, and has {has}");
                self.report(&rules::LIST_LENGTH, list, message, hint);
            }
        }
    }

    fn check_single(&mut self, node: &Node<'_>, wearer: Wearer) {
        let flips = node.settings.get("flipX");
        if flips.is_list() {
            let message = "a list counts as true here, so the game mirrors every frame";
            let hint = "write `true` or `false`, or list the frames to mirror in `framesFlipX`";
            self.report(&rules::WRONG_VALUE, flips, message, hint);
        }
        let (reason, hint) = match wearer.faces {
            true => ("in a single-direction sheet", "add `\"DOCTYPE\": \"MULTI_DIR_ANIMATION\"`"),
            false => ("in a part, which has no facing", "remove it"),
        };
        let facing = (!wearer.faces).then_some("faceRotate");
        for key in OFFSET_MODE_KEYS.into_iter().chain(["dirFrames"]).chain(facing) {
            self.ignored(node.settings.get(key), reason, hint);
        }
    }

    fn check_directions(&mut self, node: &Node<'_>) {
        let (settings, name, count) = (&node.settings, node.shown_name(), node.directions.len());
        let flips = settings.get("flipX");
        if flips.truthy() && !flips.is_list() {
            let message = "`flipX` needs a list here, so the game mirrors no direction";
            let hint = format!("write a 0 or a 1 for each of the {count} directions");
            self.report(&rules::WRONG_VALUE, flips, message, hint);
        }
        let by_offset = settings.get("frames").truthy();
        let own_lists = ["dirOffsets", "dirAngles"].into_iter().filter(|_| by_offset);
        for key in own_lists.chain(["flipX"]).chain(ANCHOR_KEYS) {
            let list = settings.get(key);
            if list.len() < count && list.is_list() {
                let message = format!(
                    "`{key}` covers {} of the {count} directions of `{name}`, so the game uses 0 for \
                     the rest",
                    list.len()
                );
                self.report(&rules::LIST_LENGTH, list, message, "give a value for each direction");
            }
        }
        if by_offset {
            self.check_offset_mode(node);
        } else {
            for key in
                OFFSET_MODE_KEYS.into_iter().filter(|key| settings.is_within(key, "dirFrames"))
            {
                self.ignored(settings.get(key), "beside `dirFrames`", "it goes with `frames`");
            }
        }
    }

    fn check_offset_mode(&mut self, node: &Node<'_>) {
        let (settings, name, count) = (&node.settings, node.shown_name(), node.directions.len());
        if settings.is_within("dirFrames", "frames") && settings.get("dirFrames").truthy() {
            let message =
                format!("`{name}` also has `frames`, so the game ignores its `dirFrames`");
            let hint = "`frames` wins even when it is inherited; move it to the nodes that use it";
            let finding =
                rules::HIDDEN_DIR_FRAMES.at(self.key_place(settings.get("dirFrames")), message);
            self.add(finding.with_hint(hint));
        }
        for (key, instead) in [("angle", "dirAngles"), ("tileOffset", "tileOffsets")] {
            if settings.is_within(key, "frames") || key == "angle" {
                self.ignored(
                    settings.get(key),
                    "beside `frames` here",
                    &format!("use `{instead}`"),
                );
            }
        }
        let dirs = settings.get("dirs");
        if dirs.or_zero() > count as f64 {
            let message = format!(
                "`dirs` is {}, but the game counts `tileOffsets` and gives `{name}` {count}",
                dirs.or_zero()
            );
            let hint = "give one offset for each direction, or correct `dirs`";
            self.report(&rules::DIRS_IGNORED, settings.get("tileOffsets"), message, hint);
        }

        let inherits =
            |key: &str| node.json.get("SUB").items().any(|child| !child.get(key).is_given());
        let outcome = match node.directions.last() {
            _ if inherits("flipX") && has_effect(settings.get("flipX")) => "are never mirrored",
            Some(last) if last.shift != Vec3::ZERO && inherits("offset") => {
                "are all moved by the last of `dirOffsets`"
            }
            _ => return,
        };
        let message = format!("`{name}` has a name and `frames`, so the nodes below it {outcome}");
        let hint = "move the name and its frames to a node of their own within `SUB`";
        self.report(&rules::NAMED_PARENT, node.name, message, hint);
    }

    /// Reports a value that the game ignores, if it would have done anything.
    fn ignored(&mut self, value: Json<'_>, reason: &str, hint: &str) {
        // What a named parent leaves behind is an item of a list, and has no key.
        if has_effect(value) && !value.key().is_empty() {
            let message = format!("the game ignores `{}` {reason}", value.key());
            self.add(rules::IGNORED_KEY.at(self.key_place(value), message).with_hint(hint));
        }
    }
}

/// Whether a value, or a list with one for each direction, holds anything but zeros.
fn has_effect(value: Json<'_>) -> bool {
    /// The most directions that there can be.
    const MOST: usize = 16;
    let is_set = |item: Json<'_>| match item.is_list() {
        true => item.items().take(MOST).any(Json::truthy),
        false => item.truthy(),
    };
    if value.is_list() { value.items().take(MOST).any(is_set) } else { value.truthy() }
}
