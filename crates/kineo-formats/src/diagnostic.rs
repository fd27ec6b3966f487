//! Findings about a user's files, as plain data.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Source;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Normal in working files. It explains a result, and `check` leaves it out.
    Note,
    /// Probably not what was meant.
    Warning,
    /// The game fails or visibly misdraws.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// A kind of finding.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Its stable name, such as `cell-outside-sheet`.
    pub code: &'static str,
    /// The severity that its findings have unless they say otherwise.
    pub severity: Severity,
    /// The lines of the doc comment that declares it.
    pub(crate) explanation: &'static str,
}

impl Rule {
    /// What is wrong, what the game does about it, and how to fix it, in Markdown.
    pub fn text(&self) -> String {
        let lines = self.explanation.lines().map(|line| line.strip_prefix(' ').unwrap_or(line));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// A finding of this kind.
    pub fn at(&'static self, place: impl Into<Place>, message: impl Into<String>) -> Diagnostic {
        let (place, message) = (place.into(), message.into());
        Diagnostic(Box::new(Finding {
            rule: self,
            severity: self.severity,
            message,
            hint: None,
            place,
        }))
    }
}

/// Declares rules, each explained by its doc comment, and lists them in `ALL`.
macro_rules! rules {
    ($($(#[doc = $line:literal])+ $vis:vis $name:ident = $severity:ident $code:literal;)+) => {
        $(
            $(#[doc = $line])+
            $vis static $name: $crate::Rule = $crate::Rule {
                code: $code,
                severity: $crate::Severity::$severity,
                explanation: concat!($($line, "\n"),+),
            };
        )+
        pub(crate) static ALL: &[&$crate::Rule] = &[$(&$name),+];
    };
}
pub(crate) use rules;

/// Where a finding points.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Place {
    /// At no file, as for an option on the command line.
    #[default]
    Nowhere,
    /// At a whole file or folder.
    File(PathBuf),
    /// At some bytes of a text.
    Text(Arc<Source>, Range<usize>),
    /// At a resource in a binary file, such as `spïn 400`, or a field of one: `spïn 400, tiles`.
    Resource(PathBuf, String),
}

impl Place {
    /// The file, if there is one.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Nowhere => None,
            Self::File(path) | Self::Resource(path, _) => Some(path),
            Self::Text(source, _) => Some(source.path()),
        }
    }

    /// The line and column at which a place in a text starts, both counted from 1.
    pub fn line_column(&self) -> Option<(usize, usize)> {
        let Self::Text(source, range) = self else { return None };
        Some(source.line_column(range.start))
    }
}

impl From<&Path> for Place {
    fn from(path: &Path) -> Self {
        Self::File(path.to_owned())
    }
}

impl From<&Place> for Place {
    fn from(place: &Place) -> Self {
        place.clone()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path() {
            write!(f, "{}", path.display())?;
        }
        match (self, self.line_column()) {
            (Self::Resource(_, resource), _) => write!(f, ": {resource}"),
            (_, Some((line, column))) => write!(f, ":{line}:{column}"),
            _ => Ok(()),
        }
    }
}

/// What a [`Diagnostic`] says.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Finding {
    /// Its kind.
    pub rule: &'static Rule,
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong and what comes of it: lower case, with the values involved.
    pub message: String,
    /// How to fix it, where that is known.
    pub hint: Option<String>,
    /// Where it is.
    pub place: Place,
}

/// A finding about a user's files. It is boxed so that results stay small.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic(Box<Finding>);

impl Diagnostic {
    /// The same finding with advice on fixing it.
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// The same finding, asking whether the candidate that is spelt most like `written` was meant.
    /// If none is close, the hint stays as it is.
    pub fn suggesting<S: AsRef<str>>(
        self,
        written: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> Self {
        match nearest(written, candidates) {
            Some(meant) => self.with_hint(format!("did you mean `{}`?", meant.as_ref())),
            None => self,
        }
    }

    /// The same finding with another severity than its rule's.
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// The same finding, pointing somewhere else.
    pub fn with_place(mut self, place: impl Into<Place>) -> Self {
        self.0.place = place.into();
        self
    }
}

impl std::ops::Deref for Diagnostic {
    type Target = Finding;
    fn deref(&self) -> &Finding {
        &self.0
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.place != Place::Nowhere {
            write!(f, "{}: ", self.place)?;
        }
        write!(f, "{}[{}]: {}", self.severity, self.rule.code, self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " ({hint})"))
    }
}

impl std::error::Error for Diagnostic {}

/// The candidate that is spelt most like `written`, if any is close enough to be a slip.
pub(crate) fn nearest<S: AsRef<str>>(
    written: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<S> {
    /// Comparing costs the product of the lengths, and nobody mistypes a name this long.
    const LONGEST_NAME: usize = 200;
    let written = Some(written.to_lowercase()).filter(|name| name.len() <= LONGEST_NAME)?;
    let allowed = written.chars().count().div_ceil(3);
    let near = candidates
        .into_iter()
        .filter(|name| name.as_ref().len().abs_diff(written.len()) <= allowed);
    near.map(|name| (strsim::osa_distance(&written, &name.as_ref().to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

/// Names in backticks with commas between them, cut short if there are many.
pub(crate) fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    const MOST: usize = 20;
    let mut names = names.into_iter();
    let mut shown: Vec<_> =
        names.by_ref().take(MOST).map(|name| format!("`{}`", name.as_ref())).collect();
    shown.extend(
        Some(names.count()).filter(|&rest| rest > 0).map(|rest| format!("and {rest} more")),
    );
    shown.join(", ")
}
