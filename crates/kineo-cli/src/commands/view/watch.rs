//! Noticing saves.
//!
//! Folders are watched, never files: many editors save by renaming a new file over the old one,
//! and a watch on the old one would end with it.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use kineo_formats::{Diagnostic, Place, rules};
use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, EventKindMask, RecursiveMode, Watcher};

use super::snapshot::{Latest, Snapshot, Subject};
use crate::report;

/// A save is several steps, and is taken to be over after this much quiet.
const QUIET: Duration = Duration::from_millis(15);
/// How long a reading is put off while changes keep coming.
const LONGEST_WAIT: Duration = Duration::from_millis(400);
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// The paths that matter to a snapshot. All are absolute, with links resolved.
#[derive(Default)]
struct Interest {
    /// Folders in which anything but a hidden file matters.
    trees: BTreeSet<PathBuf>,
    /// Files elsewhere and the folders that lead to them, in lower case. They need not exist.
    paths: BTreeSet<PathBuf>,
    /// The nearest existing folder above each tree, and above each file elsewhere.
    folders: BTreeSet<PathBuf>,
}

impl Interest {
    /// Adds what `snapshot` read or sought, and says whether that takes more folders to watch.
    /// Nothing is taken away: a reading that stopped at a fault has seen only some of the files.
    fn extend(&mut self, subject: &Subject, snapshot: &Snapshot) -> bool {
        let before = self.trees.len() + self.folders.len();
        let Subject { path: input, options } = subject;
        let named = [input].into_iter().chain(&options.with);
        let named: Vec<_> = named.chain(&options.image).chain(&options.cut.mask).collect();
        let resolved = named.iter().flat_map(|path| path.canonicalize());
        self.trees.extend(resolved.filter(|path| path.is_dir()));

        let (read, mut missed) = snapshot
            .document()
            .map(|document| (document.files(), document.missed()))
            .unwrap_or_default();
        // Readers look for a manifest in every folder above the input, up to the root of the disk.
        let input = in_real_folder(input).unwrap_or_default();
        let far_above =
            |path: PathBuf| input.ancestors().skip(2).any(|up| Some(up) == path.parent());
        missed.retain(|path| !in_real_folder(path).is_some_and(far_above));

        for path in named.into_iter().chain(&read).chain(&missed) {
            // A link can be replaced, and so can the file that it leads to.
            for path in [in_real_folder(path), path.canonicalize().ok()].into_iter().flatten() {
                self.add(&path);
            }
        }
        self.trees.len() + self.folders.len() > before
    }

    fn add(&mut self, path: &Path) {
        if !self.in_tree(path)
            && let Some(folder) = path.ancestors().skip(1).find(|above| above.is_dir())
        {
            let steps = path.ancestors().take_while(|&step| step != folder);
            self.paths.extend(steps.chain([folder]).map(lower_case));
            self.folders.insert(folder.to_owned());
        }
    }

    fn watches(&self, folder: &Path) -> bool {
        self.trees.contains(folder) || self.folders.contains(folder)
    }

    fn in_tree(&self, path: &Path) -> bool {
        let hidden = |part: Component<'_>| part.as_os_str().as_encoded_bytes().starts_with(b".");
        let mut below = self.trees.iter().flat_map(|tree| path.strip_prefix(tree));
        below.any(|rest| !rest.as_os_str().is_empty() && !rest.components().any(hidden))
    }

    fn concerns(&self, event: &Event) -> bool {
        let renamed = matches!(event.kind, EventKind::Modify(ModifyKind::Name(_)));
        let touched = event.kind.is_modify() && !renamed;
        let matters = |path: &PathBuf| {
            let wanted = self.in_tree(path) || self.paths.contains(&lower_case(path));
            // A folder's time changes with every file in it, and those speak for themselves.
            wanted && !(touched && path.is_dir())
        };
        event.need_rescan() || event.paths.iter().any(matters)
    }
}

/// `path` with the links and dots in its folders resolved, as far as those exist.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let resolve =
        |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().skip(1).find_map(resolve)
}

/// Readers find an image whatever the case of its name, so a watch must too.
fn lower_case(path: &Path) -> PathBuf {
    path.to_string_lossy().to_lowercase().into()
}

/// A watch on everything that the input was read from.
pub(super) struct Watch {
    interest: Interest,
    poll: bool,
    watcher: Option<Box<dyn Watcher + Send>>,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
}

impl Watch {
    pub(super) fn start(
        subject: &Subject,
        first: &Snapshot,
        poll: bool,
    ) -> Result<Self, Diagnostic> {
        let (sender, events) = mpsc::channel();
        let mut watch = Self { interest: Interest::default(), poll, watcher: None, sender, events };
        watch.interest.extend(subject, first);
        watch.renew()?;
        Ok(watch)
    }

    /// Reads the input again after every change, for ever.
    pub(super) fn follow(mut self, subject: &Subject, latest: &Latest) {
        while let Some(changed) = self.next_change() {
            // A folder that was deleted and made again has lost its watch.
            let mut outdated = changed.iter().any(|path| self.interest.watches(path));
            // A file may change before its folder is watched, so a reading follows each new watch.
            loop {
                if outdated && let Err(problem) = self.renew() {
                    report::error(problem);
                }
                latest.set(Snapshot::read(subject, Some(&latest.get())));
                outdated = self.interest.extend(subject, &latest.get());
                if !outdated {
                    break;
                }
            }
        }
    }

    /// Waits until a save is over, and gives the paths that it touched.
    fn next_change(&self) -> Option<Vec<PathBuf>> {
        let concerns = |event: &Event| self.interest.concerns(event);
        let mut changed = self.events.iter().flatten().find(concerns)?.paths;
        let latest = Instant::now() + LONGEST_WAIT;
        let mut deadline = Instant::now() + QUIET;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(event) = self.events.recv_timeout(left)
        {
            if let Some(event) = event.ok().filter(concerns) {
                changed.extend(event.paths);
                deadline = latest.min(Instant::now() + QUIET);
            }
        }
        Some(changed)
    }

    /// Starts a new watcher before it drops the old one, so that no change falls between them.
    fn renew(&mut self) -> Result<(), Diagnostic> {
        self.watcher = Some(self.new_watcher().map_err(|error| {
            let message = format!("cannot watch for changes: {error}");
            let hint = "--poll needs no help from the system";
            rules::UNREADABLE.at(Place::Nowhere, message).with_hint(hint)
        })?);
        Ok(())
    }

    fn new_watcher(&self) -> notify::Result<Box<dyn Watcher + Send>> {
        // Reading the input would itself be an event, if opening a file were one.
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_follow_symlinks(false)
            .with_poll_interval(POLL_INTERVAL);
        let mut watcher: Box<dyn Watcher + Send> = match self.poll {
            true => Box::new(notify::PollWatcher::new(self.sender.clone(), config)?),
            false => Box::new(notify::RecommendedWatcher::new(self.sender.clone(), config)?),
        };
        // A folder outside the input may have gone since, or be closed to this user.
        for folder in &self.interest.folders {
            _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        for tree in self.interest.trees.iter().filter(|tree| tree.is_dir()) {
            watcher.watch(tree, RecursiveMode::Recursive)?;
        }
        Ok(watcher)
    }
}
