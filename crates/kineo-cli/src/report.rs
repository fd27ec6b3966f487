//! Everything that is printed: results on standard output, findings on standard error.

use std::io::{self, Write};
use std::ops::Range;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use kineo_formats::{Diagnostic, Entry, Place, Severity, Source, rules};

/// Why a command stopped.
pub(crate) enum Failure {
    /// A fault in the input, or a job that could not be done.
    Fault(Diagnostic),
    /// The same, where the cause is printed already.
    Reported,
    /// Options that make no sense together.
    Usage(String),
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Fault(diagnostic)
    }
}

impl From<kineo_render::Error> for Failure {
    fn from(error: kineo_render::Error) -> Self {
        Self::Fault(error.into())
    }
}

impl Failure {
    /// Prints the cause and gives the exit status.
    pub(crate) fn finish(self) -> ExitCode {
        match self {
            Self::Fault(diagnostic) => error(diagnostic),
            Self::Reported => {}
            Self::Usage(problem) => {
                let message = Group::with_title(Level::ERROR.primary_title(problem));
                status(&Renderer::styled().render(&[message]));
                return ExitCode::from(2);
            }
        }
        ExitCode::FAILURE
    }
}

/// Prints a result. Colour is taken out unless the output is a terminal.
pub(crate) fn result(text: &str) -> Result<(), Failure> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        // Whoever closes the pipe, as `head` does, has seen all that they want.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(rules::CANNOT_WRITE
            .at(Place::Nowhere, format!("cannot print the result: {error}"))
            .into()),
        _ => Ok(()),
    }
}

/// Prints a line on standard error. If that fails there is nowhere left to say so.
pub(crate) fn status(line: &str) {
    _ = writeln!(anstream::stderr().lock(), "{line}");
}

/// Prints a finding on standard error.
pub(crate) fn finding(diagnostic: &Diagnostic) {
    status(&annotated(diagnostic));
}

/// Prints a finding that stopped a job, however little it matters elsewhere.
pub(crate) fn error(diagnostic: Diagnostic) {
    finding(&diagnostic.with_severity(Severity::Error));
}

/// Prints the first few findings that were met while reading. Errors among them fail the command if
/// nothing is left to work on; otherwise they are shown as warnings.
pub(crate) fn in_passing(diagnostics: &[Diagnostic], nothing_left: bool) -> Result<(), Failure> {
    const MOST: usize = 10;
    let ceiling = if nothing_left { Severity::Error } else { Severity::Warning };
    let mut shown: Vec<_> = diagnostics.iter().collect();
    shown.sort_by_key(|diagnostic| std::cmp::Reverse(diagnostic.severity));
    for &diagnostic in shown.iter().take(MOST) {
        finding(&diagnostic.clone().with_severity(diagnostic.severity.min(ceiling)));
    }
    if shown.len() > MOST {
        status(&format!("and {} more; `kineo check` lists every fault", shown.len() - MOST));
    }
    let failed = nothing_left && diagnostics.iter().any(|found| found.severity == Severity::Error);
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

/// Prints the findings about a sprite that is to be used, and fails if it could not be built.
pub(crate) fn about(entry: &Entry) -> Result<(), Failure> {
    let broken = entry.sprite.as_ref().err();
    let others: Vec<_> =
        entry.diagnostics.iter().filter(|&found| Some(found) != broken).cloned().collect();
    in_passing(&others, false)?;
    broken.map_or(Ok(()), |cause| Err(cause.clone().into()))
}

/// A finding as the Rust compiler would show it, in colour.
pub(crate) fn annotated(diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let mut title = level.primary_title(diagnostic.message.as_str());
    if diagnostic.severity != Severity::Note {
        title = title.id(diagnostic.rule.code);
    }
    let group = Group::with_title(title);
    let group = match &diagnostic.place {
        Place::Nowhere => group,
        Place::Text(source, bytes) => excerpt(group, source, bytes),
        place => group.element(Origin::path(place.to_string())),
    };
    let hint =
        diagnostic.hint.iter().map(|hint| Level::HELP.with_name("hint").message(printable(hint)));
    Renderer::styled().render(&[group.elements(hint)])
}

/// Adds the lines that hold `bytes`, with those underlined.
fn excerpt<'a>(group: Group<'a>, source: &'a Source, bytes: &Range<usize>) -> Group<'a> {
    /// A value that spans many lines is underlined on the first few.
    const MOST_LINES: usize = 3;
    /// Showing a line costs its whole length, and a minified file is one line.
    const REACH: usize = 500;
    let text = source.text();
    let from = text.floor_char_boundary(bytes.start.saturating_sub(REACH));
    let before = text[from..bytes.start].rsplit('\n').next().unwrap_or_default();
    let after = &text[bytes.start..text.ceil_char_boundary(bytes.start + REACH)];
    let value = &after[..bytes.len().min(after.len())];
    let lines = value.matches('\n').take(MOST_LINES).count() % MOST_LINES + 1;
    let length = after.split_inclusive('\n').take(lines).map(str::len).sum();
    let length = after[..length].trim_end_matches(['\r', '\n']).len();

    let start = bytes.start - before.len();
    let (line, column) = source.line_column(bytes.start);
    let underline = before.len()..before.len() + value.len().min(length);
    let snippet = Snippet::source(&text[start..bytes.start + length])
        .line_start(line)
        .annotation(AnnotationKind::Primary.span(underline));
    let path = source.path().display().to_string();
    match column > before.chars().count() + 1 {
        // A snippet would count its column from where the line was cut.
        true => group.element(snippet).element(Origin::path(path).line(line).char_column(column)),
        false => group.element(snippet.path(path)),
    }
}

/// `text` without the control characters by which a stranger's file could command a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

/// `count` and the noun that suits it.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
