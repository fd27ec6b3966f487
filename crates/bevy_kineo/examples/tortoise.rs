//! A tortoise that walks to and fro, and hides at each end of its way.
//!
//! To see it, and to see it change as `examples/kineo/tortoise.kineo.toml` is saved:
//!
//! ```text
//! cargo run -p bevy_kineo --example tortoise --features bevy/2d,bevy/file_watcher
//! ```
//!
//! Without those features it opens no window, and only logs its events.

use bevy::prelude::*;
use bevy_kineo::{KineoEvent, KineoMessage, KineoPlayer, KineoPlugin};

const SCALE: f32 = 4.0;
/// Pixels a second, at which the feet do not slip.
const PACE: f32 = 10.0;
const REACH: f32 = 150.0;

/// Which way it walks: 1 for right, -1 for left.
#[derive(Component)]
struct Heading(f32);

fn main() -> AppExit {
    let assets = AssetPlugin { file_path: "../../examples/kineo".to_owned(), ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(assets).set(ImagePlugin::default_nearest()), KineoPlugin))
        .add_systems(Startup, spawn)
        .add_systems(Update, (walk, listen))
        .run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(Camera2d);
    commands.spawn((
        KineoPlayer::new(assets.load("tortoise.kineo.toml")).playing("walk"),
        Transform::from_scale(Vec3::splat(SCALE)),
        Heading(1.0),
    ));
}

fn walk(time: Res<Time>, mut tortoises: Query<(&mut KineoPlayer, &mut Transform, &Heading)>) {
    for (mut tortoise, mut transform, Heading(heading)) in &mut tortoises {
        if tortoise.player().is_some_and(|player| player.animation().name == "walk") {
            transform.translation.x += heading * PACE * SCALE * time.delta_secs();
            if transform.translation.x * heading > REACH {
                tortoise.switch("hide");
            }
        }
    }
}

fn listen(
    mut messages: MessageReader<KineoMessage>,
    mut tortoises: Query<(&mut KineoPlayer, &mut Heading)>,
) {
    for KineoMessage { entity, animation, event } in messages.read() {
        match (event, tortoises.get_mut(*entity)) {
            (KineoEvent::Named(name), _) => info!("{animation}: {name}"),
            (KineoEvent::End, Ok((mut tortoise, mut heading))) => {
                heading.0 = -heading.0;
                tortoise.face(Vec2::X * heading.0);
                tortoise.switch("walk");
            }
            _ => {}
        }
    }
}
