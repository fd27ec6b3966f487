//! The files in which a resource fork survives away from a Mac.
//!
//! ```text
//! AppleSingle, AppleDouble
//!     u32 signature, version; 16 bytes; u16 count; each entry: u32 kind, offset, length
//! MacBinary
//!     128 bytes: @1 name, @65 type, @83 u32 length of the data fork, @87 of the resource fork,
//!     @120 u16 length of a second header, @122 version, @124 u16 CRC; then the second header,
//!     the data fork and the resource fork, each padded to a multiple of 128
//! ```

use std::ops::Range;

use super::{Fork, Kind, classic};
use crate::Location;
use crate::nova::cursor::{Cursor, Fault};

const BLOCK: u64 = 128;
const RESOURCE_FORK: u32 = 2;

#[derive(Clone, Copy)]
pub(crate) enum Wrapper {
    Apple,
    MacBinary,
}

/// Where a wrapper keeps the resource fork, and where it says how long that is.
struct Contents {
    fork: Range<u64>,
    length_field: usize,
}

impl Wrapper {
    /// The kind of a file of `length` bytes that begins with `start`, if it is a wrapper.
    pub(super) fn kind(start: &[u8], length: u64) -> Option<Kind> {
        if let [0, 5, 0x16, 0 | 7, ..] = start {
            return Some(Kind::Wrapped(Self::Apple));
        }
        let header: &[u8; BLOCK as usize] = start.first_chunk()?;
        let shaped =
            matches!(header, [0, 1..=63, 1..=255, ..]) && header[74] == 0 && header[82] == 0;
        let fork = mac_binary(header).ok()?.fork;
        let signed = header[124..126] == crc(&header[..124]).to_be_bytes();
        let kind = match header[65..].starts_with(b"SIT") {
            true => Kind::Packed("StuffIt"),
            false => Kind::Wrapped(Self::MacBinary),
        };
        (shaped && (signed || (!fork.is_empty() && fork.end <= length))).then_some(kind)
    }

    fn contents(self, start: &[u8]) -> Result<Option<Contents>, Fault> {
        match self {
            Self::Apple => apple(start),
            Self::MacBinary => mac_binary(start).map(Some),
        }
    }

    pub(super) fn read(self, file: &mut Fork) -> Result<(), Fault> {
        /// Room for far more entries than there are kinds of them.
        const HEADER_BYTES: u64 = 4096;
        match self.contents(&file.read(0, HEADER_BYTES)?)? {
            Some(Contents { fork, .. }) if !fork.is_empty() => {
                file.narrow(fork);
                classic::read(file)
            }
            _ => Ok(()),
        }
    }

    /// `file` with `new` as its resource fork, and all else as it was.
    pub(super) fn replace_fork(self, mut file: Vec<u8>, new: &[u8]) -> Result<Vec<u8>, Fault> {
        let missing = || Fault::Damaged(0, "it has no resource fork".into());
        let Contents { fork, length_field } = self.contents(&file)?.ok_or_else(missing)?;
        if !(length_field as u64 + 4..=file.len() as u64 + BLOCK).contains(&fork.start) {
            return Err(missing());
        }
        let mac_binary = matches!(self, Self::MacBinary);
        if mac_binary || fork.end >= file.len() as u64 {
            file.resize(fork.start as usize, 0);
        }
        let start = file.len() as u32;
        file.extend(new);
        file[length_field..][..4].copy_from_slice(&(new.len() as u32).to_be_bytes());
        if mac_binary {
            file.resize(file.len().next_multiple_of(BLOCK as usize), 0);
            let checksum = if file[122] == 0 { 0 } else { crc(&file[..124]) };
            file[124..126].copy_from_slice(&checksum.to_be_bytes());
        } else {
            file[length_field - 4..length_field].copy_from_slice(&start.to_be_bytes());
        }
        Ok(file)
    }
}

fn apple(start: &[u8]) -> Result<Option<Contents>, Fault> {
    let mut entries = Cursor::new(start).ahead(24);
    for _ in 0..entries.u16("number of entries")? {
        let (kind, offset) = (entries.u32("entry")?, u64::from(entries.u32("entry's offset")?));
        let length_field = entries.offset() as usize;
        let fork = offset..offset + u64::from(entries.u32("entry's length")?);
        if kind == RESOURCE_FORK {
            return Ok(Some(Contents { fork, length_field }));
        }
    }
    Ok(None)
}

fn mac_binary(start: &[u8]) -> Result<Contents, Fault> {
    let (header, length_field) = (Cursor::new(start), 87);
    let second_header = u64::from(header.ahead(120).u16("length of the second header")?);
    let data = u64::from(header.ahead(83).u32("length of the data fork")?);
    let length = u64::from(header.ahead(length_field).u32("length of the resource fork")?);
    let offset = BLOCK + second_header.next_multiple_of(BLOCK) + data.next_multiple_of(BLOCK);
    Ok(Contents { fork: offset..offset + length, length_field })
}

/// CRC-16/XMODEM.
fn crc(bytes: &[u8]) -> u16 {
    let shift = |crc: u16, _| if crc & 0x8000 == 0 { crc << 1 } else { crc << 1 ^ 0x1021 };
    bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u16::from(byte) << 8, shift))
}

/// The file that holds the resource fork of `file`: `._NAME` beside it, the same below the
/// `__MACOSX` folder of a zip archive, or on macOS the fork itself.
pub(crate) fn fork_beside(file: &Location) -> Option<Location> {
    let (folder, name) = (file.parent()?, format!("._{}", file.name()));
    let zipped = std::iter::successors(Some(folder.clone()), Location::parent).filter_map(|root| {
        let below = folder.path().strip_prefix(root.path()).ok()?;
        Some(root.join("__MACOSX").join(below).join(&name))
    });
    let nearby = [folder.join(&name), file.join("..namedfork/rsrc")];
    nearby.into_iter().chain(zipped).find(|fork| fork.length().is_ok_and(|length| length > 0))
}
