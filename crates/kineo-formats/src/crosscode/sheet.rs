//! Reading one file.

use std::collections::HashMap;

use kineo::{Part, Sprite, Vec3};

use super::assets::{Assets, Home};
use super::compass::compass;
use super::direction::anchor;
use super::keywords::{DOCTYPES, Doctype, words};
use super::layer::{View, Wearer};
use super::reader::{Findings, Reader};
use super::value::Json;
use super::{rules, template};
use crate::document::invalid;
use crate::{Diagnostic, Document, Entry, Location, Options, json, limits};

/// The size at which a sheet without parts is worn, unless the user gives another.
pub(super) const DEFAULT_ENTITY_SIZE: Vec3 = Vec3::new(16.0, 16.0, 16.0);

/// Reads the sheet in `file`. It is an error if the file holds nothing at all.
pub(super) fn read(
    file: &Location,
    home: &Home,
    assets: &mut Assets,
    options: &Options,
    document: &mut Document,
) -> Result<Entry, Diagnostic> {
    let id = home.prefix.clone().unwrap_or_default() + &file.stem();
    let broken = |problem| Ok(Entry::new(&id, "CrossCode sheet", file, Err(problem)));
    let source = match file.text() {
        Ok(source) => source,
        Err(problem) => return broken(problem),
    };
    let mut slips = Vec::new();
    let written = match json::parse(&source, &mut slips) {
        Ok(written) => written,
        Err(problem) => return broken(problem),
    };
    let expanded = match template::expand(&source, Json::from(&written)) {
        Ok(expanded) => expanded,
        Err(problem) => return broken(problem).map(|entry| Entry { diagnostics: slips, ..entry }),
    };
    let root = Json::from(expanded.as_ref().unwrap_or(&written));
    if root.is_object() && root.written_members().next().is_none() {
        let message = format!("`{}` is an empty sheet, with nothing to play", file.name());
        let finding = rules::EMPTY_SHEET.at(source.place(root.range()), message);
        return Err(finding.with_hint("fill it in, or add the `.json.patch` that does"));
    }

    let named = root.get("namedSheets");
    let mut reader = Reader {
        options,
        document,
        assets,
        home,
        findings: Findings::new(&source),
        origins: Vec::new(),
        named_sheets: (named, named.written_members().map(|sheet| (sheet.key(), sheet)).collect()),
        sheets: HashMap::new(),
        images: HashMap::new(),
        layers: 0,
    };
    let (format, sprite) = match reader.doctype(root) {
        Doctype::Single => ("single-direction", reader.worn(root, false)),
        Doctype::Directional => ("multi-direction", reader.worn(root, true)),
        Doctype::Entity => ("multi-entity", reader.entity(root)),
    };
    if options.check {
        reader.check_named_sheets();
    }
    let mut entry = Entry::new(id, format, file, sprite);
    let has_parts = format == "multi-entity";
    entry.turns_by_mirroring = has_parts;
    if let Ok(sprite) = &entry.sprite {
        let label = if has_parts { "base size" } else { "entity size" };
        let Vec3 { x, y, z } = sprite.size();
        entry.facts.push((label, format!("{x}x{y}x{z}")));
    }
    entry.origins = reader.origins;
    entry.diagnostics = [slips, reader.findings.into_list()].concat();
    Ok(entry)
}

impl<'a> Reader<'_, 'a> {
    fn doctype(&mut self, root: Json<'a>) -> Doctype {
        let written = root.get("DOCTYPE");
        let known = written.keyword(DOCTYPES);
        if let Some(word) = written.name().filter(|_| known.is_none()) {
            let message = format!(
                "the game knows no `DOCTYPE` `{word}`, and reads this as a single-direction sheet"
            );
            let finding = rules::UNKNOWN_KEYWORD.at(self.findings.place(written), message);
            self.findings.unknown(finding, word, words(DOCTYPES));
        }
        known.unwrap_or(Doctype::Single)
    }

    /// A sheet without parts, which takes its size from the entity that wears it.
    fn worn(&mut self, root: Json<'a>, directional: bool) -> Result<Sprite, Diagnostic> {
        let size = self.options.entity_size.unwrap_or(DEFAULT_ENTITY_SIZE);
        let (tree, place) = (self.tree(root, directional, 1)?, self.findings.place(root));
        limits::within(tree.height(), limits::STACKED_LAYERS, "layers at once", &place)?;
        let wearer = Wearer { size, faces: true };
        if self.options.check {
            self.check_tree(&tree, wearer);
            // What is cut off depends on the entity, whose size is only a guess unless it is given.
            if self.options.entity_size.is_some() {
                self.check_crops(tree.nodes().map(|node| (node, size)));
            }
        }
        if tree.stacks.is_empty() {
            return Err(self.no_animations(root));
        }
        let (mut part, mut animations) = (Part::default(), Vec::new());
        for (index, stack) in tree.stacks.iter().enumerate() {
            let count = stack.directions();
            let views: Vec<_> =
                (0..count).map(|direction| View { direction, mirrored: false }).collect();
            let clip = self.clip(stack, (0, index), wearer, &views)?;
            let animation = part.add_animation(clip, compass(count));
            let mut animation = animation.map_err(|error| invalid(&place, error))?;
            if let Some(first) = stack.nodes.first().filter(|_| directional) {
                for (index, facing) in animation.facings.iter_mut().enumerate() {
                    facing.anchors.extend(anchor(&first.settings, index));
                }
            }
            animations.push(animation);
        }
        let sprite = Sprite::new(vec![part], animations).map_err(|error| invalid(place, error))?;
        Ok(sprite.with_size(size))
    }

    pub(super) fn no_animations(&self, root: Json<'a>) -> Diagnostic {
        let hint = match (root.get("parts").is_given(), root.get("anims").is_given()) {
            (true, true) if root.get("anims").written_members().next().is_some() => {
                "a sheet with parts needs `\"DOCTYPE\": \"MULTI_ENTITY_ANIMATION\"`"
            }
            (true, _) => "list them under `anims`",
            (false, _) => "each needs a node with a `name`, a `sheet` and `frames`",
        };
        let message = "the game finds no animation in this sheet";
        rules::EMPTY_SHEET.at(self.findings.place(root), message).with_hint(hint)
    }
}
