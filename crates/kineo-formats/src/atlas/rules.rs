//! The findings that concern atlases.

crate::diagnostic::rules! {
    /// The JSON gives another size for its image than the image has. One of the two was exported
    /// again without the other, so frames are probably cut from the wrong places. Export both.
    pub(super) STALE_ATLAS = Warning "stale-atlas";

    /// An animation lists a name that no frame has. PixiJS puts `undefined` in its place and fails
    /// when it gets there; kineo leaves it out. Correct the name, or pack the frame.
    pub(super) UNKNOWN_ATLAS_FRAME = Warning "unknown-atlas-frame";
}
