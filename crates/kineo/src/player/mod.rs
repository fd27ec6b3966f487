//! Playing a sprite.

mod advance;
mod paint_order;
mod pose;
mod schedule;

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

pub use advance::Event;
pub use pose::{Draw, PartBox, Pose};
pub use schedule::Cycle;

use crate::{Animation, Facing, Layer, LayerId, Speed, Sprite, Time, Vec2};

/// The state of one playing copy of a [`Sprite`].
///
/// A player reads no clock: its owner says how much time has passed.
#[derive(Clone, Debug)]
pub struct Player {
    sprite: Arc<Sprite>,
    animation: usize,
    direction: Vec2,
    /// The facing that `direction` selects in the current animation.
    facing: usize,
    /// The time since the current animation started. It never wraps or stops.
    clock: Time,
    /// The time for which earlier animations played.
    earlier: Time,
    parts: Vec<PartState>,
    queue: VecDeque<usize>,
    speed: Speed,
    /// The part of a tick that `speed` left over from the last step.
    carry: u32,
    paused: bool,
    /// Whether the events of the first beat are still to fire.
    unannounced: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct PartState {
    clip: usize,
    /// The part's clock when the current animation started.
    clock: Time,
}

/// A layer that a player is showing.
#[derive(Clone, Copy, Debug)]
pub struct Playing<'a> {
    /// Where the layer is in the sprite.
    pub id: LayerId,
    /// The layer, in the view of the current facing.
    pub layer: &'a Layer,
    /// The time on the clock that it follows.
    pub clock: Time,
}

/// Something that names an animation of a sprite: its name or its index.
pub trait AnimationKey: fmt::Display {
    /// The index of the animation, if `sprite` has it.
    fn index(&self, sprite: &Sprite) -> Option<usize>;
}

impl AnimationKey for &str {
    fn index(&self, sprite: &Sprite) -> Option<usize> {
        sprite.find(self)
    }
}

impl AnimationKey for usize {
    fn index(&self, sprite: &Sprite) -> Option<usize> {
        (*self < sprite.animations().len()).then_some(*self)
    }
}

/// A player was asked for an animation that its sprite does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownAnimation(pub String);

impl fmt::Display for UnknownAnimation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the sprite has no animation `{}`", self.0)
    }
}

impl std::error::Error for UnknownAnimation {}

impl Player {
    /// A player at the start of the sprite's first animation, facing south.
    pub fn new(sprite: impl Into<Arc<Sprite>>) -> Self {
        Self::at(sprite.into(), 0)
    }

    /// A player at the start of `animation`, with no other played before it.
    pub fn starting(
        sprite: impl Into<Arc<Sprite>>,
        animation: impl AnimationKey,
    ) -> Result<Self, UnknownAnimation> {
        let sprite = sprite.into();
        let animation = find(&sprite, animation)?;
        Ok(Self::at(sprite, animation))
    }

    fn at(sprite: Arc<Sprite>, animation: usize) -> Self {
        let mut player = Self {
            parts: vec![PartState::default(); sprite.parts().len()],
            sprite,
            animation,
            direction: Vec2::SOUTH,
            facing: 0,
            clock: Time::ZERO,
            earlier: Time::ZERO,
            queue: VecDeque::new(),
            speed: Speed::NORMAL,
            carry: 0,
            paused: false,
            unannounced: true,
        };
        player.start(animation, false);
        player
    }

    /// Changes to `animation` and empties the queue. Parts whose track does not reset them carry on.
    /// Asking for the animation that is playing leaves it playing, so a game may ask on every tick.
    pub fn switch(&mut self, animation: impl AnimationKey) -> Result<(), UnknownAnimation> {
        let animation = find(&self.sprite, animation)?;
        if animation != self.animation {
            self.queue.clear();
            self.start(animation, false);
        }
        Ok(())
    }

    /// Plays `animation` from its start, even if it is playing, and empties the queue.
    /// The clocks of all parts but the persistent ones go back to zero, hidden or not.
    pub fn restart(&mut self, animation: impl AnimationKey) -> Result<(), UnknownAnimation> {
        let animation = find(&self.sprite, animation)?;
        self.queue.clear();
        self.start(animation, true);
        Ok(())
    }

