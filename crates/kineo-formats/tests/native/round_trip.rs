//! Any sprite that the model can hold is read back as it was written.

use std::sync::Arc;

use kineo::{Animation, Beat, Blend, Body, Change, Clip, Compass, Easing, Effect, Facing, Frame};
use kineo::{ImageId, Layer, Part, Picture, Placement, Rect, Repeat, Sector, Side, Solid, Sprite};
use kineo::{Time, Timeline, Track, Vec2, Vec3};
use proptest::collection::vec;
use proptest::option::{of, weighted};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{HEAD, assert_same_poses, findings, read, reopen, sprite_of, write};

const VIEWS: usize = 3;
const MOST_PARTS: usize = 3;

fn name() -> impl Strategy<Value = String> {
    let names = &["", "walk", "Walk", "a.b", "it's \"so\"", "two\nlines\u{7f}", "亀", "]\\"];
    select(names).prop_map(str::to_owned)
}

fn number() -> impl Strategy<Value = f64> {
    prop_oneof![3 => Just(0.0), 3 => (-9..9).prop_map(f64::from), 1 => -9.0..9.0]
}

fn vec3() -> impl Strategy<Value = Vec3> {
    (number(), number(), number()).prop_map(|(x, y, z)| Vec3::new(x, y, z))
}

fn time() -> impl Strategy<Value = Time> {
    let usual = select(&[50, 100, 100, 200][..]).prop_map(Time::from_millis);
    prop_oneof![4 => usual, 1 => (1..Time::TICKS_PER_SECOND).prop_map(Time::from_ticks)]
}

fn timeline<T: std::fmt::Debug>(
    item: impl Strategy<Value = T>,
) -> impl Strategy<Value = Timeline<T>> {
    (vec((item, time()), 1..5), of(0..4usize)).prop_map(|(items, from)| {
        let repeat = from.map_or(Repeat::Once, |from| Repeat::From(from % items.len()));
        Timeline::new(items, repeat).unwrap()
    })
}

fn frame() -> impl Strategy<Value = Frame> {
    let cell = (0..4, 0..4).prop_map(|(x, y)| Rect::new(x * 16, y * 16, 16, 16));
    let loose = (0..30, 0..30, 0..30u32, 1..30u32).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h));
    let looks = (vec3(), vec3(), any::<[bool; 3]>(), select(&[1.0, 1.0, 0.3][..]));
    let picture = (prop_oneof![4 => cell, 1 => loose], looks).prop_map(|(source, looks)| {
        let (at, turn, [flip_x, flip_y, add], alpha) = looks;
        let plain = Picture::new(ImageId(0), source);
        let (pivot, blend) =
            (plain.pivot + Vec2::new(turn.x, turn.y), if add { Blend::Add } else { Blend::Normal });
        Picture {
            position: at.project(),
            flip_x,
            flip_y,
            alpha,
            angle: turn.z,
            pivot,
            blend,
            ..plain
        }
    });
    let solid = (vec3(), vec3(), number(), number(), any::<[bool; 2]>()).prop_map(
        |(position, size, wall, lift, [upright, overlay])| {
            Box::new(Solid { position, size, wall, upright, lift, overlay })
        },
    );
    (weighted(0.9, picture), of(solid)).prop_map(|(picture, solid)| Frame { picture, solid })
}

fn layer() -> impl Strategy<Value = Layer> {
    let sides = select(&[Side::Top, Side::Right, Side::Bottom, Side::Left][..]);
    let change = prop_oneof![vec3().prop_map(Change::Move), sides.prop_map(Change::Slide)];
    let easing = select(vec![Easing::LINEAR, Easing::OUT, Easing::bezier(0.3, 1.5, 0.5, 0.9)]);
    let effect = (change, 0.0..1.0, 0.0..1.0, time(), time(), easing).prop_map(
        |(change, from, to, delay, duration, easing)| Effect {
            change,
            from,
            to,
            delay,
            duration,
            easing,
        },
    );
    (name(), timeline(frame()), vec(effect, 0..2), any::<[bool; 2]>()).prop_map(
        |(name, frames, effects, [world_clock, turns])| Layer {
            name,
            frames,
            effects,
            world_clock,
            turns,
        },
    )
}

fn clip(least_layers: usize) -> impl Strategy<Value = Clip> {
    (name(), vec(vec(layer(), least_layers..3), 1..=VIEWS))
        .prop_map(|(name, views)| Clip { name, views })
}

