//! Things that follow one another in time.

use crate::{Error, Time};

/// What a timeline does after its last item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Repeat {
    /// It rests on the last item.
    Once,
    /// It goes back to the item at this index. The items before it are an intro.
    From(usize),
}

impl Repeat {
    /// Starts again from the first item.
    pub const LOOP: Self = Self::From(0);

    /// [`Self::LOOP`] if `looping`, else [`Self::Once`].
    pub const fn when(looping: bool) -> Self {
        if looping { Self::LOOP } else { Self::Once }
    }

    /// Whether it goes on for ever.
    pub fn loops(self) -> bool {
        self != Self::Once
    }
}

/// One or more items, each shown for some time, once or in a loop.
///
/// An item is found by look-up, so a long pause costs what a short one does.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline<T> {
    items: Vec<T>,
    /// When each item ends, during the first pass.
    ends: Vec<Time>,
    repeat: Repeat,
}

impl<T> Timeline<T> {
    /// Items with their durations. There must be at least one, and none may last no time.
    pub fn new(items: impl IntoIterator<Item = (T, Time)>, repeat: Repeat) -> Result<Self, Error> {
        let items = items.into_iter();
        // `unzip` would make room for at least four, and very many timelines hold one.
        let count = items.size_hint().0;
        let mut lists = (Vec::with_capacity(count), Vec::with_capacity(count));
        lists.extend(items);
        let (items, mut ends): (Vec<T>, Vec<Time>) = lists;
        let mut clock = Time::ZERO;
        for (index, time) in ends.iter_mut().enumerate() {
            if *time == Time::ZERO {
                return Err(Error::ZeroDuration(index));
            }
            clock += *time;
            *time = clock;
        }
        match repeat {
            _ if items.is_empty() => Err(Error::NoFrames),
            _ if clock == Time::MAX => Err(Error::TooLong),
            Repeat::From(from) if from >= items.len() => {
                Err(Error::LoopOutside { from, frames: items.len() })
            }
            _ => Ok(Self { items, ends, repeat }),
        }
    }

    /// Items that all last `each`.
    pub fn even(
        items: impl IntoIterator<Item = T>,
        each: Time,
        repeat: Repeat,
    ) -> Result<Self, Error> {
        Self::new(items.into_iter().map(|item| (item, each)), repeat)
    }

    /// The same timing with other items.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Timeline<U> {
        let items = self.items.iter().map(change).collect();
        Timeline { items, ends: self.ends.clone(), repeat: self.repeat }
    }

    /// The items, of which there is at least one.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The items, to be changed in place.
    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    /// Each item with its duration.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&T, Time)> + Clone {
        self.items.iter().enumerate().map(|(at, item)| (item, self.ends[at] - self.start(at)))
    }

    /// What happens after the last item.
    pub fn repeat(&self) -> Repeat {
        self.repeat
    }

    /// The length of the first pass, intro included.
    pub fn duration(&self) -> Time {
        self.start(self.ends.len())
    }

    /// The length of the loop, without its intro; `None` if the timeline plays once.
    pub fn period(&self) -> Option<Time> {
        match self.repeat {
            Repeat::Once => None,
            Repeat::From(from) => Some(self.duration() - self.start(from)),
        }
    }

    /// When the item at `index` first appears.
    ///
    /// # Panics
    /// If `index` is greater than the number of items.
    pub fn start(&self, index: usize) -> Time {
        index.checked_sub(1).map_or(Time::ZERO, |previous| self.ends[previous])
    }

    /// The item shown at `time`.
    pub fn at(&self, time: Time) -> &T {
        &self.items[self.index_at(time)]
    }

    /// The index of the item shown at `time`.
    pub fn index_at(&self, time: Time) -> usize {
        let time = self.wrap(time);
        self.ends.partition_point(|&end| end <= time).min(self.ends.len() - 1)
    }

    /// How long the item shown at `time` has left; `None` once the timeline has ended.
    pub fn remaining(&self, time: Time) -> Option<Time> {
        let time = self.wrap(time);
        (time < self.duration()).then(|| self.ends[self.index_at(time)] - time)
    }

    /// The index of the item that follows the one at `index`; `None` at the end.
    pub fn after(&self, index: usize) -> Option<usize> {
        match self.repeat {
            _ if index + 1 < self.items.len() => Some(index + 1),
            Repeat::From(from) => Some(from),
            Repeat::Once => None,
        }
    }

    /// The moment of the first pass that looks like `time`.
    pub fn wrap(&self, time: Time) -> Time {
        let duration = self.duration();
        match self.period() {
            Some(period) if time >= duration => duration - period + (time - duration) % period,
            _ => time,
        }
    }
}

/// One period of going there and back, without doubling either end: `0 1 2` gives `0 1 2 1`.
pub fn ping_pong<T: Clone>(mut items: Vec<T>) -> Vec<T> {
    let turn = items.len();
    if turn > 2 {
        items.extend_from_within(1..turn - 1);
        items[turn..].reverse();
    }
    items
}
