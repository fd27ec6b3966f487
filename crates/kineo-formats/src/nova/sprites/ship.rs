//! The sprite of a `shän`.

use kineo::{Blend, Clip, Compass, Frame, Layer, LayerId, Part, Picture, Repeat, Sprite};
use kineo::{Time, Timeline, Vec2};

use super::sheet::{Kind, Request, Sheet};
use super::{Builder, Notes, finished, headings};
use crate::nova::record::{Role, Sets, Shan, ShipLayer, TICK};
use crate::nova::resource::Resource;
use crate::nova::rules::SHIP_FRAMES;
use crate::{Diagnostic, Origin, Severity};

/// The transparency at which a ship is invisible.
const INVISIBLE: i16 = 32;

/// Each heading has layers of its own, and a layer takes the memory of about this many frames.
const LAYER_COST: usize = 3;

/// What one animation of a ship shows.
struct Show {
    name: String,
    motion: Motion,
    /// The layer that shows only now.
    extra: Option<Role>,
}

#[derive(Clone, Copy)]
enum Motion {
    /// All headings of the first set, one after another.
    Turn,
    /// One set, with a facing for each heading.
    Set(u32),
    /// All sets one after another, with a facing for each heading.
    Steps(Repeat),
}

struct Ship<'a> {
    shan: &'a Shan<'a>,
    layers: Vec<(ShipLayer, Sheet)>,
    headings: u32,
    /// How long a heading lasts while it turns.
    turn_time: Time,
    /// How long a set lasts while it steps through them.
    step_time: Time,
}

impl Builder<'_> {
    pub(super) fn ship(
        &mut self,
        resource: &Resource,
        notes: &mut Notes,
    ) -> Result<Sprite, Diagnostic> {
        let shan = Shan::read(resource)?;
        notes.diagnostics.extend(shan.record.surplus());
        let ship = Ship {
            shan: &shan,
            layers: self.ship_layers(&shan, notes)?,
            headings: shan.headings(),
            turn_time: self.options.frame_time.unwrap_or(TICK),
            step_time: self
                .options
                .frame_time
                .unwrap_or(TICK * shan.step_ticks.at_least_one().into()),
        };
        notes.facts.push(("frames per turn", ship.headings.to_string()));
        notes.facts.push(("sets", shan.base.sets.value.to_string()));
        if self.options.check {
            ship.check(notes);
        }

        let most_sets = ship.layers.iter().map(|(layer, _)| layer.sets.at_least_one()).max();
        let place = resource.place();
        self.document.budget.charge((ship.headings * most_sets.unwrap_or(1)) as usize, &place)?;
        let shows = ship.shows();
        for (clip, show) in shows.iter().enumerate() {
            for (index, (layer, sheet)) in ship.visible(show).enumerate() {
                let frames =
                    (ship.sets(layer, show.motion).len() + LAYER_COST) * ship.headings as usize;
                self.document.budget.charge(frames, &place)?;
                let (layer, grid) =
                    (LayerId { part: 0, clip, layer: index }, Some(sheet.layout.grid));
                notes.origins.push(Origin {
                    layer,
                    place: place.clone(),
                    grid,
                    ..Origin::default()
                });
            }
        }
        finished(ship.sprite(&shows), resource)
    }

    /// The layers that can be drawn. One whose image is not loaded is left out, but for the base.
    fn ship_layers(
        &mut self,
        shan: &Shan<'_>,
        notes: &mut Notes,
    ) -> Result<Vec<(ShipLayer, Sheet)>, Diagnostic> {
        let mut layers = Vec::new();
        for &layer in shan.layers() {
            let tiles = (shan.headings(), layer.sets.at_least_one());
            let request =
                Request { record: &shan.record, reference: layer.reference, tiles, opaque: false };
            let sheet = match self.loaded_sheet(&request, notes)? {
                None if layer.role == Role::Base => Some(self.substitute(&request, notes)?),
                sheet => sheet,
            };
            let label = match &sheet {
                Some(sheet) if sheet.kind != Kind::Elsewhere => sheet.label.clone(),
                _ => format!("image {}, not loaded", layer.reference.image.value),
            };
            notes.facts.push((layer.role.name(), label));
            match sheet {
                Some(sheet) => layers.push((layer, sheet)),
                None => notes.diagnostics.push(request.elsewhere()),
            }
        }
        Ok(layers)
    }
}