fn compass() -> impl Strategy<Value = Compass> {
    let bearings =
        proptest::sample::subsequence(vec![0.0, 90.0, 100.0 / 3.0, 180.0, 270.0], 1..=VIEWS);
    (bearings.prop_shuffle(), number(), any::<bool>(), 0..VIEWS).prop_map(
        |(bearings, turn, owns_start, at_rest)| {
            let nearest = Compass::nearest(&bearings).unwrap();
            let turned =
                |sector: &Sector| Sector { start: sector.start + turn, owns_start, ..*sector };
            Compass::new(nearest.sectors().iter().map(turned).collect(), at_rest).unwrap_or(nearest)
        },
    )
}

fn plain_sprite() -> impl Strategy<Value = Sprite> {
    vec((clip(1), compass()), 1..3).prop_map(|animations| {
        let mut part = Part::default();
        let animations = animations
            .into_iter()
            .map(|(clip, compass)| part.add_animation(clip, compass).unwrap());
        let animations = animations.collect();
        Sprite::new(vec![part], animations).unwrap()
    })
}

/// An animation with a track for the most parts there can be, whose clips may not exist.
fn animation() -> impl Strategy<Value = Animation> {
    let track = (of(0..2usize), any::<bool>(), of(name()))
        .prop_map(|(clip, reset, collision)| Track { clip, reset, collision });
    let placement = (vec3(), of(vec3())).prop_map(|(position, size)| Placement { position, size });
    let facing = (0..VIEWS, vec(vec(placement, 0..6), 0..=MOST_PARTS), vec(vec3(), 0..3))
        .prop_map(|(view, paths, anchors)| Facing { view, paths, anchors });
    let beats = timeline(vec(name(), 0..3).prop_map(|events| Beat { events }));
    (name(), beats, vec(weighted(0.8, track), MOST_PARTS), compass(), vec(facing, VIEWS)).prop_map(
        |(name, beats, tracks, compass, mut facings)| {
            facings.truncate(compass.facings());
            Animation {
                name,
                beats,
                tracks,
                compass,
                facings,
                canvas: Some(Rect::new(-1, 2, 3, 4)),
            }
        },
    )
}

fn sprite_with_parts() -> impl Strategy<Value = Sprite> {
    let body = (name(), of(name()), of(name()), vec3()).prop_map(
        |(collision, group, height_shape, padding)| Body {
            collision,
            group,
            height_shape,
            padding: padding.project(),
        },
    );
    let part = (name(), vec(clip(0), 0..3), any::<bool>(), body)
        .prop_map(|(name, clips, persistent, body)| Part { name, clips, persistent, body });
    (vec(part, 1..=MOST_PARTS), vec(animation(), 1..3)).prop_map(|(parts, mut animations)| {
        for animation in &mut animations {
            animation.tracks.truncate(parts.len());
            for (track, part) in animation.tracks.iter_mut().zip(&parts) {
                track
                    .iter_mut()
                    .for_each(|track| _ = track.clip.take_if(|clip| *clip >= part.clips.len()));
            }
        }
        Sprite::new(parts, animations).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(10),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_written_sprite_has_the_same_poses_at_the_same_times(
        sprite in prop_oneof![plain_sprite(), sprite_with_parts()],
        size in vec3(),
    ) {
        let sprite = Arc::new(sprite.with_size(size));
        let mut document = read(format!("{HEAD}[animations.a]"));
        document.entries[0].sprite = Ok(sprite.clone());
        let output = write(&document, "kineo", "copy.kineo.toml");
        let reread = reopen(&output, "copy.kineo.toml");
        let copy = sprite_of(&reread);

        prop_assert_eq!(findings(&reread), [""; 0]);
        assert_same_poses((&document, &sprite), (&reread, &copy));
        prop_assert_eq!(copy.size(), size);
        // Only a name that is there twice may change, and that is listed.
        let renamed = |new: &str| output.diagnostics.iter().any(|loss| loss.message.ends_with(&format!("`{new}`")));
        for (old, new) in sprite.animations().iter().zip(copy.animations()) {
            prop_assert_eq!((&old.beats, old.canvas), (&new.beats, new.canvas));
            prop_assert!(old.name == new.name || renamed(&new.name));
        }
        for (old, new) in sprite.parts().iter().zip(copy.parts()) {
            prop_assert_eq!((&old.body, old.persistent), (&new.body, new.persistent));
            prop_assert!(old.name == new.name || renamed(&new.name));
        }
    }
}
