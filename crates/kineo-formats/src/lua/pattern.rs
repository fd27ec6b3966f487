//! Lua's string patterns.

use std::ops::Range;

/// Whether `pattern` is found in `text`; `None` if it is malformed or takes too long to tell.
pub(crate) fn matches(text: &str, pattern: &str) -> Option<bool> {
    Some(Search::new(text, pattern).find(0)?.is_some())
}

#[derive(Clone)]
pub(super) enum Capture {
    Open(usize),
    Text(Range<usize>),
    Position(usize),
}

/// Looks for one pattern in one text. Throughout, an outer `None` means that it gave up.
pub(super) struct Search<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    /// Those of the latest match.
    pub(super) captures: Vec<Capture>,
    pub(super) steps: usize,
}

impl<'a> Search<'a> {
    const MOST_STEPS: usize = 1_000_000;
    /// Matching recurses once for each item of the pattern.
    const LONGEST_PATTERN: usize = 500;

    pub(super) fn new(text: &'a str, pattern: &'a str) -> Self {
        Self { text: text.as_bytes(), pattern: pattern.as_bytes(), captures: Vec::new(), steps: 0 }
    }

    pub(super) fn is_anchored(&self) -> bool {
        self.pattern.starts_with(b"^")
    }

    /// The first match that starts at `from` or later.
    pub(super) fn find(&mut self, from: usize) -> Option<Option<Range<usize>>> {
        if self.pattern.len() > Self::LONGEST_PATTERN {
            return None;
        }
        let anchored = self.is_anchored();
        for start in (from..=self.text.len()).take(if anchored { 1 } else { usize::MAX }) {
            self.captures.clear();
            if let Some(end) = self.rest(start, usize::from(anchored))? {
                return Some(Some(start..end));
            }
        }
        Some(None)
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps += steps;
        (self.steps <= Self::MOST_STEPS).then_some(())
    }

    /// Where the pattern from `item` on ends, if it matches the text at `at`.
    fn rest(&mut self, at: usize, item: usize) -> Option<Option<usize>> {
        self.spend(1)?;
        let ahead = &self.text[at..];
        match self.pattern[item..] {
            [] => Some(Some(at)),
            [b'$'] => Some(ahead.is_empty().then_some(at)),
            [b'(', b')', ..] => self.capture(Capture::Position(at), at, item + 2),
            [b'(', ..] => self.capture(Capture::Open(at), at, item + 1),
            [b')', ..] => {
                let open = self.captures.iter().rposition(|it| matches!(it, Capture::Open(_)))?;
                let Capture::Open(start) = self.captures[open] else { return None };
                self.captures[open] = Capture::Text(start..at);
                let end = self.rest(at, item + 1)?;
                if end.is_none() {
                    self.captures[open] = Capture::Open(start);
                }
                Some(end)
            }
            // Balanced pairs, frontiers and back references are left unknown.
            [b'%', b'b' | b'f' | b'0'..=b'9', ..] => None,
            _ => self.repetition(at, item),
        }
    }

    fn capture(&mut self, capture: Capture, at: usize, item: usize) -> Option<Option<usize>> {
        self.captures.push(capture);
        let end = self.rest(at, item)?;
        if end.is_none() {
            self.captures.pop();
        }
        Some(end)
    }

    /// Matches one class of characters, as often as the sign after it says.
    fn repetition(&mut self, at: usize, item: usize) -> Option<Option<usize>> {
        let class = first_class(&self.pattern[item..])?;
        let sign = self.pattern.get(item + class.len()).filter(|sign| b"*+-?".contains(sign));
        let (least, most) = match sign {
            Some(b'*' | b'-') => (0, usize::MAX),
            Some(b'+') => (1, usize::MAX),
            Some(_) => (0, 1),
            None => (1, 1),
        };
        let run = self.text[at..].iter().take(most).take_while(|&&c| is_in(c, class)).count();
        self.spend((run + 1) * class.len() / 4)?;
        let next = item + class.len() + usize::from(sign.is_some());
        for count in least..=run {
            let count = if sign == Some(&b'-') { count } else { run + least - count };
            if let Some(end) = self.rest(at + count, next)? {
                return Some(Some(end));
            }
        }
        Some(None)
    }
}

/// The character, `%` class or `[set]` that `pattern` starts with.
fn first_class(pattern: &[u8]) -> Option<&[u8]> {
    let mut end = match pattern {
        [b'%', ..] => return pattern.get(..2),
        [b'[', b'^', ..] => 2,
        [b'[', ..] => 1,
        _ => return pattern.get(..1),
    };
    loop {
        end += if *pattern.get(end)? == b'%' { 2 } else { 1 };
        if *pattern.get(end)? == b']' {
            return Some(&pattern[..=end]);
        }
    }
}

fn is_in(c: u8, class: &[u8]) -> bool {
    match *class {
        [b'.'] => true,
        [b'%', letter] => is_named(c, letter),
        [b'[', b'^', ref set @ .., b']'] => !is_in_set(c, set),
        [b'[', ref set @ .., b']'] => is_in_set(c, set),
        _ => class == [c],
    }
}

fn is_in_set(c: u8, mut set: &[u8]) -> bool {
    loop {
        let (found, rest) = match *set {
            [] => return false,
            [b'%', letter, ref rest @ ..] => (is_named(c, letter), rest),
            [low, b'-', high, ref rest @ ..] => ((low..=high).contains(&c), rest),
            [one, ref rest @ ..] => (one == c, rest),
        };
        if found {
            return true;
        }
        set = rest;
    }
}

fn is_named(c: u8, letter: u8) -> bool {
    let found = match letter.to_ascii_lowercase() {
        b'a' => c.is_ascii_alphabetic(),
        b'c' => c.is_ascii_control(),
        b'd' => c.is_ascii_digit(),
        b'g' => c.is_ascii_graphic(),
        b'l' => c.is_ascii_lowercase(),
        b'p' => c.is_ascii_punctuation(),
        b's' => c.is_ascii_whitespace(),
        b'u' => c.is_ascii_uppercase(),
        b'w' => c.is_ascii_alphanumeric(),
        b'x' => c.is_ascii_hexdigit(),
        _ => return c == letter,
    };
    found != letter.is_ascii_uppercase()
}
