//! What a named node plays in each direction.

use kineo::Vec3;

use super::compass::COUNTS;
use super::reader::Findings;
use super::rules;
use super::settings::Settings;
use super::value::Json;

pub(super) const ANCHOR_KEYS: [&str; 3] = ["anchorOffsetX", "anchorOffsetY", "anchorOffsetZ"];

/// The settings of a layer that can differ from one direction to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Direction<'a> {
    pub(super) frames: Json<'a>,
    pub(super) tile_offset: Json<'a>,
    pub(super) flip_x: bool,
    pub(super) angle: Json<'a>,
    /// What is added to the layer's `offset`.
    pub(super) shift: Vec3,
}

impl<'a> Direction<'a> {
    /// The one direction of a node in a sheet that has no others.
    pub(super) fn only(settings: &Settings<'a>) -> Self {
        Self {
            frames: settings.get("frames"),
            tile_offset: settings.get("tileOffset"),
            flip_x: settings.get("flipX").truthy(),
            angle: settings.get("angle"),
            shift: Vec3::ZERO,
        }
    }

    /// The number of the tile that an item of `frames` shows, if it shows one.
    pub(super) fn tile(&self, frame: Json<'a>) -> Option<f64> {
        let number = frame.number().filter(|&number| number != -1.0)?;
        if self.tile_offset.truthy() { frame.plus(self.tile_offset) } else { Some(number) }
    }

    /// Leaves this direction's values in `settings`. The game builds directions by changing the
    /// node's settings in place, so the children of a named node inherit those of its last one.
    pub(super) fn leave_in(&self, settings: &mut Settings<'a>) {
        settings.set("flipX", Json::default());
        settings.set("tileOffset", self.tile_offset);
        settings.set("angle", self.angle);
        settings.shift("offset", self.shift);
    }
}

/// The directions of the node called `name` in a multi-direction sheet; none if it cannot play.
pub(super) fn directions<'a>(
    name: Json<'a>,
    settings: &Settings<'a>,
    findings: &mut Findings,
) -> Vec<Direction<'a>> {
    let shown = name.name().unwrap_or_default();
    let [frames, offsets, lists, dirs] =
        ["frames", "tileOffsets", "dirFrames", "dirs"].map(|key| settings.get(key));
    let (count, counted_by) = match (frames.truthy(), lists.truthy()) {
        (true, _) if !offsets.is_list() => {
            let message = format!(
                "`{shown}` has `frames` but no list of `tileOffsets`, so the game fails to load it"
            );
            let hint = "list the first tile of each direction, as in `\"tileOffsets\": [0]`";
            findings.report(&rules::MISSING_TILE_OFFSETS, offsets.or(frames), message, hint);
            return Vec::new();
        }
        (true, _) => (offsets.len() as f64, offsets),
        (false, true) if !dirs.is_given() => {
            let message = format!("`{shown}` has `dirFrames` but no `dirs`, so it never starts");
            let hint = format!("add `\"dirs\": {}`", lists.len());
            findings.report(&rules::DIRECTION_COUNT, name, message, hint);
            return Vec::new();
        }
        (false, true) => (dirs.or_zero(), dirs),
        (false, false) => {
            let message = format!("`{shown}` has no `frames` or `dirFrames`, so it never starts");
            findings.report(&rules::MISSING_FRAMES, name, message, "list the tiles that it shows");
            return Vec::new();
        }
    };
    let Some(count) = COUNTS.into_iter().find(|&known| known as f64 == count) else {
        let message = format!(
            "`{}` makes {count} directions, which the game cannot choose among, so `{shown}` never \
             starts",
            counted_by.key()
        );
        let hint = "use 1, 2, 4, 6, 8 or 16 directions";
        findings.report(&rules::DIRECTION_COUNT, counted_by, message, hint);
        return Vec::new();
    };
    if frames.truthy() {
        return (0..count).map(|index| by_offset(settings, index, count)).collect();
    }
    if lists.len() < count {
        let message = format!(
            "`dirFrames` has lists for {} of {count} directions, so `{shown}` never starts in the rest",
            lists.len()
        );
        findings.report(
            &rules::DIRECTION_COUNT,
            lists,
            message,
            "add the lists, or correct `dirs`",
        );
    }
    let by_list = |index| Direction {
        frames: lists.at(index),
        flip_x: settings.get("flipX").at(index).truthy(),
        ..Direction::only(settings)
    };
    (0..count).map(by_list).collect()
}

/// One direction of a node whose directions all play `frames`, each from its own first tile.
fn by_offset<'a>(settings: &Settings<'a>, index: usize, count: usize) -> Direction<'a> {
    let reversed = settings.get("allDirFlipX").truthy();
    let column = if reversed { (count - index) % count } else { index };
    let item = |key: &str| settings.get(key).at(column);
    let shift = item("dirOffsets").triple(0);
    Direction {
        frames: settings.get("frames"),
        tile_offset: item("tileOffsets"),
        flip_x: item("flipX").truthy() != reversed,
        angle: item("dirAngles"),
        shift: Vec3 { x: if reversed { -shift.x } else { shift.x }, ..shift },
    }
}

/// The anchor of the direction at `index`, if the node has one.
pub(super) fn anchor(settings: &Settings<'_>, index: usize) -> Option<Vec3> {
    let axes = ANCHOR_KEYS.map(|key| settings.get(key));
    let [x, y, z] = axes.map(|axis| if axis.is_list() { axis.at(index) } else { axis }.or_zero());
    axes.into_iter().any(Json::truthy).then_some(Vec3::new(x, y, z))
}
