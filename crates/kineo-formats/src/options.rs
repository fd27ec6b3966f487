//! What a user can say about an input that the input does not say itself.

use std::path::PathBuf;

use kineo::{Skim, Time, Vec3};

use crate::{Diagnostic, Document, Location, rules};

/// How to read an input. The default suits every format that describes itself.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Further places to look for images: the game's folder, other mods, other plug-ins.
    pub with: Vec<PathBuf>,
    /// The image for a definition that names none that can be found.
    pub image: Option<PathBuf>,
    /// The length of a frame, for input that has no timing.
    pub frame_time: Option<Time>,
    /// The size at which a CrossCode sheet without parts is worn; 16 x 16 x 16 if not given.
    pub entity_size: Option<Vec3>,
    /// How to cut a plain sheet.
    pub cut: Cut,
    /// Whether a plain sheet may keep the empty cells at its end, which saves decoding it to find
    /// them. Set it only if the frames go on to be painted: see [`Entry::drop_blank_tail`].
    ///
    /// [`Entry::drop_blank_tail`]: crate::Entry::drop_blank_tail
    pub keep_empty_cells: bool,
    /// Whether to apply every rule, and not only those met while reading.
    pub check: bool,
    /// Whether [`Self::check`] may leave out the costly rules that give only warnings.
    pub errors_only: bool,
}

impl Options {
    /// The length of a frame where neither the input, its game nor the user gives one.
    pub const DEFAULT_FRAME_TIME: Time = Time::from_millis(100);

    /// Refuses a path that leads nowhere, whether or not `input` would have needed it.
    pub(crate) fn check_paths(&self, input: &Location) -> Result<(), Diagnostic> {
        let with = self.with.iter().map(|path| ("--with", path));
        let files = [("--image", &self.image), ("--mask", &self.cut.mask)];
        let files = files.into_iter().filter_map(|(name, path)| Some((name, path.as_ref()?)));
        for (name, path) in with.chain(files) {
            let found = input.elsewhere(path).length();
            found.map_err(|absent| absent.with_hint(format!("check the path after {name}")))?;
        }
        Ok(())
    }

    /// One warning about all the options that were given, and that no reader of `document` heeded.
    pub(crate) fn unused(&self, document: &Document) -> Option<Diagnostic> {
        const CUT: &str = "only a still image is cut into frames";
        const MASK: &str = "a mask goes with a still image, or with the --image of a Nova sprite";
        const RATE: &str = "it has its own timing, which `kineo render --speed` changes";
        const IMAGE: &str = "--image stands in only for an image that cannot be found";
        let Cut { size, tiles, margin, spacing, mask, skim } = &self.cut;
        let ignored = |setting| !document.heeded.contains(&setting);
        let cutting = [
            ("--tiles", tiles.is_some()),
            ("--margin", *margin > 0),
            ("--spacing", *spacing > 0),
            ("--include", !skim.include.is_empty()),
            ("--exclude", !skim.exclude.is_empty()),
            ("--direction", skim.direction != Default::default()),
            ("--timing", !skim.timing.holds.is_empty()),
        ];
        let all = [
            (
                "--image",
                self.image.as_ref().is_some_and(|it| !document.files().contains(it)),
                IMAGE,
            ),
            ("--mask", mask.is_some() && ignored(Setting::Mask), MASK),
            ("--fps", self.frame_time.is_some() && ignored(Setting::FrameTime), RATE),
            ("--size", size.is_some() && ignored(Setting::CellSize), CUT),
        ];
        let cutting = cutting.map(|(name, given)| (name, given && ignored(Setting::Cut), CUT));
        let unused = all.into_iter().chain(cutting).filter(|&(_, unused, _)| unused);
        let (names, mut hints): (Vec<_>, Vec<_>) =
            unused.map(|(name, _, hint)| (name, hint)).unzip();
        hints.dedup();
        (!names.is_empty()).then(|| {
            let message =
                format!("`{}` has no use for {}", document.input.name(), names.join(", "));
            rules::UNUSED_OPTION.at(&document.input, message).with_hint(hints.join("; "))
        })
    }

    /// Counts the images that the user named among the files of `input`, used or not.
    pub(crate) fn note_images(&self, input: &Location) {
        self.image.iter().chain(&self.cut.mask).for_each(|path| input.elsewhere(path).note_used());
    }
}

/// An option that only some input has a use for. A reader adds those that it heeds to its document.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Setting {
    FrameTime,
    CellSize,
    Mask,
    /// All the rest of a [`Cut`].
    Cut,
}

/// How to cut a plain sheet into frames.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cut {
    /// The width and height of a cell.
    pub size: Option<(u32, u32)>,
    /// The number of columns and rows, from which the size follows if it is not given.
    pub tiles: Option<(u32, u32)>,
    /// The border before the first cell.
    pub margin: u32,
    /// The gap between cells.
    pub spacing: u32,
    /// An image that is white where the sheet shows.
    pub mask: Option<PathBuf>,
    /// The cells to play. With nothing included, all of them are.
    pub skim: Skim,
}
