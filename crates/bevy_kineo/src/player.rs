//! The component that plays.

use std::sync::Arc;

use bevy::prelude::*;
use kineo::{Player, Speed, Time};

use crate::KineoSprite;
use crate::asset::Shared;
use crate::paint::{Shown, blank};

/// Plays a [`KineoSprite`], whose origin is put at the entity's [`Transform`].
///
/// A sprite of one picture is shown by the entity's own [`Sprite`]. One with more, or one that turns,
/// gets a child with a [`KineoDraw`](crate::KineoDraw) for each.
///
/// Orders that are given before the sprite has loaded are carried out once it has. The name of an
/// animation that the sprite lacks is logged as a warning, and changes nothing.
#[derive(Component, Debug)]
#[require(Sprite = blank(), Shown)]
pub struct KineoPlayer {
    handle: Handle<KineoSprite>,
    pub(crate) loaded: Option<(Player, Arc<Shared>)>,
    /// How much time can pass before there is something to draw or to tell.
    pub(crate) calm: Time,
    waiting: Vec<Order>,
}

#[derive(Debug)]
enum Order {
    Switch(String),
    Restart(String),
    Queue(String),
    Seek(Time),
    Face(kineo::Vec2),
    Speed(Speed),
    Paused(bool),
}

impl KineoPlayer {
    /// A player of the first animation of `sprite`.
    pub fn new(sprite: Handle<KineoSprite>) -> Self {
        Self { handle: sprite, loaded: None, calm: Time::ZERO, waiting: Vec::new() }
    }

    /// The same player, starting with `animation`.
    pub fn playing(mut self, animation: &str) -> Self {
        self.restart(animation);
        self
    }

    /// Changes to `animation` and empties the queue, unless it is playing. A game may ask on every tick.
    pub fn switch(&mut self, animation: &str) {
        let awaited = self.waiting.iter().rev().find_map(|order| match order {
            Order::Switch(name) | Order::Restart(name) => Some(name),
            _ => None,
        });
        let playing = awaited.or(self.player().map(|player| &player.animation().name));
        if playing.is_none_or(|name| name != animation) {
            self.order(Order::Switch(animation.to_owned()));
        }
    }

    /// Plays `animation` from its start, even if it is playing, and empties the queue.
    pub fn restart(&mut self, animation: &str) {
        self.order(Order::Restart(animation.to_owned()));
    }

    /// Plays `animation` when those before it have ended. A loop ends with its current pass.
    pub fn queue(&mut self, animation: &str) {
        self.order(Order::Queue(animation.to_owned()));
    }

    /// Jumps to `time` from the start of the current animation. No event fires for the jump.
    pub fn seek(&mut self, time: impl Into<Time>) {
        self.order(Order::Seek(time.into()));
    }

    /// Turns to look along `direction`, in which y is up as everywhere in Bevy.
    pub fn face(&mut self, direction: Vec2) {
        self.order(Order::Face(kineo::Vec2::new(direction.x.into(), (-direction.y).into())));
    }

    /// Sets how fast time passes, as a multiple of the normal rate.
    pub fn set_speed(&mut self, factor: f32) {
        self.order(Order::Speed(Speed::new(factor.into())));
    }

    /// Makes time pass without effect, until [`Self::play`].
    pub fn pause(&mut self) {
        self.order(Order::Paused(true));
    }

    /// Goes on after [`Self::pause`].
    pub fn play(&mut self) {
        self.order(Order::Paused(false));
    }

    /// The sprite being played.
    pub fn sprite(&self) -> &Handle<KineoSprite> {
        &self.handle
    }

    /// The state of play, once the sprite has loaded: its animation, frame, pose and boxes.
    pub fn player(&self) -> Option<&Player> {
        self.loaded.as_ref().map(|(player, _)| player)
    }

    /// Starts on a sprite that has loaded, or carries on in one that has loaded again.
    pub(crate) fn attach(&mut self, sprite: &KineoSprite) {
        let fresh = (Player::new(sprite.sprite().clone()), sprite.shared.clone());
        self.calm = Time::ZERO;
        if let Some((old, shared)) = self.loaded.replace(fresh) {
            self.restart(&old.animation().name);
            old.queued().for_each(|animation| self.queue(&shared.names[animation]));
            self.seek(old.time());
            self.order(Order::Face(old.direction()));
            self.order(Order::Speed(old.speed()));
            self.order(Order::Paused(old.is_paused()));
        }
        std::mem::take(&mut self.waiting).into_iter().for_each(|order| self.order(order));
    }

    fn order(&mut self, order: Order) {
        let Some((player, _)) = &mut self.loaded else {
            // A game that gives orders on every tick must not fill memory if the sprite never loads.
            let kind = std::mem::discriminant(&order);
            if !matches!(order, Order::Queue(_)) {
                self.waiting.retain(|earlier| std::mem::discriminant(earlier) != kind);
            }
            return self.waiting.push(order);
        };
        self.calm = Time::ZERO;
        let done = match order {
            Order::Switch(animation) => player.switch(animation.as_str()),
            Order::Restart(animation) => player.restart(animation.as_str()),
            Order::Queue(animation) => player.queue(animation.as_str()),
            Order::Seek(time) => return player.seek(time),
            Order::Face(direction) => return player.face(direction),
            Order::Speed(speed) => return player.set_speed(speed),
            Order::Paused(true) => return player.pause(),
            Order::Paused(false) => return player.play(),
        };
        if let Err(unknown) = done {
            let file = self.handle.path().map(|path| format!("{path}: ")).unwrap_or_default();
            warn!("{file}{unknown}");
        }
    }
}
