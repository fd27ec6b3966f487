//! The whole of an animated thing.

use crate::{Animation, Beat, Clip, Compass, Error, Facing, Layer, Part, Track, Vec3};

/// Parts and named animations that are known to fit together.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    parts: Vec<Part>,
    animations: Vec<Animation>,
    size: Vec3,
}

/// Names a layer of a sprite by indices, in every view of its clip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayerId {
    /// The part within the sprite.
    pub part: usize,
    /// The clip within the part.
    pub clip: usize,
    /// The layer within the clip.
    pub layer: usize,
}

impl Sprite {
    /// Checks that there is an animation, and that each has a track for every part, names only
    /// clips that exist, and has a facing for every sector of its compass.
    pub fn new(parts: Vec<Part>, animations: Vec<Animation>) -> Result<Self, Error> {
        if animations.is_empty() {
            return Err(Error::NoAnimations);
        }
        for animation in &animations {
            if let Some(problem) = mismatch(animation, &parts) {
                return Err(Error::Mismatch { animation: animation.name.clone(), problem });
            }
        }
        Ok(Self { parts, animations, size: Vec3::ZERO })
    }

    /// A sprite of one part, with an animation for each name and its layers.
    pub fn plain(
        animations: impl IntoIterator<Item = (impl Into<String>, Vec<Layer>)>,
    ) -> Result<Self, Error> {
        let (mut part, mut built) = (Part::default(), Vec::new());
        for (name, layers) in animations {
            let clip = Clip { name: name.into(), views: vec![layers] };
            built.push(part.add_animation(clip, Compass::default())?);
        }
        Self::new(vec![part], built)
    }

    /// The same sprite with a size for its own box.
    pub fn with_size(self, size: Vec3) -> Self {
        Self { size, ..self }
    }

    /// The size of the sprite's own box, whose corner is the origin. Zero for a flat sprite.
    pub fn size(&self) -> Vec3 {
        self.size
    }

    /// The middle of the bottom front edge of the sprite's own box.
    pub fn foot(&self) -> Vec3 {
        Vec3::new(self.size.x / 2.0, self.size.y, 0.0)
    }

    /// The parts. Where depth does not decide, later ones are painted over earlier ones.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The animations, of which there is at least one. The first is the default.
    pub fn animations(&self) -> &[Animation] {
        &self.animations
    }

    /// The index of the first animation called `name`.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.animations.iter().position(|animation| animation.name == name)
    }

    /// Every layer of every view of every clip.
    pub fn layers(&self) -> impl Iterator<Item = (LayerId, &Layer)> {
        self.parts.iter().enumerate().flat_map(|(part, Part { clips, .. })| {
            clips.iter().enumerate().flat_map(move |(clip, Clip { views, .. })| {
                let layers = views.iter().flat_map(|view| view.iter().enumerate());
                layers.map(move |(layer, found)| (LayerId { part, clip, layer }, found))
            })
        })
    }
}

impl Part {
    /// Adds `clip` to this part, and returns the animation that plays it from its start when this
    /// is a sprite's only part. Each sector of `compass` shows the view of the same index.
    ///
    /// The animation keeps the pace of the longest layer of the first view, so that needs a layer.
    pub fn add_animation(&mut self, clip: Clip, compass: Compass) -> Result<Animation, Error> {
        let length = |layer: &&Layer| (layer.frames.items().len() > 1, layer.frames.duration());
        let longest = clip.layers(0).iter().rev().max_by_key(length).ok_or(Error::NoFrames)?;
        let track = Track { clip: Some(self.clips.len()), reset: true, ..Track::default() };
        let animation = Animation {
            name: clip.name.clone(),
            beats: longest.frames.map(|_| Beat::default()),
            tracks: vec![Some(track)],
            facings: (0..compass.facings())
                .map(|view| Facing { view, ..Facing::default() })
                .collect(),
            compass,
            canvas: None,
        };
        self.clips.push(clip);
        Ok(animation)
    }
}

fn mismatch(animation: &Animation, parts: &[Part]) -> Option<&'static str> {
    let unknown_clip = |(track, part): (&Option<Track>, &Part)| {
        track.as_ref().and_then(|track| track.clip).is_some_and(|clip| clip >= part.clips.len())
    };
    if animation.tracks.len() != parts.len() {
        Some("does not have one track for each part")
    } else if animation.facings.len() != animation.compass.facings() {
        Some("does not have one facing for each sector of its compass")
    } else if animation.tracks.iter().zip(parts).any(unknown_clip) {
        Some("plays a clip that its part does not have")
    } else {
        None
    }
}
