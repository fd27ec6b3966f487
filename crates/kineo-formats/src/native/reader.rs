//! Building a sprite from a file whose keys and values are known to have the right shapes.

use std::collections::{BTreeMap, HashMap, HashSet};

use kineo::{Body, Clip, Compass, LayerId, Part, Placement, Sprite, Vec3};

use super::facings::{self, Aspect, mirror_layer};
use super::layers::PICTURE_KEYS;
use super::motion::box_size;
use super::node::{Node, Scope, undefined};
use super::sheets::Sheets;
use super::{MOST_FAULTS, Notes, rules};
use crate::document::invalid;
use crate::rules::TOO_LARGE;
use crate::{Diagnostic, Document, Options, Origin};

/// The name of the clip of a part that has its frames written directly in its table.
const ONLY_CLIP: &str = "default";

pub(super) struct Reader<'a, 'd> {
    pub(super) root: Node<'a>,
    pub(super) sheets: Sheets<'a>,
    pub(super) options: &'d Options,
    pub(super) document: &'d mut Document,
    pub(super) defaults: Scope<'a>,
    /// The size of the sprite's own box.
    pub(super) size: Vec3,
    pub(super) parts: Vec<WrittenPart<'a>>,
    /// The part that shows the animations' own layers, if any has some. It comes first.
    pub(super) own_part: Option<Part>,
    /// The ways in which the parts are seen, in the order of [`Clip::views`].
    pub(super) views: Vec<View<'a>>,
    pub(super) origins: BTreeMap<LayerId, Origin>,
    warnings: HashSet<Diagnostic>,
}

/// A table under `[parts]`.
pub(super) struct WrittenPart<'a> {
    pub(super) table: Node<'a>,
    pub(super) rest: Placement,
    pub(super) clips: Vec<(&'a str, Node<'a>)>,
    pub(super) clip_numbers: HashMap<&'a str, usize>,
}

/// One way to see all the parts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct View<'a> {
    /// Which of their `views` the clips show.
    name: Option<&'a str>,
    mirrored: bool,
    /// The facing, where an animation's own layers may differ though the clips do not.
    facing: Option<usize>,
}

/// An animation whose facings are known.
pub(super) struct Plan<'a> {
    pub(super) table: Node<'a>,
    pub(super) compass: Compass,
    /// Each facing, with the index of its view.
    pub(super) aspects: Vec<(Aspect<'a>, usize)>,
    pub(super) has_layers: bool,
}

/// Reports the first fault of every part and every animation.
pub(super) fn read<'a>(
    root: Node<'a>,
    sheets: Sheets<'a>,
    options: &Options,
    document: &mut Document,
    notes: &mut Notes,
) -> Result<Sprite, Diagnostic> {
    let mut reader = Reader {
        root,
        sheets,
        options,
        document,
        defaults: Scope::default().with(root.get("defaults")),
        size: root.get("size").map(Node::vec3).unwrap_or_default(),
        parts: root.members_of("parts").map(WrittenPart::new).collect(),
        own_part: None,
        views: Vec::new(),
        origins: BTreeMap::new(),
        warnings: HashSet::new(),
    };
    let mut errors = Vec::new();
    let plans = reader.plan(&mut errors);
    reader.own_part = plans.iter().any(|plan| plan.has_layers).then(Part::default);
    let parts = gather((0..reader.parts.len()).map(|index| reader.part(index)), &mut errors);
    let animations = gather(plans.into_iter().map(|plan| reader.animation(plan)), &mut errors);
    // Tables that inherit one fault each report it.
    errors.dedup();
    notes.stop_at(errors)?;

    if options.check {
        let mut warnings: Vec<_> = reader.unused_views().chain(reader.sheets.unused()).collect();
        warnings.extend(reader.warnings);
        warnings
            .sort_by_cached_key(|warning| (warning.place.line_column(), warning.message.clone()));
        notes.findings.extend(warnings);
    }
    notes.origins.extend(reader.origins.into_values());
    let sprite = Sprite::new(reader.own_part.into_iter().chain(parts).collect(), animations);
    Ok(sprite.map_err(|error| invalid(root, error))?.with_size(reader.size))
}

/// The results that succeeded. Past a limit, all that follows would fail too, so it stops there.
fn gather<T>(
    mut results: impl Iterator<Item = Result<T, Diagnostic>>,
    errors: &mut Vec<Diagnostic>,
) -> Vec<T> {
    let mut built = Vec::new();
    while errors.len() < MOST_FAULTS && errors.last().is_none_or(|error| *error.rule != TOO_LARGE) {
        match results.next() {
            Some(Ok(item)) => built.push(item),
            Some(Err(error)) => errors.push(error),
            None => break,
        }
    }
    built
}

impl<'a> WrittenPart<'a> {
    fn new(table: Node<'a>) -> Self {
        let mut clips: Vec<_> = table.members_of("clips").map(|clip| (clip.key(), clip)).collect();
        if clips.is_empty() && (table.has_any(&PICTURE_KEYS) || table.has_any(&["sheet", "views"]))
        {
            clips.push((ONLY_CLIP, table));
        }
        let rest = Placement {
            position: table.get("position").map(Node::vec3).unwrap_or_default(),
            size: table.get("size").and_then(box_size),
        };
        let clip_numbers = clips.iter().map(|&(name, _)| name).zip(0..).collect();
        Self { table, rest, clips, clip_numbers }
    }

