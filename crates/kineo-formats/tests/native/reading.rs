//! What the keys of the format mean.

use std::fmt::Write;

use kineo::{Event, Player, Rect, Repeat, Time, Vec2, Vec3};
use kineo_formats::{Location, Options};

use crate::{HEAD, VERSION_1, checking, findings, png, read, sprite_of};

const EAST: Vec2 = Vec2::new(1.0, 0.0);
const WEST: Vec2 = Vec2::new(-1.0, 0.0);

/// A player of a file that starts with [`HEAD`] and has no findings.
fn play(rest: &str) -> Player {
    let document = read(format!("{HEAD}{rest}"));
    assert_eq!(findings(&document), [""; 0]);
    Player::new(sprite_of(&document))
}

/// The column, the row and the milliseconds of each frame of the first layer.
fn frames(player: &Player) -> Vec<(i32, i32, u64)> {
    let layer = player.layers().next().unwrap().layer;
    let frames = layer.frames.iter().map(|(frame, time)| {
        let Rect { x, y, width, height } = frame.picture.unwrap().source;
        (x / width as i32, y / height as i32, time.ticks() / Time::from_millis(1).ticks())
    });
    frames.collect()
}

/// How far right the first part is in each beat, given the keys of an animation and of its part.
fn motion(animation: &str, part: &str) -> Vec<f64> {
    let player = play(&format!(
        "[parts.p]\nframes = [0]\n[animations.a]\n{animation}\nparts.p = {{ {part} }}"
    ));
    let beats = 0..player.animation().beats.items().len();
    beats.map(|beat| player.facing().placement(0, beat).position.x).collect()
}

#[test]
fn a_skim_gives_its_cells_in_order_with_their_holds() {
    let text = r#"
        version = 1

        [sheets.knight]
        image = "knight.png"
        size = [32, 32]

        [animations.walk]
        sheet = "knight"
        fps = 10
        include = [{ x1 = 0, x2 = 2, y1 = 1, y2 = 1 }]
        direction = ["row", "forward", "backward"]
        timing = [3]
    "#;
    let files = [("knight.kineo.toml", text.into()), ("knight.png", png(96, 64))];
    let document = kineo_formats::read(Location::in_memory(files), &checking()).unwrap();
    assert_eq!(findings(&document), [""; 0]);
    let player = document.choose(Some("knight")).unwrap().player(Some("walk")).unwrap();
    assert_eq!(frames(&player), [(2, 1, 300), (1, 1, 100), (0, 1, 100)]);
    assert_eq!(player.animation().beats.repeat(), Repeat::LOOP);
}

#[test]
fn frames_are_given_by_number_by_cell_or_by_table() {
    let player = play(
        "[animations.a]\nframes = [5, [3, 0], { cell = 1, hold = 2.5 }, { cell = [0, 2], seconds = 0.04 }]",
    );
    assert_eq!(frames(&player), [(1, 1, 100), (3, 0, 100), (1, 0, 250), (0, 2, 40)]);
}

#[test]
fn an_animation_that_names_no_cells_plays_the_whole_sheet() {
    assert_eq!(frames(&play("[animations.a]")).len(), 4 * 6);
}

#[test]
fn ping_pong_after_an_intro_doubles_neither_end_and_fires_events_both_ways() {
    let mut player = play(
        "[animations.a]\nframes = [0, 1, 2, 3]\nrepeat = 'ping-pong'\nintro = 1\nevents = { 2 = 'mid' }",
    );
    let (mut columns, mut fired) = (Vec::new(), 0);
    for _ in 0..9 {
        columns.push(player.pose().draws[0].picture.source.x / 16);
        player.advance_with(Time::from_millis(100), |_, event| {
            fired += i32::from(event == Event::Named("mid"))
        });
    }
    assert_eq!((columns, fired), (vec![0, 1, 2, 3, 2, 1, 2, 3, 2], 4));
}

