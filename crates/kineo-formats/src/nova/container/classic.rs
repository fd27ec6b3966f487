//! The classic Mac resource file: `.ndat`, `.rsrc`, or a resource fork.
//!
//! ```text
//! header  u32 data offset, map offset, data length, map length; zeros up to 256
//! data    for each resource: u32 length, bytes
//! map     the header again; 8 zeros; u16 offsets of the types and of the names, from the map
//! types   u16 count - 1; each: code, u16 count - 1, u16 offset of its entries from the types
//! entry   i16 id, u16 name offset, u8 flags, u24 offset in the data, 4 zeros
//! names   each: u8 length, text
//! ```

use super::{Fork, Group, cannot_hold};
use crate::Diagnostic;
use crate::nova::cursor::{Cursor, Fault, put};
use crate::nova::resource::{Code, Key};

const DATA_OFFSET: usize = 256;
const MAP_HEADER: usize = 28;
const UNNAMED: u16 = 0xFFFF;
const MOST_BYTES: usize = 0xFF_FFFE;

fn header(start: &[u8]) -> Result<[u64; 4], Fault> {
    let mut header = Cursor::new(start);
    let mut number = |field| header.u32(field).map(u64::from);
    Ok([
        number("data offset")?,
        number("map offset")?,
        number("data length")?,
        number("map length")?,
    ])
}

/// Whether a file of `length` bytes that begins with `start` has this layout, whole or cut short.
pub(super) fn fits(start: &[u8], length: u64) -> bool {
    header(start).is_ok_and(|[data, map, data_length, map_length]| {
        let apart = data + data_length <= map || map + map_length <= data;
        let whole = data.min(map) >= 16 && (data + data_length).max(map + map_length) <= length;
        let usual = data == DATA_OFFSET as u64 && map == data + data_length;
        map_length >= MAP_HEADER as u64 && (usual || (apart && whole))
    })
}

pub(super) fn read(fork: &mut Fork) -> Result<(), Fault> {
    let [data, map_offset, _, map_length] = header(&fork.read(0, 16)?)?;
    let map = fork.read(map_offset, map_length)?;
    let map = Cursor::based(&map, fork.absolute(map_offset));
    let types = map.ahead(map.ahead(24).u16("resource map")?);
    let names = map.ahead(map.ahead(26).u16("resource map")?);

    let mut list = types;
    for _ in 0..list.u16("number of types")?.wrapping_add(1) {
        let code = Code(list.array("type code")?);
        let count = list.u16("number of resources")?.wrapping_add(1);
        let mut entries = types.ahead(list.u16("offset of the entries")?);
        for _ in 0..count {
            let key = Key::new(code, entries.i16("resource id")?.into());
            let name = match entries.u16("name offset")? {
                UNNAMED => &[],
                offset => names.ahead(offset).counted("resource name")?,
            };
            let flags_and_offset = entries.u32("data offset")?;
            entries.take(4, "end of an entry")?;
            let extent = fork.counted::<4>(data + u64::from(flags_and_offset & 0xFF_FFFF))?;
            fork.add(key, name, (flags_and_offset >> 24) as u8, extent)?;
        }
    }
    Ok(())
}

pub(super) fn write(groups: &[Group<'_>]) -> Result<Vec<u8>, Diagnostic> {
    let mut file = vec![0; DATA_OFFSET];
    let (mut types, mut entries, mut names) = (Vec::new(), Vec::new(), Vec::new());
    let types_length = 2 + 8 * groups.len();
    let mut last_name = 0;
    put!(types, (groups.len() as u16).wrapping_sub(1));
    for group in groups {
        types.extend(group[0].key.code.0);
        put!(types, (group.len() - 1) as u16, (types_length + entries.len()) as u16);
        for resource in group {
            let name = resource.put_name(&mut names);
            last_name = name.unwrap_or(last_name);
            let place = u32::from(resource.flags) << 24 | (file.len() - DATA_OFFSET) as u32;
            put!(entries, resource.short_id()?, name.map_or(UNNAMED, |at| at as u16), place, 0u32);
            put!(file, resource.bytes.len() as u32);
            file.extend_from_slice(&resource.bytes);
        }
    }

    // These three bound every number that was narrowed above.
    let names_offset = MAP_HEADER + types.len() + entries.len();
    let map_length = names_offset + names.len();
    for (amount, most, what) in [
        (file.len() + map_length, MOST_BYTES, "bytes"),
        (names_offset, u16::MAX.into(), "bytes of index (about 5,400 resources)"),
        (last_name, usize::from(UNNAMED) - 1, "bytes of names"),
    ] {
        if amount > most {
            let message = format!("a classic resource file holds {most} {what}, not {amount}");
            return Err(cannot_hold(message).with_hint("a .rez file has no such limit"));
        }
    }

    let header = [DATA_OFFSET, file.len(), file.len() - DATA_OFFSET, map_length];
    let header = header.map(|number| (number as u32).to_be_bytes()).concat();
    file[..header.len()].copy_from_slice(&header);
    file.extend(header);
    put!(file, 0u64, MAP_HEADER as u16, names_offset as u16);
    file.extend([types, entries, names].concat());
    Ok(file)
}
