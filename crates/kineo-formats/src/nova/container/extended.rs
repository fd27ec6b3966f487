//! Kestrel's extended resource file, `.kdat`: the classic layout with 64-bit fields.
//!
//! ```text
//! header      signature; u64 data offset, map offset, data length, map length; zeros up to 256
//! data        for each resource: u64 length, bytes
//! map         those four again; 8 zeros; u64 offsets of the types and of the names, from the map;
//!             u64 offset of the attributes, from the file
//! types       u64 count - 1; each: code, u64 count - 1, offset of its entries from the types,
//!             number of attributes, offset among the attributes
//! entry       i64 id, u64 name offset, u8 flags, u64 offset in the data, 4 zeros
//! names       each: u8 length, text
//! attributes  each: key and value, both ending in a zero
//! ```

use super::{Fork, Group};
use crate::nova::cursor::{Cursor, Fault, put};
use crate::nova::resource::{Attributes, Code, Key, from_mac_roman, to_mac_roman};
use crate::{Place, limits};

/// The signature that Kestrel demands, and the one that the assembler of 2022 wrote.
pub(super) const SIGNATURES: [&[u8; 8]; 2] = [b"RSRX\0\0\0\x01", b"\0\0\0\0\0\0\0\x01"];
const DATA_OFFSET: usize = 256;
const MAP_HEADER: usize = 64;
const UNNAMED: u64 = u64::MAX;

pub(super) fn read(fork: &mut Fork) -> Result<(), Fault> {
    let header = fork.read(8, 16)?;
    let mut header = Cursor::based(&header, 8);
    let (data, map_offset) = (header.u64("data offset")?, header.u64("map offset")?);
    let map = fork.read(map_offset, u64::MAX)?;
    let map = Cursor::based(&map, map_offset);
    let mut offsets = map.ahead(40);
    let types = map.ahead(offsets.u64("resource map")?);
    let names = map.ahead(offsets.u64("resource map")?);
    let attributes = map.ahead(offsets.u64("resource map")?.wrapping_sub(map_offset));

    let mut list = types;
    let type_count = list.u64("number of types")?.wrapping_add(1);
    limits::within(type_count, limits::RESOURCES, "types", Place::Nowhere)?;
    for _ in 0..type_count {
        let code = Code(list.array("type code")?);
        let count = list.u64("number of resources")?.wrapping_add(1);
        let mut entries = types.ahead(list.u64("offset of the entries")?);
        let attribute_count = list.u64("number of attributes")?;
        let pairs = attributes.ahead(list.u64("offset of the attributes")?);
        let attributes = read_attributes(pairs, attribute_count)?;
        for _ in 0..count {
            let id = entries.u64("resource id")?.cast_signed();
            let name = match entries.u64("name offset")? {
                UNNAMED => &[],
                offset => names.ahead(offset).counted("resource name")?,
            };
            let flags = entries.u8("flags")?;
            let extent = fork.counted::<8>(data.saturating_add(entries.u64("data offset")?))?;
            entries.take(4, "end of an entry")?;
            fork.add(Key { code, id, attributes: attributes.clone() }, name, flags, extent)?;
        }
    }
    Ok(())
}

fn read_attributes(mut list: Cursor<'_>, count: u64) -> Result<Attributes, Fault> {
    let mut pairs = list.section(list.rest().len().min(limits::ATTRIBUTE_BYTES), "attributes")?;
    let mut text = || pairs.until_zero("end of an attribute").map(from_mac_roman);
    (0..count).map(|_| Ok((text()?, text()?))).collect()
}

pub(super) fn write(groups: &[Group<'_>]) -> Vec<u8> {
    let mut file = vec![0; DATA_OFFSET];
    let [mut types, mut entries, mut names, mut attributes] = [const { Vec::new() }; 4];
    let types_length = 8 + 36 * groups.len();
    put!(types, (groups.len() as u64).wrapping_sub(1));
    for group in groups {
        let Key { code, attributes: pairs, .. } = group[0].key;
        types.extend(code.0);
        let numbers =
            [group.len() - 1, types_length + entries.len(), pairs.len(), attributes.len()];
        types.extend(wide(&numbers));
        for (key, value) in pairs.iter() {
            attributes.extend(to_mac_roman(&format!("{key}\0{value}\0")));
        }
        for resource in group {
            let name = resource.put_name(&mut names).map_or(UNNAMED, |at| at as u64);
            let offset = (file.len() - DATA_OFFSET) as u64;
            put!(entries, resource.key.id, name, resource.flags, offset, 0u32);
            put!(file, resource.bytes.len() as u64);
            file.extend_from_slice(&resource.bytes);
        }
    }

    let (map, names_offset) = (file.len(), MAP_HEADER + types.len() + entries.len());
    let attributes_offset = names_offset + names.len();
    let header = wide(&[DATA_OFFSET, map, map - DATA_OFFSET, attributes_offset + attributes.len()]);
    file[..8].copy_from_slice(SIGNATURES[0]);
    file[8..][..header.len()].copy_from_slice(&header);
    let offsets = wide(&[0, MAP_HEADER, names_offset, map + attributes_offset]);
    file.extend([header, offsets, types, entries, names, attributes].concat());
    file
}

fn wide(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u64).to_be_bytes()).collect()
}
