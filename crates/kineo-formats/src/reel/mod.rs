//! A row of timed frames with named runs over it, which is what every artist's file comes down to.

mod numbered;
pub(crate) mod rules;
mod slice;
mod tag;

use kineo::{
    Animation, Body, Clip, Compass, Frame, Grid, Layer, LayerId, Part, Picture, Rect, Repeat,
    Sprite, Time, Timeline, Track, Vec2, Vec3,
};
pub(crate) use numbered::{natural_key, runs_by_name};
pub(crate) use slice::{Slice, SliceKey};
pub(crate) use tag::Tag;

use crate::document::invalid;
use crate::limits::FrameBudget;
use crate::{Diagnostic, Document, Entry, Names, Origin, Place};

/// The name of the animation that shows every frame.
pub(crate) const ALL: &str = "all";

/// The frames of one file, and what the file says about them.
#[derive(Default)]
pub(crate) struct Reel {
    /// Where the frames are defined.
    pub(crate) place: Place,
    pub(crate) frames: Vec<ReelFrame>,
    /// The animations. One called [`ALL`] is added after them, unless they have it.
    pub(crate) runs: Vec<Run>,
    pub(crate) slices: Vec<Slice>,
    /// The grid that the frames lie on, if they lie on one.
    pub(crate) grid: Option<Grid>,
    /// The time of which the frames are multiples, if they were given as holds.
    pub(crate) unit: Option<Time>,
    /// Findings about the file that do not stop it from playing.
    pub(crate) diagnostics: Vec<Diagnostic>,
}

/// One frame of a reel.
pub(crate) struct ReelFrame {
    pub(crate) picture: Picture,
    pub(crate) duration: Time,
    /// The whole frame, of which the picture may be a trimmed part.
    pub(crate) canvas: Rect,
    pub(crate) pivot: Option<Vec2>,
    /// Where it is defined, if it has a place of its own.
    pub(crate) place: Option<Place>,
}

/// Frames of a reel that play under one name.
pub(crate) struct Run {
    pub(crate) name: String,
    /// Indices into [`Reel::frames`].
    pub(crate) frames: Vec<usize>,
    pub(crate) repeat: Repeat,
}

impl ReelFrame {
    /// A frame that is not trimmed.
    pub(crate) fn whole(picture: Picture, duration: Time) -> Self {
        Self { picture, duration, canvas: picture.bounds(), pivot: None, place: None }
    }
}

impl Reel {
    /// The sprite that plays this reel, paid for from the budget of `document`.
    pub(crate) fn entry(
        mut self,
        id: String,
        format: &'static str,
        document: &mut Document,
    ) -> Entry {
        self.name_runs();
        let sprite = self.sprite(&mut document.budget);
        let origin = |(clip, run): (usize, &Run)| Origin {
            unit: self.unit,
            layer: LayerId { clip, ..LayerId::default() },
            place: self.place.clone(),
            frames: run.frames.iter().map_while(|&at| self.frames[at].place.clone()).collect(),
            grid: self.grid,
        };
        let origins = self.runs.iter().enumerate().map(origin).collect();
        let entry = Entry::new(id, format, &self.place, sprite);
        Entry { origins, diagnostics: self.diagnostics, ..entry }
    }

    /// Makes sure that every run can be chosen by name, and that there is one called [`ALL`].
    fn name_runs(&mut self) {
        let mut names = Names::default();
        for run in &mut self.runs {
            let name = names.unique(&run.name);
            if name != run.name {
                let message = format!("another tag is called `{}`, so one is `{name}`", run.name);
                self.diagnostics.push(crate::rules::REMARK.at(&self.place, message));
                run.name = name;
            }
        }
        if self.runs.iter().all(|run| run.name != ALL) {
            let frames = (0..self.frames.len()).collect();
            self.runs.push(Run { name: ALL.into(), frames, repeat: Repeat::LOOP });
        }
    }

    fn sprite(&self, budget: &mut FrameBudget) -> Result<Sprite, Diagnostic> {
        let mut pictures = Part::default();
        if !self.slices.is_empty() {
            pictures.name = "picture".into();
        }
        let mut animations = Vec::new();
        for run in &self.runs {
            // A slice has a place in each frame, so it costs what a layer does.
            (0..=self.slices.len())
                .try_for_each(|_| budget.charge(run.frames.len(), &self.place))?;
            let animation = self.animation(run, &mut pictures);
            animations.push(animation.map_err(|error| invalid(&self.place, error))?);
        }
        let boxes = self.slices.iter().map(|slice| Part {
            name: slice.name.clone(),
            body: Body { collision: slice.name.clone(), ..Body::default() },
            ..Part::default()
        });
        Sprite::new([pictures].into_iter().chain(boxes).collect(), animations)
            .map_err(|error| invalid(&self.place, error))
    }

    /// Adds the clip of `run` to `pictures`, and returns the animation that plays it.
    fn animation(&self, run: &Run, pictures: &mut Part) -> Result<Animation, kineo::Error> {
        let frames = run.frames.iter().map(|&index| &self.frames[index]);
        let timed = frames.clone().map(|frame| (Frame::from(frame.picture), frame.duration));
        let layer = Layer::new("", Timeline::new(timed, run.repeat)?);
        let clip = Clip { name: run.name.clone(), views: vec![vec![layer]] };
        let mut animation = pictures.add_animation(clip, Compass::default())?;
        animation.canvas = frames.map(|frame| frame.canvas).reduce(Rect::union);
        animation.tracks.resize(self.slices.len() + 1, Some(Track::default()));

        let path = |slice: &Slice| settled(run.frames.iter().map(|&at| slice.placement(at)));
        let facing = &mut animation.facings[0];
        facing.paths = [Vec::new()].into_iter().chain(self.slices.iter().map(path)).collect();
        facing.anchors = self.anchors(run);
        Ok(animation)
    }

    /// The pivot of each frame of `run`. A frame that has none keeps its neighbour's.
    fn anchors(&self, run: &Run) -> Vec<Vec3> {
        let pivot = |&index: &usize| {
            self.frames[index].pivot.or_else(|| self.slices.iter().find_map(|s| s.pivot(index)))
        };
        let Some(mut held) = run.frames.iter().find_map(pivot) else { return Vec::new() };
        settled(run.frames.iter().map(|index| {
            held = pivot(index).unwrap_or(held);
            Vec3::new(held.x, held.y, 0.0)
        }))
    }
}

/// `items` without the repeats at the end, since the model holds the last item of a list.
fn settled<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    while matches!(&items[..], [.., before, last] if before == last) {
        items.pop();
    }
    items
}
