//! Multi-entity sheets.

use kineo::{Animation, Facing, Part, Placement, Track, Vec2, Vec3};

use super::clips::Clips;
use super::nodes::{put_unless, tree};
use super::strip::{Stage, padding};
use super::timing::Pace;
use super::{Object, Writer, numbers, object, tidy, unique_name, vec2, vec3};
use crate::crosscode::compass::compass;
use crate::crosscode::keywords::{COLLISIONS, Doctype, FLIP_DIRS, RAMPS, word_for};
use crate::crosscode::value::key_order;
use crate::{Diagnostic, Names, limits};

/// A part that some animation shows.
struct Piece<'w> {
    index: usize,
    name: String,
    /// Its `pos`, from which `posFrames` count.
    home: Vec3,
    /// Whether it has a box in the model. In the game every part has one.
    boxed: bool,
    /// Whether it is written with `persistAnim`.
    persists: bool,
    clips: Clips<'w>,
}

impl<'w> Writer<'w> {
    pub(super) fn entity(&mut self) -> Result<(Doctype, Object), Diagnostic> {
        let mut pieces = self.pieces()?;
        let mirrors: Vec<_> = self.animations.iter().map(|&a| self.mirror_of(a, &pieces)).collect();
        // A clip is written once, so it must know of every mirror before any animation uses it.
        for (animation, mirror) in self.animations.iter().zip(&mirrors) {
            for (piece, track) in pieces.iter_mut().filter_map(|piece| tracked(piece, animation)) {
                if let Some((plain, mirrored, _)) = mirror {
                    piece.clips.expect_mirror(track.clip.unwrap_or(0), plain.view, mirrored.view);
                }
            }
        }
        let (mut names, mut animations) = (Names::default(), Object::new());
        for (animation, mirror) in self.animations.clone().into_iter().zip(mirrors) {
            for (name, facing, flip) in self.takes(animation, mirror, &mut pieces)? {
                let written = self.animation(animation, facing, flip, &mut pieces)?;
                animations.insert(unique_name(&mut names, &name, "default"), written.into());
            }
        }
        let mut parts = Object::new();
        for piece in pieces {
            parts.insert(piece.name.clone(), self.part(piece)?.into());
        }
        let size = ("baseSize", vec3(self.sprite.size()));
        Ok((Doctype::Entity, object([size, ("parts", parts.into()), ("anims", animations.into())])))
    }

