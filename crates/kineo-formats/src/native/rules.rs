//! The kinds of finding about `*.kineo.toml` files.

crate::diagnostic::rules! {
    /// The file was written for a newer kineo, and this one might misread it. Update kineo.
    pub(super) NEWER_VERSION = Error "newer-version";

    /// A table has a key that the format does not have there. It is most likely misspelt or under
    /// the wrong heading, so the sprite is not built without it.
    pub(super) UNKNOWN_KEY = Error "unknown-toml-key";

    /// A value names a sheet, part, clip, view or facing that the file does not define.
    /// Correct the name, in which letter case counts.
    pub(super) UNDEFINED_NAME = Error "undefined-name";

    /// An event, a keyframe or an intro reaches past the last frame. Frames count from 0.
    pub(super) PAST_LAST_FRAME = Error "past-last-frame";

    /// No frame uses this sheet, or no facing shows this view. Use it or remove it.
    pub(super) NEVER_SHOWN = Warning "never-shown";

    /// A setting changes nothing, such as an `exclude` that touches no included cell, or more holds
    /// in `timing` than there are frames. Something else was probably meant.
    pub(super) NO_EFFECT = Warning "setting-has-no-effect";

    /// An image's path differs from the file's name in letter case. kineo finds it, but a game on
    /// Linux or the web will not. Spell it as the file is spelt.
    pub(super) IMAGE_CASE = Warning "image-path-case";

    /// A part's pictures are mirrored within the box that the part is defined with, so they shift
    /// in a mirrored facing while the box has another width. Give the changing box a part of its own.
    pub(super) MIRRORED_RESIZE = Warning "mirrored-part-resized";
}
