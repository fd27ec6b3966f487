//! The clips of one part, written so that the game's mirroring gives their mirrored views.

use std::collections::{BTreeMap, HashMap};

use kineo::{Clip, Part, Vec3};

use super::nodes::Base;
use super::strip::{Stage, Step, Strip};
use super::{Object, Writer, tidy, unique_name};
use crate::{Diagnostic, Names};

/// The index of a clip and of one of its views.
type Key = (usize, usize);

pub(super) struct Clips<'w> {
    part: &'w Part,
    pub(super) stage: Stage<'w>,
    /// The view that an animation shows in place of each plain one when it is mirrored.
    mirrors: HashMap<Key, usize>,
    /// In order, since a part starts with the first clip.
    written: BTreeMap<Key, Written>,
    names: Names,
}

/// One view of a clip, as a clip of the game.
pub(super) struct Written {
    pub(super) name: String,
    nodes: Vec<Object>,
    /// The view that the game shows when it mirrors this one, if that is a view of the clip.
    mirror: Option<usize>,
}

impl Written {
    pub(super) fn mirrors(&self, view: usize) -> bool {
        self.mirror == Some(view)
    }
}

impl<'w> Clips<'w> {
    pub(super) fn new(part: &'w Part, stage: Stage<'w>) -> Self {
        let (mirrors, written) = (HashMap::new(), BTreeMap::new());
        Self { part, stage, mirrors, written, names: Names::default() }
    }

    /// Asks that the view `plain` of `clip` be written so that it mirrors to the view `mirrored`.
    pub(super) fn expect_mirror(&mut self, clip: usize, plain: usize, mirrored: usize) {
        self.mirrors.entry(self.key(clip, plain)).or_insert(mirrored);
    }

    /// Writes one view of a clip, unless that was done before.
    pub(super) fn write(
        &mut self,
        writer: &mut Writer<'_>,
        clip: usize,
        view: usize,
    ) -> Result<&Written, Diagnostic> {
        let key = self.key(clip, view);
        if !self.written.contains_key(&key) {
            // A part that is only a box has no clip, but the game wants one.
            let empty = Clip::default();
            let written = self.convert(writer, self.part.clips.get(clip).unwrap_or(&empty), key)?;
            self.written.insert(key, written);
        }
        Ok(&self.written[&key])
    }

    /// Writes the clips that no animation plays, since a script may.
    pub(super) fn write_the_rest(&mut self, writer: &mut Writer<'_>) -> Result<(), Diagnostic> {
        for clip in 0..self.part.clips.len() {
            if self.written.range((clip, 0)..(clip + 1, 0)).next().is_none() {
                self.write(writer, clip, 0)?;
            }
        }
        Ok(())
    }

    pub(super) fn into_nodes(self) -> Vec<Object> {
        self.written.into_values().flat_map(|clip| clip.nodes).collect()
    }

    fn key(&self, clip: usize, view: usize) -> Key {
        (
            clip,
            if self.part.clips.get(clip).is_some_and(|clip| clip.views.len() > 1) {
                view
            } else {
                0
            },
        )
    }

    fn convert(
        &mut self,
        writer: &mut Writer<'_>,
        clip: &Clip,
        key: Key,
    ) -> Result<Written, Diagnostic> {
        let name = unique_name(&mut self.names, &clip.name, "default");
        let strips = |writer: &mut Writer<'_>, view: usize, recentre: bool| {
            let strips = writer.strips(clip.layers(view), &name, &Stage { recentre, ..self.stage });
            strips.map(|layers| layers.into_iter().flatten().collect::<Vec<_>>())
        };
        let mut plain = strips(writer, key.1, false)?;
        let (mut bases, mirror) = (None, self.mirrors.get(&key).copied());
        if let Some(view) = mirror {
            bases = mirror_bases(&plain, &strips(writer, view, false)?);
            // The game does not mirror a pivot, so only one in the middle gives a true mirror.
            if bases.is_none() {
                let centred = strips(writer, key.1, true)?;
                bases = mirror_bases(&centred, &strips(writer, view, true)?);
                if bases.is_some() {
                    plain = centred;
                    writer.lose(format!("rotated frames of `{name}` move by up to a pixel"));
                }
            }
        }
        if plain.iter_mut().fold(false, |any, strip| std::mem::take(&mut strip.motion.turns) | any)
        {
            writer.lose(format!("`{name}` does not turn with the facing, since a part has none"));
        }
        let mirror = mirror.filter(|_| bases.is_some());
        if plain.is_empty() {
            (plain, bases) = (vec![writer.nothing()], None);
        }
        let bases = bases.unwrap_or_else(|| plain.iter().map(Strip::base).collect());
        let nodes =
            plain.iter().zip(bases).map(|(strip, base)| writer.single_node(&name, strip, base));
        Ok(Written { nodes: nodes.collect(), name, mirror })
    }
}

fn mirror_bases(plain: &[Strip], mirrored: &[Strip]) -> Option<Vec<Base>> {
    let pairs = plain.iter().zip(mirrored);
    (plain.len() == mirrored.len()).then(|| pairs.map(|(a, b)| mirror_base(a, b)).collect())?
}

/// The base with which the game mirrors `plain` to `mirrored`, if there is one. The game negates
/// what each frame adds to the base but not the base, which must thus lie midway between the two.
fn mirror_base(plain: &Strip, mirrored: &Strip) -> Option<Base> {
    let kept = |step: &Step, sign: f64| {
        let Step { tile, offset, gfx, flip_x, alpha, .. } = *step;
        (tile, flip_x == (sign > 0.0), [offset.y, offset.z, gfx.x * sign, gfx.y, alpha].map(tidy))
    };
    let all_kept = |strip: &Strip, sign: f64| -> Vec<_> {
        strip.steps.iter().map(|step| step.as_ref().map(|step| kept(step, sign))).collect()
    };
    let pairs = plain.steps.iter().flatten().zip(mirrored.steps.iter().flatten());
    let mut middles =
        pairs.map(|(a, b)| [a.offset.x + b.offset.x, a.angle + b.angle].map(|sum| tidy(sum / 2.0)));
    let [x, angle] = middles.next().unwrap_or_default();
    let base = plain.base();
    ((plain.look, &plain.motion) == (mirrored.look, &mirrored.motion)
        && all_kept(plain, 1.0) == all_kept(mirrored, -1.0)
        && middles.all(|middle| middle == [x, angle]))
    .then_some(Base { offset: Vec3 { x, ..base.offset }, angle, ..base })
}
