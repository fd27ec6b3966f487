//! Plain sheets and numbered frames.

use crate::registry::Format;

pub(crate) static FORMAT: Format = Format {
    name: "Plain sheets and numbered frames",
    recognises: |_| false,
    read_file: |_, _, _| Ok(()),
    read_folder: |_, _, _| {},
    targets: &[],
    rules: &[],
};
