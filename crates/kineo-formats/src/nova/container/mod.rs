//! The files that hold resources. Reading one takes its index and the first bytes of each resource.

mod classic;
mod extended;
mod fork;
mod rez;
mod wrapper;

use std::borrow::Cow;
use std::collections::HashMap;

use fork::Fork;
pub(super) use fork::Stored;
use wrapper::Wrapper;
pub(super) use wrapper::fork_beside;

use super::cursor::Fault;
use super::resource::{Key, Resource};
use super::rules::{DAMAGED_PLUG_IN, PACKED_PLUG_IN};
use crate::{Diagnostic, Location, Place, rules};

/// How many bytes from the start of a file tell its kind.
pub(super) const SIGNATURE_BYTES: u64 = 256;

/// A way to lay resources out in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Container {
    Classic,
    Rez,
    Extended,
}

/// What the start of a file says that it is.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Bare(Container),
    /// A classic file inside another.
    Wrapped(Wrapper),
    /// An archive that another program must unpack, by name.
    Packed(&'static str),
}

impl Kind {
    /// The kind of a file of `length` bytes that begins with `start`.
    pub(super) fn of(start: &[u8], length: u64) -> Option<Self> {
        const BINHEX: &[u8] = b"(This file must be converted with BinHex";
        if start.starts_with(rez::SIGNATURE) {
            Some(Self::Bare(Container::Rez))
        } else if extended::SIGNATURES.iter().any(|signature| start.starts_with(*signature)) {
            Some(Self::Bare(Container::Extended))
        } else if [&b"SIT!"[..], b"StuffIt"].iter().any(|signature| start.starts_with(signature)) {
            Some(Self::Packed("StuffIt"))
        } else if start.windows(BINHEX.len()).any(|window| window == BINHEX) {
            Some(Self::Packed("BinHex"))
        } else {
            let classic = || classic::fits(start, length).then_some(Self::Bare(Container::Classic));
            Wrapper::kind(start, length).or_else(classic)
        }
    }

    /// The kind of `file`. The classic layout has no signature, so it is what remains.
    fn of_file(file: &Location) -> Result<Self, Diagnostic> {
        let kind = Self::of(&file.head(SIGNATURE_BYTES)?, file.length()?);
        Ok(kind.unwrap_or(Self::Bare(Container::Classic)))
    }
}

/// The resources of a plug-in, in the order of its index.
pub(super) fn read(file: &Location) -> Result<Vec<Resource>, Diagnostic> {
    let mut fork = Fork::open(file)?;
    let listed = match Kind::of_file(file)? {
        Kind::Bare(Container::Classic) => classic::read(&mut fork),
        Kind::Bare(Container::Rez) => rez::read(&mut fork),
        Kind::Bare(Container::Extended) => extended::read(&mut fork),
        Kind::Wrapped(wrapper) => wrapper.read(&mut fork),
        Kind::Packed(archiver) => {
            let message = format!("`{}` is a {archiver} archive", file.name());
            let hint = "unpack it first, for example with `unar`, and open the plug-in inside";
            return Err(PACKED_PLUG_IN.at(file, message).with_hint(hint));
        }
    };
    listed.map(|()| fork.resources).map_err(|fault| damaged(file, fault))
}

fn damaged(file: &Location, fault: Fault) -> Diagnostic {
    fault.report(&DAMAGED_PLUG_IN, &format!("`{}`", file.name()), file.into())
}

/// A resource that is ready to be stored.
pub(super) struct Packed<'a> {
    pub(super) key: &'a Key,
    /// At most 255 bytes of MacRoman.
    pub(super) name: Vec<u8>,
    pub(super) flags: u8,
    pub(super) bytes: Cow<'a, [u8]>,
}

impl Packed<'_> {
    /// Its id in a file that Nova can read.
    fn short_id(&self) -> Result<i16, Diagnostic> {
        self.key.id.try_into().map_err(|_| {
            let message = format!("{} cannot be stored: ids run from -32768 to 32767", self.key);
            cannot_hold(message).with_hint("only a .kdat file holds larger ones")
        })
    }

    /// Appends its name to a classic list of names, and gives its offset there if it has one.
    fn put_name(&self, names: &mut Vec<u8>) -> Option<usize> {
        (!self.name.is_empty()).then(|| {
            let offset = names.len();
            names.push(self.name.len() as u8);
            names.extend(&self.name);
            offset
        })
    }
}

/// The resources of one type, of which there is at least one.
type Group<'a> = Vec<&'a Packed<'a>>;

impl Container {
    /// The container that `file` uses.
    pub(super) fn of_file(file: &Location) -> Result<Self, Diagnostic> {
        Ok(if let Kind::Bare(container) = Kind::of_file(file)? { container } else { Self::Classic })
    }

    /// A file that holds `resources`. Types keep the order in which they first appear.
    pub(super) fn write(self, resources: &[Packed<'_>]) -> Result<Vec<u8>, Diagnostic> {
        let (mut groups, mut known) = (Vec::<Group<'_>>::new(), HashMap::new());
        for resource in resources {
            let attributes = (self == Self::Extended).then_some(&resource.key.attributes);
            let index = *known.entry((resource.key.code, attributes)).or_insert(groups.len());
            groups.resize_with(known.len(), Vec::new);
            groups[index].push(resource);
        }
        match self {
            Self::Classic => classic::write(&groups),
            Self::Rez => rez::write(&groups),
            Self::Extended => Ok(extended::write(&groups)),
        }
    }
}

/// `content` in whatever `file` has around its own resources.
pub(super) fn wrapped_like(file: &Location, content: Vec<u8>) -> Result<Vec<u8>, Diagnostic> {
    let Kind::Wrapped(wrapper) = Kind::of_file(file)? else { return Ok(content) };
    wrapper.replace_fork(file.bytes()?, &content).map_err(|fault| damaged(file, fault))
}

fn cannot_hold(message: String) -> Diagnostic {
    rules::CANNOT_WRITE.at(Place::Nowhere, message)
}
