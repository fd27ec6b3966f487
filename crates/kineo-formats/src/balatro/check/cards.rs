//! How a card gets on with the rest of its mod.

use std::collections::HashMap;

use super::atlases::needs_animated_atlas;
use super::blanks::blank_frames;
use crate::balatro::atlas::Playback;
use crate::balatro::card::{Card, Mod};
use crate::balatro::layer::EXTRA;
use crate::balatro::load::Standing;
use crate::balatro::reader::Reader;
use crate::balatro::rules;
use crate::lua::{TableId, Value};
use crate::{Entry, Images, Rule, Severity};

const LOAD_IT: &str =
    "load its file with `SMODS.load_file(path)()`; mind the second pair of brackets";

/// Checks each card, whose entry is at the same position.
pub(in crate::balatro) fn cards(
    reader: &mut Reader<'_>,
    owner: &Mod<'_>,
    cards: &[Card<'_, '_>],
    entries: &mut [Entry],
    images: &Images,
) {
    let mut users = HashMap::new();
    for table in cards.iter().flat_map(|card| &card.slots).filter_map(|slot| slot.base?.table()) {
        *users.entry(table).or_insert(0) += 1;
    }
    let mut replaced: HashMap<_, Vec<_>> = HashMap::new();
    for (table, key) in &reader.heap.replaced {
        replaced.entry(*table).or_default().push(key);
    }
    let has_extra = reader.files.mention("floating_sprite2 =");
    for (card, entry) in cards.iter().zip(entries.iter_mut()) {
        let keys =
            card.object.table.table().and_then(|table| replaced.get(&table)).into_iter().flatten();
        for key in keys.filter(|key| matches!(key.text(), Some("animation" | "sprite_args"))) {
            let message = format!(
                "`{}` is written again further down, so this one is lost",
                key.text().unwrap_or_default()
            );
            reader.report(&rules::ANIMATION_REPLACED, key, message, "put all layers in one table");
        }
        for slot in card
            .slots
            .iter()
            .filter(|slot| slot.atlas.is_ok() && slot.playback() == Playback::Still)
        {
            if let Some(arguments) = slot.arguments {
                needs_animated_atlas(reader, arguments, "sprite_args");
            }
        }
        cardanim(reader, owner, card, entry, &users, has_extra);
        let standing = card.object.standing;
        let mut atlases = card.slots.iter().filter_map(|slot| slot.atlas.as_ref().ok());
        if let Some(atlas) = atlases.find(|atlas| atlas.object.standing == Standing::Unloaded) {
            let message = "nothing that the mod loads registers this atlas, so the game crashes on showing its cards";
            reader.report(&rules::NEVER_LOADED, &atlas.object.table, message, LOAD_IT);
        }
        entry.diagnostics.extend(reader.findings.drain(..).map(|finding| standing.weigh(finding)));
        if standing == Standing::Unloaded && card.object.class.is_some() {
            let message = format!(
                "nothing that the mod loads registers `{}`, so it is not in the game",
                entry.id
            );

            entry
                .diagnostics
                .push(rules::NEVER_LOADED.at(&entry.place, message).with_hint(LOAD_IT));
        }
    }
    if !owner.options.errors_only {
        blank_frames(entries, images);
    }
}

/// Checks how the layers that Cardanim plays get on with the rest of the mod.
fn cardanim(
    reader: &mut Reader<'_>,
    owner: &Mod<'_>,
    card: &Card<'_, '_>,
    entry: &Entry,
    users: &HashMap<TableId, usize>,
    has_extra: bool,
) {
    let (Some(animation), Ok(sprite)) = (card.animation, &entry.sprite) else { return };
    let is_mod = owner.manifest.main.is_some();
    if is_mod && owner.cardanim.standing >= Standing::Unloaded {
        let message = "the mod does not load Cardanim, so `animation` has no effect";
        reader.report(
            &rules::NEVER_ANIMATED,
            animation,
            message,
            "add the module, and load it with `SMODS.load_file`",
        );
    }
    let played = sprite.layers().zip(&entry.origins).filter(|(_, origin)| origin.unit.is_some());
    for ((_, layer), origin) in played {
        let Some(slot) = card.slots.iter().find(|slot| slot.name == layer.name) else { continue };
        let name = slot.name;
        let mut report = |rule: &'static Rule, message: String, hint: &str| {
            reader.add(rule.at(&origin.place, message).with_hint(hint));
        };
        match slot.base.map(Value::table) {
            None if card.object.is_plain() => {
                let message =
                    "the card has no `pos` of its own, so this moves every card that has none";
                report(&rules::SHARED_CELL, message.into(), "add `pos = { x = 0, y = 0 }`");
            }
            Some(Some(table)) if users.get(&table) > Some(&1) => {
                let message = format!(
                    "the table that gives the cell of `{name}` is used elsewhere too, and that moves with it"
                );
                report(&rules::SHARED_CELL, message, "give each card a table of its own");
            }
            _ => {}
        }
        if matches!(slot.playback(), Playback::Row | Playback::States) {
            let message = format!(
                "`{name}` is on an animated atlas, so Steamodded and Cardanim both move it"
            );
            report(
                &rules::TWO_PLAYERS,
                message,
                "remove `atlas_table` from the atlas, or this layer",
            );
        }
        let needs = || owner.manifest.dependencies.iter().chain([&owner.manifest.id]);
        if name == EXTRA
            && is_mod
            && !has_extra
            && !needs().any(|it| it.to_lowercase().contains("crypt"))
        {
            // Any other mod that it needs may bring Cryptid along.
            let basics = ["Steamodded", "Lovely", "Balatro"];
            let alone = owner
                .manifest
                .dependencies
                .iter()
                .all(|it| basics.iter().any(|name| it.starts_with(name)));
            let message = format!(
                "only Cryptid gives cards the layer `{EXTRA}`, and without it the game crashes on showing this one"
            );
            let finding = rules::LAYER_NEEDS_CRYPTID
                .at(&origin.place, message)
                .with_hint("add `Cryptid` to the mod's `dependencies`");
            let is_sure = alone && card.object.standing == Standing::Certain;
            reader.add(finding.with_severity(if is_sure {
                Severity::Error
            } else {
                Severity::Warning
            }));
        }
    }
}
