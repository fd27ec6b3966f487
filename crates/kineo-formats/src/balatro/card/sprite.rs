//! What each layer of a card plays, and from which sheet.

use std::collections::{HashMap, HashSet};

use kineo::Sprite;

use super::{Card, Mod, Slot};
use crate::balatro::atlas::Playback;
use crate::balatro::layer::{self, EXTRA, FACE, Motion, SOUL, Sheet, Stack};
use crate::balatro::native::{Animated, States, position};
use crate::balatro::reader::Reader;
use crate::balatro::rules;
use crate::{Diagnostic, Images, Origin, lua};

impl<'a> Card<'a, '_> {
    pub(super) fn build(
        &self,
        reader: &mut Reader<'a>,
        owner: &Mod<'a>,
        images: &mut Images,
    ) -> Result<(Sprite, Vec<Origin>), Diagnostic> {
        // One scale for all layers, so that they fit each other.
        let arts = self.slots.iter().filter_map(|slot| slot.atlas.as_ref().ok()?.art.as_ref().ok());
        let scale = usize::from(arts.into_iter().any(|art| art.files[0].is_none()));
        let mut moved = self.cardanim_layers(reader, owner)?;
        let mut layers = Vec::new();
        for slot in &self.slots {
            let sheet = sheet(slot, scale, owner, images);
            let states = match moved.remove(slot.name) {
                Some(motion) => Ok(vec![(None, motion)]),
                None => self.own_motion(reader, owner, slot, &sheet, images),
            };
            match states {
                Ok(states) => layers.push((slot.name, sheet, states)),
                Err(unknown) if slot.playback() == Playback::Still && self.is_animated() => {
                    reader.add(unknown)
                }
                Err(failure) => return Err(failure),
            }
        }
        let mut names: Vec<_> =
            layers.iter().flat_map(|it| &it.2).filter_map(|(name, _)| *name).collect();
        let mut seen = HashSet::new();
        names.retain(|name| seen.insert(*name));
        names.extend(names.is_empty().then_some("default"));

        // A layer that lacks a state goes on with its default one.
        let mut animations = Vec::new();
        for (number, name) in names.into_iter().enumerate() {
            let mut stack = Stack::new();
            for (layer, sheet, states) in &layers {
                let (_, motion) =
                    states.iter().find(|(own, _)| *own == Some(name)).unwrap_or(&states[0]);
                reader
                    .charge(if number > 0 { motion.steps.len() } else { 0 }, &self.object.table)?;
                stack.push((layer, *sheet, motion.clone()));
            }
            animations.push((name.to_owned(), stack));
        }
        layer::build(reader, animations, &self.object.table)
    }

    /// What a layer plays if Cardanim leaves it alone.
    fn own_motion(
        &self,
        reader: &mut Reader<'a>,
        owner: &Mod<'a>,
        slot: &Slot<'a, '_>,
        sheet: &Sheet,
        images: &Images,
    ) -> Result<States<'a>, Diagnostic> {
        let base = slot.base.unwrap_or(&self.object.table);
        let parts = slot
            .base
            .into_iter()
            .flat_map(|it| [it, reader.heap.field(it, "x"), reader.heap.field(it, "y")]);
        if let Some(unknown) = { parts }.find(|part| part.is_unknown()) {
            return Err(reader.unknown(unknown.span, &format!("the cell of `{}`", slot.name)));
        }
        let cell = position(reader, slot.base, [0.0; 2]);
        match &slot.atlas {
            Ok(atlas) if slot.playback() != Playback::Still => {
                let width =
                    images.size(sheet.image).map_or(f64::INFINITY, |(width, _)| width.into());
                let (manifest, columns) = (owner.manifest, width / sheet.cell[0]);
                Animated { manifest, atlas, columns, cell, base, arguments: slot.arguments }
                    .play(reader)
            }
            _ => Ok(vec![(None, Motion::still(cell, base))]),
        }
    }

    /// What Cardanim plays, by the name of the layer.
    fn cardanim_layers(
        &self,
        reader: &mut Reader<'a>,
        owner: &Mod<'a>,
    ) -> Result<HashMap<&'static str, Motion>, Diagnostic> {
        let mut motions = HashMap::new();
        let Some(animation) = self.animation else { return Ok(motions) };
        if let Some((message, hint)) = self.overlooked(owner) {
            reader.report(&rules::NEVER_ANIMATED, animation, message, hint);
            return Ok(motions);
        }
        let unsure = reader.get(&self.object.table, SOUL).filter(|soul| soul.is_unknown());
        for (name, written, holds) in owner.cardanim.declared(reader, animation)? {
            if self
                .slots
                .iter()
                .any(|slot| slot.name == name && (name == FACE || slot.base.is_some()))
            {
                motions.insert(name, owner.cardanim.play(reader, name, written, &holds)?);
            } else if let Some(soul) = unsure {
                return Err(reader.unknown(soul.span, &format!("the layer `{name}`")));
            } else {
                let message =
                    format!("the card has no cell for `{name}`, so this layer is never drawn");
                let cell = if name == EXTRA {
                    "extra = { x = 0, y = 0 }` to its `soul_pos"
                } else {
                    "soul_pos = { x = 0, y = 0 }"
                };
                reader.report(
                    &rules::LAYER_WITHOUT_CELL,
                    written,
                    message,
                    format!("add `{cell}`"),
                );
            }
        }
        Ok(motions)
    }

    /// Why Cardanim passes over this object, and what to do about it.
    fn overlooked(&self, owner: &Mod<'_>) -> Option<(String, &'static str)> {
        if let Some(class) = self.object.class.filter(|class| !class.is_center) {
            let message = format!("Cardanim does not animate a {}, so it stands still", class.name);
            return Some((message, r#"use an atlas with `atlas_table = "ANIMATION_ATLAS"`"#));
        }
        let (key, prefix) = (self.key?, &owner.manifest.prefix);
        let is_tested =
            self.object.class.is_some() && owner.cardanim.tests_prefix() && !prefix.is_empty();
        (is_tested && lua::matches(key, &format!("_{prefix}_")) == Some(false)).then(|| {
            let message = format!(
                "`{key}` does not match the pattern `_{prefix}_`, so Cardanim leaves it still"
            );
            (message, "the key needs the mod's prefix, and that may hold only letters and digits")
        })
    }
}

/// The sheet of a layer: its atlas's, else the user's, else one that says why there is none.
fn sheet(slot: &Slot<'_, '_>, scale: usize, owner: &Mod<'_>, images: &mut Images) -> Sheet {
    let cell = slot
        .atlas
        .as_ref()
        .ok()
        .and_then(|atlas| atlas.cell)
        .unwrap_or(Sheet::usual_cell(owner.options));
    let art = slot.atlas.as_ref().and_then(|atlas| atlas.art.as_ref());
    match art {
        Ok(art) => art.sheet(cell, scale, images),
        Err(failure) => Sheet::stand_in(cell, failure, owner.options, &owner.manifest.root, images),
    }
}
