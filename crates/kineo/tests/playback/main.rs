//! The behaviour of time, skims, timelines and the player.

mod compass;
mod events;
mod grid;
mod parts;
mod schedule;
mod skim;
mod time;
mod timeline;

use kineo::{Frame, ImageId, Layer, Picture, Player, Rect, Repeat, Time, Timeline};
use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn ms(millis: u64) -> Time {
    Time::from_millis(millis)
}

/// A layer whose frames are told apart by the x of their source, counted from `first`.
fn layer(first: i32, millis: &[u64], repeat: Repeat) -> Layer {
    let frame = |x| Frame::from(Picture::new(ImageId(0), Rect::new(x, 0, 1, 1)));
    let frames = (first..).zip(millis).map(|(x, &millis)| (frame(x), ms(millis)));
    Layer::new("", Timeline::new(frames, repeat).unwrap())
}

fn shown(player: &Player) -> Vec<i32> {
    player.pose().draws.iter().map(|draw| draw.picture.source.x).collect()
}
