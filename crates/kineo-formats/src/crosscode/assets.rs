//! Where the game looks for the files that a sheet names.

use std::collections::{BTreeMap, HashMap};
use std::iter::successors;
use std::path::PathBuf;

use crate::diagnostic::listed;
use crate::{Diagnostic, Location, Options, Place, rules};

/// The page that the game starts from, by which its own assets are told from a mod's.
const GAME_PAGE: &str = "node-webkit.html";

/// A mod has one of these beside its `assets`.
pub(super) const MANIFESTS: [&str; 2] = ["ccmod.json", "package.json"];

/// Where a sheet lies.
#[derive(Clone)]
pub(super) struct Home {
    /// The folder that its paths start from.
    root: Location,
    /// The start of the game's name for the sheet, such as `enemies.`.
    /// `None` if it is not below `data/animations`, where the game looks.
    pub(super) prefix: Option<String>,
}

impl Home {
    /// The home of the sheets in `folder`.
    pub(super) fn of(folder: &Location) -> Self {
        let folders: Vec<_> = successors(Some(folder.clone()), Location::parent).collect();
        let is = |folder: &Location, name: &str| folder.name().eq_ignore_ascii_case(name);
        let standard = |up: &[Location]| is(&up[0], "animations") && is(&up[1], "data");
        if let Some(depth) = folders.windows(3).position(standard) {
            let prefix = folders[..depth].iter().rev().map(|folder| folder.name() + ".").collect();
            return Self { root: folders[depth + 2].clone(), prefix: Some(prefix) };
        }
        let assets = folders.into_iter().find(|folder| is(folder, "assets"));
        Self { root: assets.unwrap_or_else(|| assets_of(folder)), prefix: None }
    }
}

/// What the search for an image came to.
pub(super) enum Sought {
    Found(Location),
    /// The game does not find it, but there is no doubt which file was meant.
    Miscased(Location, Diagnostic),
    Absent(Diagnostic),
}

/// Finds images in a mod, in the folders of `--with`, and in the game that the mod is installed in.
#[derive(Default)]
pub(super) struct Assets {
    given: Lenders,
    /// The game that each root is installed in, if any.
    hosts: HashMap<PathBuf, Lenders>,
    /// The names in each folder that was looked into, by their lower-case forms.
    listings: HashMap<PathBuf, BTreeMap<String, Vec<String>>>,
}

/// Roots other than a sheet's own.
#[derive(Clone, Default)]
struct Lenders {
    roots: Vec<Location>,
    /// Whether the game's own assets are among them, so that what they lack is missing for certain.
    has_game: bool,
}

impl Lenders {
    /// Adds the game's assets, and the extensions and unpacked mods that are installed there.
    fn add_game(&mut self, assets: Location) {
        let extensions = assets.join("extension").children();
        let mods = assets.join("mods").children();
        self.roots.push(assets);
        self.roots.extend(extensions.into_iter().filter(Location::is_folder));
        self.roots.extend(mods.iter().map(|each| each.join("assets")).filter(Location::is_folder));
        self.has_game = true;
    }
}

impl Assets {
    pub(super) fn new(input: &Location, options: &Options) -> Result<Self, Diagnostic> {
        let mut given = Lenders::default();
        for path in &options.with {
            let lender = input.elsewhere(path).unzipped()?;
            let assets = assets_of(&lender);
            let has = |name: &str| assets.parent().is_some_and(|top| top.join(name).is_file());
            let is_mod = MANIFESTS.into_iter().any(has);
            if assets.join(GAME_PAGE).is_file() || (assets.is_folder() && !is_mod) {
                given.add_game(assets);
            } else {
                given.roots.push(assets);
            }
        }
        Ok(Self { given, ..Self::default() })
    }

