use kineo::{Error, Repeat, Time, Timeline, ping_pong};

use crate::ms;

fn letters(repeat: Repeat) -> Timeline<char> {
    Timeline::new([('a', ms(10)), ('b', ms(20)), ('c', ms(30))], repeat).unwrap()
}

fn at(timeline: &Timeline<char>, millis: &[u64]) -> String {
    millis.iter().map(|&millis| timeline.at(ms(millis))).collect()
}

#[test]
fn a_timeline_that_cannot_play_cannot_be_built() {
    assert_eq!(Timeline::<u8>::even([], ms(1), Repeat::Once), Err(Error::NoFrames));
    assert_eq!(Timeline::new([(0, ms(1)), (1, ms(0))], Repeat::Once), Err(Error::ZeroDuration(1)));
    assert_eq!(
        Timeline::even([0], ms(1), Repeat::From(1)),
        Err(Error::LoopOutside { from: 1, frames: 1 })
    );
    assert_eq!(Timeline::even([0, 1], Time::MAX, Repeat::LOOP), Err(Error::TooLong));
}

#[test]
fn a_boundary_belongs_to_the_later_item() {
    let timeline = letters(Repeat::LOOP);
    assert_eq!(*timeline.at(ms(10) - Time::from_ticks(1)), 'a');
    assert_eq!(at(&timeline, &[0, 10, 29, 30, 59, 60, 6_000_010]), "abbccab");
}

#[test]
fn a_finished_timeline_holds_its_last_item() {
    let timeline = letters(Repeat::Once);
    assert_eq!(at(&timeline, &[59, 60, 1000]), "ccc");
    assert_eq!([timeline.remaining(ms(59)), timeline.remaining(ms(60))], [Some(ms(1)), None]);
}

#[test]
fn an_intro_plays_once() {
    assert_eq!(at(&letters(Repeat::From(1)), &[0, 10, 30, 60, 80, 110]), "abcbcb");
}

#[test]
fn ping_pong_does_not_double_its_ends() {
    assert_eq!(ping_pong(vec![0]), [0]);
    assert_eq!(ping_pong(vec![0, 1]), [0, 1]);
    assert_eq!(ping_pong(vec![0, 1, 2, 3]), [0, 1, 2, 3, 2, 1]);
}
