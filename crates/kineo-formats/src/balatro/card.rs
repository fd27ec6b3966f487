//! From a registered object to a sprite.

use std::collections::HashMap;

use kineo::Sprite;

use super::atlas::{Atlas, Atlases, Playback};
use super::cardanim::{Cardanim, is_animation};
use super::check;
use super::files::ModFiles;
use super::layer::{self, EXTRA, FACE, Motion, SOUL, Sheet, Stack};
use super::load::{Loaded, Object, Standing};
use super::manifest::Manifest;
use super::native::{Animated, States, position};
use super::reader::Reader;
use super::rules;
use crate::lua::{self, Value};
use crate::{Diagnostic, Document, Entry, Images, Options, Origin};

/// What the cards of one mod share.
pub(super) struct Mod<'a> {
    pub(super) manifest: &'a Manifest,
    pub(super) atlases: Atlases<'a>,
    pub(super) cardanim: Cardanim<'a>,
    pub(super) options: &'a Options,
}

/// A layer of a card, before it is known what it plays.
pub(super) struct Slot<'a, 'm> {
    pub(super) name: &'static str,
    /// The table that gives its base cell.
    pub(super) base: Option<&'a Value>,
    /// Its `sprite_args`.
    pub(super) arguments: Option<&'a Value>,
    pub(super) atlas: Result<&'m Atlas<'a>, Diagnostic>,
}

impl Slot<'_, '_> {
    pub(super) fn playback(&self) -> Playback {
        // The extra layer is a plain sprite that another mod adds.
        let atlas = self.atlas.as_ref().ok().filter(|_| self.name != EXTRA);
        atlas.map_or(Playback::Still, |atlas| atlas.playback)
    }
}

/// An object that is drawn from an atlas.
pub(super) struct Card<'a, 'm> {
    pub(super) object: &'a Object,
    pub(super) key: Option<&'a str>,
    /// Its `animation`, if that is meant for Cardanim.
    pub(super) animation: Option<&'a Value>,
    pub(super) slots: Vec<Slot<'a, 'm>>,
}

/// An entry for each card of a mod. Findings about the mod as a whole go to `document`.
pub(super) fn read_all(
    manifest: &Manifest,
    files: &ModFiles,
    loaded: &Loaded,
    options: &Options,
    document: &mut Document,
) -> Vec<Entry> {
    let mut reader = Reader::new(&loaded.heap, files, std::mem::take(&mut document.budget));
    let atlases = Atlases::read(&reader, loaded, manifest);
    let owner = Mod { manifest, atlases, cardanim: Cardanim::find(&reader, loaded), options };
    let objects = loaded.objects.iter().filter(|object| !object.is("Atlas"));
    let mut cards: Vec<_> = objects.map(|object| Card::new(&reader, object, &owner)).collect();
    let mut findings = drop_duplicates(&reader, &mut cards);
    // Little is known of what is not a plain, loaded card, so only its animation is of interest.
    cards.retain(|card| {
        card.is_animated()
            || (card.is_drawn_as_usual() && card.object.standing < Standing::Unloaded)
    });

    let spare_atlas = has_spare_atlas(&owner, &cards);
    let images = &mut document.images;
    let mut entries: Vec<_> =
        cards.iter().map(|card| card.entry(&mut reader, &owner, spare_atlas, images)).collect();
    if options.check {
        findings.extend(check::atlases(&mut reader, &owner));
        check::cards(&mut reader, &owner, &cards, &mut entries, &document.images);
        document.diagnostics.append(&mut findings);
    }
    document.budget = reader.finish();
    entries
}

/// Keeps the first card of each key, as the game does, and reports the others.
fn drop_duplicates(reader: &Reader<'_>, cards: &mut Vec<Card<'_, '_>>) -> Vec<Diagnostic> {
    let (mut firsts, mut findings) = (HashMap::new(), Vec::new());
    cards.retain(|&Card { object, key, .. }| {
        let Some(key) = key else { return true };
        let family = object.class.filter(|class| !class.is_center).map(|class| class.name);
        let first: &Object = firsts.entry((family, key)).or_insert(object);
        if std::ptr::eq(first, object) {
            return true;
        }
        findings.extend(check::duplicate(reader, first, object));
        // They may be alternatives, of which the game sees only one.
        first.standing == Standing::Conditional
            && object.standing <= Standing::Conditional
            && first.table.span != object.table.span
    });
    findings
}

/// Whether an animated atlas is left over, which a card whose atlas is unknown may be using.
fn has_spare_atlas(owner: &Mod<'_>, cards: &[Card<'_, '_>]) -> bool {
    let slots = cards.iter().flat_map(|card| &card.slots);
    let used: std::collections::HashSet<_> =
        slots.filter_map(|slot| slot.atlas.as_ref().ok()?.object.table.table()).collect();
    let animated = owner.atlases.all.iter().filter(|atlas| atlas.playback != Playback::Still);
    animated.filter_map(|atlas| atlas.object.table.table()).any(|atlas| !used.contains(&atlas))
}

