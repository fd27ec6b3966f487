//! From the objects that a mod registers to the entries of a document.

mod sprite;

use std::collections::{HashMap, HashSet};

use super::atlas::{Atlas, Atlases, Playback};
use super::cardanim::{Cardanim, is_animation};
use super::check;
use super::files::ModFiles;
use super::layer::{self, EXTRA, FACE, SOUL};
use super::load::{Loaded, Object, Standing};
use super::manifest::Manifest;

use super::reader::Reader;
use super::rules;
use crate::lua::{TableId, Value};
use crate::options::Setting;
use crate::{Diagnostic, Document, Entry, Images, Options};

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

    let is_unsized = |slot: &Slot<'_, '_>| !slot.atlas.as_ref().is_ok_and(|it| it.cell.is_some());
    if cards.iter().flat_map(|card| &card.slots).any(is_unsized) {
        document.heeded.insert(Setting::CellSize);
    }
    let spare_atlas = has_spare_atlas(&owner, &cards);
    let images = &mut document.images;
    let mut entries: Vec<_> =
        cards.iter().map(|card| card.entry(&mut reader, &owner, spare_atlas, images)).collect();
    if options.check {
        findings.extend(check::atlases(&mut reader, &owner, &cards));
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
    let used: HashSet<_> = cards.iter().flat_map(Card::atlases).collect();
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

    /// The tables of the atlases that it is drawn from.
    pub(super) fn atlases(&self) -> impl Iterator<Item = TableId> {
        self.slots.iter().filter_map(|slot| slot.atlas.as_ref().ok()?.object.table.table())
    }

    fn is_drawn_as_usual(&self) -> bool {
        self.object.class.is_some() && !self.object.is("GameObject")
    }

    pub(super) fn is_animated(&self) -> bool {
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
            Standing::Possible => Some("possibly, by code that cannot be followed"),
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
}

/// An id for a card whose key is unknown, such as `jokers@12` for one on line 12 of `jokers.lua`.
fn stand_in_key(place: &crate::Place) -> String {
    let file = place.path().and_then(|path| path.file_stem()).unwrap_or_default();
    format!("{}@{}", file.to_string_lossy(), place.line_column().unwrap_or_default().0)
}
