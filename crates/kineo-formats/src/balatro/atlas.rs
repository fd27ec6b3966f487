//! Atlases, and the PNG files behind them.

use std::collections::{HashMap, HashSet};

use super::files::tidy;
use super::layer::Sheet;
use super::load::{Loaded, Object, prefixed};
use super::manifest::Manifest;
use super::reader::Reader;
use super::rules;
use crate::lua::Value;
use crate::rules::{IMAGE_ELSEWHERE, MISSING_IMAGE};
use crate::{Diagnostic, Images, Location};

pub(super) const SCALES: [&str; 2] = ["assets/1x", "assets/2x"];

/// What an atlas does with the objects that are drawn from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Playback {
    Still,
    Row,
    States,
    Unknown,
}

const TABLES: [(&str, Playback); 4] = [
    ("ASSET_ATLAS", Playback::Still),
    ("ASSET_IMAGES", Playback::Still),
    ("ANIMATION_ATLAS", Playback::Row),
    ("STATE_ATLAS", Playback::States),
];

pub(super) struct Atlas<'a> {
    pub(super) object: &'a Object,
    pub(super) playback: Playback,
    /// The size of a cell at 1x, if it is known.
    pub(super) cell: Option<[f64; 2]>,
    /// Its files, or why it cannot be drawn from.
    pub(super) art: Result<Art<'a>, Diagnostic>,
}

/// The PNG of an atlas, which exists at one scale at least.
pub(super) struct Art<'a> {
    pub(super) written: &'a Value,
    /// For each of [`SCALES`], the path that the atlas asks for.
    pub(super) sought: [String; 2],
    /// For each of [`SCALES`], the file with its real path.
    pub(super) files: [Option<(&'a str, &'a Location)>; 2],
    /// The first of `files` that is there, with its index.
    first: (usize, (&'a str, &'a Location)),
}

impl Art<'_> {
    /// The sheet at the index `scale` of [`SCALES`], or else at the other.
    pub(super) fn sheet(&self, cell: [f64; 2], scale: usize, images: &mut Images) -> Sheet {
        let (scale, (name, file)) = self.files[scale].map_or(self.first, |file| (scale, file));
        let cell = cell.map(|side| side * (scale + 1) as f64);
        Sheet { image: images.add_file(name, file.clone()), cell }
    }
}

impl<'a> Atlas<'a> {
    fn read(reader: &Reader<'a>, object: &'a Object, manifest: &Manifest) -> Self {
        let (playback, cell) = (playback(reader, &object.table), cell(reader, &object.table));
        let art = required(reader, &object.table, "key")
            .and(playback.clone())
            .and(cell.clone())
            .and_then(|_| art(reader, &object.table, manifest));
        let art = art.map_err(|failure| object.standing.weigh(failure));
        Self { object, playback: playback.unwrap_or(Playback::Still), cell: cell.ok(), art }
    }
}

fn required<'a>(reader: &Reader<'a>, atlas: &Value, name: &str) -> Result<&'a Value, Diagnostic> {
    let value = reader.get(atlas, name).ok_or_else(|| {
        let doubt = reader.heap.doubt(&Value { maybe: false, ..atlas.clone() });
        let message = format!("the atlas has no `{name}`, so the game crashes at start-up");
        let hint = "an atlas needs `key`, `path`, `px` and `py`";
        let missing = reader.fault(&rules::INVALID_ATLAS, atlas, message).with_hint(hint);
        doubt.map_or(missing, |span| reader.unknown(span, "the atlas"))
    })?;
    match value.is_unknown() {
        true => Err(reader.unknown(value.span, &format!("the `{name}` of the atlas"))),
        false => Ok(value),
    }
}

fn playback(reader: &Reader<'_>, atlas: &Value) -> Result<Playback, Diagnostic> {
    let Some(written) = reader.get(atlas, "atlas_table") else { return Ok(Playback::Still) };
    let name = written.text().unwrap_or_default();
    let known = TABLES.iter().find(|(own, _)| *own == name).map(|&(_, playback)| playback);
    known.or(written.is_unknown().then_some(Playback::Unknown)).ok_or_else(|| {
        let message = format!("the game has no table {written}, so it crashes at start-up");
        let hint = "use `ASSET_ATLAS`, `ANIMATION_ATLAS` or `STATE_ATLAS`";
        let finding = reader.fault(&rules::INVALID_ATLAS, written, message).with_hint(hint);
        finding.suggesting(name, TABLES.map(|(name, _)| name))
    })
}

fn cell(reader: &Reader<'_>, atlas: &Value) -> Result<[f64; 2], Diagnostic> {
    let side = |name| {
        let written = required(reader, atlas, name)?;
        written.number().filter(|&pixels| pixels >= 1.0).ok_or_else(|| {
            let message = format!("`{name}` is {written}, so nothing can be drawn from this atlas");
            let hint = "it is the size of a cell in the 1x image: 71 by 95 for a card";
            reader.fault(&rules::INVALID_ATLAS, written, message).with_hint(hint)
        })
    };
    Ok([side("px")?, side("py")?])
}

