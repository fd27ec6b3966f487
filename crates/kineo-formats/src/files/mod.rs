//! One way to reach files, whether they lie on disk, in a zip archive or in memory.

mod archive;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use archive::Archive;

use crate::{Diagnostic, Place, Source, limits, rules};

/// A file or a folder, which need not exist.
#[derive(Clone)]
pub struct Location {
    /// The path that users know it by. A member of an archive lies below the archive's own path.
    path: PathBuf,
    archive: Option<Arc<Archive>>,
    /// The files on disk that were read or referred to through this location and its relatives.
    used: Arc<Mutex<BTreeSet<PathBuf>>>,
    /// The files on disk that were sought in the same way, and not found.
    missed: Arc<Mutex<BTreeSet<PathBuf>>>,
}

/// An open file.
pub(crate) trait Stream: io::BufRead + Seek + Send {}
impl<T: io::BufRead + Seek + Send> Stream for T {}

impl Location {
    /// A path on disk.
    pub fn on_disk(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), archive: None, used: Arc::default(), missed: Arc::default() }
    }

    /// A folder that holds the given files, named by their paths within it.
    pub fn in_memory(
        files: impl IntoIterator<Item = (impl Into<PathBuf>, impl Into<Vec<u8>>)>,
    ) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path.into(), bytes.into()));
        Self { archive: Some(Arc::new(Archive::of(files))), ..Self::on_disk("") }
    }

    /// The path that users know it by.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What `relative` names from this folder. It may lead anywhere, unlike with `inside`.
    pub fn join(&self, relative: impl AsRef<Path>) -> Self {
        let path = self.path.join(relative);
        self.at(if self.archive.is_some() { without_dots(&path) } else { path })
    }

    /// The files on disk that were read or referred to through this location and those made from it.
    pub fn used(&self) -> Vec<PathBuf> {
        self.used.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    /// The paths on disk at which this location and those made from it sought a file in vain.
    pub(crate) fn missed(&self) -> Vec<PathBuf> {
        self.missed.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    /// Another path on disk, whose use is recorded with this one's.
    pub(crate) fn elsewhere(&self, path: &Path) -> Self {
        Self { archive: None, ..self.at(path.to_owned()) }
    }

    /// What a path written in a stranger's file names below this folder, with either kind of slash.
    /// `None` if it leads out of the folder.
    pub(crate) fn inside(&self, written: &str) -> Option<Self> {
        let relative = without_dots(Path::new(&written.replace('\\', "/")));
        let below = relative.components().all(|part| matches!(part, Component::Normal(_)));
        below.then(|| self.join(relative))
    }

    /// The existing file or folder that [`Self::inside`] names if letter case is ignored.
    pub(crate) fn find(&self, written: &str) -> Option<Self> {
        let sought = self.inside(written)?;
        if sought.is_file() {
            return Some(sought);
        }
        sought.path.strip_prefix(&self.path).ok()?.iter().try_fold(self.clone(), |folder, name| {
            let name = name.to_string_lossy();
            let mut alike = folder.children();
            alike.retain(|child| child.name().to_lowercase() == name.to_lowercase());
            alike.into_iter().min_by_key(|child| child.name() != name)
        })
    }

    /// The folder that holds it, if there is one.
    pub(crate) fn parent(&self) -> Option<Self> {
        if let Some(archive) = &self.archive {
            return self.path.parent().filter(|up| archive.holds(up)).map(|up| self.at(up.into()));
        }
        let path = match self.path.file_name() {
            Some(_) => self.path.clone(),
            None => self.on_disk_path().canonicalize().ok()?,
        };
        path.parent().map(|parent| self.at(parent.to_owned()))
    }

    /// The last part of its path.
    pub(crate) fn name(&self) -> String {
        let named = match self.path.file_name() {
            None if self.archive.is_none() => {
                &self.on_disk_path().canonicalize().unwrap_or_default()
            }
            _ => &self.path,
        };
        named.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Its name without the last extension.
    pub(crate) fn stem(&self) -> String {
        Path::new(&self.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Whether its name ends with `.` and `extension`, in any letter case.
    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// Its path from `folder`, with forward slashes; its whole path if it lies elsewhere.
    pub(crate) fn relative_to(&self, folder: &Self) -> String {
        let relative = self.path.strip_prefix(&folder.path).unwrap_or(&self.path);
        relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// Whether it lies in an archive or in memory, and not on disk.
    pub(crate) fn is_archived(&self) -> bool {
        self.archive.is_some()
    }

    /// Whether it is a file. One that is sought and found counts as used, even if it is never opened.
    pub(crate) fn is_file(&self) -> bool {
        if let Some(archive) = &self.archive {
            return archive.has_file(&self.path);
        }
        let found = self.path.metadata().map(|metadata| metadata.is_file());
        let found = found.inspect_err(|_| self.note_missed()).unwrap_or(false);
        if found {
            self.note_used();
        }
        found
    }

    /// Records that the input refers to this file, so that nothing is written over it.
    pub(crate) fn note_used(&self) {
        if self.archive.is_none() {
            self.used.lock().unwrap_or_else(PoisonError::into_inner).insert(self.path.clone());
        }
    }

    /// Records that a file was sought here in vain.
    pub(crate) fn note_missed(&self) {
        if self.archive.is_none() {
            self.missed.lock().unwrap_or_else(PoisonError::into_inner).insert(self.path.clone());
        }
    }

    pub(crate) fn is_folder(&self) -> bool {
        match &self.archive {
            Some(archive) => archive.below(&self.path).next().is_some(),
            None => self.on_disk_path().is_dir(),
        }
    }

    /// The files and folders directly in this folder, sorted.
    pub(crate) fn children(&self) -> Vec<Self> {
        let names: BTreeSet<_> = match &self.archive {
            Some(archive) => archive
                .below(&self.path)
                .flat_map(|path| path.iter().take(1))
                .map(Into::into)
                .collect(),
            None => self
                .on_disk_path()
                .read_dir()
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.file_name())
                .collect(),
        };
        names.into_iter().map(|name| self.join(name)).collect()
    }

    /// All files below this folder, sorted, but for hidden ones and what macOS adds to archives.
    /// Links to folders are not followed, since they can lead in circles.
    pub(crate) fn files(&self) -> Result<Vec<Self>, Diagnostic> {
        let litter = |name: &std::ffi::OsStr| {
            name == "__MACOSX" || name.as_encoded_bytes().starts_with(b".")
        };
        if let Some(archive) = &self.archive {
            let kept = archive.below(&self.path).filter(|path| !path.iter().any(litter));
            return Ok(kept.map(|path| self.join(path)).collect());
        }
        let (root, mut files) = (self.on_disk_path(), Vec::new());
        let walk = walkdir::WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !litter(entry.file_name())) {
            let entry = entry.map_err(|error| self.unreadable(error))?;
            if entry.file_type().is_file() || (entry.path_is_symlink() && entry.path().is_file()) {
                files.push(self.join(entry.path().strip_prefix(root).unwrap_or(entry.path())));
                limits::within(files.len(), limits::FILES, "files", self)?;
            }
        }
        Ok(files)
    }

    /// The length of the file in bytes.
    pub(crate) fn length(&self) -> Result<u64, Diagnostic> {
        let length = match &self.archive {
            Some(archive) => archive.length(&self.path),
            None => self.path.metadata().map(|metadata| metadata.len()),
        };
        length.map_err(|error| self.unreadable(error))
    }

    /// Opens the file, to read parts of it.
    pub(crate) fn open(&self) -> Result<Box<dyn Stream>, Diagnostic> {
        if self.archive.is_some() {
            return Ok(Box::new(Cursor::new(self.bytes()?)));
        }
        Ok(Box::new(BufReader::new(self.open_on_disk().map_err(|error| self.unreadable(error))?)))
    }

    /// At most the first `count` bytes of the file.
    pub(crate) fn head(&self, count: u64) -> Result<Vec<u8>, Diagnostic> {
        let mut bytes = Vec::with_capacity(count.min(self.length()?) as usize);
        let read = match &self.archive {
            Some(archive) => archive.read(&self.path, count, &mut bytes),
            None => self.open_on_disk().and_then(|file| file.take(count).read_to_end(&mut bytes)),
        };
        read.map(|_| bytes).map_err(|error| self.unreadable(error))
    }

    /// The whole file.
    pub(crate) fn bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        limits::within(self.length()?, limits::FILE_BYTES, "bytes", self)?;
        self.head(limits::FILE_BYTES)
    }

    /// The whole file as text.
    pub(crate) fn text(&self) -> Result<Arc<Source>, Diagnostic> {
        limits::within(self.length()?, limits::TEXT_BYTES, "bytes of text", self)?;
        Ok(Source::new(&self.path, decode(&self.head(limits::TEXT_BYTES)?)))
    }

    /// A zip archive as the folder that it holds; anything else as it is.
    pub(crate) fn unzipped(self) -> Result<Self, Diagnostic> {
        if !self.is_file() || !matches!(&self.head(4)?[..], b"PK\x03\x04" | b"PK\x05\x06") {
            return Ok(self);
        }
        Ok(Self { archive: Some(Arc::new(Archive::zip(&self)?)), ..self })
    }

    fn at(&self, path: PathBuf) -> Self {
        let (used, missed) = (Arc::clone(&self.used), Arc::clone(&self.missed));
        Self { path, archive: self.archive.clone(), used, missed }
    }

    /// The parent of a bare file name is empty, which the system does not take for a folder.
    fn on_disk_path(&self) -> &Path {
        if self.path.as_os_str().is_empty() { Path::new(".") } else { &self.path }
    }

    fn open_on_disk(&self) -> io::Result<File> {
        self.note_used();
        // Opening a pipe or a device could block for ever.
        if !self.path.metadata()?.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        File::open(&self.path)
    }

    fn unreadable(&self, error: impl std::fmt::Display) -> Diagnostic {
        rules::UNREADABLE.at(self, format!("cannot read `{}`: {error}", self.path.display()))
    }
}

impl From<&Location> for Place {
    fn from(location: &Location) -> Self {
        location.path().into()
    }
}

impl std::fmt::Debug for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.path.fmt(f)
    }
}

/// Bytes as text: UTF-8, unless a byte order mark says UTF-16.
pub(crate) fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Resolves `.` and `..` by spelling alone. A `..` with nothing before it stays.
fn without_dots(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if resolved.file_name().is_some() => _ = resolved.pop(),
            _ => resolved.push(part),
        }
    }
    resolved
}
