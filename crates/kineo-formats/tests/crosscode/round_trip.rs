//! Any sprite that is written and read again shows the same pixels and boxes at the same times.

use image::RgbaImage;
use kineo::{
    Animation, Beat, Blend, Body, Clip, Compass, Facing, Frame, ImageId, Layer, Part, PartBox,
    Picture, Placement, Player, Rect, Repeat, Sector, Solid, Sprite, Time, Timeline, Track, Vec2,
    Vec3,
};
use kineo_formats::Document;
use kineo_render::{Film, Look, Script};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::writing::{holding, losses};
use crate::{after, convert};

const SIZE: Vec3 = Vec3::new(16.0, 16.0, 16.0);

fn vector(range: std::ops::Range<i32>) -> impl Strategy<Value = Vec3> {
    [range.clone(), range.clone(), range]
        .prop_map(|[x, y, z]| Vec3::new(x.into(), y.into(), z.into()))
}

fn picture() -> impl Strategy<Value = Picture> {
    let source = (0..100, 0..100, select(&[(8, 12), (8, 12), (5, 36), (13, 7)][..]));
    let look =
        (select(&[0.0, 0.0, 0.0, 90.0][..]), select(&[1.0, 1.0, 0.5][..]), any::<[bool; 3]>());
    (source, vector(-6..6), look).prop_map(
        |((x, y, (width, height)), at, (angle, alpha, flags))| Picture {
            position: Vec2::new(at.x, at.y),
            flip_x: flags[0],
            flip_y: flags[1] && flags[2],
            blend: if flags == [true; 3] { Blend::Add } else { Blend::Normal },
            angle,
            alpha,
            ..Picture::new(ImageId(0), Rect::new(x, y, width, height))
        },
    )
}

fn frame(deep: bool) -> impl Strategy<Value = Frame> {
    let shape = (vector(0..8), 0..=4_u32, 0..=2_u32, any::<bool>());
    (weighted(0.9, picture()), shape).prop_map(
        move |(picture, (position, depth, wall, upright))| {
            let solid = picture.filter(|_| deep).map(|Picture { source, .. }| {
                let depth = source.height * depth / 4;
                let size =
                    Vec3::new(source.width.into(), depth.into(), (source.height - depth).into());
                Solid {
                    position,
                    size,
                    wall: (depth * wall / 2).into(),
                    upright,
                    ..Solid::default()
                }
            });
            Frame { picture, solid: solid.map(Box::new) }
        },
    )
}

fn timeline<S: Strategy>(item: S) -> impl Strategy<Value = Timeline<S::Value>> {
    let time = select(&[50, 100, 120][..]).prop_map(Time::from_millis);
    (vec((item, time), 1..4), any::<bool>())
        .prop_map(|(items, loops)| Timeline::new(items, Repeat::when(loops)).unwrap())
}

fn layers() -> impl Strategy<Value = Vec<Layer>> {
    let frames = any::<bool>().prop_flat_map(|deep| timeline(frame(deep)));
    vec(frames.prop_map(|frames| Layer::new("", frames)), 1..3)
}

fn without_parts() -> impl Strategy<Value = Sprite> {
    let views = select(&[1, 4][..]).prop_flat_map(|count| vec(layers(), count));
    vec(views, 1..3).prop_map(|clips| {
        let mut part = Part::default();
        let animations = clips.into_iter().enumerate().map(|(index, views)| {
            let compass = Compass::nearest(&[0.0, 90.0, 180.0, 270.0][..views.len()]).unwrap();
            part.add_animation(Clip { name: format!("clip{index}"), views }, compass).unwrap()
        });
        let animations = animations.collect();
        Sprite::new(vec![part], animations).unwrap().with_size(SIZE)
    })
}