    /// Plays `animation` when those before it have ended. A loop ends with its current pass.
    pub fn queue(&mut self, animation: impl AnimationKey) -> Result<(), UnknownAnimation> {
        self.queue.push_back(find(&self.sprite, animation)?);
        Ok(())
    }

    /// Jumps to `time` from the start of the current animation. No event fires for the jump.
    pub fn seek(&mut self, time: Time) {
        self.clock = time;
        self.unannounced = time == Time::ZERO;
    }

    /// Turns to look along `direction`. No clock changes.
    pub fn face(&mut self, direction: Vec2) {
        self.direction = direction;
        self.facing = self.animation().compass.pick(direction);
    }

    /// Makes time pass without effect, until [`Self::play`].
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Goes on after [`Self::pause`].
    pub fn play(&mut self) {
        self.paused = false;
    }

    /// Sets how fast time passes from now on.
    pub fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
    }

    /// How fast time passes.
    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// The indices of the animations that wait in the queue, the next one first.
    pub fn queued(&self) -> impl Iterator<Item = usize> {
        self.queue.iter().copied()
    }

    /// Whether the player is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether the animation plays once and has ended. It then rests on its last frame.
    pub fn is_finished(&self) -> bool {
        self.animation().beats.remaining(self.clock).is_none()
    }

    /// The sprite being played.
    pub fn sprite(&self) -> &Arc<Sprite> {
        &self.sprite
    }

    /// The current animation.
    pub fn animation(&self) -> &Animation {
        &self.sprite.animations()[self.animation]
    }

    /// The direction in which the sprite looks.
    pub fn direction(&self) -> Vec2 {
        self.direction
    }

    /// The current animation as it looks in the current direction.
    pub fn facing(&self) -> &Facing {
        &self.animation().facings[self.facing]
    }

    /// The time since the current animation started. It never wraps or stops.
    pub fn time(&self) -> Time {
        self.clock
    }

    /// The index of the current beat, which for a plain sprite is its frame.
    pub fn frame(&self) -> usize {
        self.animation().beats.index_at(self.clock)
    }

    /// The layers of all parts that are not hidden, in the order of the parts.
    pub fn layers(&self) -> impl Iterator<Item = Playing<'_>> {
        let tracks = self.animation().tracks.iter().enumerate();
        tracks.filter(|(_, track)| track.is_some()).flat_map(|(part, _)| self.layers_of(part))
    }

    fn layers_of(&self, part: usize) -> impl Iterator<Item = Playing<'_>> {
        let PartState { clip, clock } = self.parts[part];
        let clips = &self.sprite.parts()[part].clips;
        let layers = clips.get(clip).map_or(&[][..], |clip| clip.layers(self.facing().view));
        layers.iter().enumerate().map(move |(index, layer)| Playing {
            id: LayerId { part, clip, layer: index },
            layer,
            clock: self.clock + if layer.world_clock { self.earlier } else { clock },
        })
    }

    fn start(&mut self, animation: usize, rewind: bool) {
        let animations = self.sprite.animations();
        for (index, part) in self.parts.iter_mut().enumerate() {
            let track = |animation: usize| animations[animation].tracks[index].as_ref();
            if track(self.animation).is_some() {
                part.clock += self.clock;
            }
            if let Some(clip) = track(animation).and_then(|track| track.clip) {
                part.clip = clip;
            }
            let reset = track(animation).is_some_and(|track| track.reset);
            if reset || (rewind && !self.sprite.parts()[index].persistent) {
                part.clock = Time::ZERO;
            }
        }
        self.earlier += self.clock;
        self.animation = animation;
        self.seek(Time::ZERO);
        self.face(self.direction);
    }
}

pub(crate) fn find(
    sprite: &Sprite,
    animation: impl AnimationKey,
) -> Result<usize, UnknownAnimation> {
    animation.index(sprite).ok_or_else(|| UnknownAnimation(animation.to_string()))
}
