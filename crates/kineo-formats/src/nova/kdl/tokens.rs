//! Splitting KDL into tokens. Brackets are matched here, so a group is passed over in one step.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use crate::{Diagnostic, Place, Source, limits, rules};

const UNCLOSED: &str = "this bracket is never closed";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Integer,
    /// `#128`, `#auto`, `#Type.128`.
    Reference,
    /// In quotes, with no escapes.
    Text,
    /// `@name`.
    Directive,
    /// `$name`, or a `$` before brackets.
    Variable,
    /// An opening bracket, with all that it encloses.
    Group,
    Symbol,
}

#[derive(Clone, Copy)]
struct Token {
    kind: Kind,
    start: u32,
    end: u32,
    /// The number of tokens in its group.
    inner: u32,
}

struct File {
    source: Arc<Source>,
    tokens: Vec<Token>,
}

/// Tokens that have yet to be read: the rest of a file or of a group.
#[derive(Clone)]
pub(super) struct Tokens {
    file: Rc<File>,
    range: Range<usize>,
    /// The text of the last token that was read, or of the bracket before the first.
    last: Range<usize>,
}

impl Tokens {
    /// The tokens of `source`, and its first unmatched bracket or quote.
    pub(super) fn of(source: Arc<Source>) -> Result<(Self, Option<Diagnostic>), Diagnostic> {
        let (tokens, slip) = split(source.text());
        limits::within(tokens.len(), limits::KDL_TOKENS, "tokens", source.path())?;
        let slip = slip.map(|(at, problem)| rules::SYNTAX.at(source.place(at..at + 1), problem));
        let (range, file) = (0..tokens.len(), Rc::new(File { source, tokens }));
        Ok((Self { range, file, last: 0..0 }, slip))
    }

    fn first(&self) -> Option<Token> {
        self.file.tokens[self.range.clone()].first().copied()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    pub(super) fn kind(&self) -> Option<Kind> {
        self.first().map(|token| token.kind)
    }

    /// The text of the next token; for a group, its opening bracket. Empty at the end.
    pub(super) fn peek(&self) -> &str {
        self.first().map_or("", |token| {
            let end = if token.kind == Kind::Group { token.start + 1 } else { token.end };
            &self.file.source.text()[token.start as usize..end as usize]
        })
    }

    /// Whether the token after the next is `text`.
    pub(super) fn then(&self, text: &str) -> bool {
        let mut later = self.clone();
        later.skip();
        later.peek() == text
    }

    /// Passes the next token or group.
    pub(super) fn skip(&mut self) {
        if let Some(token) = self.first() {
            self.range.start += 1 + token.inner as usize;
            self.last = token.start as usize..token.end as usize;
        }
    }

    /// Passes the next token if it is `text`.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        (self.peek() == text).then(|| self.skip()).is_some()
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<(), Diagnostic> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    /// The next token if it is of this kind, without its quotes or its sigil.
    pub(super) fn take(&mut self, kind: Kind) -> Option<String> {
        self.kind().filter(|&next| next == kind)?;
        let text = match kind {
            Kind::Text => self.peek().trim_matches('"').replace("\r\n", "\n"),
            Kind::Reference | Kind::Directive | Kind::Variable => self.peek()[1..].to_owned(),
            _ => self.peek().to_owned(),
        };
        self.skip();
        Some(text)
    }

    pub(super) fn name(&mut self, what: &str) -> Result<String, Diagnostic> {
        self.take(Kind::Name).ok_or_else(|| self.expected(what))
    }

    /// What the next group holds, if it opens with `bracket`.
    pub(super) fn group(&mut self, bracket: &str) -> Option<Self> {
        let token = self.first().filter(|_| self.peek() == bracket)?;
        let first = self.range.start + 1;
        self.skip();
        let last = token.start as usize..token.start as usize + 1;
        Some(Self { file: Rc::clone(&self.file), range: first..self.range.start, last })
    }

    pub(super) fn block(&mut self) -> Result<Self, Diagnostic> {
        self.group("{").ok_or_else(|| self.expected("`{`"))
    }

    /// Takes the tokens before the first at which `stop` holds.
    pub(super) fn until(&mut self, stop: impl Fn(&Self) -> bool) -> Self {
        let mut taken = self.clone();
        while !self.is_empty() && !stop(self) {
            self.skip();
        }
        taken.range.end = self.range.start;
        taken
    }

    /// Takes the tokens before the next `separator`, and passes that. `None` at the end.
    pub(super) fn item(&mut self, separator: &str) -> Option<Self> {
        let item = (!self.is_empty()).then(|| self.until(|rest| rest.peek() == separator));
        self.skip();
        item
    }

    /// The rest from each token on, at every depth.
    pub(super) fn everywhere(&self) -> impl Iterator<Item = Self> {
        self.range.clone().map(|start| Self { range: start..self.range.end, ..self.clone() })
    }

    /// The place of the next token, or at the end, of the last.
    pub(super) fn place(&self) -> Place {
        let next = self
            .first()
            .map(|token| token.start as usize..token.start as usize + self.peek().len());
        self.file.source.place(next.unwrap_or(self.last.clone()))
    }

    /// The place of the token that was read last.
    pub(super) fn last_place(&self) -> Place {
        self.file.source.place(self.last.clone())
    }

    /// The place of all that has been read since these tokens were `earlier`.
    pub(super) fn since(&self, earlier: &Self) -> Place {
        let start = earlier.first().map_or(self.last.start, |token| token.start as usize);
        self.file.source.place(start..self.last.end)
    }

    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        let found: String = self.peek().chars().take_while(|c| !c.is_control()).take(40).collect();
        let message = match self.is_empty() {
            true => format!("expected {what} after this"),
            false => format!("expected {what}, found `{found}`"),
        };
        rules::SYNTAX.at(self.place(), message)
    }
}

