//! Turning strangers' names into names that are safe to write.

use std::collections::HashSet;

/// `name` as one part of a path that every system accepts and that leads nowhere else.
pub fn file_name(name: &str) -> String {
    /// Leaves room for a number and an extension within the usual 255 bytes.
    const MOST_BYTES: usize = 200;
    let unsafe_char = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let name = name[..name.floor_char_boundary(MOST_BYTES)].replace(unsafe_char, "_");
    let name = name.trim_matches(['.', ' ']);

    // Windows keeps these for devices, whatever extension follows.
    let stem = name.split('.').next().unwrap_or_default().to_uppercase();
    let port = matches!(stem.as_bytes(), [b'C', b'O', b'M', digit] | [b'L', b'P', b'T', digit] if digit.is_ascii_digit());
    if port || ["", "CON", "PRN", "AUX", "NUL"].contains(&stem.as_str()) {
        format!("_{name}")
    } else {
        name.to_owned()
    }
}

/// `name` in ASCII, with the number of each other character in its place, so that names in other
/// scripts stay apart.
pub(crate) fn in_ascii(name: &str) -> String {
    let spelt = |c: char| if c.is_ascii() { c.into() } else { format!("u{:x}", u32::from(c)) };
    name.chars().map(spelt).collect()
}

/// Hands out names that differ from one another even where letter case is ignored.
#[derive(Debug, Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// `wanted` if it is still free, else `wanted` with `_2`, `_3` and so on after it.
    pub fn unique(&mut self, wanted: &str) -> String {
        let (mut name, mut number) = (wanted.to_owned(), 1);
        while !self.0.insert(name.to_lowercase()) {
            // Jumping ahead keeps many equal names from costing their square.
            number = if number < 9 { number + 1 } else { number + self.0.len() };
            name = format!("{wanted}_{number}");
        }
        name
    }
}
