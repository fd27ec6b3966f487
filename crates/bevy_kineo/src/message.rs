//! Events as messages.

use std::sync::Arc;

use bevy::prelude::*;

/// Something that happened to a player. Each is sent once and in order, at any frame rate.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct KineoMessage {
    /// The entity of the [`KineoPlayer`](crate::KineoPlayer).
    pub entity: Entity,
    /// The name of the animation that raised it.
    pub animation: Arc<str>,
    /// What happened.
    pub event: KineoEvent,
}

/// A [`kineo::Event`] that borrows nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KineoEvent {
    /// The frame at this index began.
    Frame(usize),
    /// A frame that carries this name began.
    Named(String),
    /// The animation went back to the start of its loop.
    Loop,
    /// The animation ended, or handed over to the next in the queue.
    End,
}

impl From<kineo::Event<'_>> for KineoEvent {
    fn from(event: kineo::Event<'_>) -> Self {
        match event {
            kineo::Event::Frame(frame) => Self::Frame(frame),
            kineo::Event::Named(name) => Self::Named(name.to_owned()),
            kineo::Event::Loop => Self::Loop,
            kineo::Event::End => Self::End,
        }
    }
}
