//! A crowd plays as single players do.

use std::sync::Arc;

use kineo::{Crowd, Event, Frame, Layer, Player, Repeat, Speed, Sprite, Time, Timeline};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const MEMBERS: usize = 3;
const HOUR: Time = Time::from_millis(3_600_000);

#[derive(Clone, Debug)]
enum Action {
    Advance(Time),
    AdvanceQuietly(Time),
    Switch(usize, usize),
    Seek(usize, Time),
    SetSpeed(usize, Speed),
}

/// A sprite with an animation for each list of durations. Every other frame has named events.
fn sprite(animations: &[(Vec<Time>, Repeat)]) -> Arc<Sprite> {
    let layers = animations.iter().map(|(times, repeat)| {
        let frames = Timeline::new(times.iter().map(|&time| (Frame::default(), time)), *repeat);
        ("", vec![Layer::new("", frames.unwrap())])
    });
    let plain = Sprite::plain(layers).unwrap();
    let mut animations = plain.animations().to_vec();
    for beat in animations.iter_mut().flat_map(|animation| animation.beats.items_mut()).step_by(2) {
        beat.events = vec!["step".to_owned(), "dust".to_owned()];
    }
    Arc::new(Sprite::new(plain.parts().to_vec(), animations).unwrap())
}

/// Times are a few ticks, so that steps often end exactly on the edge of a frame.
fn ticks(range: std::ops::Range<u64>) -> impl Strategy<Value = Time> {
    range.prop_map(Time::from_ticks)
}

fn animation() -> impl Strategy<Value = (Vec<Time>, Repeat)> {
    (vec(ticks(1..6), 1..5), proptest::option::of(0..4usize)).prop_map(|(times, from)| {
        let repeat = from.map_or(Repeat::Once, |from| Repeat::From(from % times.len()));
        (times, repeat)
    })
}

fn action() -> impl Strategy<Value = Action> {
    let speed = prop_oneof![Just(0.0), Just(1.0), 0.0..4.0].prop_map(Speed::new);
    prop_oneof![
        4 => ticks(0..12).prop_map(Action::Advance),
        2 => ticks(0..40).prop_map(Action::AdvanceQuietly),
        1 => (0..MEMBERS, 0..2usize).prop_map(|(member, animation)| Action::Switch(member, animation)),
        1 => (0..MEMBERS, ticks(0..30)).prop_map(|(member, time)| Action::Seek(member, time)),
        2 => (0..MEMBERS, speed).prop_map(|(member, speed)| Action::SetSpeed(member, speed)),
    ]
}

/// Does the same to a crowd and to a player for each member, and compares them after each action.
fn assert_agreement(
    sprite: &Arc<Sprite>,
    members: usize,
    actions: impl IntoIterator<Item = Action>,
) {
    let mut crowd = Crowd::new(sprite.clone()).unwrap();
    let mut players = vec![Player::new(sprite.clone()); members];
    (0..members).for_each(|member| assert_eq!(crowd.add(0), Ok(member)));
    for action in actions {
        match action {
            Action::Advance(step) => {
                let mut heard = vec![Vec::new(); members];
                crowd.advance_with(step, |member, _, event| {
                    heard[member].push(format!("{event:?}"))
                });
                for (player, heard) in players.iter_mut().zip(heard) {
                    let mut expected = Vec::new();
                    player.advance_with(step, |_, event| expected.push(format!("{event:?}")));
                    assert_eq!(heard, expected);
                }
            }
            Action::AdvanceQuietly(step) => {
                crowd.advance(step);
                players.iter_mut().for_each(|player| player.advance(step));
            }
            Action::Switch(member, animation) => {
                assert_eq!(crowd.switch(member, animation), players[member].switch(animation));
            }
            Action::Seek(member, time) => {
                crowd.seek(member, time);
                players[member].seek(time);
            }
            Action::SetSpeed(member, speed) => {
                crowd.set_speed(member, speed);
                players[member].set_speed(speed);
            }
        }
        for (member, player) in players.iter().enumerate() {
            let beats = &player.animation().beats;
            assert_eq!(&sprite.animations()[crowd.animation(member)], player.animation());
            assert_eq!(crowd.frame(member), player.frame());
            assert_eq!(crowd.is_finished(member), player.is_finished());
            assert_eq!(crowd.time(member), beats.wrap(player.time()).min(beats.duration()));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(10),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_member_agrees_with_a_player(animations in vec(animation(), 2), actions in vec(action(), 0..40)) {
        assert_agreement(&sprite(&animations), MEMBERS, actions);
    }
}

#[test]
fn hundreds_of_members_each_keep_their_own_pace() {
    let sprite = sprite(&[(vec![Time::from_millis(70); 5], Repeat::From(1))]);
    let speeds = (0..700).map(|member| Action::SetSpeed(member, Speed::new(member as f64 / 300.0)));
    let steps = [16, 17, 500, 0, 16].map(|millis| Action::Advance(Time::from_millis(millis)));
    assert_agreement(&sprite, 700, speeds.chain(steps));
}

#[test]
fn steps_of_days_overflow_nothing() {
    let sprite = sprite(&[(vec![HOUR * 20, HOUR], Repeat::LOOP), (vec![HOUR], Repeat::Once)]);
    let setup = [Action::Switch(1, 1), Action::SetSpeed(2, Speed::new(7.777))];
    let steps = [
        Action::Advance(HOUR * 500),
        Action::AdvanceQuietly(HOUR * 5000),
        Action::Advance(HOUR * 50),
    ];
    assert_agreement(&sprite, MEMBERS, setup.into_iter().chain(steps));
}

#[test]
fn a_frame_that_is_too_long_to_count_down_is_refused() {
    let refusal = Crowd::new(sprite(&[(vec![HOUR * 21], Repeat::LOOP)])).unwrap_err();
    assert!(refusal.to_string().contains("too long for a crowd"));
}

#[test]
fn the_last_member_takes_the_number_of_one_that_leaves() {
    let second = (vec![Time::SECOND; 3], Repeat::LOOP);
    let sprite = sprite(&[second.clone(), second]);
    let mut crowd = Crowd::new(sprite.clone()).unwrap();
    assert_eq!([0, 0, 1].map(|animation| crowd.add(animation).unwrap()), [0, 1, 2]);
    assert!(crowd.add("fly").is_err());
    crowd.seek(2, Time::from_millis(1500));
    crowd.swap_remove(0);

    let mut changes = Vec::new();
    crowd.advance_with(Time::from_millis(600), |member, animation, event| {
        if let Event::Frame(frame) = event {
            changes.push((member, animation, frame));
        }
    });
    assert_eq!(changes, [(0, 1, 2), (1, 0, 0)]);

    let mut player = Player::new(sprite);
    crowd.show(0, &mut player).unwrap();
    assert_eq!(player.time(), Time::from_millis(2100));
}