    /// Everywhere that the part at `index` is shown.
    pub(super) fn placements(&self, index: usize) -> Vec<Placement> {
        let showing = self.animations.iter().filter(|animation| animation.tracks[index].is_some());
        let mut facings: Vec<_> = showing.flat_map(|animation| &animation.facings).collect();
        // The first decides `pos`, and mirrored facings use the later views.
        facings.sort_by_key(|facing| facing.view);
        let path = |facing: &'w Facing| {
            let beats = facing.paths.get(index).map_or(0, Vec::len).max(1);
            (0..beats).map(move |beat| facing.placement(index, beat))
        };
        facings.into_iter().flat_map(path).collect()
    }

    /// A depth that is in front of every solid of the part at `index`, if it has any.
    pub(super) fn solid_front(&self, index: usize) -> Option<f64> {
        let layers = self.sprite.parts()[index].clips.iter().flat_map(|clip| &clip.views).flatten();
        let solids = layers.flat_map(|layer| layer.frames.items()).flat_map(|frame| &frame.solid);
        let front = solids.map(|solid| solid.position.y + solid.size.y).reduce(f64::max)?;
        let furthest = self.placements(index).iter().map(|at| at.position.y).reduce(f64::max)?;
        Some(front + furthest + 1.0)
    }

    fn pieces(&mut self) -> Result<Vec<Piece<'w>>, Diagnostic> {
        let parts = self.sprite.parts();
        limits::within(parts.len(), limits::STACKED_LAYERS, "parts", &self.entry.place)?;
        let fronts = (0..parts.len()).filter_map(|index| self.solid_front(index));
        let (mut reached, mut names) = (fronts.fold(f64::MIN, f64::max), Names::default());
        let mut pieces = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let placements = self.placements(index);
            let Some(first) = placements.first() else {
                self.lose(format!("part `{}` is left out, as no animation shows it", part.name));
                continue;
            };
            // The game would move a part whose name is a number to the front of the list.
            let prefix = if key_order(&part.name) == u32::MAX { "" } else { "part" };
            let name = unique_name(&mut names, &format!("{prefix}{}", part.name), "body");
            let own_size = placements.iter().find_map(|placement| placement.size);
            let size = own_size.unwrap_or_default();
            if own_size.is_none() {
                self.lose(format!("part `{name}` gets an empty box that collides with nothing"));
            } else if placements.iter().any(|placement| placement.size != own_size) {
                let Vec3 { x, y, z } = size;
                self.lose(format!("the box of `{name}` is {x}x{y}x{z} whenever the part is shown"));
            }

            // Pictures without depth stack in order, so each part's go in front of all before.
            let depths = placements.iter().map(|placement| placement.position.y);
            let front = size.y.max(reached - depths.clone().fold(f64::MAX, f64::min));
            if has_flat_pictures(part) {
                reached = front + depths.fold(f64::MIN, f64::max);
            }
            let (shift, padding) = (Vec2::ZERO, padding(part));
            let stage = Stage {
                name: &part.name,
                size,
                shift,
                front,
                padding,
                fixed: false,
                recentre: false,
            };
            let (home, boxed, persists) =
                (first.position, own_size.is_some(), self.persists(index));
            pieces.push(Piece {
                index,
                name,
                home,
                boxed,
                persists,
                clips: Clips::new(part, stage),
            });
        }
        Ok(pieces)
    }

    /// Whether the part at `index` can keep to its first clip and one clock, and should.
    fn persists(&mut self, index: usize) -> bool {
        let part = &self.sprite.parts()[index];
        let mut tracks =
            self.animations.iter().filter_map(|animation| animation.tracks[index].as_ref());
        let undisturbed = tracks.all(|track| !track.reset && track.clip.unwrap_or(0) == 0);
        if part.persistent && !undisturbed {
            self.lose(format!(
                "the clock of `{}` is rewound with those of the other parts",
                part.name
            ));
        }
        part.persistent && undisturbed
    }

    /// The plain and the mirrored facing and the `flipDir`, if the parts of `animation` move as in
    /// a mirror when it turns from east to west.
    fn mirror_of(&self, animation: &'w Animation, pieces: &[Piece<'w>]) -> Option<Mirror<'w>> {
        let sides = compass(2).sectors().iter().map(|side| side.bearing).collect::<Vec<_>>();
        let [east, west] =
            [0, 1].map(|side| animation.compass.pick(Vec2::from_bearing(sides[side])));
        if self.job.facing.is_some() || animation.facings.len() != 2 || east == west {
            return None;
        }
        let (east, west) = (&animation.facings[east], &animation.facings[west]);
        let (plain, mirrored, side) =
            if east.view > west.view { (west, east, 0) } else { (east, west, 1) };
        let reflects =
            |a: Vec3, b: Vec3, width: f64| (tidy(a.x + b.x - width), a.y, a.z) == (0.0, b.y, b.z);
        let shown = pieces.iter().filter(|piece| animation.tracks[piece.index].is_some());
        let parts_reflect = shown.into_iter().all(|Piece { index, clips, .. }| {
            (0..animation.beats.items().len()).all(|beat| {
                let [a, b] =
                    [plain, mirrored].map(|facing| facing.placement(*index, beat).position);
                reflects(a, b, self.sprite.size().x - clips.stage.size.x)
            })
        });
        let [a, b] = [plain, mirrored].map(|facing| facing.anchor(0).unwrap_or_default());
        (parts_reflect && reflects(a, b, 0.0)).then_some((
            plain,
            mirrored,
            word_for(FLIP_DIRS, &Some(side))?,
        ))
    }

    /// The animations that `animation` becomes: one, or one for each facing if it has several that
    /// are not a picture and its mirror.
    fn takes(
        &mut self,
        animation: &'w Animation,
        mirror: Option<Mirror<'w>>,
        pieces: &mut [Piece<'w>],
    ) -> Result<Vec<(String, &'w Facing, &'static str)>, Diagnostic> {
        let name = &animation.name;
        if let Some((plain, mirrored, flip)) = mirror {
            let mut all_mirror = true;
            for (piece, track) in pieces.iter_mut().filter_map(|piece| tracked(piece, animation)) {
                let clip = piece.clips.write(self, track.clip.unwrap_or(0), plain.view)?;
                all_mirror &= clip.mirrors(mirrored.view);
            }
            if all_mirror {
                self.check_south(animation, animation.compass.pick(Vec2::new(1.0, 0.0)));
                return Ok(vec![(name.clone(), plain, flip)]);
            }
        }
        if self.job.facing.is_some() || animation.facings.len() == 1 {
            let facing = animation.compass.pick(self.job.facing.unwrap_or(Vec2::SOUTH));
            return Ok(vec![(name.clone(), &animation.facings[facing], "NONE")]);
        }
        self.lose(format!(
            "parts can only be mirrored, so each facing of `{name}` is an animation"
        ));
        let facings = crate::facings(animation).into_iter().zip(&animation.facings);
        Ok(facings
            .map(|((point, _), facing)| (format!("{name}_{point}"), facing, "NONE"))
            .collect())
    }

    fn animation(
        &mut self,
        animation: &'w Animation,
        facing: &Facing,
        flip: &str,
        pieces: &mut [Piece<'w>],
    ) -> Result<Object, Diagnostic> {
        let beats = &animation.beats;
        let moves =
            facing.paths.iter().flat_map(|path| path.windows(2)).any(|pair| pair[0] != pair[1]);
        // Uneven beats would take many steps, all for parts that stay where they are.
        let pace = match moves || beats.iter().all(|(_, time)| time == beats.start(1)) {
            true => self.pace(beats, &animation.name),
            false => {
                Pace { time: beats.duration(), repeat: beats.repeat().loops(), items: vec![0] }
            }
        };
        let mut tracks = Object::new();
        for (piece, track) in pieces.iter_mut().filter_map(|piece| tracked(piece, animation)) {
            self.budget.charge(pace.items.len(), &self.entry.place)?;
            let (part, name) = (&self.sprite.parts()[piece.index], &piece.name);
            if track.clip.is_none() && !piece.persists && part.clips.len() > 1 {
                let animation = &animation.name;
                self.lose(format!(
                    "in `{animation}`, `{name}` plays its first clip and not the last one chosen"
                ));
            }
            let clip = piece.clips.write(self, track.clip.unwrap_or(0), facing.view)?;
            let moves = pace
                .items
                .iter()
                .map(|&beat| facing.placement(piece.index, beat).position - piece.home);
            let mut written = object([
                ("anim", clip.name.as_str().into()),
                ("reset", (track.reset || part.clips.is_empty()).into()),
                ("posFrames", numbers(moves.flat_map(<[f64; 3]>::from))),
            ]);
            match track.collision.as_ref().map(|kind| self.collision(kind)) {
                Some("NONE") => {
                    self.lose(format!("an animation cannot turn off the collision of `{name}`"))
                }
                kind => put_unless(&mut written, "collType", kind, None::<&str>),
            }
            tracks.insert(name.clone(), written.into());
        }
        let mut written = object([
            ("time", crate::json::number(pace.time.seconds())),
            ("frameCount", pace.items.len().into()),
            ("repeat", pace.repeat.into()),
        ]);
        put_unless(&mut written, "flipDir", flip, "NONE");
        put_unless(&mut written, "anchor", facing.anchor(0).map(vec3), None::<&str>);
        written.insert("partAnims".into(), tracks.into());
        Ok(written)
    }

    fn part(&mut self, mut piece: Piece<'w>) -> Result<Object, Diagnostic> {
        let part = &self.sprite.parts()[piece.index];
        if self.job.animation.is_none() {
            piece.clips.write_the_rest(self)?;
        }
        let (body, name) = (&part.body, &piece.name);
        let collision = if piece.boxed { self.collision(&body.collision) } else { "NONE" };
        let mut written = object([
            ("collType", collision.into()),
            ("size", vec3(piece.clips.stage.size)),
            ("pos", vec3(piece.home)),
        ]);
        put_unless(&mut written, "padding", vec2(body.padding.x, body.padding.y), vec2(0.0, 0.0));
        match body.height_shape.as_deref() {
            Some(shape) if !RAMPS.contains(&shape) => {
                self.lose(format!("the game has no height shape `{shape}`, so `{name}` is level"));
            }
            shape => put_unless(&mut written, "heightShape", shape, None::<&str>),
        }
        put_unless(&mut written, "group", body.group.as_deref(), None::<&str>);
        put_unless(&mut written, "persistAnim", piece.persists, false);
        written.insert("anims".into(), tree(piece.clips.into_nodes()).into());
        Ok(written)
    }

    /// The game's word for a kind of collision. One that it lacks is hit, but blocks nothing.
    fn collision(&mut self, kind: &str) -> &'static str {
        let known = COLLISIONS.iter().find(|word| word.eq_ignore_ascii_case(kind));
        known.copied().unwrap_or_else(|| {
            if !kind.is_empty() {
                self.lose(format!(
                    "the game has no collision type `{kind}`, so it becomes `VIRTUAL`"
                ));
            }
            "VIRTUAL"
        })
    }
}

/// A plain facing, the facing that mirrors it, and the `flipDir` that says so.
type Mirror<'w> = (&'w Facing, &'w Facing, &'static str);

/// `piece` with its track, if `animation` shows it.
fn tracked<'p, 'w>(
    piece: &'p mut Piece<'w>,
    animation: &'w Animation,
) -> Option<(&'p mut Piece<'w>, &'w Track)> {
    let track = animation.tracks[piece.index].as_ref()?;
    Some((piece, track))
}

fn has_flat_pictures(part: &Part) -> bool {
    let layers = part.clips.iter().flat_map(|clip| &clip.views).flatten();
    let mut frames = layers.flat_map(|layer| layer.frames.items());
    frames.any(|frame| frame.picture.is_some() && frame.solid.is_none())
}