fn art<'a>(reader: &Reader<'a>, atlas: &Value, manifest: &Manifest) -> Result<Art<'a>, Diagnostic> {
    let (files, written) = (reader.files, required(reader, atlas, "path")?);
    let by_language =
        ["default", "en-us"].iter().find_map(|language| reader.get(written, language));
    let written =
        by_language.or(reader.heap.pairs(written).next().map(|it| &it.1)).unwrap_or(written);
    let path =
        written.text().ok_or_else(|| reader.unknown(written.span, "the path of the atlas"))?;
    let elsewhere = || {
        let message = format!("`{path}` is not among the mod's files");
        reader.fault(&IMAGE_ELSEWHERE, written, message).with_hint("give it with --image")
    };
    let [Some(small), Some(large)] = SCALES.map(|scale| tidy(&format!("{scale}/{path}"))) else {
        return Err(elsewhere());
    };
    let sought = [small, large];
    let found = sought
        .each_ref()
        .map(|path| files.spelling(path).and_then(|it| Some((it, files.file(it)?))));
    match found {
        [None, None] if manifest.main.is_none() && files.spelling("assets").is_none() => {
            Err(elsewhere())
        }
        [None, None] => {
            let message = format!(
                "`{path}` is in neither `assets/1x` nor `assets/2x`, so the game crashes at start-up"
            );
            let finding = reader.fault(&MISSING_IMAGE, written, message);
            Err(finding
                .with_hint("add it at both scales")
                .suggesting(path, reader.searchable(files.below(SCALES[0]))))
        }
        [Some(file), _] | [_, Some(file)] => {
            let first = (usize::from(found[0].is_none()), file);
            Ok(Art { written, sought, files: found, first })
        }
    }
}

/// All atlases of a mod.
pub(super) struct Atlases<'a> {
    pub(super) all: Vec<Atlas<'a>>,
    /// The first of each key, which is the one that counts.
    by_key: HashMap<&'a str, usize>,
    /// Whether there may be more, whose keys are unknown.
    incomplete: bool,
    /// The keys that code which is not at hand may have made atlases of.
    handed_over: HashSet<String>,
    prefix: &'a str,
}

impl<'a> Atlases<'a> {
    pub(super) fn read(reader: &Reader<'a>, loaded: &'a Loaded, manifest: &'a Manifest) -> Self {
        let objects = loaded.objects.iter().filter(|object| object.is("Atlas"));
        let all: Vec<_> = objects.map(|object| Atlas::read(reader, object, manifest)).collect();
        let mut incomplete = loaded.hidden_atlas || manifest.main.is_none();
        let mut by_key = HashMap::new();
        for (at, atlas) in all.iter().enumerate() {
            let key = reader.heap.field(&atlas.object.table, "key");
            incomplete |= key.is_unknown();
            by_key.entry(key.text().unwrap_or_default()).or_insert(at);
        }
        let prefix = &manifest.prefix;
        let texts = loaded.escaped.iter().filter_map(Value::text);
        let handed_over = texts.map(|text| prefixed(prefix, text)).collect();
        Self { all, by_key, incomplete, handed_over, prefix }
    }

    pub(super) fn get(&self, key: &str) -> Option<&Atlas<'a>> {
        self.by_key.get(key).map(|&at| &self.all[at])
    }

    /// The atlas that `card` names with `key`, or why its image cannot be had.
    pub(super) fn find(
        &self,
        reader: &Reader<'_>,
        card: &Object,
        key: Option<&Value>,
    ) -> Result<&Atlas<'a>, Diagnostic> {
        let elsewhere = |at: &Value, message: String| {
            reader.fault(&IMAGE_ELSEWHERE, at, message).with_hint("give its sheet with --image")
        };
        let key = key
            .ok_or_else(|| elsewhere(&card.table, "the card names no atlas of this mod".into()))?;
        let name = key.text().ok_or_else(|| reader.unknown(key.span, "the atlas"))?;
        let bare = name.strip_prefix(self.prefix).and_then(|rest| rest.strip_prefix('_'));
        // What another mod's class does about prefixes is not known.
        let guess = bare.filter(|_| card.class.is_none()).and_then(|bare| self.get(bare));
        if let Some(atlas) = self.get(name).or(guess) {
            return Ok(atlas);
        }
        let forgot_prefix = self.get(&prefixed(self.prefix, name)).is_some();
        let is_own = card.class.is_some_and(|class| class.name != "GameObject")
            && (bare.is_some() || forgot_prefix)
            && !(self.incomplete || self.handed_over.contains(name));
        if !is_own {
            return Err(elsewhere(key, format!("the atlas `{name}` is not one of this mod's")));
        }
        let message =
            format!("there is no atlas `{name}`, so the game crashes on showing the card");
        let finding = reader.fault(&rules::UNKNOWN_ATLAS, key, message);
        let keys = self
            .all
            .iter()
            .filter_map(|atlas| reader.heap.field(&atlas.object.table, "key").text());
        let keys = keys.filter_map(|key| key.strip_prefix(self.prefix)?.strip_prefix('_'));
        Err(card.standing.weigh(match bare {
            Some(bare) => finding
                .with_hint("declare it with `SMODS.Atlas`; for the game's or another mod's, add `prefix_config = { atlas = false }`")
                .suggesting(bare, reader.searchable(keys)),
            None => finding.with_hint(format!("no prefix is added here, so write `{}_{name}`", self.prefix)),
        }))
    }
}
