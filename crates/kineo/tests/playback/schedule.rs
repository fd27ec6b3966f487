use kineo::{Layer, Player, Repeat, Sprite};

use crate::{layer, ms, shown};

fn stacked(layers: Vec<Layer>) -> Player {
    Player::new(Sprite::plain([("all", layers)]).unwrap())
}

#[test]
fn layers_loop_on_their_own_and_meet_after_their_common_period() {
    let mut player = stacked(vec![
        layer(0, &[100; 13], Repeat::LOOP),
        layer(50, &[70], Repeat::LOOP),
        layer(100, &[100; 28], Repeat::LOOP),
    ]);
    assert_eq!((player.cycle().seamless(), player.cycle().longest), (ms(36_400), ms(2800)));
    player.seek(ms(1450));
    assert_eq!((shown(&player), player.until_change()), (vec![1, 50, 114], Some(ms(50))));
}

#[test]
fn what_plays_once_is_shown_whole_before_the_loop_closes() {
    let looping = || layer(0, &[100, 100], Repeat::LOOP);
    assert_eq!(
        stacked(vec![looping(), layer(9, &[250, 250], Repeat::Once)]).cycle().seamless(),
        ms(600)
    );
    assert_eq!(stacked(vec![layer(0, &[70, 30, 30], Repeat::From(1))]).cycle().seamless(), ms(130));
}

#[test]
fn a_still_picture_never_changes() {
    let player = stacked(vec![layer(0, &[100], Repeat::LOOP)]);
    assert_eq!((player.until_change(), player.cycle().seamless()), (None, ms(100)));
}