impl Ship<'_> {
    fn shows(&self) -> Vec<Show> {
        let show = |name: &str, motion, extra| Show { name: name.to_owned(), motion, extra };
        let (count, meaning) = (self.shan.base.sets.at_least_one(), self.shan.sets);
        let names: &[&str] = match meaning {
            Sets::Banking => &["level", "left", "right"],
            Sets::Carrying => &["empty", "carrying"],
            _ if count == 1 => &["level"],
            _ => &[],
        };
        let mut shows = vec![show("turn", Motion::Turn, None)];
        match meaning {
            Sets::Cycling if count > 1 => {
                shows.push(show("cycle", Motion::Steps(Repeat::LOOP), None))
            }
            Sets::Folding if count > 1 => {
                shows.push(show("fold", Motion::Steps(Repeat::Once), None))
            }
            _ => {}
        }
        shows.extend((0..count).map(|set| match names.get(set as usize) {
            Some(name) => show(name, Motion::Set(set), None),
            None => show(&format!("set-{set}"), Motion::Set(set), None),
        }));
        for (name, role) in [("firing", Role::Weapon), ("shield", Role::Shield)] {
            if self.layers.iter().any(|(layer, _)| layer.role == role) {
                shows.push(show(name, Motion::Set(0), Some(role)));
            }
        }
        shows
    }

    fn visible(&self, show: &Show) -> impl Iterator<Item = &(ShipLayer, Sheet)> {
        self.layers.iter().filter(|(ShipLayer { role, .. }, _)| {
            !matches!(role, Role::Weapon | Role::Shield) || Some(*role) == show.extra
        })
    }

    /// The sets that `layer` goes through. The alternate layer always cycles through its own.
    fn sets(&self, layer: &ShipLayer, motion: Motion) -> std::ops::Range<u32> {
        match (layer.role, motion) {
            (Role::Alternate, _) | (_, Motion::Steps(_)) => 0..layer.sets.at_least_one(),
            (_, Motion::Set(set)) => set..set + 1,
            (_, Motion::Turn) => 0..1,
        }
    }

    fn sprite(&self, shows: &[Show]) -> Result<Sprite, kineo::Error> {
        let (mut part, mut animations) = (Part::default(), Vec::new());
        for show in shows {
            let compass = match show.motion {
                Motion::Turn => Compass::default(),
                _ => headings(self.headings),
            };
            let view = |heading| {
                self.visible(show).map(|layer| self.layer(layer, show.motion, heading)).collect()
            };
            let views = (0..compass.facings() as u32).map(view).collect::<Result<_, _>>()?;
            animations.push(part.add_animation(Clip { name: show.name.clone(), views }, compass)?);
        }
        Sprite::new(vec![part], animations)
    }

    fn layer(
        &self,
        (layer, sheet): &(ShipLayer, Sheet),
        motion: Motion,
        heading: u32,
    ) -> Result<Layer, kineo::Error> {
        let size = sheet.layout.grid.first;
        let position = Vec2::new(-f64::from(size.width / 2), -f64::from(size.height / 2));
        let solidity = 1.0 - f64::from(self.shan.transparency.value) / f64::from(INVISIBLE);
        let (alpha, blend) = match layer.role {
            Role::Base => (solidity.clamp(0.0, 1.0), Blend::Normal),
            Role::Alternate => (1.0, Blend::Normal),
            _ => (1.0, Blend::Add),
        };
        let frame = |set: u32, heading: u32| {
            let picture = sheet.picture(set * self.headings + heading);
            Frame::from(Picture { position, alpha, blend, ..picture })
        };
        let sets = self.sets(layer, motion);
        let frames = match motion {
            Motion::Turn => {
                let step = |heading| {
                    (self.turn_time * u64::from(heading)).ticks() / self.step_time.ticks().max(1)
                };
                let turning =
                    |heading| frame((step(heading) % u64::from(sets.end)) as u32, heading);
                Timeline::even((0..self.headings).map(turning), self.turn_time, Repeat::LOOP)
            }
            _ => {
                let once =
                    matches!(motion, Motion::Steps(Repeat::Once)) && layer.role != Role::Alternate;
                Timeline::even(
                    sets.map(|set| frame(set, heading)),
                    self.step_time,
                    Repeat::when(!once),
                )
            }
        };
        Ok(Layer::new(layer.role.name(), frames?))
    }

    fn check(&self, notes: &mut Notes) {
        let Shan { record, base, transparency, frames_per_turn, .. } = self.shan;
        notes.expect(record, *frames_per_turn, "number of frames per turn", [1, i16::MAX]);
        notes.expect(record, base.reference.image, "id of the base image", [1, i16::MAX]);
        notes.expect(record, base.sets, "number of sets", [0, i16::MAX]);
        notes.expect(record, *transparency, "transparency", [0, INVISIBLE]);
        if frames_per_turn.value <= 0 || base.sets.value < 0 {
            return;
        }
        for (layer, sheet) in &self.layers {
            let (sets, held) = (layer.sets.at_least_one(), sheet.layout.frames);
            let needed = sets * self.headings;
            let is_short_shield = layer.role == Role::Shield && [1, self.headings].contains(&held);
            let like_base = !matches!(layer.role, Role::Base | Role::Alternate)
                && self.layers.first().is_some_and(|(_, base)| base.layout.frames == held);
            if held == needed || is_short_shield || like_base {
                continue;
            }
            let (severity, outcome) = match held < needed {
                true => (Severity::Error, "so some headings are drawn wrongly"),
                false => (Severity::Warning, "so the rest never show"),
            };
            let (name, label, headings) = (layer.role.name(), &sheet.label, self.headings);
            let message = format!(
                "the {name} image, {label}, has {held} frames where {sets} x {headings} are needed, {outcome}"
            );
            let hint = "each set needs a frame for every heading of a turn";
            let finding = SHIP_FRAMES.at(record.place(layer.reference.image.offset), message);
            notes.diagnostics.push(finding.with_hint(hint).with_severity(severity));
        }
    }
}
