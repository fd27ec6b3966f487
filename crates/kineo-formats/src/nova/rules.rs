//! The kinds of finding that are particular to EV Nova and Kestrel.

crate::diagnostic::rules! {
    /// The index of a resource file is cut short or points outside the file, so the game cannot
    /// load the plug-in, or the resource that is named. Copy or download the file again.
    pub(super) DAMAGED_PLUG_IN = Error "damaged-plug-in";

    /// The file is a StuffIt or BinHex archive, or the empty half of a Mac file whose resource fork
    /// was lost in copying. Unpack the original archive with a program that keeps forks, such as
    /// `unar`.
    pub(super) PACKED_PLUG_IN = Error "packed-plug-in";

    /// A resource is compressed, or a picture draws shapes or text or uses a QuickTime codec that
    /// kineo lacks. The game may well show such a picture, so `check` passes over it, but kineo
    /// cannot draw it. Save it again as plain pixels.
    pub(super) UNSUPPORTED = Error "unsupported-resource";

    /// A `spïn` is not 12 bytes long, or a `shän` is not 192. With too few the game reads fields
    /// that are not there, which is an error. Extra bytes are ignored, which is a warning.
    pub(super) RECORD_LENGTH = Error "record-length";

    /// The size or the tiles of a `spïn` disagree with its image. A `PICT` that is not a whole
    /// number of frames stops the game, which is an error. Otherwise it is a warning: the image
    /// decides how it is cut, but the game may count frames by the tiles. Zeros beside an `rlëD`
    /// are common and are not reported.
    pub(super) GRID_MISMATCH = Warning "grid-mismatch";

    /// A sprite is a `PICT`, but its mask is not among the given files, so its background shows as
    /// a solid box. Add a `PICT` that is white where the sprite shows, or use an `rlëD`, which needs
    /// none. If the mask is the game's, add the game's files with `--with`.
    pub(super) MISSING_MASK = Warning "missing-mask";

    /// A mask is not as large as its picture, so the outline does not fit the frames. Export both
    /// at one size.
    pub(super) MASK_SIZE = Error "mask-size";

    /// A mask hides the sprite and shows its background, or hides everything. Nova shows what is
    /// white in a mask, which is the reverse of other Mac masks. Invert it.
    pub(super) INVERTED_MASK = Error "inverted-mask";

    /// A sprite's image exists only as an `rlë8`, the twin for screens of 256 colours. In thousands
    /// of colours the game does not load it. Add an `rlëD` with the same id.
    pub(super) LONE_RLE8 = Warning "lone-rle8";

    /// A field holds a number that makes no sense there, such as a negative size, or one that does
    /// not fit its 16 bits, which the KDL assemblers wrap around without a word.
    pub(super) OUT_OF_RANGE = Error "field-out-of-range";

    /// One plug-in or KDL project has two resources of the same type and id, and the game sees only
    /// one of them. Renumber the other. Replacing a resource of another plug-in is not reported.
    pub(super) REPEATED_ID = Error "repeated-resource-id";

    /// A KDL resource gives a field twice. The assembler keeps the last value. Remove the other.
    pub(super) REPEATED_FIELD = Warning "repeated-field";

    /// The images of a `shän` do not have the frames that its sets and headings call for. A base
    /// or alternate image needs sets times frames per turn. Glow, lights and weapon need as many as
    /// the base, and the shield one, one turn, or as many as the base. With too few, the game draws
    /// wrong frames or none at some headings.
    pub(super) SHIP_FRAMES = Error "ship-frames";

    /// A KDL file imports one that cannot be found, so the types and resources in it are missing.
    /// Start the path with `@spath/` to count from the folder of the importing file.
    pub(super) MISSING_IMPORT = Warning "missing-import";

    /// A path in KDL leads to a file that is not below the input folder, the top file's folder or the
    /// working directory, which does not count if it is your home folder or one above it. kineo does
    /// not read it, since a stranger's project could otherwise copy your files into a plug-in. If the
    /// file is meant, add its folder with `--with`.
    pub(super) OUTSIDE_PROJECT = Error "import-outside-project";

    /// A KDL declaration of a type that kineo skips may declare a sprite inside one of its fields.
    /// That sprite is neither shown nor checked. Declare it on its own and refer to it by id.
    pub(super) NESTED_SPRITE = Warning "nested-sprite";

    /// The output lacks resources that the input has, so it is not the whole plug-in. kineo
    /// assembles sprites and their images only. Build the rest with the KDL assembler, or add the
    /// sprites to the finished plug-in with `--into`.
    pub(super) INCOMPLETE = Warning "incomplete-plug-in";
}