impl<'a, 'm> Card<'a, 'm> {
    fn new(reader: &Reader<'a>, object: &'a Object, owner: &'m Mod<'a>) -> Self {
        let get = |name| reader.get(&object.table, name);
        let find = |key| owner.atlases.find(reader, object, key);
        let (face, own_soul) =
            (get("lc_atlas").or(get("atlas")), get("lc_soul_atlas").or(get("soul_atlas")));
        let (soul, arguments) = (get(SOUL), get("sprite_args"));
        let mut slots = vec![Slot { name: FACE, base: get(FACE), arguments, atlas: find(face) }];
        if let base @ Some(_) = soul.and_then(|soul| reader.get(soul, "extra")) {
            slots.push(Slot {
                name: EXTRA,
                base,
                arguments: None,
                atlas: find(get("atlas").or(face)),
            });
        }
        if soul.or(own_soul).is_some() {
            let arguments = soul.and_then(|soul| reader.get(soul, "sprite_args"));
            slots.push(Slot { name: SOUL, base: soul, arguments, atlas: find(own_soul.or(face)) });
        }
        let has_cardanim = owner.cardanim.standing < Standing::Unloaded;
        let animation = get("animation").filter(|it| has_cardanim || is_animation(reader.heap, it));
        Self { object, key: get("key").and_then(Value::text), animation, slots }
    }

    fn is_drawn_as_usual(&self) -> bool {
        self.object.class.is_some() && !self.object.is("GameObject")
    }

    fn is_animated(&self) -> bool {
        let moves =
            |slot: &Slot<'_, '_>| slot.playback() != Playback::Still || slot.arguments.is_some();
        self.animation.is_some() || self.slots.iter().any(moves)
    }

    fn entry(
        &self,
        reader: &mut Reader<'a>,
        owner: &Mod<'a>,
        spare_atlas: bool,
        images: &mut Images,
    ) -> Entry {
        let Object { table, standing, .. } = self.object;
        let place = reader.place(
            reader
                .get(table, "key")
                .filter(|key| key.span.file == table.span.file)
                .unwrap_or(table),
        );
        // Where the atlas is unknown, so is whether it moves the card.
        let unknown_atlas = self.slots.iter().find_map(|slot| {
            let failure = slot.atlas.as_ref().err().filter(|it| *it.rule == rules::NOT_EVALUATED);
            failure
                .filter(|_| slot.arguments.is_some() || (spare_atlas && self.animation.is_none()))
        });
        let built =
            unknown_atlas.map_or_else(|| self.build(reader, owner, images), |it| Err(it.clone()));
        let (sprite, origins) = layer::split(built.map_err(|failure| standing.weigh(failure)));
        let findings = reader.findings.drain(..).map(|finding| standing.weigh(finding)).collect();

        let id = self.key.map_or_else(|| stand_in_key(&place), Into::into);
        let title = reader.get(table, "loc_txt").and_then(|texts| reader.get(texts, "name"));
        Entry {
            name: title
                .or(reader.get(table, "name"))
                .and_then(Value::text)
                .unwrap_or_default()
                .into(),
            facts: self.facts(reader, owner),
            diagnostics: findings,
            origins,
            listed: (self.is_animated() || unknown_atlas.is_some())
                && *standing != Standing::Unused,
            ..Entry::new(id, self.form(reader), place, sprite)
        }
    }

    fn form(&self, reader: &Reader<'_>) -> &'static str {
        let any = |playback| self.slots.iter().any(|slot| slot.playback() == playback);
        match self.animation {
            Some(animation) if reader.get(animation, "macro").is_some() => "skim",
            Some(_) => "frames",
            None if any(Playback::States) => "states",
            None if self.slots.iter().any(|slot| slot.arguments.is_some()) => "sprite_args",
            None if any(Playback::Row) => "row",
            None => "card",
        }
    }

    fn facts(&self, reader: &Reader<'_>, owner: &Mod<'_>) -> Vec<(&'static str, String)> {
        let atlas = reader.get(&self.object.table, "atlas").and_then(Value::text);
        let granularity = self.animation.and(owner.cardanim.granularity);
        let registered = match self.object.standing {
            Standing::Certain => None,
            Standing::Conditional => Some("depending on a setting or on another mod"),
            Standing::Presumed => Some("presumably, by a loader that cannot be followed"),
            Standing::Unloaded | Standing::Unused => Some("never"),
        };
        let facts = [
            ("class", self.object.class.map(|class| class.name.into())),
            ("atlas", atlas.map(Into::into)),
            ("granularity", granularity.map(Value::to_string)),
            ("registered", registered.map(Into::into)),
        ];
        facts.into_iter().filter_map(|(label, fact)| Some((label, fact?))).collect()
    }

    fn build(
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
        let mut seen = std::collections::HashSet::new();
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

/// An id for a card whose key is unknown, such as `jokers@12` for one on line 12 of `jokers.lua`.
fn stand_in_key(place: &crate::Place) -> String {
    let file = place.path().and_then(|path| path.file_stem()).unwrap_or_default();
    format!("{}@{}", file.to_string_lossy(), place.line_column().unwrap_or_default().0)
}
