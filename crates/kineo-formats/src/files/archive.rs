//! Files that are not on disk: the members of a zip archive, or bytes in memory.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;

use super::{Location, Stream};
use crate::{Diagnostic, limits};

pub(super) struct Archive {
    root: PathBuf,
    members: BTreeMap<PathBuf, Member>,
    zip: Option<Mutex<ZipArchive<Box<dyn Stream>>>>,
}

enum Member {
    Packed { index: usize, length: u64 },
    Plain(Vec<u8>),
}

impl Archive {
    pub(super) fn of(files: impl Iterator<Item = (PathBuf, Vec<u8>)>) -> Self {
        let members = files.map(|(path, bytes)| (path, Member::Plain(bytes))).collect();
        Self { root: PathBuf::new(), members, zip: None }
    }

    /// Reads the index of a zip file. Members whose names lead out of it are left out.
    pub(super) fn zip(file: &Location) -> Result<Self, Diagnostic> {
        let mut zip = ZipArchive::new(file.open()?).map_err(|error| file.unreadable(error))?;
        limits::within(zip.len(), limits::FILES, "files", file)?;
        let (mut members, mut total) = (BTreeMap::new(), 0_u64);
        for index in 0..zip.len() {
            let member = zip.by_index_raw(index).map_err(|error| file.unreadable(error))?;
            total = total.saturating_add(member.size());
            if let Some(name) = member.enclosed_name().filter(|_| member.is_file()) {
                let path = file.path.join(super::without_dots(&name));
                members.insert(path, Member::Packed { index, length: member.size() });
            }
        }
        limits::within(total, limits::ARCHIVE_BYTES, "unpacked bytes", file)?;
        Ok(Self { root: file.path.clone(), members, zip: Some(Mutex::new(zip)) })
    }

    /// Whether `path` is the archive's top folder or lies below it.
    pub(super) fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.root)
    }

    pub(super) fn has_file(&self, path: &Path) -> bool {
        self.members.contains_key(path)
    }

    /// The paths, from `folder`, of all files below it.
    pub(super) fn below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let later = self.members.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
        later.map_while(move |(path, _)| path.strip_prefix(folder).ok())
    }

    pub(super) fn length(&self, path: &Path) -> io::Result<u64> {
        Ok(match self.members.get(path).ok_or(io::ErrorKind::NotFound)? {
            Member::Packed { length, .. } => *length,
            Member::Plain(bytes) => bytes.len() as u64,
        })
    }

    /// Appends at most `count` bytes of a member, and never more than the index promised.
    pub(super) fn read(&self, path: &Path, count: u64, into: &mut Vec<u8>) -> io::Result<usize> {
        match (self.members.get(path), &self.zip) {
            (Some(Member::Plain(bytes)), _) => bytes.take(count).read_to_end(into),
            (Some(&Member::Packed { index, length }), Some(zip)) => {
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                // Asking for one byte more reaches the end, where the checksum is compared.
                zip.by_index(index)?.take(count.min(length + 1)).read_to_end(into)
            }
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }
}