#[test]
fn layers_inherit_from_their_animation_and_a_facing_overrides_both() {
    let mut player = play(
        "[defaults]\nfacings = { s = {}, n = { shift = [0, 1] } }\n\
         [animations.a]\nalpha = 0.5\nlayers = [{ frames = [0] }, { frames = [1], alpha = 1 }]",
    );
    player.face(Vec2::new(0.0, -1.0));
    let drawn: Vec<_> = player
        .pose()
        .draws
        .iter()
        .map(|draw| (draw.picture.source.y, draw.picture.alpha))
        .collect();
    assert_eq!(drawn, [(16, 0.5), (16, 1.0)]);
}

#[test]
fn of_two_facings_that_are_equally_near_the_first_shows() {
    for (facings, flipped) in
        [("e = {}, w = { mirror = 'e' }", false), ("w = { mirror = 'e' }, e = {}", true)]
    {
        let mut player = play(&format!("[animations.a]\nframes = [0]\nfacings = {{ {facings} }}"));
        for direction in [Vec2::SOUTH, Vec2::new(0.0, -1.0), Vec2::ZERO] {
            player.face(direction);
            assert_eq!(player.pose().draws[0].picture.flip_x, flipped);
        }
    }
}

#[test]
fn a_mirror_image_flips_about_the_pivot_or_else_in_place_and_takes_boxes_along() {
    for (pivot, picture, hit_box) in
        [("", [0.0, 0.0], [10.0, 2.0]), ("pivot = [4, 16]", [-4.0, -12.0], [10.0, -14.0])]
    {
        let mut player = play(&format!(
            "[parts.fist]\nposition = [10, 0]\nsize = [4, 4]\n\
             [animations.a]\nframes = [0]\n{pivot}\nfacings = {{ e = {{}}, w = {{ mirror = 'e' }} }}"
        ));
        let poses = [EAST, WEST].map(|direction| {
            player.face(direction);
            player.pose()
        });
        assert_eq!(poses.each_ref().map(|pose| pose.draws[0].picture.position.x), picture);
        assert_eq!(poses.each_ref().map(|pose| pose.boxes[0].position.x), hit_box);
    }
}

#[test]
fn keyframes_are_eased_and_a_loop_finds_its_way_back() {
    let keys = "keys = [{ frame = 4, offset = [100, 0] }]";
    assert_eq!(motion("length = 6", keys), [0.0, 25.0, 50.0, 75.0, 100.0, 50.0]);
    assert_eq!(
        motion("length = 6\nrepeat = 'once'", &format!("{keys}, ease = 'in-out'")),
        [0.0, 13.0, 50.0, 87.0, 100.0, 100.0]
    );
    assert_eq!(
        motion("length = 6", &format!("{keys}, ease = 'hold'")),
        [0.0, 0.0, 0.0, 0.0, 100.0, 100.0]
    );
    assert_eq!(motion("length = 6\nintro = 2", keys)[5], 75.0);
}

#[test]
fn motion_keeps_its_speed_through_a_held_frame() {
    let path = motion("length = 3\ntiming = [3]", "keys = [{ frame = 3, offset = [50, 0] }]");
    assert_eq!(path, [0.0, 30.0, 40.0]);
}

#[test]
fn a_hidden_part_has_a_box_only_where_keyframes_give_it_one() {
    let mut player = Player::starting(sprite_of(&read(VERSION_1)), "attack").unwrap();
    let mut hits = Vec::new();
    for _ in 0..5 {
        let pose = player.pose();
        hits.push(
            pose.hits(Vec3::new(25.0, 7.0, 15.0)).any(|hit| player.collision(hit.part) == "hurt"),
        );
        player.advance(Time::from_millis(100));
    }
    assert_eq!(hits, [false, false, true, true, false]);
}

