//! What was read from one input.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use kineo::{Grid, LayerId, Player, Sprite, Time};

use crate::diagnostic::listed;
use crate::limits::FrameBudget;
use crate::options::Setting;
use crate::{Diagnostic, Images, Location, Place, rules};

/// The sprites of a file, a mod or an archive, with their images.
pub struct Document {
    /// The sprites, including those that could not be built.
    pub entries: Vec<Entry>,
    /// The images that they refer to.
    pub images: Images,
    /// Findings that concern no single sprite.
    pub diagnostics: Vec<Diagnostic>,
    /// What was opened.
    pub(crate) input: Location,
    pub(crate) budget: FrameBudget,
    /// The options that a reader had a use for.
    pub(crate) heeded: HashSet<Setting>,
    ids: HashSet<String>,
}

/// One sprite of a document.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its name on the command line, which no other sprite of the document has.
    pub id: String,
    /// Its name for people, which may be empty.
    pub name: String,
    /// The kind of definition that it came from, such as `spïn` or `multi-entity`.
    pub format: &'static str,
    /// Where it is defined.
    pub place: Place,
    /// The sprite, or why it could not be built.
    pub sprite: Result<Arc<Sprite>, Diagnostic>,
    /// Labelled facts about the definition that the model does not hold.
    pub facts: Vec<(&'static str, String)>,
    /// Findings about this sprite alone.
    pub diagnostics: Vec<Diagnostic>,
    /// Where its layers were written.
    pub origins: Vec<Origin>,
    /// Whether its definition has a single direction, so that any second facing is its mirror image.
    pub turns_by_mirroring: bool,
    /// Whether it is listed. One that is not can still be chosen by its id.
    pub listed: bool,
    /// Whether the blank frames at its end are still to be dropped. If so, pass that on to
    /// [`Film::drop_blank_tail`](kineo_render::Film::drop_blank_tail).
    pub drop_blank_tail: bool,
}

/// Where a layer was written, and how its sheet is cut.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The layer.
    pub layer: LayerId,
    /// The value that chose its cells.
    pub place: Place,
    /// The value that chose each frame's cell, where they have one each. May be empty.
    pub frames: Vec<Place>,
    /// The grid that its cells lie on, if they lie on one.
    pub grid: Option<Grid>,
    /// The time of which its definition's holds are multiples, if it counts in holds.
    pub unit: Option<Time>,
}

impl Entry {
    pub(crate) fn new(
        id: impl Into<String>,
        format: &'static str,
        place: impl Into<Place>,
        sprite: Result<Sprite, Diagnostic>,
    ) -> Self {
        Self {
            id: id.into(),
            name: String::new(),
            format,
            place: place.into(),
            sprite: sprite.map(Arc::new),
            facts: Vec::new(),
            diagnostics: Vec::new(),
            origins: Vec::new(),
            turns_by_mirroring: false,
            listed: true,
            drop_blank_tail: false,
        }
    }

    /// A player at the start of the animation called `name`, or of the first.
    pub fn player(&self, name: Option<&str>) -> Result<Player, Diagnostic> {
        let started = Player::starting(self.sprite.clone()?, self.animation(name)?);
        Ok(started.map_err(kineo_render::Error::from)?)
    }

    /// The name of the first animation that looks different from different directions.
    pub fn first_with_facings(&self) -> Option<&str> {
        let mut animations = self.sprite.as_ref().ok()?.animations().iter();
        animations.find(|animation| animation.compass.facings() > 1).map(|found| &found.name[..])
    }

    /// The index of the animation called `name`, or of the first if no name is given.
    pub fn animation(&self, name: Option<&str>) -> Result<usize, Diagnostic> {
        let sprite = self.sprite.clone()?;
        let Some(name) = name else { return Ok(0) };
        sprite.find(name).ok_or_else(|| {
            let names = sprite.animations().iter().map(|animation| &animation.name);
            let message = format!("sprite `{}` has no animation `{name}`", self.id);
            let hint = format!("its animations are {}", listed(names.clone()));
            rules::UNKNOWN_NAME.at(Place::Nowhere, message).with_hint(hint).suggesting(name, names)
        })
    }
}

