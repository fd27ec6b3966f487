//! Times kineo beside its peers. Each program in `src/bin` prints one comparison to a line.
#![allow(clippy::print_stdout)]

use std::hint::black_box;
use std::time::{Duration, Instant};

const ROUNDS: usize = 15;

/// The median times of two jobs, which take turns so that a busy machine slows both alike.
pub fn race<A, B>(mut ours: impl FnMut() -> A, mut peer: impl FnMut() -> B) -> [Duration; 2] {
    let rounds = (0..ROUNDS).map(|_| (once(&mut ours), once(&mut peer)));
    <[Vec<Duration>; 2]>::from(rounds.unzip::<_, _, Vec<_>, Vec<_>>()).map(middle)
}

/// The median time of a job.
pub fn time<T>(mut job: impl FnMut() -> T) -> Duration {
    middle((0..ROUNDS).map(|_| once(&mut job)).collect())
}

/// Prints the result of a [`race`] with the ratio that kineo must stay under.
pub fn report_race(title: &str, [ours, peer]: [Duration; 2], goal: f64) {
    let ratio = ours.as_secs_f64() / peer.as_secs_f64();
    report(title, &format!("{ours:.2?} / {peer:.2?} = {ratio:.3}, goal {goal}"), ratio <= goal);
}

/// Prints one measurement and whether it meets its goal.
pub fn report(title: &str, result: &str, met: bool) {
    println!("{title:<64} {result}{}", if met { "" } else { "  MISSED" });
}

fn once<T>(job: &mut impl FnMut() -> T) -> Duration {
    let start = Instant::now();
    black_box(job());
    start.elapsed()
}

fn middle(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