    /// Looks for the image `src`, which is written at `place` in a sheet that lies in `home`.
    pub(super) fn find(&mut self, home: &Home, src: &str, place: Place) -> Sought {
        let host = self.hosts.entry(home.root.path().into()).or_insert_with(|| host(&home.root));
        let certain = host.has_game || self.given.has_game;
        let lent = self.given.roots.iter().chain(&host.roots);
        let roots: Vec<_> = std::iter::once(&home.root).chain(lent).cloned().collect();
        if let Some(file) = roots.iter().find_map(|root| self.walk(root, src, Match::Exact)) {
            return Sought::Found(file);
        }

        roots.iter().flat_map(|root| root.inside(src)).for_each(|file| file.note_missed());
        let sought = listed(roots.iter().map(|root| match root.path().to_string_lossy() {
            path if path.is_empty() => ".".into(),
            path => path,
        }));
        let absent = format!("`{src}` is not in {sought}");
        let missing =
            rules::MISSING_IMAGE.at(&place, format!("{absent}, so the game cannot load it"));
        let meant = |file: &Location| format!("did you mean `{}`?", file.relative_to(&home.root));
        if let Some(file) = self.walk(&home.root, src, Match::AnyCase) {
            let hint = format!("letter case counts in mods; {}", meant(&file));
            return Sought::Miscased(file, missing.with_hint(hint));
        }
        // The game's own files are read by the system, which mostly ignores case.
        if let Some(file) = roots.iter().find_map(|root| self.walk(root, src, Match::AnyCase)) {
            return Sought::Found(file);
        }
        let mended = src.trim_start_matches(['.', '/']).trim_start_matches("assets/");
        let similar = [mended.to_owned(), format!("{mended}.png")]
            .into_iter()
            .find_map(|path| self.walk(&home.root, &path, Match::Slip));
        Sought::Absent(match similar {
            Some(file) => missing.with_hint(meant(&file)),
            None if certain || mended != src => {
                missing.with_hint("paths start at the `assets` folder, not at the sheet")
            }
            None => rules::IMAGE_ELSEWHERE
                .at(place, absent)
                .with_hint("if it is one of the game's images, add the game's folder with --with"),
        })
    }

    /// The file at `path` below `root`. Names are compared with listings, and not by the system,
    /// since the mod loader minds letter case even where the system does not.
    fn walk(&mut self, root: &Location, path: &str, rule: Match) -> Option<Location> {
        let path = root.inside(path)?.relative_to(root);
        let found = path.split('/').try_fold(root.clone(), |folder, name| {
            let listing = self.listings.entry(folder.path().into()).or_insert_with(|| {
                let mut listing = BTreeMap::<_, Vec<_>>::new();
                for name in folder.children().iter().map(Location::name) {
                    listing.entry(name.to_lowercase()).or_default().push(name);
                }
                listing
            });
            let lower = name.to_lowercase();
            let chosen = match (listing.get(&lower), rule) {
                (Some(names), _) if names.iter().any(|known| known == name) => name,
                (Some(names), Match::AnyCase | Match::Slip) => names.first()?,
                (None, Match::Slip) => {
                    listing.iter().find(|(known, _)| is_slip(&lower, known))?.1.first()?
                }
                _ => return None,
            };
            Some(folder.join(chosen))
        });
        found.filter(Location::is_file)
    }
}

#[derive(Clone, Copy)]
enum Match {
    Exact,
    AnyCase,
    Slip,
}

/// Whether `written` is `known` with one slip of the keys. Mods often ship `bat2.png` and borrow
/// `bat.png`, or `bat-b.png` and borrow `bat-a.png`, so such pairs are no slips.
fn is_slip(written: &str, known: &str) -> bool {
    /// A short name differs from many real ones by a letter.
    const SHORTEST: usize = 5;
    fn words(name: &str) -> impl Iterator<Item = &str> {
        name.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1)
    }
    fn without_separators(name: &str) -> String {
        name.replace(['-', '_', ' '], "")
    }
    written.len() >= SHORTEST
        && written.len().abs_diff(known.len()) <= 1
        && strsim::osa_distance(written, known) == 1
        && (!words(written).eq(words(known))
            || without_separators(written) == without_separators(known))
}

/// The assets of a mod or of the game, given its folder, folders around that, or the assets.
fn assets_of(folder: &Location) -> Location {
    /// More than any download has, and an end to links that lead in circles.
    const MOST_WRAPPERS: usize = 8;
    let wrapped = |outer: &Location| {
        let mut inner = outer.children();
        inner.retain(|it| it.is_folder() && it.name() != "__MACOSX" && !it.name().starts_with('.'));
        inner.pop().filter(|_| inner.is_empty())
    };
    let tops = successors(Some(folder.clone()), wrapped).take(1 + MOST_WRAPPERS);
    tops.map(|top| top.join("assets")).find(Location::is_folder).unwrap_or_else(|| folder.clone())
}

/// The game that `root` belongs to or is installed in.
fn host(root: &Location) -> Lenders {
    let mut lenders = Lenders::default();
    let mut above = successors(Some(root.clone()), Location::parent);
    if let Some(assets) = above.find(|folder| folder.join(GAME_PAGE).is_file()) {
        lenders.add_game(assets);
        lenders.roots.retain(|lender| lender.path() != root.path());
    }
    lenders
}