/// `layer` as a mirror shows it, on a part that is `width` wide.
fn mirrored(layer: &Layer, width: f64) -> Layer {
    let mut layer = layer.clone();
    for frame in layer.frames.items_mut() {
        if let Some(picture) = &mut frame.picture {
            picture.position.x = width - picture.position.x - f64::from(picture.source.width);
            (picture.flip_x, picture.angle) = (!picture.flip_x, -picture.angle);
        }
        if let Some(solid) = &mut frame.solid {
            solid.position.x = width - solid.position.x - solid.size.x;
        }
    }
    layer
}

fn with_parts() -> impl Strategy<Value = Sprite> {
    let part = (layers(), vector(1..14), vec(vector(0..12), 3));
    (vec(part, 2..5), timeline(Just(Beat::default()))).prop_map(|(written, beats)| {
        let mut facings = [0, 1].map(|view| Facing { view, ..Facing::default() });
        let mut parts = Vec::new();
        for (layers, size, path) in written {
            let other = layers.iter().map(|layer| mirrored(layer, size.x)).collect();
            let clips = vec![Clip { name: "only".into(), views: vec![layers, other] }];
            let body = Body { collision: "BLOCK".into(), ..Body::default() };
            parts.push(Part {
                name: format!("part{}", parts.len()),
                clips,
                body,
                ..Part::default()
            });
            let placed = |position| Placement { position, size: Some(size) };
            let across = |at: &Vec3| placed(Vec3 { x: SIZE.x - at.x - size.x, ..*at });
            facings[1].paths.push(path.iter().map(across).collect());
            facings[0].paths.push(path.into_iter().map(placed).collect());
        }
        let sides = [(90.0, 0.0, true), (270.0, 180.0, false)]
            .map(|(bearing, start, owns_start)| Sector { bearing, start, owns_start });
        let animation = Animation {
            name: "walk".into(),
            beats,
            tracks: vec![Some(Track { clip: Some(0), reset: true, collision: None }); parts.len()],
            compass: Compass::new(sides.to_vec(), 0).unwrap(),
            facings: facings.into(),
            canvas: None,
        };
        Sprite::new(parts, vec![animation]).unwrap().with_size(SIZE)
    })
}

/// The pixels and the boxes of every animation, from each side, at some moments.
fn samples(document: &Document) -> (Vec<RgbaImage>, Vec<Vec<PartBox>>) {
    let sprite = document.entries[0].sprite.clone().unwrap();
    let moment = Script { duration: Some(Time::from_ticks(1)), ..Script::default() };
    let mut film = Film::record(&Player::new(sprite.clone()), &moment).unwrap();
    for animation in 0..sprite.animations().len() {
        let mut player = Player::starting(sprite.clone(), animation).unwrap();
        for (_, direction) in kineo_formats::facings(&sprite.animations()[animation]) {
            player.face(direction);
            for millis in [0, 50, 119, 120, 230, 777] {
                film.shots
                    .extend(Film::record(&after(player.clone(), millis), &moment).unwrap().shots);
            }
        }
    }
    film.canvas = Rect::new(-24, -20, 64, 70);
    let pixels = film.draw(&document.images, &Look::default(), |_, picture| picture).unwrap();
    (pixels, film.shots.into_iter().map(|shot| shot.pose.boxes).collect())
}

fn survives(sprite: Sprite) -> Result<(), TestCaseError> {
    let document = holding(sprite);
    let (output, again) = convert(&document);
    prop_assert_eq!(losses(&output), Vec::<&str>::new());
    prop_assert_eq!(again.findings(), []);
    let (before, after) = (samples(&document), samples(&again));
    prop_assert_eq!(before.1, after.1);
    let differing = before.0.iter().zip(&after.0).position(|(before, after)| before != after);
    prop_assert_eq!(differing, None, "{}", String::from_utf8_lossy(&output.files[1].1));
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_sprite_without_parts_survives(sprite in without_parts()) {
        survives(sprite)?;
    }

    #[test]
    fn a_sprite_with_mirrored_parts_survives(sprite in with_parts()) {
        survives(sprite)?;
    }
}