impl Document {
    pub(crate) fn new(input: Location) -> Self {
        Self {
            entries: Vec::new(),
            images: Images::default(),
            diagnostics: Vec::new(),
            input,
            budget: FrameBudget::default(),
            heeded: HashSet::new(),
            ids: HashSet::new(),
        }
    }

    /// Adds a sprite. If its id is taken, a number is put after it.
    pub(crate) fn add(&mut self, mut entry: Entry) {
        let wanted = entry.id.clone();
        for number in 2.. {
            if self.ids.insert(entry.id.clone()) {
                break;
            }
            // Counting from the position keeps many equal ids from costing their square.
            let number = if number < 10 { number } else { number + self.entries.len() };
            entry.id = format!("{wanted}~{number}");
        }
        self.entries.push(entry);
    }

    /// The sprites that are listed.
    pub fn listed(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.entries.iter().filter(|entry| entry.listed)
    }

    /// The files on disk that the document refers to, or that have been read for it so far.
    pub fn files(&self) -> Vec<PathBuf> {
        self.input.used()
    }

    /// The paths on disk at which a file was sought in vain. One that appears there may change
    /// the document.
    pub fn missed(&self) -> Vec<PathBuf> {
        self.input.missed()
    }

    /// The sprite with this id, name or end of an id; with `None`, the only sprite.
    pub fn choose(&self, wanted: Option<&str>) -> Result<&Entry, Diagnostic> {
        let found = wanted.map_or_else(|| self.listed().collect(), |wanted| self.matching(wanted));
        let ids = self.listed().map(|entry| &entry.id);
        let unknown = |message: String| rules::UNKNOWN_NAME.at(Place::Nowhere, message);
        match (&found[..], wanted) {
            ([only], _) => Ok(only),
            ([], _) if self.listed().next().is_none() => Err(self.emptiness()),
            ([], Some(wanted)) => {
                let tails = self
                    .listed()
                    .map(|entry| entry.id.rsplit(SEPARATORS).next().unwrap_or_default());
                Err(unknown(format!("there is no sprite `{wanted}`"))
                    .with_hint(format!("the sprites are {}", listed(ids.clone())))
                    .suggesting(wanted, ids.map(String::as_str).chain(tails)))
            }
            (several, _) => {
                let which =
                    wanted.map(|wanted| format!(" that match `{wanted}`")).unwrap_or_default();
                let ids = listed(several.iter().map(|entry| &entry.id));
                Err(unknown(format!("there are {} sprites{which}", several.len()))
                    .with_hint(format!("choose one with --sprite: {ids}")))
            }
        }
    }

    /// Says that the document has no sprites.
    pub fn emptiness(&self) -> Diagnostic {
        rules::NO_SPRITES
            .at(&self.input, format!("`{}` holds no sprites", self.input.path().display()))
    }

    /// The sprites that fit `wanted` in the most exact way that any does.
    fn matching(&self, wanted: &str) -> Vec<&Entry> {
        let lower = wanted.to_lowercase();
        let is_tail = |entry: &Entry| {
            let id = entry.id.to_lowercase();
            id.strip_suffix(&lower)
                .is_some_and(|head| head.is_empty() || head.ends_with(SEPARATORS))
        };
        let ways: [&dyn Fn(&Entry) -> bool; 4] = [
            &|entry| entry.id == wanted,
            &|entry| entry.listed && entry.name.to_lowercase() == lower,
            &|entry| entry.listed && is_tail(entry),
            &is_tail,
        ];
        let fitting =
            ways.iter().map(|fits| self.entries.iter().filter(|entry| fits(entry)).collect());
        fitting.into_iter().find(|found: &Vec<_>| !found.is_empty()).unwrap_or_default()
    }
}

/// The characters that divide an id into words.
const SEPARATORS: [char; 4] = ['-', '_', '.', '/'];

/// Reports a rule of the model that the values written at `place` break.
pub(crate) fn invalid(place: impl Into<Place>, error: kineo::Error) -> Diagnostic {
    let too_large = matches!(error, kineo::Error::TooManyCells { .. } | kineo::Error::TooLong);
    let rule = if too_large { &rules::TOO_LARGE } else { &rules::INVALID_VALUE };
    rule.at(place, error.to_string())
}
