//! Turning resources into sprites.

mod masks;
mod sheet;
mod ship;
mod spin;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use kineo::{Compass, ImageId, Sector, Sprite};
use rayon::prelude::*;

use super::codec::Image;
use super::library::{Library, Loaded};
use super::record::{Pace, Record, Shan, Spin, Word};
use super::resource::{Code, Data, Key, Resource};
use super::rules::{OUT_OF_RANGE, UNSUPPORTED};
use crate::document::invalid;
use crate::{Diagnostic, Document, Entry, Options, Origin, Severity};

/// Adds an entry for each record and image of the input.
pub(super) fn add(library: &Library, options: &Options, document: &mut Document) {
    let mut builder = Builder {
        library,
        options,
        document,
        paces: Pace::of_all(library),
        images: HashMap::new(),
        used: HashSet::new(),
    };
    for code in [Code::SPIN, Code::SHAN] {
        for record in library.of_type(code) {
            // A plug-in may replace only the image of one of the game's sprites.
            if record.own || shows_own_image(record, library) {
                builder.add(record);
            }
        }
    }
    let images = Code::IMAGES.into_iter().flat_map(|code| library.of_type(code));
    images.filter(|image| image.own).for_each(|image| builder.add(image));
}

fn shows_own_image(Loaded { resource, .. }: &Loaded, library: &Library) -> bool {
    let references = match resource.key.code {
        Code::SPIN => Spin::read(resource).map(|spin| vec![spin.reference]),
        _ => Shan::read(resource).map(|ship| ship.layers().map(|layer| layer.reference).collect()),
    };
    references.into_iter().flatten().any(|reference| {
        library.images(reference.image.value, &resource.key).next().is_some_and(|image| image.own)
    })
}

/// Reports the resources that cannot be read, and the images that cannot be decoded.
pub(super) fn damage(resources: &[Resource]) -> Vec<Diagnostic> {
    let damage = |resource: &Resource| match &resource.data {
        Data::Broken(cause) => Some(cause.clone()),
        _ if !Code::IMAGES.contains(&resource.key.code) => None,
        _ => Image::new(&Arc::new(resource.clone())).and_then(|image| image.verify()).err(),
    };
    resources.par_iter().filter_map(damage).filter(|found| *found.rule != UNSUPPORTED).collect()
}

/// What the sprites of one document share while they are built.
struct Builder<'a> {
    library: &'a Library,
    options: &'a Options,
    document: &'a mut Document,
    paces: HashMap<i64, Pace>,
    /// The images that are in the document, by their resource and that of their mask.
    images: HashMap<(Key, Option<Key>), ImageId>,
    /// The images that a record of the input uses.
    used: HashSet<Key>,
}

/// What is learnt about a sprite while it is built, and is kept even if that fails.
#[derive(Default)]
struct Notes {
    facts: Vec<(&'static str, String)>,
    diagnostics: Vec<Diagnostic>,
    origins: Vec<Origin>,
    /// The images that it uses.
    used: Vec<Key>,
}

impl Notes {
    /// Warns if `word`, which is the record's `what`, lies outside `range`.
    fn expect(&mut self, record: &Record<'_>, word: Word, what: &str, range: [i16; 2]) {
        let ([least, most], value) = (range, word.value);
        if !(least..=most).contains(&value) {
            let message = format!("the {what} is {value}, which the game cannot use");
            let finding = OUT_OF_RANGE.at(record.place(word.offset), message);
            let hint = format!("it runs from {least} to {most}");
            self.diagnostics.push(finding.with_hint(hint).with_severity(Severity::Warning));
        }
    }
}

impl Builder<'_> {
    fn add(&mut self, Loaded { resource, own }: &Loaded) {
        let (key, mut notes) = (&resource.key, Notes::default());
        let sprite = match key.code {
            Code::SPIN => self.spin(resource, &mut notes),
            Code::SHAN => self.ship(resource, &mut notes),
            _ => self.image(resource, &mut notes),
        };
        let Notes { mut facts, diagnostics, origins, used } = notes;
        facts.extend(key.attributes.iter().map(|(_, value)| ("namespace", value.clone())));
        self.document.add(Entry {
            name: resource.name.clone(),
            facts,
            diagnostics,
            origins,
            listed: *own && !self.used.contains(key),
            ..Entry::new(key.sprite_id(), key.code.names().0, resource.place(), sprite)
        });
        if *own {
            self.used.extend(used);
        }
    }
}

/// Divides the circle among `count` frames as the game does: frame 0 points up, and each one shows
/// from its own heading until the next.
fn headings(count: u32) -> Compass {
    let sector = |frame| {
        let bearing = f64::from(frame) * 360.0 / f64::from(count);
        Sector { bearing, start: bearing, owns_start: true }
    };
    Compass::new((0..count).map(sector).collect(), count as usize / 2).unwrap_or_default()
}

/// The sprite of `resource`, or the rule of the model that it breaks.
fn finished(
    sprite: Result<Sprite, kineo::Error>,
    resource: &Resource,
) -> Result<Sprite, Diagnostic> {
    sprite.map_err(|error| invalid(resource.place(), error))
}
