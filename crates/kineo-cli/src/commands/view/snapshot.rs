//! The input as it was when last saved, with the last good form of each sprite that is now broken.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use kineo_formats::{Diagnostic, Document, Entry, Options, Place, Severity, rules};

use super::decoded::{Cache, Decoded};

/// What is previewed, and how it is read.
pub(super) struct Subject {
    pub(super) path: PathBuf,
    pub(super) options: Options,
}

/// One successful reading of the input.
struct Reading {
    document: Document,
    findings: Vec<Diagnostic>,
    cache: Cache,
}

/// A sprite, with the reading that holds its images.
#[derive(Clone)]
pub(super) struct Shown {
    reading: Arc<Reading>,
    index: usize,
    /// Whether it comes from an earlier reading, because a save has broken it since.
    pub(super) stale: bool,
}

impl Shown {
    pub(super) fn entry(&self) -> &Entry {
        &self.reading.document.entries[self.index]
    }

    pub(super) fn images(&self) -> Decoded<'_> {
        Decoded { images: &self.reading.document.images, cache: &self.reading.cache }
    }
}

/// All that the page can be shown between two saves.
pub(super) struct Snapshot {
    /// Goes up by one with each reading.
    pub(super) version: u64,
    pub(super) sprites: Vec<Shown>,
    reading: Result<Arc<Reading>, Diagnostic>,
}

impl Snapshot {
    pub(super) fn read(subject: &Subject, previous: Option<&Self>) -> Self {
        let reading = kineo_formats::open(&subject.path, &subject.options).map(|document| {
            Arc::new(Reading { findings: document.findings(), document, cache: Cache::default() })
        });
        let sprites = reading.iter().flat_map(|reading| {
            let shown = |index| Shown { reading: Arc::clone(reading), index, stale: false };
            (0..reading.document.entries.len()).map(shown)
        });
        let version = previous.map_or(1, |previous| previous.version + 1);
        let mut snapshot = Self { version, sprites: sprites.collect(), reading };
        if let Some(previous) = previous {
            snapshot.keep_last_good(previous);
        }
        snapshot
    }

    pub(super) fn document(&self) -> Result<&Document, Diagnostic> {
        self.reading.as_ref().map(|reading| &reading.document).map_err(Clone::clone)
    }

    /// What `check` would report.
    pub(super) fn findings(&self) -> &[Diagnostic] {
        self.reading.as_ref().map_or_else(std::slice::from_ref, |reading| &reading.findings)
    }

    pub(super) fn sprite(&self, id: &str) -> Result<&Shown, Diagnostic> {
        let found = self.sprites.iter().find(|shown| shown.entry().id == id);
        let message = || format!("there is no sprite `{id}`");
        found.ok_or_else(|| rules::UNKNOWN_NAME.at(Place::Nowhere, message()))
    }

    /// Takes over the sprites that could be played before, and that are now broken or have
    /// vanished along with a new error. One that vanishes without an error was deleted on purpose.
    fn keep_last_good(&mut self, previous: &Self) {
        let ids = self.sprites.iter().map(|shown| shown.entry().id.clone());
        let places: HashMap<_, _> = ids.zip(0..).collect();
        let (mut vanished, mut worse) = (Vec::new(), HashMap::new());
        for (place, old) in previous.sprites.iter().enumerate() {
            let kept = Shown { stale: true, ..old.clone() };
            match places.get(&old.entry().id) {
                _ if old.entry().sprite.is_err() => {}
                Some(&new) if self.sprites[new].entry().sprite.is_err() => self.sprites[new] = kept,
                Some(_) => {}
                None => {
                    let compare =
                        || !errors(self.findings()).is_subset(&errors(&old.reading.findings));
                    if *worse.entry(Arc::as_ptr(&old.reading)).or_insert_with(compare) {
                        vanished.push((place, kept));
                    }
                }
            }
        }
        for (place, kept) in vanished {
            self.sprites.insert(place.min(self.sprites.len()), kept);
        }
    }
}

/// The kinds of error in each file. Lines are left out, since any edit moves them.
fn errors(findings: &[Diagnostic]) -> HashSet<(&str, Option<&Path>)> {
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error);
    errors.map(|error| (error.rule.code, error.place.path())).collect()
}

/// The newest snapshot, which the watcher replaces while requests are answered from it.
pub(super) struct Latest {
    snapshot: Mutex<Arc<Snapshot>>,
    replaced: Condvar,
}

impl Latest {
    pub(super) fn new(first: Snapshot) -> Self {
        Self { snapshot: Mutex::new(Arc::new(first)), replaced: Condvar::new() }
    }

    pub(super) fn get(&self) -> Arc<Snapshot> {
        Arc::clone(&self.snapshot.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn set(&self, snapshot: Snapshot) {
        *self.snapshot.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(snapshot);
        self.replaced.notify_all();
    }

    /// Waits for a snapshot other than the one of this version, but no longer than `patience`.
    pub(super) fn after(&self, version: u64, patience: Duration) -> Option<Arc<Snapshot>> {
        let current = self.snapshot.lock().unwrap_or_else(PoisonError::into_inner);
        let waited =
            self.replaced.wait_timeout_while(current, patience, |now| now.version == version);
        let (current, _) = waited.unwrap_or_else(PoisonError::into_inner);
        (current.version != version).then(|| Arc::clone(&current))
    }
}