    pub(super) fn flag(&self, key: &str) -> bool {
        self.table.get(key).is_some_and(Node::flag)
    }
}

impl<'a> Reader<'a, '_> {
    /// Keeps a finding for `check`, once however many layers inherit its cause.
    pub(super) fn warn(&mut self, finding: Diagnostic) {
        self.warnings.insert(finding);
    }

    /// Reads the facings of all animations, and from them the views that every clip needs.
    fn plan(&mut self, errors: &mut Vec<Diagnostic>) -> Vec<Plan<'a>> {
        let written: Vec<_> = self.written_views().map(Node::key).collect();
        let defined: HashSet<_> = written.iter().copied().collect();
        let shared = self.parts.iter().any(|part| !part.clips.is_empty());
        let mut numbers = HashMap::new();
        let plans = self.root.members_of("animations").map(|table| {
            let (compass, aspects) = facings::read(self.defaults.with([table]).get("facings"))?;
            // Dividing up the compass compares every facing with every other.
            self.document.budget.charge(aspects.len().pow(2).div_ceil(8), &table.into())?;
            let mut tables = aspects.iter().filter_map(|aspect| aspect.table).chain([table]);
            let has_layers = self.parts.is_empty()
                || table.get("sheet").is_some()
                || tables.any(|table| table.has_any(&PICTURE_KEYS));

            let number = |(index, aspect): (usize, Aspect<'a>)| {
                let chosen = Scope::default().with([table]).with(aspect.table).get("view");
                if let Some(name) = chosen.filter(|name| !defined.contains(name.text())) {
                    return Err(undefined(name, "view", name.text(), written.iter().copied()));
                }
                let name = chosen.map(Node::text).or(aspect.table.map(Node::key));
                let view = View {
                    name: name.filter(|name| defined.contains(name)),
                    mirrored: aspect.mirrored,
                    facing: has_layers.then_some(index),
                };
                let number = numbers.entry(view).or_insert_with(|| {
                    self.views.push(view);
                    self.views.len() - 1
                });
                Ok((aspect, if shared { *number } else { index }))
            };
            let aspects = aspects.into_iter().enumerate().map(number).collect::<Result<_, _>>()?;
            Ok(Plan { table, compass, aspects, has_layers })
        });
        gather(plans, errors)
    }

    fn part(&mut self, index: usize) -> Result<Part, Diagnostic> {
        let WrittenPart { table, ref clips, .. } = self.parts[index];
        let clips =
            (0..clips.len()).map(|clip| self.clip(index, clip)).collect::<Result<_, _>>()?;
        let text = |key| table.get(key).map(|text| text.text().to_owned());
        let body = Body {
            collision: text("collision").unwrap_or_default(),
            group: text("group"),
            height_shape: text("height_shape"),
            padding: table.get("padding").map(Node::vec2).unwrap_or_default(),
        };
        let persistent = self.parts[index].flag("persistent");
        Ok(Part { name: table.key().to_owned(), clips, persistent, body })
    }

    fn clip(&mut self, part: usize, clip: usize) -> Result<Clip, Diagnostic> {
        let WrittenPart { table: owner, rest, ref clips, .. } = self.parts[part];
        let (name, table) = clips[clip];
        let (scope, room) = (self.defaults.with([owner, table]), rest.size.unwrap_or_default());
        let written = scope.get("views");
        self.document.budget.charge(self.views.len(), &table.into())?;
        let alike = written.is_none() && self.views.iter().all(|view| !view.mirrored);
        let mut views = Vec::new();
        for view in self.views.clone().into_iter().take(if alike { 1 } else { usize::MAX }) {
            let changes = written.zip(view.name).and_then(|(written, name)| written.get(name));
            let layers = self.layers(&scope, changes, room)?;
            let mut layers = self.keep(part + usize::from(self.own_part.is_some()), clip, layers);
            layers
                .iter_mut()
                .filter(|_| view.mirrored)
                .for_each(|layer| mirror_layer(layer, room.x));
            views.push(layers);
        }
        Ok(Clip { name: name.to_owned(), views })
    }

    fn written_views(&self) -> impl Iterator<Item = Node<'a>> {
        let tables =
            self.parts.iter().flat_map(|part| part.table.members_of("clips").chain([part.table]));
        tables.flat_map(|table| table.members_of("views"))
    }

    fn unused_views(&self) -> impl Iterator<Item = Diagnostic> {
        let shown: HashSet<_> = self.views.iter().filter_map(|view| view.name).collect();
        self.written_views().filter(move |view| !shown.contains(view.key())).map(|view| {
            (rules::NEVER_SHOWN
                .at(view.key_place(), format!("no facing shows view `{}`", view.key())))
            .with_hint("name it after a facing that is no mirror image, or choose it with `view`")
        })
    }
}
