use kineo::{
    Animation, Beat, Body, Clip, Compass, Error, Facing, Part, Placement, Player, Repeat, Sprite,
    Timeline, Track, Vec2, Vec3,
};

use crate::{layer, ms, shown};

/// A part whose clips show the hundredths on its clock: the first as 0 to 199, the second from 1000.
fn tail(persistent: bool) -> Part {
    let clip = |first| Clip {
        name: String::new(),
        views: vec![vec![layer(first, &[10; 200], Repeat::LOOP)]],
    };
    let body =
        Body { collision: "solid".to_owned(), padding: Vec2::new(1.0, 0.0), ..Body::default() };
    Part { name: "tail".to_owned(), clips: vec![clip(0), clip(1000)], persistent, body }
}

fn animation(name: &str, track: Option<Track>) -> Animation {
    let place =
        |x| Placement { position: Vec3::new(x, 0.0, 2.0), size: Some(Vec3::new(4.0, 4.0, 4.0)) };
    Animation {
        name: name.to_owned(),
        beats: Timeline::even(vec![Beat::default(); 2], ms(100), Repeat::LOOP).unwrap(),
        tracks: vec![track],
        compass: Compass::default(),
        facings: vec![Facing { paths: vec![vec![place(0.0), place(-8.5)]], ..Facing::default() }],
        canvas: None,
    }
}

fn player(persistent: bool) -> Player {
    let track = |clip, reset| Some(Track { clip, reset, collision: None });
    let animations = vec![
        animation("wag", track(Some(0), false)),
        animation("hidden", None),
        animation("curl", track(Some(1), false)),
        animation("synced", track(Some(1), true)),
        animation("kept", Some(Track { collision: Some("sharp".to_owned()), ..Track::default() })),
    ];
    Player::new(Sprite::new(vec![tail(persistent)], animations).unwrap())
}

fn play(player: &mut Player, script: &[(&str, u64)]) -> Vec<i32> {
    for &(animation, millis) in script {
        player.switch(animation).unwrap();
        player.advance(ms(millis));
    }
    shown(player)
}

#[test]
fn a_hidden_part_has_no_picture_or_box_and_its_clock_waits() {
    let mut player = player(false);
    assert_eq!(play(&mut player, &[("wag", 700), ("hidden", 900)]), []);
    assert_eq!(player.pose().boxes, []);
    assert_eq!(play(&mut player, &[("wag", 250)]), [95]);
}

#[test]
fn a_clock_runs_on_into_another_clip_unless_it_is_reset() {
    assert_eq!(play(&mut player(false), &[("wag", 700), ("curl", 100)]), [1080]);
    assert_eq!(play(&mut player(false), &[("wag", 700), ("synced", 100)]), [1010]);
}

#[test]
fn a_track_without_a_clip_keeps_the_one_that_plays() {
    let mut player = player(false);
    assert_eq!(play(&mut player, &[("curl", 100)]), [1010]);
    assert_eq!(player.collision(0), "solid");
    assert_eq!(play(&mut player, &[("kept", 100)]), [1020]);
    assert_eq!(player.collision(0), "sharp");
}

#[test]
fn a_restart_rewinds_all_but_persistent_parts() {
    for (persistent, expected) in [(false, 0), (true, 70)] {
        let mut player = player(persistent);
        player.advance(ms(700));
        player.restart("wag").unwrap();
        assert_eq!(shown(&player), [expected]);
    }
}

#[test]
fn a_picture_moves_with_its_part_and_halves_round_up() {
    let mut player = player(false);
    player.seek(ms(100));
    assert_eq!(player.pose().draws[0].picture.position, Vec2::new(-8.0, -2.0));
}

#[test]
fn hit_tests_use_the_padded_box() {
    let pose = player(false).pose();
    let hits = |x, y| pose.hits(Vec3::new(x, y, 3.0)).count();
    assert_eq!([hits(-1.0, 0.0), hits(-1.1, 0.0), hits(5.0, 4.0), hits(2.0, 4.1)], [1, 0, 1, 0]);
    assert!(
        pose.boxes[0].at(Vec3::new(100.0, 0.0, 0.0)).touches(Vec3::ZERO, Vec3::new(99.0, 1.0, 2.0))
    );
}

#[test]
fn pieces_that_do_not_fit_make_no_sprite() {
    assert_eq!(Sprite::new(vec![tail(false)], vec![]), Err(Error::NoAnimations));
    let unknown_clip = animation("odd", Some(Track { clip: Some(2), ..Track::default() }));
    let error = Sprite::new(vec![tail(false)], vec![unknown_clip]).unwrap_err();
    assert_eq!(error.to_string(), "animation `odd` plays a clip that its part does not have");
    assert!(Sprite::new(vec![], vec![animation("odd", None)]).is_err());
}
