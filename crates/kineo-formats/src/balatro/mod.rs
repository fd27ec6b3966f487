//! Balatro.

use crate::registry::Format;

pub(crate) static FORMAT: Format = Format {
    name: "Balatro",
    recognises: |_| false,
    read_file: |_, _, _| Ok(()),
    read_folder: |_, _, _| {},
    targets: &[],
    rules: &[],
};
