//! The kinds of finding that are particular to CrossCode.

crate::diagnostic::rules! {
    /// A `.json.patch` file edits a sheet while the mod loader starts, usually one of the game's.
    /// kineo does not apply patches, so what it shows and checks is the sheet without them.
    pub(super) PATCH_NOT_APPLIED = Note "patch-not-applied";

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
}
