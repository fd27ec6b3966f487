//! Animations: their own layers, their beats, and what they do with each part.

use kineo::{Animation, Beat, Clip, Facing, Placement, Timeline, Track};

use super::facings::{Aspect, mirror_layer, mirror_placement};
use super::motion;
use super::node::{Node, Scope, undefined};
use super::pace::{Pace, frame_number, pacemaker};
use super::reader::{Plan, Reader, WrittenPart};
use super::rules;
use crate::{Diagnostic, Place};

/// What an animation's own layers settle for the rest of it.
struct Own {
    track: Option<Track>,
    pace: Option<Pace>,
    /// The width within which mirror images are flipped.
    width: f64,
}

impl<'a> Reader<'a, '_> {
    pub(super) fn animation(&mut self, plan: Plan<'a>) -> Result<Animation, Diagnostic> {
        let (table, place) = (plan.table, Place::from(plan.table));
        self.check_part_names(&plan)?;
        let own = self.own_layers(&plan)?;
        let pace = match (table.get("length"), own.pace) {
            (Some(length), _) => {
                let (frames, place) = (length.whole() as usize, length.into());
                self.document.budget.charge(frames, &place)?;
                Pace::read(&self.defaults.with([table]), frames, |_| None, &place)?
            }
            (None, Some(pace)) => pace,
            (None, None) => {
                let message =
                    format!("animation `{}` has no `frames` and no `length`", table.key());
                let hint = "say how many frames it lasts, as in `length = 8`";
                return Err(table.invalid(message).with_hint(hint));
            }
        };

        self.document.budget.charge(self.parts.len(), &place)?;
        let tracks = self.parts.iter().map(|part| track(part, table));
        let tracks: Vec<_> = tracks.collect::<Result<_, _>>()?;
        let facing = |&(aspect, view): &(Aspect<'a>, usize)| {
            Ok(Facing { view, ..self.facing(table, aspect, &pace, own.width)? })
        };
        let facings = plan.aspects.iter().map(facing).collect::<Result<_, Diagnostic>>()?;
        Ok(Animation {
            name: table.key().to_owned(),
            beats: self.beats(table, &pace)?,
            tracks: self.own_part.iter().map(|_| own.track.clone()).chain(tracks).collect(),
            compass: plan.compass,
            facings,
            canvas: table.get("canvas").map(Node::rect).transpose()?,
        })
    }

    fn check_part_names(&self, plan: &Plan<'a>) -> Result<(), Diagnostic> {
        let tables = plan.aspects.iter().filter_map(|(aspect, _)| aspect.table).chain([plan.table]);
        let defined = |name| self.root.get("parts").and_then(|parts| parts.get(name)).is_some();
        let mut named = tables.flat_map(|table| table.members_of("parts"));
        named.find(|part| !defined(part.key())).map_or(Ok(()), |part| {
            let known = self.parts.iter().map(|part| part.table.key());
            Err(undefined(part.key_place(), "part", part.key(), known))
        })
    }

    /// Adds the layers that are written in an animation, if any are, to the sprite's own part.
    fn own_layers(&mut self, plan: &Plan<'a>) -> Result<Own, Diagnostic> {
        let mut own = Own { track: None, pace: None, width: self.size.x };
        if !plan.has_layers {
            return Ok(own);
        }
        let scope = self.defaults.with([plan.table]);
        let clip = self.own_part.as_ref().map_or(0, |part| part.clips.len());
        let mut views = Vec::new();
        for &(aspect, view) in &plan.aspects {
            let layers = self.layers(&scope, aspect.table, self.size)?;
            if views.is_empty() {
                own.pace =
                    pacemaker(&layers, |layer| &layer.pace.order).map(|layer| layer.pace.clone());
                if self.root.get("size").is_none() {
                    own.width = layers.first().map_or(0.0, |layer| layer.loose_width);
                }
            }
            let mut layers = self.keep(0, clip, layers);
            layers
                .iter_mut()
                .filter(|_| aspect.mirrored)
                .for_each(|layer| mirror_layer(layer, own.width));
            let view = if plan.aspects.len() == 1 { 0 } else { view };
            self.document.budget.charge(view.saturating_sub(views.len()), &plan.table.into())?;
            views.resize(views.len().max(view + 1), Vec::new());
            views[view] = layers;
        }
        let name = plan.table.key().to_owned();
        self.own_part.get_or_insert_default().clips.push(Clip { name, views });
        Ok(Own { track: Some(Track { clip: Some(clip), reset: true, collision: None }), ..own })
    }

    /// Where the parts and the anchor are in one facing of `animation`.
    fn facing(
        &mut self,
        animation: Node<'a>,
        aspect: Aspect<'a>,
        pace: &Pace,
        width: f64,
    ) -> Result<Facing, Diagnostic> {
        let tables = Scope::default().with([animation]).with(aspect.table);
        let mut facing = Facing::default();
        if !self.parts.is_empty() {
            facing.paths.extend(self.own_part.iter().map(|_| Vec::new()));
        }
        for index in 0..self.parts.len() {
            let WrittenPart { table, rest, ref clips, .. } = self.parts[index];
            let (drawn, own_width) = (!clips.is_empty(), rest.size.map_or(0.0, |size| size.x));
            let entries = tables.tables().filter_map(|owner| owner.get("parts")?.get(table.key()));
            let mut path = self.path(&Scope::default().with(entries), rest, pace, animation)?;
            if aspect.mirrored {
                let resized = |at: &Placement| at.size.is_some_and(|size| size.x != own_width);
                if drawn && path.iter().any(resized) {
                    let (part, name) = (table.key(), animation.key());
                    let message = format!(
                        "`{name}` changes the width of part `{part}`, whose picture will shift when mirrored"
                    );
                    self.warn(rules::MIRRORED_RESIZE.at(animation, message));
                }
                path.iter_mut().for_each(|placement| mirror_placement(placement, own_width, width));
            }
            facing.paths.push(path);
        }

        if let Some(anchor) = tables.get("anchor") {
            let position =
                if anchor.value().is_array() { anchor.vec3() } else { Default::default() };
            let rest = Placement { position, size: None };
            for mut placement in
                self.path(&Scope::default().with([anchor]), rest, pace, animation)?
            {
                if aspect.mirrored {
                    // An anchor is measured from the middle of the sprite's box.
                    mirror_placement(&mut placement, 0.0, width - self.size.x);
                }
                facing.anchors.push(placement.position);
            }
        }
        Ok(facing)
    }

    fn path(
        &mut self,
        scope: &Scope<'a>,
        rest: Placement,
        pace: &Pace,
        animation: Node<'a>,
    ) -> Result<Vec<Placement>, Diagnostic> {
        let beats = scope.get("keys").map_or(1, |_| pace.order.items().len());
        self.document.budget.charge(beats, &animation.into())?;
        motion::path(scope, rest, pace)
    }

    fn beats(&mut self, animation: Node<'a>, pace: &Pace) -> Result<Timeline<Beat>, Diagnostic> {
        let mut beats = vec![Beat::default(); pace.frames];
        for names in animation.members_of("events") {
            let frame = pace.frame(frame_number(names, 0)?, "event", names.key_place())?;
            self.document.budget.charge(names.items().len(), &names.into())?;
            beats[frame].events.extend(names.items().map(|name| name.text().to_owned()));
        }
        Ok(pace.order.map(|&frame| beats[frame].clone()))
    }
}

/// What `part` does when `animation` starts.
fn track(part: &WrittenPart<'_>, animation: Node<'_>) -> Result<Option<Track>, Diagnostic> {
    let entry = animation.get("parts").and_then(|parts| parts.get(part.table.key()));
    let key = |key| entry.and_then(|entry| entry.get(key));
    if key("hidden").map_or(entry.is_none() && part.flag("hidden"), Node::flag) {
        return Ok(None);
    }
    let persistent = part.flag("persistent");
    let clip = match key("play") {
        Some(name) => Some(*part.clip_numbers.get(name.text()).ok_or_else(|| {
            undefined(name, "clip", name.text(), part.clips.iter().map(|&(name, _)| name))
        })?),
        None if part.clips.is_empty() || key("keep_clip").map_or(persistent, Node::flag) => None,
        None => Some(part.clip_numbers.get(animation.key()).copied().unwrap_or(0)),
    };
    Ok(Some(Track {
        clip,
        reset: key("reset").map_or(!persistent, Node::flag),
        collision: key("collision").map(|kind| kind.text().to_owned()),
    }))
}
