//! What each part plays and how it moves.

use crate::{Compass, Rect, Timeline, Vec3};

/// What each part of a sprite plays and how it moves, for each facing.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// Its name within the sprite.
    pub name: String,
    /// Its own pace, which gives its length, moves the parts and raises events. For a plain sprite
    /// these are the frames of the longest layer.
    pub beats: Timeline<Beat>,
    /// One entry for each part of the sprite. `None` hides the part and stops its clock.
    pub tracks: Vec<Option<Track>>,
    /// Chooses among `facings`.
    pub compass: Compass,
    /// One for each sector of `compass`.
    pub facings: Vec<Facing>,
    /// An area that belongs to the picture even where nothing is drawn, as when frames are trimmed.
    pub canvas: Option<Rect>,
}

/// One step of an animation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Beat {
    /// The names of the events that fire when it begins.
    pub events: Vec<String>,
}

/// What one part does when an animation starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Track {
    /// The index of the clip to play, or `None` to keep whichever is playing.
    pub clip: Option<usize>,
    /// Whether the part's clock starts from zero. Otherwise it runs on, even into another clip.
    pub reset: bool,
    /// A kind of collision that replaces the part's own during this animation.
    pub collision: Option<String>,
}

/// An animation as it looks in one direction.
///
/// The lists hold an item for each beat. Where one is shorter, its last item stays.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facing {
    /// Which of [`Clip::views`](crate::Clip::views) the parts show.
    pub view: usize,
    /// For each part, where it is. A part with no list is at the origin and has no box.
    pub paths: Vec<Vec<Placement>>,
    /// A point of interest, such as a muzzle, measured from [`Sprite::foot`](crate::Sprite::foot).
    pub anchors: Vec<Vec3>,
}

impl Facing {
    /// Where `part` is during `beat`.
    pub fn placement(&self, part: usize, beat: usize) -> Placement {
        self.paths.get(part).and_then(|path| held(path, beat)).unwrap_or_default()
    }

    /// The anchor during `beat`, if there is one.
    pub fn anchor(&self, beat: usize) -> Option<Vec3> {
        held(&self.anchors, beat)
    }
}

fn held<T: Copy>(list: &[T], beat: usize) -> Option<T> {
    list.get(beat).or(list.last()).copied()
}

/// Where a part is during one beat.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    /// The back, left, bottom corner of its box, from the origin of the sprite.
    pub position: Vec3,
    /// The size of its box, if it has one.
    pub size: Option<Vec3>,
}
