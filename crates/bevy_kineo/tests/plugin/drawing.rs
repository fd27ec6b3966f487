//! What is written to Bevy's sprites, and when.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_kineo::KineoPlayer;

use crate::{COIN, Game, example};

const LAYERED: &str = r#"
[animations.shine]
layers = [{ frames = [0] }, { frames = [1, "none"], angle = 90, alpha = 0.5, offset = [3, -2] }]
"#;

fn layered(game: &mut Game) -> Entity {
    game.save("layered.kineo.toml", format!("{COIN}{LAYERED}"));
    game.spawn_with("layered.kineo.toml", |player| player.switch("shine"))
}

#[test]
fn a_sprite_is_written_only_when_its_frame_changes() {
    let mut game = Game::new();
    let coin = game.spawn("coin.kineo.toml");
    let written =
        |game: &Game| game.app.world().entity(coin).get_ref::<Sprite>().unwrap().last_changed();
    let changes = [40, 40, 40, 40, 40].map(|millis| {
        let before = written(&game);
        game.player(coin).face(Vec2::X);
        game.run(millis);
        written(&game) != before
    });
    assert_eq!(changes, [false, false, true, false, true]);
}

#[test]
fn a_single_picture_needs_no_child_and_has_its_pivot_on_the_entity() {
    let mut game = Game::new();
    let coin = game.spawn("coin.kineo.toml");
    assert_eq!((game.draws(coin), *game.get::<Anchor>(coin)), (vec![], Anchor::BOTTOM_CENTER));
}

#[test]
fn a_games_own_colour_and_flip_stay() {
    let mut game = Game::new();
    let coin = game.spawn("coin.kineo.toml");
    let ghost = Color::srgba(1.0, 0.0, 0.0, 0.25);
    let mut sprite = game.app.world_mut().get_mut::<Sprite>(coin).unwrap();
    (sprite.color, sprite.flip_x) = (ghost, true);
    game.run(100);
    let sprite = game.get::<Sprite>(coin);
    assert_eq!((game.cell(coin), sprite.color, sprite.flip_x), (Some(1), ghost, true));
}

#[test]
fn each_layer_is_a_child_that_is_placed_turned_tinted_and_hidden() {
    let mut game = Game::new();
    let coin = layered(&mut game);
    let [_, top] = game.draws(coin)[..] else { panic!("there are not two draws") };
    assert_eq!(game.cell(coin), None);
    let transform = game.get::<Transform>(top);
    assert_eq!(transform.translation, Vec3::new(3.0, 2.0, 0.001));
    assert!((transform.rotation * Vec3::Y).abs_diff_eq(Vec3::X, 1e-6), "it turns clockwise");

    game.app.world_mut().get_mut::<Sprite>(coin).unwrap().color = Color::srgba(1.0, 0.0, 0.0, 0.5);
    game.run(1);
    assert_eq!(game.get::<Sprite>(top).color, Color::srgba(1.0, 0.0, 0.0, 0.25));

    let counts = [100, 100].map(|millis| {
        game.run(millis);
        (game.draws(coin).len(), game.get::<Children>(coin).len())
    });
    assert_eq!(counts, [(1, 2), (2, 2)]);
}

#[test]
fn the_children_of_a_creature_cover_the_pixels_of_its_pose() {
    let mut game = Game::new();
    game.save("tortoise.kineo.toml", example("kineo/tortoise.kineo.toml"));
    game.save("tortoise.png", example("kineo/tortoise.png"));
    let tortoise = game.spawn_with("tortoise.kineo.toml", |player| player.switch("walk"));
    for step in 0..30 {
        game.player(tortoise).face(if step < 15 { Vec2::X } else { Vec2::NEG_X });
        game.run(70);
        let pose = game.get::<KineoPlayer>(tortoise).player().unwrap().pose();
        let expected = pose.draws.iter().map(|&kineo::Draw { picture, .. }| {
            let source = IVec2::new(picture.source.x, picture.source.y);
            (
                source,
                Vec2::new(picture.position.x as f32, -picture.position.y as f32),
                picture.flip_x,
            )
        });
        let shown = game.draws(tortoise).into_iter().map(|child| {
            let (sprite, Anchor(anchor)) = (game.get::<Sprite>(child), game.get(child));
            let rect = sprite.rect.unwrap();
            let to_corner = (Anchor::TOP_LEFT.0 - *anchor) * rect.size();
            let corner = game.get::<Transform>(child).translation.truncate() + to_corner;
            (rect.min.as_ivec2(), (corner * 100.0).round() / 100.0, sprite.flip_x)
        });
        assert_eq!(shown.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    }
}

#[test]
fn draws_go_when_their_player_is_replaced_or_removed() {
    let mut game = Game::new();
    let (replaced, removed, plain) =
        (layered(&mut game), layered(&mut game), game.spawn("coin.kineo.toml"));
    let plain = KineoPlayer::new(game.player(plain).sprite().clone());
    game.app.world_mut().entity_mut(replaced).insert(plain);
    game.app.world_mut().entity_mut(removed).remove::<KineoPlayer>();
    game.run(1);
    assert_eq!(
        (game.cell(replaced), game.draws(replaced), game.draws(removed)),
        (Some(0), vec![], vec![])
    );
}
