use kineo::{Blend, Player, Repeat, Time, Vec2};
use kineo_formats::{Cut, Document, Options};

use crate::support::*;

#[test]
fn an_rled_outranks_a_picture_and_its_header_outranks_the_record() {
    let document = plug_in(&[spin(400, [7, 8, 0, 0, 0, 0]), bitmap(7, &["#"]), rled(7, 3, 5)]);
    assert_eq!(listed(&document), ["spin-400", "PICT-7"]);
    assert_eq!(pixels(&document, "spin-400"), [CLEAR; 45]);
    assert_eq!(document.findings(), []);
}

#[test]
fn white_in_the_mask_shows_the_picture() {
    let masked = |id, mask| {
        let resources =
            [spin(id, [7, mask, 2, 1, 2, 1]), bitmap(7, &["#.#."]), bitmap(8, &["..##"])];
        pixels(&plug_in(&resources), &format!("spin-{id}"))
    };
    assert_eq!(masked(400, 8), [BLACK, WHITE, CLEAR, CLEAR]);
    assert_eq!(masked(400, 7), [BLACK, CLEAR, BLACK, CLEAR], "as its own mask, white hides");
    assert_eq!(masked(608, 8), [BLACK, WHITE, BLACK, WHITE], "menu buttons have no mask");
}

#[test]
fn a_sprite_whose_image_is_elsewhere_is_listed_and_passes_the_check() {
    let document =
        plug_in(&[spin(400, [4000, -1, 32, 24, 5, 2]), spin(401, [4001, 0, 0, 0, 0, 0])]);
    assert_eq!(stored(&document, "400"), "4000, -1, 32 x 24, 5 x 2");
    assert_eq!(frames(&document, "400").unwrap_err().rule.code, "image-elsewhere");
    assert_eq!(document.findings(), []);
}

#[test]
fn the_user_can_supply_the_sheet_and_its_mask() {
    let folder = tempfile::tempdir().unwrap();
    let [sheet, mask] = [("sheet.png", RED), ("mask.png", BLACK)].map(|(name, colour)| {
        std::fs::write(folder.path().join(name), plain_png(4, 1, colour)).unwrap();
        folder.path().join(name)
    });
    let files = [("plug", classic(&[spin(400, [7, -1, 2, 1, 2, 1])]))];
    for (mask, colour) in [(None, RED), (Some(mask), CLEAR)] {
        let options = Options {
            image: Some(sheet.clone()),
            cut: Cut { mask, ..Cut::default() },
            ..checking()
        };
        assert_eq!(pixels(&read(&files, "plug", &options).unwrap(), "400"), [colour; 4]);
    }
}

/// A sprite of three frames with this id, beside the resource that uses it.
fn used_by(id: i16, user: Resource) -> Document {
    plug_in(&[spin(id, [7, -1, 2, 2, 3, 1]), rled(7, 2, 3), user])
}

fn timing(player: &Player) -> (Vec<Time>, Repeat) {
    let beats = &player.animation().beats;
    (beats.iter().map(|(_, time)| time).collect(), beats.repeat())
}

#[test]
fn the_resource_that_uses_a_sprite_gives_its_speed() {
    for (id, user, holds, repeat) in [
        (402, ("bööm", 130, words(&[50, 0, 2])), [2, 2, 2], Repeat::Once),
        (801, ("röid", 129, words(&[0, 25])), [4, 4, 4], Repeat::LOOP),
        (1005, ("spöb", 128, record(40, &[(4, 5), (34, 3), (36, 4)])), [12, 3, 3], Repeat::LOOP),
        (3001, ("wëap", 128, record(60, &[(14, 1), (28, 1), (50, 2)])), [2, 2, 2], Repeat::LOOP),
    ] {
        let played = timing(&player(&used_by(id, user), &format!("spin-{id}"), None));
        assert_eq!(played, (holds.map(ticks).to_vec(), repeat));
    }
}

#[test]
fn a_speed_that_nothing_gives_is_said_to_be_assumed() {
    let document = used_by(403, ("bööm", 130, words(&[50, 0, 2])));
    assert_eq!(fact(&document, "403", "speed"), "30 frames a second, assumed");
}

