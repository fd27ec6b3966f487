//! Times a frame of a headless app with `bevy_kineo` beside one with `bevy_spritesheet_animation`.
//!
//! Both play 64 loops of 4 to 24 frames, of 40 to 160 ms each, on 100,000 entities with staggered
//! speeds and first frames, at 60 frames a second on one thread.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_kineo::{KineoPlayer, KineoPlugin, KineoSprite};
use bevy_spritesheet_animation::prelude::{
    Animation, AnimationDuration, AnimationProgress, Spritesheet, SpritesheetAnimation,
    SpritesheetAnimationPlugin,
};
use kineo::{Cell, Frame, Grid, ImageId, Layer, Picture, Repeat, Timeline};

#[allow(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../../src/lib.rs"]
mod timing;

const ENTITIES: usize = 100_000;
const LOOPS: usize = 64;
const COLUMNS: usize = 24;
const CELL: u32 = 16;
const UPDATES: u32 = 10;

/// The number of frames of a loop, and the milliseconds of each.
fn shape(row: usize) -> (usize, u32) {
    (4 + row * 13 % 21, 40 + row as u32 * 47 % 121)
}

/// The loop, the first frame and the speed of each entity.
fn entities() -> impl Iterator<Item = (usize, usize, f32)> {
    (0..ENTITIES as u64).map(|entity| {
        let mixed = (entity.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize;
        let row = mixed % LOOPS;
        (row, mixed / LOOPS % shape(row).0, 0.625 + (mixed >> 16 & 15) as f32 * 0.05)
    })
}

fn app(plugin: impl Plugin) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), ImagePlugin::default(), plugin))
        .init_asset::<TextureAtlasLayout>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    app
}

fn ours() -> App {
    let mut app = app(KineoPlugin);
    let layers = (0..LOOPS).map(|row| {
        let (frames, millis) = shape(row);
        let rect = |x| Grid::new(CELL, CELL).rect(Cell::new(x as i32, row as i32));
        let frames = (0..frames).map(|x| Frame::from(Picture::new(ImageId(0), rect(x))));
        let frames = Timeline::even(frames, kineo::Time::from_millis(millis.into()), Repeat::LOOP);
        (row.to_string(), vec![Layer::new("", frames.unwrap())])
    });
    let sprite = KineoSprite::new(kineo::Sprite::plain(layers).unwrap(), vec![Handle::default()]);
    let sprite = app.world_mut().add_asset(sprite);
    for (row, frame, speed) in entities() {
        let mut player = KineoPlayer::new(sprite.clone()).playing(&row.to_string());
        player.seek(kineo::Time::from_millis(shape(row).1.into()) * frame as u64);
        player.set_speed(speed);
        app.world_mut().spawn(player);
    }
    app
}

fn peer() -> App {
    let mut app = app(SpritesheetAnimationPlugin);
    let (world, sheet) = (app.world_mut(), Spritesheet::new(&Handle::default(), COLUMNS, LOOPS));
    let animations = (0..LOOPS).map(|row| {
        let (frames, millis) = shape(row);
        let row = sheet.create_animation().add_partial_row(row, 0..frames);
        world.add_asset::<Animation>(row.set_duration(AnimationDuration::PerFrame(millis)).build())
    });
    let animations: Vec<_> = animations.collect();
    let sized = sheet.with_size_hint(COLUMNS as u32 * CELL, LOOPS as u32 * CELL);
    let sprite = sized.sprite(&mut world.resource_mut());
    for (row, frame, speed) in entities() {
        let animation = SpritesheetAnimation::new(animations[row].clone());
        let animation = animation.with_progress(AnimationProgress::with_frame(frame));
        world.spawn((sprite.clone(), animation.with_speed_factor(speed)));
    }
    app
}

/// How many entities show another cell after one more frame.
fn changes(app: &mut App) -> usize {
    let cells = |app: &mut App| {
        let cell =
            |sprite: &Sprite| (sprite.rect, sprite.texture_atlas.as_ref().map(|atlas| atlas.index));
        app.world_mut().query::<&Sprite>().iter(app.world()).map(cell).collect::<Vec<_>>()
    };
    let before = cells(app);
    app.update();
    cells(app).into_iter().zip(before).filter(|(after, before)| after != before).count()
}

fn main() {
    let (mut ours, mut peer) = (ours(), peer());
    let run = |app: &mut App| (0..UPDATES).for_each(|_| app.update());
    let times = timing::race(|| run(&mut ours), || run(&mut peer)).map(|time| time / UPDATES);
    timing::report_race("a frame of 100000 entities / bevy_spritesheet_animation", times, 0.5);

    // The peer rounds its steps, so the two agree only closely.
    let (ours, peer) = (changes(&mut ours), changes(&mut peer));
    assert!(ours > 0 && ours.abs_diff(peer) < ours / 10, "{ours} and {peer} sprites changed");
}
