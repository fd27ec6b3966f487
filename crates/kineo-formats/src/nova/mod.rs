//! EV Nova and Kestrel.

use crate::registry::Format;

pub(crate) static FORMAT: Format = Format {
    name: "EV Nova and Kestrel",
    recognises: |_| false,
    read_file: |_, _, _| Ok(()),
    read_folder: |_, _, _| {},
    targets: &[],
    rules: &[],
};
