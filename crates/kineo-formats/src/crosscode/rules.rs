//! The kinds of finding that are particular to CrossCode.

crate::diagnostic::rules! {
    /// A `.json.patch` file edits a sheet while the mod loader starts, usually one of the game's.
    /// kineo does not apply patches, so what it shows and checks is the sheet without them.
    pub(super) PATCH_NOT_APPLIED = Note "patch-not-applied";

    /// A `.ccmod` holds a folder with the mod in it. kineo opens it, but CCLoader 2 looks for the
    /// manifest at the top of the archive and rejects the mod. Zip the folder's contents instead.
    pub(super) WRAPPED_MOD = Warning "wrapped-ccmod";

    /// The sheet defines no animation, so an entity that wears it is invisible. An animation needs
    /// a node with a `name`, a `sheet` and frames; in a multi-entity sheet, a member of `anims`.
    pub(super) EMPTY_SHEET = Error "empty-animation-sheet";

    /// A `jsonINSTANCE` cannot be expanded, so the game fails to load the sheet: its template is
    /// unknown, contains itself or holds `null`, or an argument is missing or is an instance.
    /// kineo knows only the templates that the file defines.
    pub(super) TEMPLATE_ERROR = Error "template-error";

    /// A tile sheet lacks `src`, which stops the game, or a `width` or `height` above 0, without
    /// which nothing is drawn. Give all three.
    pub(super) INVALID_TILE_SHEET = Error "invalid-tile-sheet";

    /// A named node has no `sheet`, or one that is not in the root's `namedSheets`. The game leaves
    /// the layer out with only a line in its console. Correct the name, or define the sheet.
    pub(super) UNKNOWN_TILE_SHEET = Error "unknown-tile-sheet";

    /// A named node has no frames. A single-direction one stops the game when it is played, and a
    /// multi-direction one never starts. Give it `frames`, or take the name off a node that only
    /// groups others. An empty list draws nothing, which is a warning.
    pub(super) MISSING_FRAMES = Error "node-without-frames";

    /// A node lists frames, but has neither a `name` nor a `SUB` that could inherit them. The game
    /// makes no animation of it. Name it; to add a layer to an animation, repeat that one's name.
    pub(super) UNNAMED_NODE = Warning "unnamed-node";

    /// In a multi-direction sheet, `frames` needs `tileOffsets`, whose length is the number of
    /// directions. Without it the game fails to load the sheet. For one direction, write `[0]`.
    pub(super) MISSING_TILE_OFFSETS = Error "missing-tile-offsets";

    /// The game chooses only among 1, 2, 4, 6, 8 or 16 directions, and needs frames for each.
    /// Otherwise the animation never starts and the previous picture stays. The count is the length
    /// of `tileOffsets` beside `frames`, and `dirs` beside `dirFrames`.
    pub(super) DIRECTION_COUNT = Error "direction-count";

    /// Nodes of one name are layers of one animation. If their numbers of directions differ, the
    /// game fails to load the sheet. Rename one, or make the numbers agree.
    pub(super) DIRECTION_MISMATCH = Error "direction-mismatch";

    /// An item of `fx` has a `type` other than `SLIDE` and `MOVE_XYZ`, or is a `MOVE_XYZ` without
    /// an `offset`. Either stops the game.
    pub(super) INVALID_EFFECT = Error "invalid-fx";

    /// A multi-entity sheet needs `baseSize`; each part needs `size`, `pos` and `anims`; and each
    /// member of `partAnims` needs `posFrames`. The game fails without any of them.
    pub(super) INCOMPLETE_ENTITY = Error "incomplete-entity";

    /// The `anims` of a part is a `MULTI_DIR_ANIMATION`. A part has no facing, so the game fails
    /// when it creates the entity. Use single-direction clips and `flipDir`.
    pub(super) DIRECTIONS_IN_PART = Error "directions-in-part";

    /// A multi-entity animation has no default for `time` or `frameCount`. Without both, the game
    /// cannot find the current frame of `posFrames`, and the animation does not run its course.
    pub(super) MISSING_PACE = Error "missing-pace";

    /// `partAnims` lists a name that is not in `parts`. The game ignores the entry, and hides the
    /// part that was meant, box and all. Correct the name.
    pub(super) UNKNOWN_PART = Error "unknown-entity-part";

    /// A word such as a `shapeType`, `collType` or `flipDir` is not one that the game knows, so it
    /// silently falls back on a default. Letter case counts.
    pub(super) UNKNOWN_KEYWORD = Error "unknown-keyword";

    /// `anim` names no clip of its part. The game says nothing, and the part goes on with whatever
    /// it played before. Correct the name, or add the clip to the part's `anims`.
    pub(super) UNKNOWN_CLIP = Error "unknown-part-clip";

    /// A value is of a kind that the game cannot use there, such as an object for a list, a tile
    /// that is no whole number, or a negative `time`. `flipX` is one flag in a single-direction
    /// sheet or a part, and a list by direction in a multi-direction sheet.
    pub(super) WRONG_VALUE = Error "unusable-value";

    /// A number or a flag is written in quotes where that changes its meaning. The game joins text
    /// where it would add numbers, so frame `"3"` with an offset of 2 is tile 32, and it takes
    /// `"false"` for true. Remove the quotes. kineo shows joined tiles as the game does, and reads
    /// a quoted distance or angle as the number that was meant.
    pub(super) QUOTED_VALUE = Error "quoted-value";

    /// `gfxOffset`, `size`, `pos` or `baseSize` lacks a component. The game computes with it all
    /// the same, and then draws nothing. Give every component, even if it is 0.
    pub(super) INCOMPLETE_VECTOR = Error "incomplete-vector";

    /// Without `xCount`, a row of tiles reaches to the right edge of the image, and the game does
    /// not round that to whole tiles. Every tile from the end of the first row on is then cut in the
    /// wrong place. State `xCount`.
    pub(super) RAGGED_ROWS = Error "ragged-tile-rows";

    /// A node has both `frames` and `dirFrames`. The game plays `frames`, even if that is only
    /// inherited. Move `frames` down to the nodes that use it.
    pub(super) HIDDEN_DIR_FRAMES = Error "hidden-dir-frames";

    /// The default `shapeType`, `NO_EXPAND`, cuts off the rows of a tile that exceed the depth and
    /// height of its part, and there are visible pixels in them. State another `shapeType`. Sheets
    /// without parts are checked only with `--entity-size`.
    pub(super) CROPPED_TILE = Warning "cropped-tile";

    /// A named node with `frames` hands the values of its last direction to the nodes in its `SUB`:
    /// they lose its `flipX`, and its last `dirOffsets` is added to their `offset`. Put names only
    /// on nodes without children.
    pub(super) NAMED_PARENT = Warning "named-parent";

    /// A list has fewer values than there are frames or directions, and the game uses neutral ones
    /// for the rest; or `posFrames` holds moves beyond `frameCount`, which never play. A
    /// `framesGfxOffset` that briefly shakes one held tile is not reported.
    pub(super) LIST_LENGTH = Warning "list-length";

    /// Beside `frames`, the game takes the number of directions from `tileOffsets` and never reads
    /// `dirs`. Where `dirs` is the greater, offsets are probably missing.
    pub(super) DIRS_IGNORED = Warning "dirs-ignored";

    /// The game knows this key, but ignores it here: the keys for directions in a single-direction
    /// sheet or a part, `angle` and `tileOffset` beside `tileOffsets`, `tileOffsets` and its like
    /// beside `dirFrames`, or `"collType": "NONE"` in `partAnims`.
    pub(super) IGNORED_KEY = Warning "ignored-sheet-key";

    /// The game reads no key of this name here, and it looks like a slip: it is spelt nearly like a
    /// key that is missing, or belongs at another level. Other unknown keys are not reported.
    pub(super) STRAY_KEY = Warning "stray-sheet-key";

    /// An object has one key twice. The game keeps the last value, so the first is lost.
    pub(super) REPEATED_KEY = Warning "repeated-sheet-key";

    /// A multi-entity animation has no `repeat`. The community's documentation says that it then
    /// loops, and kineo shows it so, but the game plays it once. State `repeat`.
    pub(super) MISSING_REPEAT = Warning "missing-repeat";

    /// An animation asks a part with `persistAnim` for a clip other than its first. Animations never
    /// choose the clip of such a part, so the first one plays unless a script changes it.
    pub(super) PERSISTENT_CLIP = Warning "persistent-clip";

    /// A clip that plays once is entered without `reset`. Unless the game rewinds on that switch, the
    /// part's clock runs on from earlier animations, and the clip shows only its last frame.
    pub(super) STALE_CLOCK = Warning "stale-clock";

    /// `flipDir` mirrors the frames of a clip, but not the x of its `offset`, its `angle` or its
    /// `pivot`, so the two sides look different. Use `framesSpriteOffset`, `framesAngle` and a pivot
    /// that is halfway across the tile.
    pub(super) NOT_MIRRORED = Warning "not-mirrored";

    /// The game paints the top and the front of a box as two pieces, and `flipY` turns each over by
    /// itself. Use `Y_FLAT`, which is one piece, or flip the tile in the image.
    pub(super) TORN_FLIP = Warning "torn-flip";

    /// `wallY` is the share of a box's depth that counts as its front, from 0 to 1. Beyond that, the
    /// game moves the picture and sorts it in the wrong place.
    pub(super) WALL_RANGE = Warning "wall-out-of-range";

    /// No animation lists this part in `partAnims`, so it never has a picture or a box.
    pub(super) UNUSED_PART = Warning "unused-entity-part";
}
