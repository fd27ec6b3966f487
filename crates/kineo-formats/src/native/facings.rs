//! The directions in which an animation looks different, and mirror images.

use kineo::{Change, Compass, Layer, Placement, Sector, Side, Vec2};

use super::node::{Node, undefined};
use crate::{Diagnostic, limits};

/// One facing of an animation, as it is written.
#[derive(Clone, Copy, Default)]
pub(super) struct Aspect<'a> {
    /// The table of the facing, or of the one that it mirrors. `None` if there are no facings.
    pub(super) table: Option<Node<'a>>,
    pub(super) mirrored: bool,
}

/// The compass of a `facings` table, and an aspect for each of its sectors.
pub(super) fn read(facings: Option<Node<'_>>) -> Result<(Compass, Vec<Aspect<'_>>), Diagnostic> {
    let tables: Vec<_> = facings.into_iter().flat_map(Node::members).collect();
    let Some(facings) = facings.filter(|_| !tables.is_empty()) else {
        return Ok((Compass::default(), vec![Aspect::default()]));
    };
    limits::within(tables.len(), limits::FACINGS, "facings", facings)?;
    let mut bearings = Vec::new();
    for &table in &tables {
        let (name, place) = (table.key(), table.key_place());
        let degrees = name.parse().ok().filter(|degrees| (0.0..360.0).contains(degrees));
        let Some(bearing) = crate::bearing(name).or(degrees) else {
            let hint = "use a compass point such as `e` or `sw`, or degrees from 0 up to 360";
            let fault = table.invalid(format!("`{name}` is not a direction"));
            return Err(fault.with_place(place).with_hint(hint));
        };
        if bearings.contains(&bearing) {
            let message = format!("`{name}` is the same direction as an earlier facing");
            return Err(table.invalid(message).with_place(place));
        }
        bearings.push(bearing);
    }

    let mut sectors = usual_sectors(&bearings);
    for (sector, table) in sectors.iter_mut().zip(&tables) {
        if let Some(edge) = table.get("from").or(table.get("after")) {
            (sector.start, sector.owns_start) = (edge.number(), edge.key() == "from");
        }
    }
    let at_rest = tables.iter().position(|table| table.get("at_rest").is_some_and(Node::flag));
    let at_rest = at_rest.unwrap_or_else(|| facing_south(&sectors));
    let aspects = tables.iter().map(|&table| aspect(table, facings)).collect::<Result<_, _>>()?;
    Ok((Compass::new(sectors, at_rest).unwrap_or_default(), aspects))
}

/// Each direction goes to the nearest bearing, and to the earlier of two that are equally near.
pub(super) fn usual_sectors(bearings: &[f64]) -> Vec<Sector> {
    let mut sectors = Compass::nearest(bearings).unwrap_or_default().sectors().to_vec();
    let mut clockwise: Vec<_> = (0..sectors.len()).collect();
    clockwise.sort_by(|&a, &b| sectors[a].bearing.total_cmp(&sectors[b].bearing));
    for (&before, &index) in clockwise.iter().zip(clockwise.iter().cycle().skip(1)) {
        sectors[index].owns_start = index <= before;
    }
    sectors
}

pub(super) fn facing_south(sectors: &[Sector]) -> usize {
    Compass::new(sectors.to_vec(), 0).map_or(0, |compass| compass.pick(Vec2::SOUTH))
}

fn aspect<'a>(table: Node<'a>, facings: Node<'a>) -> Result<Aspect<'a>, Diagnostic> {
    let Some(mirror) = table.get("mirror") else {
        return Ok(Aspect { table: Some(table), mirrored: false });
    };
    let name = mirror.text();
    let original = facings.get(name);
    let original = original
        .ok_or_else(|| undefined(mirror, "facing", name, facings.members().map(Node::key)))?;
    if original.get("mirror").is_some() {
        return Err(mirror.invalid(format!("facing `{name}` is itself a mirror image")));
    }
    let allowed = ["mirror", "from", "after", "at_rest"];
    if let Some(extra) = table.members().find(|member| !allowed.contains(&member.key())) {
        let message = format!("a mirror image cannot have its own `{}`", extra.key());
        let hint = format!("set it on facing `{name}`, or use `flip_x` in place of `mirror`");
        return Err(extra.invalid(message).with_place(extra.key_place()).with_hint(hint));
    }
    Ok(Aspect { table: Some(original), mirrored: true })
}

/// Mirrors `layer` within a box of `width`.
pub(super) fn mirror_layer(layer: &mut Layer, width: f64) {
    for frame in layer.frames.items_mut() {
        if let Some(picture) = &mut frame.picture {
            let own = f64::from(picture.source.width);
            picture.flip_x = !picture.flip_x;
            picture.position.x = width - picture.position.x - own;
            picture.pivot.x = own - picture.pivot.x;
            picture.angle = 0.0 - picture.angle; // Negating would give -0.
        }
        if let Some(solid) = &mut frame.solid {
            solid.position.x = width - solid.position.x - solid.size.x;
        }
    }
    for effect in &mut layer.effects {
        match &mut effect.change {
            Change::Move(distance) => distance.x = -distance.x,
            Change::Slide(side @ Side::Left) => *side = Side::Right,
            Change::Slide(side @ Side::Right) => *side = Side::Left,
            Change::Slide(_) => {}
        }
    }
}

/// Mirrors a placement within a sprite of `width`. Without a box, the part is `own_width` wide.
pub(super) fn mirror_placement(placement: &mut Placement, own_width: f64, width: f64) {
    let own_width = placement.size.map_or(own_width, |size| size.x);
    placement.position.x = width - placement.position.x - own_width;
}
