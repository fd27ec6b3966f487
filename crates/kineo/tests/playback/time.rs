use std::time::Duration;

use kineo::{Easing, Time};

#[test]
fn common_frame_rates_add_up_to_exactly_one_second() {
    for fps in [10_u32, 12, 24, 25, 30, 60, 144] {
        assert_eq!(Time::per_frame(fps.into()).unwrap() * fps.into(), Time::SECOND, "{fps} fps");
    }
}

#[test]
fn nanoseconds_are_exact() {
    assert_eq!(Time::from(Duration::from_nanos(1)) * 1_000_000_000, Time::SECOND);
    assert_eq!(Time::from(Duration::MAX), Time::MAX);
}

#[test]
fn what_is_no_time_is_refused() {
    for seconds in [-0.1, f64::NAN, f64::INFINITY, 1e30] {
        assert_eq!(Time::from_seconds(seconds), None);
    }
    for fps in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(Time::per_frame(fps), None);
    }
}

#[test]
fn easing_matches_the_css_curves() {
    assert_eq!(Easing::LINEAR.at(0.3), 0.3);
    assert!((Easing::IN_OUT.at(0.5) - 0.5).abs() < 1e-9);
    assert!((Easing::EASE.at(0.5) - 0.8024).abs() < 1e-4);
    assert_eq!([Easing::IN.at(-1.0), Easing::IN.at(2.0)], [0.0, 1.0]);
}
