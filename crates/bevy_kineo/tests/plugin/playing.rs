//! Time, orders and messages.

use std::time::Duration;

use bevy::prelude::*;
use bevy_kineo::KineoEvent::{self, End, Frame, Loop, Named};

use crate::Game;

#[test]
fn a_sprite_starts_on_its_first_frame_however_long_it_took_to_load() {
    let mut game = Game::new();
    game.spawn("coin.kineo.toml");
    let late = bevy_kineo::KineoPlayer::new(game.assets().load("coin.kineo.toml"));
    let late = game.app.world_mut().spawn(late).id();
    let cells = [250, 99, 1, 300].map(|millis| {
        game.run(millis);
        game.cell(late)
    });
    assert_eq!(cells, [0, 0, 1, 0].map(Some));
}

#[test]
fn messages_are_the_same_at_any_frame_rate() {
    let at_steps_of = |millis: u64| {
        let mut game = Game::new();
        game.spawn_with("coin.kineo.toml", |player| {
            player.set_speed(0.5);
            player.switch("drop");
            player.queue("spin");
        });
        let mut events = game.events();
        for _ in 0..1400 / millis {
            game.run(millis);
            events.extend(game.events());
        }
        events
    };
    let of = |animation: &str, events: &[KineoEvent]| {
        events.iter().map(|event| (animation.to_owned(), event.clone())).collect::<Vec<_>>()
    };
    let drop = of("drop", &[Frame(0), Frame(1), Frame(2), End]);
    let spin = of(
        "spin",
        &[Frame(0), Frame(1), Frame(2), Named("glint".into()), Frame(3), Loop, Frame(0)],
    );
    for millis in [7, 200, 1400] {
        assert_eq!(
            at_steps_of(millis),
            [drop.clone(), spin.clone()].concat(),
            "steps of {millis} ms"
        );
    }
}

#[test]
fn orders_show_in_the_same_frame() {
    let mut game = Game::new();
    let coin = game.spawn("coin.kineo.toml");
    game.player(coin).pause();
    game.run(500);
    assert_eq!(game.cell(coin), Some(0));

    game.player(coin).seek(Duration::from_millis(200));
    game.player(coin).face(Vec2::NEG_X);
    game.run(1);
    assert_eq!((game.cell(coin), game.get::<Sprite>(coin).flip_x), (Some(2), true));

    game.player(coin).play();
    game.player(coin).switch("drop");
    let cells = [1, 100, 100, 9000].map(|millis| {
        game.run(millis);
        game.cell(coin)
    });
    assert_eq!(cells, [Some(4), None, Some(5), Some(5)]);
    assert!(!game.get::<Sprite>(coin).flip_x);
    assert!(game.player(coin).player().unwrap().is_finished());
}

#[test]
fn asking_for_the_playing_animation_or_an_unknown_one_changes_nothing() {
    let mut game = Game::new();
    let coin = game.spawn("coin.kineo.toml");
    for name in ["spin", "fly", "spin", "fly"] {
        game.player(coin).switch(name);
        game.run(60);
    }
    assert_eq!(game.cell(coin), Some(2));
}

#[test]
fn asking_again_while_the_sprite_loads_undoes_no_seek() {
    let mut game = Game::new();
    let coin = game.spawn_with("coin.kineo.toml", |player| {
        player.switch("drop");
        player.seek(Duration::from_millis(200));
        player.switch("drop");
    });
    assert_eq!(game.cell(coin), Some(5));
}
