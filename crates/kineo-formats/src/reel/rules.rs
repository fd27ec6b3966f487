//! The findings that Aseprite's own files and its JSON have in common.

crate::diagnostic::rules! {
    /// A tag names frames that the file does not have, so kineo leaves it out, and an importer shows
    /// the wrong frames or fails. Aseprite numbers tags by its timeline, which an export does not
    /// match after `--ignore-empty`, `--tag`, `--split-tags` or `--split-layers`. Export every frame
    /// of one sprite once.
    pub(super) TAG_OUTSIDE_FRAMES = Warning "tag-outside-frames";
}
