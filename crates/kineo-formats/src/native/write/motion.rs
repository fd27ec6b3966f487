//! Writing where parts are, and which way a sprite faces.

use kineo::{Animation, Compass, Placement, Vec2, Vec3};
use toml::{Table, Value};

use super::text::{Fill, number, vector};
use crate::native::facings::{facing_south, usual_sectors};
use crate::native::keys::{HOLD, NONE};

/// The placement from which the motions of the part at this index are written.
pub(super) fn rest(animations: &[Animation], part: usize) -> Placement {
    let shown = animations.iter().filter(|animation| animation.tracks[part].is_some());
    let paths =
        shown.flat_map(|animation| &animation.facings).filter_map(|facing| facing.paths.get(part));
    let mut all = paths.flatten().peekable();
    let first = all.peek().map_or_else(Placement::default, |&&first| first);
    // Offsets from a position are used only where adding it again gives the very same numbers.
    let exact = all.all(|at| first.position + (at.position - first.position) == at.position);
    Placement { position: if exact { first.position } else { Vec3::ZERO }, ..first }
}

/// The keys that give `path`, with a keyframe for each change.
pub(super) fn path(path: &[Placement], rest: Placement) -> Table {
    let changes = |from: Placement, to: Placement| {
        let mut table = Table::new();
        table.set_if(to.position != from.position, "offset", vector(to.position - rest.position));
        table.set_if(to.size != from.size, "size", to.size.map_or(NONE.into(), vector));
        table
    };
    let mut table = changes(rest, path.first().copied().unwrap_or_default());
    let steps = path.windows(2).zip(1..).filter(|(pair, _)| pair[0] != pair[1]);
    let keys = steps.map(|(pair, frame)| {
        let frame = ("frame".to_owned(), Value::Integer(frame));
        std::iter::once(frame).chain(changes(pair[0], pair[1])).collect::<Table>()
    });
    let keys: Vec<_> = keys.collect();
    table.set_if(!keys.is_empty(), "ease", HOLD);
    table.set_if(!keys.is_empty(), "keys", keys);
    table
}

pub(super) fn anchor(anchors: &[Vec3]) -> Option<Value> {
    let first = *anchors.first()?;
    if anchors.iter().all(|&anchor| anchor == first) {
        return Some(vector(first));
    }
    let places: Vec<_> =
        anchors.iter().map(|&position| Placement { position, size: None }).collect();
    Some(path(&places, Placement::default()).into())
}

/// The name of each facing of `animation`, and the keys for where its sector is not the usual one.
pub(super) fn sectors(animation: &Animation) -> Vec<(String, Table)> {
    let compass: &Compass = &animation.compass;
    let bearings: Vec<_> =
        compass.sectors().iter().map(|sector| sector.bearing.rem_euclid(360.0)).collect();
    let (usual, at_rest) = (usual_sectors(&bearings), compass.pick(Vec2::ZERO));
    let unusual_rest = at_rest != facing_south(compass.sectors());
    let facing = |(index, (name, _)): (usize, (String, Vec2))| {
        let (sector, usual, mut table) = (compass.sectors()[index], usual[index], Table::new());
        let start = sector.start.rem_euclid(360.0);
        if bearings.len() > 1 && (start, sector.owns_start) != (usual.start, usual.owns_start) {
            table.set(if sector.owns_start { "from" } else { "after" }, number(start));
        }
        table.set_if(unusual_rest && index == at_rest, "at_rest", true);
        // A name in degrees is rounded, which will not do here.
        (if crate::bearing(&name).is_some() { name } else { bearings[index].to_string() }, table)
    };
    crate::facings(animation).into_iter().enumerate().map(facing).collect()
}
