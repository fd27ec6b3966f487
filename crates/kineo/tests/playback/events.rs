use kineo::{Player, Repeat, Speed, Sprite, Time};
use proptest::prelude::*;

use crate::{layer, ms, seeded, shown};

/// `walk` loops over 0 1 2 with a step on 0 and 2, `hit` shows 10 11 once, `rise` is 20 then 21 22.
fn player() -> Player {
    let plain = Sprite::plain([
        ("walk", vec![layer(0, &[100, 100, 100], Repeat::LOOP)]),
        ("hit", vec![layer(10, &[50, 150], Repeat::Once)]),
        ("rise", vec![layer(20, &[70, 30, 30], Repeat::From(1))]),
    ])
    .unwrap();
    let mut animations = plain.animations().to_vec();
    for beat in [0, 2] {
        animations[0].beats.items_mut()[beat].events.push("step".to_owned());
    }
    Player::new(Sprite::new(plain.parts().to_vec(), animations).unwrap())
}

fn advance(player: &mut Player, step: Time) -> Vec<String> {
    let mut events = Vec::new();
    player.advance_with(step, |animation, event| {
        events.push(format!("{} {event:?}", animation.name))
    });
    events
}

#[test]
fn the_first_frame_fires_once() {
    let mut player = player();
    assert_eq!(advance(&mut player, ms(0)), ["walk Frame(0)", r#"walk Named("step")"#]);
    assert_eq!(advance(&mut player, ms(99)), [""; 0]);
    assert_eq!(advance(&mut player, ms(1)), ["walk Frame(1)"]);
}

#[test]
fn a_long_step_misses_nothing() {
    let events = advance(&mut player(), ms(400))
        .join(",")
        .replace("walk ", "")
        .replace(r#"Named("step")"#, "step");
    assert_eq!(events, "Frame(0),step,Frame(1),Frame(2),step,Loop,Frame(0),step,Frame(1)");
}

#[test]
fn a_finished_animation_ends_once_and_rests_on_its_last_frame() {
    let mut player = player();
    player.switch("hit").unwrap();
    assert_eq!(advance(&mut player, ms(200)), ["hit Frame(0)", "hit Frame(1)", "hit End"]);
    assert_eq!(advance(&mut player, ms(1000)), [""; 0]);
    assert_eq!((player.is_finished(), shown(&player)), (true, vec![11]));
}

#[test]
fn left_over_time_carries_into_the_queued_animation() {
    let mut player = player();
    player.advance(ms(350));
    player.queue("hit").unwrap();
    let events = advance(&mut player, ms(310));
    assert_eq!(events[3..], ["walk End", "hit Frame(0)", "hit Frame(1)"]);
    assert_eq!((player.time(), shown(&player)), (ms(60), vec![11]));
}

#[test]
fn what_is_queued_after_the_end_starts_at_once() {
    let mut player = player();
    player.switch("hit").unwrap();
    player.advance(ms(500));
    player.queue("rise").unwrap();
    assert_eq!(advance(&mut player, ms(5)), ["rise Frame(0)"]);
    assert_eq!(player.time(), ms(5));
}

#[test]
fn switching_to_the_playing_animation_changes_nothing_but_restarting_does() {
    let mut player = player();
    player.advance(ms(150));
    player.switch("walk").unwrap();
    assert_eq!(shown(&player), [1]);
    player.restart("walk").unwrap();
    assert_eq!(shown(&player), [0]);
    assert_eq!(player.switch("run").unwrap_err().to_string(), "the sprite has no animation `run`");
}

#[test]
fn time_stands_still_in_a_pause_and_follows_the_speed() {
    let mut player = player();
    player.pause();
    assert_eq!(advance(&mut player, ms(500)), [""; 0]);
    player.play();
    player.set_speed(Speed::new(0.5));
    player.advance(ms(500));
    assert_eq!(player.time(), ms(250));
}

#[test]
fn the_clock_stops_at_the_longest_time() {
    let mut player = player();
    player.advance(Time::MAX);
    assert_eq!(advance(&mut player, Time::MAX), [""; 0]);
    assert_eq!(player.time(), Time::MAX);
}

fn steps() -> impl Strategy<Value = Vec<Time>> {
    // Whole hundredths land on the boundaries of frames, and odd ticks beside them.
    let step = prop_oneof![
        (0..30_u64).prop_map(|n| ms(n * 10)),
        (0..ms(300).ticks()).prop_map(Time::from_ticks)
    ];
    prop::collection::vec(step, 1..12)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_split_of_a_step_equals_one_seek(animation in 0..3_usize, steps in steps()) {
        let mut stepped = player();
        stepped.switch(animation).unwrap();
        let mut sought = stepped.clone();
        steps.iter().for_each(|&step| stepped.advance(step));
        sought.seek(steps.into_iter().sum());
        prop_assert_eq!(stepped.pose(), sought.pose());
    }

    #[test]
    fn any_split_of_a_step_fires_the_same_events(
        queue in prop::collection::vec(0..3_usize, 0..4),
        speed in prop_oneof![Just(1.0), 0.0..3.0],
        steps in steps(),
    ) {
        let mut split = player();
        split.set_speed(Speed::new(speed));
        queue.iter().for_each(|&animation| split.queue(animation).unwrap());
        let mut whole = split.clone();
        let events: Vec<_> = steps.iter().flat_map(|&step| advance(&mut split, step)).collect();
        prop_assert_eq!(events, advance(&mut whole, steps.into_iter().sum()));
        prop_assert_eq!((split.time(), split.pose()), (whole.time(), whole.pose()));
    }
}