/// The kind and length of the token that `rest` begins with, which is no blank and no comment.
fn measure(rest: &str, first: char) -> (Kind, usize) {
    let word = |from: usize, also: &[char]| {
        let in_word = |c: char| c.is_alphanumeric() || c == '_' || also.contains(&c);
        rest.len() - rest[from..].trim_start_matches(in_word).len()
    };
    match rest.as_bytes() {
        [b'"', ..] => (Kind::Text, rest[1..].find('"').map_or(rest.len(), |at| at + 2)),
        [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => (Kind::Integer, word(1, &['%'])),
        [b'#', ..] => {
            let path = word(1, &['.']);
            let negative = rest[..path].ends_with(['#', '.']) && rest[path..].starts_with('-');
            (Kind::Reference, if negative { word(path + 1, &[]) } else { path })
        }
        [b'@', ..] => (Kind::Directive, word(1, &[])),
        [b'$', ..] => (Kind::Variable, word(1, &[])),
        [b'{' | b'(' | b'[', ..] => (Kind::Group, 1),
        [b'<', b'<', ..] | [b'>', b'>', ..] => (Kind::Symbol, 2),
        _ if word(0, &[]) > 0 => (Kind::Name, word(0, &[])),
        _ => (Kind::Symbol, first.len_utf8()),
    }
}

/// The tokens of `text`, up to one past the limit, and the offset and description of its first slip.
fn split(text: &str) -> (Vec<Token>, Option<(usize, String)>) {
    fn close(tokens: &mut [Token], group: usize, end: usize) {
        (tokens[group].inner, tokens[group].end) = ((tokens.len() - group - 1) as u32, end as u32);
    }
    let (mut tokens, mut open, mut slip) = (Vec::<Token>::new(), Vec::new(), None);
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next().filter(|_| tokens.len() <= limits::KDL_TOKENS) {
        let start = text.len() - rest.len();
        if first == '`' || rest.starts_with("//") {
            rest = rest.trim_start_matches(|c| c != '\n' && c != '\r').trim_start();
            continue;
        }
        let (kind, length) = measure(rest, first);
        if let Some(opener) = "})]".find(first).map(|at| b"{(["[at]) {
            let opens = |&group: &usize| text.as_bytes()[tokens[group].start as usize] == opener;
            // Looking one level further out recovers from a forgotten `)`.
            match open.iter().rev().take(2).position(opens) {
                Some(unclosed) => {
                    for (level, group) in open.drain(open.len() - 1 - unclosed..).enumerate() {
                        if level > 0 {
                            slip.get_or_insert((tokens[group].start as usize, UNCLOSED.to_owned()));
                        }
                        close(&mut tokens, group, start + 1);
                    }
                }
                None => {
                    _ = slip
                        .get_or_insert_with(|| (start, format!("this `{first}` closes nothing")))
                }
            }
        } else {
            if kind == Kind::Text && !rest[1..length].ends_with('"') {
                slip.get_or_insert((start, "this string never ends".to_owned()));
            }
            open.extend((kind == Kind::Group).then_some(tokens.len()));
            tokens.push(Token {
                kind,
                start: start as u32,
                end: (start + length) as u32,
                inner: 0,
            });
        }
        rest = rest[length..].trim_start();
    }
    for group in open.into_iter().rev() {
        slip.get_or_insert((tokens[group].start as usize, UNCLOSED.to_owned()));
        close(&mut tokens, group, text.len());
    }
    (tokens, slip)
}
