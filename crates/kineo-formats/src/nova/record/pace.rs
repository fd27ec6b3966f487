//! A `spïn` has no timing. That comes from the resource which uses it.
//!
//! ```text
//! bööm  @0 rate, where 100 is a frame a tick; @4 spïn - 400
//! röid  @2 rate; its own id is spïn - 672
//! spöb  @4 spïn - 1000; @32 flags; @34 ticks a frame; @36 how many times longer frame 0 lasts
//! wëap  @14 spïn - 3000; @28 flags; @50 ticks a frame
//! ```

use std::collections::HashMap;

use kineo::{Repeat, Time};

use super::word_at;
use crate::nova::library::Library;
use crate::nova::resource::{Code, Key, Resource};

/// The game's unit of time.
pub(crate) const TICK: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 30);

/// How the game plays a sprite.
#[derive(Clone)]
pub(crate) struct Pace {
    /// The time of a frame, if anything gives one.
    pub(crate) frame: Option<Time>,
    /// How many times longer frame 0 lasts.
    pub(crate) hold: u64,
    pub(crate) repeat: Repeat,
    pub(crate) order: Order,
    /// The resource that says so.
    pub(crate) source: Option<Key>,
}

/// How the game chooses the next frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Forward,
    /// Frame 0 comes between all others.
    Returning,
    Random,
    /// The frames are directions, and time plays no part.
    Headings,
}

impl Pace {
    pub(crate) const UNKNOWN: Self =
        Self { frame: None, hold: 1, repeat: Repeat::LOOP, order: Order::Forward, source: None };

    /// The pace of each `spïn` that something uses. Of several users, the input's first one wins.
    pub(crate) fn of_all(library: &Library) -> HashMap<i64, Self> {
        let codes = [Code::BOOM, Code::ROID, Code::SPOB, Code::WEAP];
        let mut users: Vec<_> = codes.into_iter().flat_map(|code| library.of_type(code)).collect();
        users.sort_by_key(|user| !user.own);
        users.iter().rev().filter_map(|user| Self::given_by(&user.resource)).collect()
    }

    fn given_by(user: &Resource) -> Option<(i64, Self)> {
        let bytes = user.head().ok()?;
        let word = |offset| word_at(bytes, offset).map(i64::from);
        let ticks = |count: i64| Some(TICK * count.max(1) as u64);
        let rate =
            |rate: i64| (rate > 0).then(|| Time::from_ticks(TICK.ticks() * 100 / rate as u64));
        let plain = Self { source: Some(user.key.clone()), ..Self::UNKNOWN };
        let (first, last, index, pace) = match user.key.code {
            Code::BOOM => {
                (400, 463, word(4)?, Self { frame: rate(word(0)?), repeat: Repeat::Once, ..plain })
            }
            Code::ROID => {
                (800, 815, user.key.id.checked_sub(128)?, Self { frame: rate(word(2)?), ..plain })
            }
            Code::SPOB => {
                let order = match word(32)? {
                    flags if flags & 2 != 0 => Order::Random,
                    flags if flags & 1 != 0 => Order::Returning,
                    _ => Order::Forward,
                };
                let (frame, hold) = (ticks(word(34)?), word(36)?.max(1) as u64);
                (1000, 1255, word(4)?, Self { frame, hold, order, ..plain })
            }
            _ if word(28)? & 1 != 0 => {
                (3000, 3255, word(14)?, Self { frame: ticks(word(50)?), ..plain })
            }
            _ => (3000, 3255, word(14)?, Self { order: Order::Headings, ..plain }),
        };
        (0..=last - first).contains(&index).then(|| (first + index, pace))
    }
}