#[test]
fn the_version_1_fixture_is_clean_and_keeps_its_poses() {
    let document = read(VERSION_1);
    assert_eq!(findings(&document), [""; 0]);
    let (mut player, mut log) = (Player::new(sprite_of(&document)), String::new());
    let takes = [
        ("walk", 90.0),
        ("walk", 270.0),
        ("walk", 0.0),
        ("attack", 90.0),
        ("glow", 90.0),
        ("vanish", 90.0),
    ];
    for (animation, bearing) in takes {
        player.switch(animation).unwrap();
        player.face(Vec2::from_bearing(bearing));
        for _ in 0..4 {
            let pose = player.pose();
            let anchor = pose.anchor.map(<[f64; 3]>::from);
            _ = writeln!(
                log,
                "{animation} towards {bearing} at {}, anchor {anchor:?}",
                player.time()
            );
            for draw in &pose.draws {
                let kineo::Picture { source: s, position: at, pivot, alpha, angle, blend, .. } =
                    draw.picture;
                let flips = [(draw.picture.flip_x, " flip_x"), (draw.picture.flip_y, " flip_y")];
                let flips: String =
                    flips.into_iter().filter_map(|(on, word)| on.then_some(word)).collect();
                _ = writeln!(
                    log,
                    "  part {}: {}x{}+{}+{} at {},{}{flips}, {angle} degrees about {},{}, {blend:?} {alpha}",
                    draw.part, s.width, s.height, s.x, s.y, at.x, at.y, pivot.x, pivot.y
                );
            }
            for hit in &pose.boxes {
                let [position, size] = [hit.position, hit.size].map(<[f64; 3]>::from);
                _ = writeln!(
                    log,
                    "  box {}: {size:?} at {position:?} {:?}",
                    hit.part,
                    player.collision(hit.part)
                );
            }
            player.advance_with(Time::from_millis(175), |_, event| {
                if !matches!(event, Event::Frame(_)) {
                    _ = writeln!(log, "  then {event:?}");
                }
            });
        }
    }
    insta::assert_snapshot!(log);
}

#[test]
fn files_saved_on_windows_read_like_clean_ones() {
    let windows = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = sprite_of(&read(VERSION_1));
    assert_eq!(sprite_of(&read(windows)), clean);
    assert_eq!(sprite_of(&read(utf16)), clean);
}

#[test]
fn a_file_is_known_by_its_ending_in_any_case_or_by_its_content() {
    for name in ["Knight.KINEO.TOML", "Knight.toml"] {
        let folder =
            Location::in_memory([(name, format!("{HEAD}[animations.a]\nframes = [[0, 0]]"))]);
        let document = kineo_formats::read(folder.join(name), &Options::default()).unwrap();
        assert_eq!(
            (document.entries[0].id.as_str(), document.entries[0].format),
            ("Knight", "kineo")
        );
    }
}

#[test]
fn an_image_may_lie_above_the_file_only_within_what_was_opened() {
    let text =
        HEAD.replace("knight.png", "../art/knight.png") + "[animations.a]\nframes = [[0, 0]]";
    let files = [("mod/data/a.kineo.toml", text.into()), ("mod/art/knight.png", png(16, 16))];
    let folder = Location::in_memory(files);
    let open = |path| findings(&kineo_formats::read(folder.join(path), &checking()).unwrap());
    assert_eq!(open("mod"), [""; 0]);
    assert!(open("mod/data/a.kineo.toml")[0].contains("open a folder that holds both"));
}

#[test]
fn a_broken_file_in_a_folder_hides_no_other() {
    let good = format!("{HEAD}[animations.a]\nframes = [[0, 0]]");
    let folder =
        Location::in_memory([("a.kineo.toml", "version = "), ("deep/b.kineo.toml", &good)]);
    let document = kineo_formats::read(folder, &Options::default()).unwrap();
    let built: Vec<_> =
        document.entries.iter().map(|entry| (entry.id.as_str(), entry.sprite.is_ok())).collect();
    assert_eq!(built, [("a", false), ("b", true)]);
}
