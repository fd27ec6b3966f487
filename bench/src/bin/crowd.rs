//! Times a tick of a `Crowd` beside one of `benimator`, and measures its memory.
//!
//! Both play 64 loops of 4 to 24 frames, of 40 to 160 ms each, at 60 ticks a second. Every sprite
//! has its own phase and one of 16 speeds, and each change of frame is written to a list.

use std::time::Duration;

use benimator::{Animation, State};
use kineo::{Crowd, Event, Frame, Layer, Repeat, Speed, Sprite, Time, Timeline};
use kineo_bench::{race, report, report_race};

const LOOPS: usize = 64;
const SPEEDS: usize = 16;
const TICKS: u32 = 20;
/// A sixtieth of a second, near enough, that every speed scales to whole nanoseconds.
const TICK: Duration = Duration::from_micros(16_667);

struct Peer {
    state: State,
    animation: u8,
    speed: u8,
}

fn main() {
    for count in [100_000, 1_000_000] {
        compare(count);
    }
}

fn compare(count: usize) {
    let mut seed = 1u64;
    let mut random = |below: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % below
    };
    let millis = |millis: usize| Duration::from_millis(millis as u64);
    let loops: Vec<_> = (0..LOOPS).map(|_| (4 + random(21), millis(40 + random(121)))).collect();
    let layers = loops.iter().map(|&(frames, each)| {
        let frames = Timeline::even(vec![Frame::default(); frames], each.into(), Repeat::LOOP);
        ("", vec![Layer::new("", frames.unwrap())])
    });
    let animations = loops.iter().map(|&(frames, each)| {
        Animation::from_frames((0..frames).map(|index| benimator::Frame::new(index, each)))
    });
    let animations: Vec<_> = animations.collect();
    let speeds: [Speed; SPEEDS] =
        std::array::from_fn(|step| Speed::new(0.625 + step as f64 * 0.05));
    // The peer has no speed of its own, so it gets each step ready scaled.
    let steps = speeds.map(|speed| TICK * speed.thousandths() / 1000);

    let mut crowd = Crowd::new(Sprite::plain(layers).unwrap()).unwrap();
    let mut peers = Vec::with_capacity(count);
    let memory = allocation_counter::measure(|| crowd.reserve(count));
    let growth = allocation_counter::measure(|| {
        for _ in 0..count {
            let (animation, speed, phase) = (random(LOOPS), random(SPEEDS), millis(random(4000)));
            let member = crowd.add(animation).unwrap();
            crowd.set_speed(member, speeds[speed]);
            crowd.seek(member, Time::from(phase));
            let mut state = State::new();
            state.update(&animations[animation], phase);
            peers.push(Peer { state, animation: animation as u8, speed: speed as u8 });
        }
    });

    let mut ours: Vec<_> = (0..count).map(|member| crowd.frame(member) as u16).collect();
    let mut theirs = ours.clone();
    let mut tick_crowd = || {
        crowd.advance_with(TICK, |member, _, event| {
            if let Event::Frame(frame) = event {
                ours[member] = frame as u16;
            }
        });
    };
    let mut tick_peers = || {
        for (Peer { state, animation, speed }, shown) in peers.iter_mut().zip(&mut theirs) {
            let before = state.frame_index();
            state.update(&animations[usize::from(*animation)], steps[usize::from(*speed)]);
            if state.frame_index() != before {
                *shown = state.frame_index() as u16;
            }
        }
    };
    let ticking = allocation_counter::measure(&mut tick_crowd);
    tick_peers();
    let times =
        race(|| (0..TICKS).for_each(|_| tick_crowd()), || (0..TICKS).for_each(|_| tick_peers()));
    assert!(ours == theirs, "the two show different frames");

    report_race(
        &format!("a tick of {count} sprites / benimator"),
        times.map(|time| time / TICKS),
        0.25,
    );
    let bytes = (memory.bytes_current + growth.bytes_current) as f64 / count as f64;
    report("  bytes a sprite", &format!("{bytes}, goal 16"), bytes <= 16.0);
    report(
        "  allocations in a tick",
        &format!("{}, goal 0", ticking.count_total),
        ticking.count_total == 0,
    );
}
