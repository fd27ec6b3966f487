//! The resource file of Nova for Windows, `.rez`. Its index is little-endian and its map is not.
//!
//! ```text
//! header  "BRGR"; u32 1, length of the index, 1, number of the first entry, number of entries
//! index   each entry: u32 offset, length, name offset; then "resource.map" and a zero
//! data    the resources, and as the last entry the map
//! map     u32 8, number of types; each: code, u32 offset of its records from the map, count
//! record  u32 entry number, code, i16 id, 256 bytes of name that end at the first zero
//! ```

use super::{Fork, Group, cannot_hold};
use crate::nova::cursor::{Cursor, Fault, put};
use crate::nova::resource::{Code, Key};
use crate::{Diagnostic, Place, limits};

pub(super) const SIGNATURE: &[u8] = b"BRGR";
const MAP_NAME: &[u8] = b"resource.map\0";
const HEADER: usize = 24;
const ENTRY: usize = 12;
const NAME: usize = 256;
const RECORD: usize = 10 + NAME;

pub(super) fn read(fork: &mut Fork) -> Result<(), Fault> {
    let header = fork.read(0, HEADER as u64)?;
    let mut header = Cursor::new(&header).ahead(16);
    let first = header.u32_le("number of the first entry")?;
    let count = header.u32_le("number of entries")?;
    let last = count.checked_sub(1).ok_or_else(|| header.fault("the index has no map"))?;
    limits::within(last, limits::RESOURCES, "resources", Place::Nowhere)?;
    let index = fork.read(HEADER as u64, u64::from(count) * ENTRY as u64)?;
    let extent = |number: u32| -> Result<(u64, u64), Fault> {
        let mut entry = Cursor::based(&index, HEADER as u64).ahead(number as usize * ENTRY);
        Ok((entry.u32_le("end of the index")?.into(), entry.u32_le("end of the index")?.into()))
    };

    // One assembler writes a wrong length for the map, and a wrong offset for its types.
    let (map_offset, length) = extent(last)?;
    let map = fork.read(map_offset, length.max(u64::from(count) * (ENTRY + RECORD) as u64))?;
    let map = Cursor::based(&map, map_offset);
    let mut types = map.ahead(4);
    for _ in 0..types.u32("resource map")? {
        let code = Code(types.array("type code")?);
        let mut records = map.ahead(types.u32("offset of the records")?);
        for _ in 0..types.u32("number of resources")? {
            let number = records.u32("entry number")?.wrapping_sub(first);
            records.take(4, "type code")?;
            let key = Key::new(code, records.i16("resource id")?.into());
            if number >= last {
                return Err(records.fault(format!("{key} has no entry in the index")));
            }
            let name = records.take(NAME, "resource name")?.split(|&byte| byte == 0).next();
            fork.add(key, name.unwrap_or_default(), 0, extent(number)?)?;
        }
    }
    Ok(())
}

pub(super) fn write(groups: &[Group<'_>]) -> Result<Vec<u8>, Diagnostic> {
    let (mut map, mut records, mut contents) = (Vec::new(), Vec::new(), Vec::<&[u8]>::new());
    put!(map, 8u32, groups.len() as u32);
    for group in groups {
        map.extend(group[0].key.code.0);
        put!(map, (8 + 12 * groups.len() + records.len()) as u32, group.len() as u32);
        for resource in group {
            if resource.name.contains(&0) {
                let key = resource.key;
                return Err(cannot_hold(format!(
                    "a .rez file cannot hold the zero byte in the name of {key}"
                )));
            }
            contents.push(&resource.bytes);
            put!(records, contents.len() as u32);
            records.extend(resource.key.code.0);
            put!(records, resource.short_id()?);
            records.extend(&resource.name);
            records.resize(contents.len() * RECORD, 0);
        }
    }
    map.extend(records);
    contents.push(&map);

    // The index counts its own offsets from the middle of the header.
    let name_offset = HEADER / 2 + ENTRY * contents.len();
    let mut index = vec![1, name_offset + MAP_NAME.len(), 1, 1, contents.len()];
    let mut offset = HEADER + ENTRY * contents.len() + MAP_NAME.len();
    for (number, content) in (1..).zip(&contents) {
        index.extend([
            offset,
            content.len(),
            if number == contents.len() { name_offset } else { 0 },
        ]);
        offset += content.len();
    }
    limits::within(offset, u32::MAX, "bytes", Place::Nowhere)?;
    let index: Vec<_> = index.iter().flat_map(|&number| (number as u32).to_le_bytes()).collect();
    Ok([&[SIGNATURE, &index, MAP_NAME], &contents[..]].concat().concat())
}
