//! The order in which pictures on boxes are painted, and the effects that move and cut them.

use kineo::{
    Change, Easing, Effect, Frame, ImageId, Layer, Picture, Player, Rect, Repeat, Side, Solid,
    Sprite, Time, Timeline, Vec2, Vec3,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn solid([x, y, z]: [f64; 3], [width, depth, height]: [f64; 3]) -> Solid {
    Solid {
        position: Vec3::new(x, y, z),
        size: Vec3::new(width, depth, height),
        ..Solid::default()
    }
}

fn card(position: [f64; 3]) -> Solid {
    Solid { upright: true, ..solid(position, [8.0, 4.0, 6.0]) }
}

fn table() -> Solid {
    solid([0.0; 3], [30.0, 30.0, 10.0])
}

/// A layer with one picture that fills `solid`.
fn layer(solid: Solid) -> Layer {
    let source = Rect::new(0, 0, solid.size.x as u32, (solid.size.y + solid.size.z) as u32);
    let position = solid.position.project() - Vec2::new(0.0, solid.size.z);
    let picture = Picture { position, ..Picture::new(ImageId(0), source) };
    let frame = Frame { picture: Some(picture), solid: Some(Box::new(solid)) };
    Layer::new("", Timeline::even([frame], Time::SECOND, Repeat::Once).unwrap())
}

fn player(layers: impl IntoIterator<Item = Layer>) -> Player {
    Player::new(Sprite::plain([("", layers.into_iter().collect())]).unwrap())
}

/// The layer, the first row and the number of rows of each draw.
fn pieces(layers: impl IntoIterator<Item = Layer>) -> Vec<(usize, i32, u32)> {
    let draws = player(layers).pose().draws.into_iter();
    draws.map(|draw| (draw.layer, draw.picture.source.y, draw.picture.source.height)).collect()
}

fn order(solids: impl IntoIterator<Item = Solid>) -> Vec<usize> {
    pieces(solids.into_iter().map(layer)).into_iter().map(|(layer, ..)| layer).collect()
}

#[test]
fn nearer_pictures_cover_further_ones_and_ties_keep_their_order() {
    assert_eq!(order([card([0.0, 9.0, 0.0]), card([0.0; 3]), card([0.0; 3])]), [1, 2, 0]);
}

#[test]
fn a_table_top_comes_after_the_cat_under_it_and_before_the_cup_on_it() {
    let (cup, cat) = (card([5.0, 5.0, 10.0]), card([5.0, 5.0, 0.0]));
    let painted = pieces([table(), cup, cat].map(layer));
    assert_eq!(painted, [(2, 0, 10), (0, 0, 30), (1, 0, 10), (0, 30, 10)]);
}

#[test]
fn faces_with_nothing_between_them_are_one_draw() {
    assert_eq!(pieces([layer(table())]), [(0, 0, 40)]);
}

#[test]
fn a_wall_takes_rows_from_the_top_face() {
    let painted = pieces([Solid { wall: 12.0, ..table() }, card([5.0, 5.0, 10.0])].map(layer));
    assert_eq!(painted, [(0, 0, 18), (1, 0, 10), (0, 18, 22)]);
}

#[test]
fn lift_puts_a_sunken_picture_on_the_surface() {
    let sunken = card([5.0, 5.0, 7.0]);
    assert_eq!(order([table(), sunken]), [1, 0]);
    assert_eq!(order([table(), Solid { lift: 0.5, ..sunken }]), [0, 1, 0]);
}

#[test]
fn what_lies_on_the_floor_is_painted_first() {
    assert_eq!(order([card([0.0; 3]), solid([0.0, 50.0, 0.0], [8.0, 8.0, 0.0])]), [1, 0]);
}

#[test]
fn overlays_come_last_from_the_lowest_up() {
    let overlay = |z| Solid { overlay: true, ..solid([0.0, 0.0, z], [8.0, 0.0, 8.0]) };
    assert_eq!(order([overlay(5.0), overlay(2.0), card([0.0, 99.0, 0.0])]), [2, 1, 0]);
}

#[test]
fn each_face_is_flipped_within_its_own_rows() {
    let mut flipped = layer(table());
    flipped.frames.items_mut()[0].picture.as_mut().unwrap().flip_y = true;
    assert_eq!(pieces([flipped]), [(0, 0, 30), (0, 30, 10)]);
}

/// The source and the position of a 10 x 20 picture, `millis` into an effect that waits for a
/// second and then takes one.
fn changed(change: Change, millis: u64) -> (Rect, [i32; 2]) {
    let (delay, duration, easing) = (Time::SECOND, Time::SECOND, Easing::LINEAR);
    let effects = vec![Effect { change, from: 0.0, to: 1.0, delay, duration, easing }];
    let mut player = player([Layer { effects, ..layer(solid([0.0; 3], [10.0, 8.0, 12.0])) }]);
    player.advance(Time::from_millis(millis));
    let picture = player.pose().draws[0].picture;
    (picture.source, picture.position.round())
}

#[test]
fn a_move_waits_runs_once_and_stays() {
    let at = |millis| changed(Change::Move(Vec3::new(10.0, 2.0, 8.0)), millis).1;
    assert_eq!([at(999), at(1500), at(2000), at(9000)], [[0, -12], [5, -15], [10, -18], [10, -18]]);
}

#[test]
fn a_slide_cuts_off_what_leaves_the_rectangle() {
    let slid = |side| changed(Change::Slide(side), 1200);
    assert_eq!(slid(Side::Left), (Rect::new(2, 0, 8, 20), [0, -12]));
    assert_eq!(slid(Side::Right), (Rect::new(0, 0, 8, 20), [2, -12]));
    assert_eq!(slid(Side::Top), (Rect::new(0, 4, 10, 16), [0, -12]));
    assert_eq!(slid(Side::Bottom), (Rect::new(0, 0, 10, 16), [0, -8]));
}

fn any_solid() -> impl Strategy<Value = Solid> {
    let vector = || [0..24, 0..24, 0..24].prop_map(|axes| axes.map(f64::from));
    (vector(), vector(), 0..8_u8, any::<bool>()).prop_map(|(position, [x, y, z], wall, upright)| {
        Solid { wall: y.min(wall.into()), upright, ..solid(position, [x + 1.0, y, z]) }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_row_of_every_picture_is_painted_once(solids in prop::collection::vec(any_solid(), 1..20)) {
        let mut rows = vec![Vec::new(); solids.len()];
        for (layer, first, count) in pieces(solids.iter().copied().map(layer)) {
            rows[layer].extend(first..first + count as i32);
        }
        for (mut rows, solid) in rows.into_iter().zip(solids) {
            rows.sort();
            prop_assert_eq!(rows, (0..(solid.size.y + solid.size.z) as i32).collect::<Vec<_>>());
        }
    }
}
