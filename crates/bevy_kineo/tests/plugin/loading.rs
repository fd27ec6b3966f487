//! Loading files, and loading them again when they change.

use bevy::asset::LoadState;
use bevy::prelude::*;
use bevy_kineo::{KineoPlayer, KineoSprite};

use crate::{COIN, Game, example};

fn image_size(game: &Game, entity: Entity) -> Option<UVec2> {
    game.app
        .world()
        .resource::<Assets<Image>>()
        .get(&game.get::<Sprite>(entity).image)
        .map(Image::size)
}

fn failure(game: &mut Game, path: &'static str) -> String {
    let handle = game.assets().load::<KineoSprite>(path);
    game.wait_until(|game| game.assets().load_state(&handle).is_failed());
    let LoadState::Failed(error) = game.assets().load_state(&handle) else { unreachable!() };
    error.to_string()
}

#[test]
fn a_png_is_bevys_own_asset_and_may_lie_in_another_folder() {
    let mut game = Game::new();
    game.save("sprites/deep.kineo.toml", COIN.replace("coin.png", "../coin.png"));
    let coin = game.spawn("sprites/deep.kineo.toml");
    game.wait_until(|game| image_size(game, coin) == Some(UVec2::new(64, 32)));
    assert_eq!(game.get::<Sprite>(coin).image, game.assets().load("coin.png"));
}

#[test]
fn an_aseprite_file_brings_its_tags_and_its_pixels() {
    let mut game = Game::new();
    game.save("campfire.aseprite", example("art/campfire.aseprite"));
    let fire = game.spawn_with("campfire.aseprite", |player| player.switch("flare"));
    game.wait_until(|game| image_size(game, fire).is_some());
    assert_eq!(game.player(fire).player().unwrap().animation().name, "flare");

    let sprite = game.get::<Sprite>(fire);
    let image = game.app.world().resource::<Assets<Image>>().get(&sprite.image).unwrap();
    let logs = sprite.rect.unwrap().as_urect();
    let mut column =
        (logs.min.y..logs.max.y).map(|y| image.get_color_at(logs.center().x, y).unwrap());
    assert!(column.any(|color| color.alpha() == 1.0));
}

#[test]
fn a_saved_file_shows_at_once_and_play_carries_on() {
    let mut game = Game::new();
    let coin = game.spawn_with("coin.kineo.toml", |player| {
        player.face(Vec2::NEG_X);
        player.queue("drop");
    });
    game.run(250);
    game.events();
    game.save("coin.kineo.toml", COIN.replace("[0, 1, 2, 3]", "[3, 2, 7, 0]"));
    game.wait_until(|game| game.cell(coin) == Some(7));
    assert_eq!((game.get::<Sprite>(coin).flip_x, game.events()), (true, vec![]));
    game.run(150);
    assert_eq!(game.cell(coin), Some(4));
}

#[test]
fn a_saved_image_is_shown_and_cut_anew() {
    let mut game = Game::new();
    game.save(
        "all.kineo.toml",
        "version = 1\nsheets.a = { image = 'coin.png', size = [16, 16] }\n[animations.all]",
    );
    let all = game.spawn("all.kineo.toml");
    let frames = |game: &Game| {
        game.get::<KineoPlayer>(all).player().unwrap().animation().beats.items().len()
    };
    game.wait_until(|game| image_size(game, all).is_some());
    assert_eq!(frames(&game), 8);
    game.save("coin.png", example("kineo/tortoise.png"));
    game.wait_until(|game| {
        frames(game) > 8 && image_size(game, all).is_some_and(|size| size.x > 64)
    });
}

#[test]
fn a_file_that_is_saved_broken_leaves_the_old_sprite_playing() {
    let mut game = Game::new();
    let coin = game.spawn("coin.kineo.toml");
    game.save("coin.kineo.toml", COIN.replace("events", "evnets"));
    let error = failure(&mut game, "coin.kineo.toml");
    assert!(
        error.contains("coin.kineo.toml:7:1") && error.contains("did you mean `events`?"),
        "{error}"
    );
    game.run(100);
    assert_eq!(game.cell(coin), Some(1));
}

#[test]
fn a_missing_image_or_a_damaged_file_fails_to_load_by_name() {
    let mut game = Game::new();
    game.save("lost.kineo.toml", COIN.replace("coin.png", "nowhere.png"));
    game.save("cut.aseprite", &example("art/campfire.aseprite")[..200]);
    assert!(failure(&mut game, "lost.kineo.toml").contains("nowhere.png"));
    assert!(failure(&mut game, "cut.aseprite").contains("cut.aseprite: error["));
}

#[test]
fn an_image_outside_the_assets_is_refused() {
    let mut game = Game::new();
    game.save("out.kineo.toml", COIN.replace("coin.png", "../coin.png"));
    assert!(failure(&mut game, "out.kineo.toml").contains("lies outside the assets"));
}