#[test]
fn the_users_rate_replaces_the_games() {
    let files = [("plug", classic(&[rled(7, 2, 2)]))];
    let options = Options { frame_time: Some(ticks(3)), ..Options::default() };
    let document = read(&files, "plug", &options).unwrap();
    assert_eq!(timing(&player(&document, "7", None)).0, [ticks(3); 2]);
}

/// The frame that each layer shows at this bearing, given sheets of 2x2 frames in `columns`.
fn shown(mut player: Player, bearing: f64, columns: i32) -> Vec<i32> {
    player.face(Vec2::from_bearing(bearing));
    let pose = player.pose();
    pose.draws
        .iter()
        .map(|draw| draw.picture.source.y / 2 * columns + draw.picture.source.x / 2)
        .collect()
}

#[test]
fn a_shot_that_does_not_spin_has_a_frame_for_each_heading() {
    let document = used_by(3000, ("wëap", 128, vec![0; 60]));
    let at = |bearing| shown(player(&document, "3000", Some("heading")), bearing, 2);
    assert_eq!([0.0, 119.0, 120.0, 359.0].map(at), [[0], [0], [1], [2]]);
}

#[test]
fn a_planet_may_return_to_its_first_frame() {
    let document = used_by(1000, ("spöb", 128, record(40, &[(32, 1)])));
    let mut returning = player(&document, "1000", Some("returning"));
    let order = [(); 4].map(|()| {
        let frame = shown(returning.clone(), 0.0, 2)[0];
        returning.advance(ticks(1));
        frame
    });
    assert_eq!(order, [0, 1, 0, 2]);
}

fn animations(document: &Document) -> Vec<&str> {
    let sprite = entry(document, "shan-128").sprite.as_ref().unwrap();
    sprite.animations().iter().map(|animation| animation.name.as_str()).collect()
}

#[test]
fn the_sets_of_a_ship_are_animations_with_a_facing_for_each_heading() {
    let document =
        plug_in(&[shan(3, &[(46, 1), (22, 1400)]), rled(1000, 2, 12), rled(1400, 2, 12)]);
    assert_eq!(animations(&document), ["turn", "level", "left", "right"]);
    assert_eq!(timing(&player(&document, "128", None)).0.len(), 4);
    assert_eq!(shown(player(&document, "128", Some("right")), 179.0, 4), [9, 9]);
    assert_eq!(entry(&document, "128").first_with_facings(), Some("level"));
}

#[test]
fn the_layers_of_a_ship_share_their_centre_and_lights_are_added() {
    let ship = shan(1, &[(10, 8), (22, 1400), (30, 1600), (64, 1800)]);
    let document = plug_in(&[ship, rled(1000, 2, 4), rled(1400, 6, 4), rled(1800, 8, 1)]);
    assert_eq!(animations(&document), ["turn", "level", "shield"]);
    let hit = player(&document, "128", Some("shield"));
    let layers: Vec<_> = hit.pose().draws.iter().map(|draw| draw.picture).collect();
    let layers: Vec<_> =
        layers.iter().map(|layer| (layer.position.x, layer.alpha, layer.blend)).collect();
    assert_eq!(
        layers,
        [(-1.0, 0.75, Blend::Normal), (-3.0, 1.0, Blend::Add), (-4.0, 1.0, Blend::Add)]
    );
    assert_eq!(document.findings(), [], "the lights may be the game's");
}

#[test]
fn the_alternate_layer_cycles_through_its_own_sets() {
    let ship = shan(2, &[(46, 2), (48, 5), (12, 1200), (16, 2)]);
    let document = plug_in(&[ship, rled(1000, 2, 8), rled(1200, 2, 8)]);
    assert_eq!(animations(&document), ["turn", "fold", "set-0", "set-1"]);
    let mut folding = player(&document, "128", Some("fold"));
    folding.advance(ticks(10));
    assert_eq!(shown(folding, 90.0, 3), [5, 1]);
}
