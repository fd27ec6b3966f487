//! The kinds of finding that are not particular to one format.

crate::diagnostic::rules! {
    /// A file or folder could not be opened or read. Check the path and its permissions.
    pub UNREADABLE = Error "unreadable";

    /// The file is in no format that kineo reads, or the folder holds nothing that it reads.
    pub UNKNOWN_FORMAT = Error "unknown-format";

    /// The input was read but holds no sprite, so there is nothing to show or check.
    /// Most likely the path is not the one that was meant.
    pub NO_SPRITES = Error "no-sprites";

    /// The text is not valid JSON, Lua, KDL or TOML, so the game cannot load it. Where the slip has
    /// one obvious reading, such as a trailing comma, kineo goes on and reports the rest too.
    pub SYNTAX = Error "syntax";

    /// The input is past one of kineo's limits, which are set well above what real mods hold.
    /// A count or a size is probably mistyped.
    pub TOO_LARGE = Error "too-large";

    /// A value is missing, of the wrong kind or out of range, and the sprite cannot be built.
    pub INVALID_VALUE = Error "invalid-value";

    /// An image is not where the definition says, so the game cannot load it.
    /// Correct the path, or add the file.
    pub MISSING_IMAGE = Error "missing-image";

    /// An image is not among the given files, which is normal when a mod borrows it from the game.
    /// To draw it, add the game's files with `--with`.
    pub IMAGE_ELSEWHERE = Note "image-elsewhere";

    /// An image is cut short, damaged, or stored in a way that cannot be decoded. Export it again.
    pub DAMAGED_IMAGE = Error "damaged-image";

    /// A frame takes its pixels from beyond the edge of its image, so the game shows nothing or the
    /// wrong pixels there. Cells count from 0. It is a warning if part of the cell is on the image.
    pub CELL_OUTSIDE_SHEET = Error "cell-outside-sheet";

    /// An option names a sprite or an animation that the input does not have, or names none where
    /// one must be chosen.
    pub UNKNOWN_NAME = Error "unknown-name";

    /// An option was given that does nothing for this input: `--size` for a file that has its own
    /// frames, say, or `--fps` for one that has its own timing. The result is as it would be without.
    pub UNUSED_OPTION = Warning "unused-option";

    /// An archive in a folder was not opened, so nothing in it is shown or checked. Only those that
    /// lie directly in a folder of mods are. Give its own path. Within a mod, this is only a note.
    pub ARCHIVE_SKIPPED = Warning "archive-skipped";

    /// The format that is written cannot hold something that the sprite has.
    pub LOST_IN_CONVERSION = Warning "lost-in-conversion";

    /// A rendered image differs from the animation, because its format cannot hold the colours, the
    /// transparency or the timing, or because a seamless loop would be too long.
    pub INEXACT_RENDER = Warning "inexact-render";

    /// The output cannot be made or saved as asked. Nothing was changed.
    pub CANNOT_WRITE = Error "cannot-write";

    /// Something about a result that is worth knowing.
    pub REMARK = Note "remark";
}
