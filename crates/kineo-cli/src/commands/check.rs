//! `kineo check`: find faults, with file and line.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use kineo_formats::{Diagnostic, Options, Place, Rule, Severity, all_rules, rules};
use serde_json::json;

use crate::args::Reading;
use crate::json;
use crate::report::{self, Failure, counted};

/// Nobody reads this many findings, and a damaged file can give millions.
const MOST_SHOWN: usize = 10_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo check MyMod
  kineo check MyMod.ccmod --with ~/CrossCode --deny-warnings --format github
  kineo check --explain cell-outside-sheet")]
pub(crate) struct Args {
    /// Files, mod folders and archives
    #[arg(value_name = "INPUT", required_unless_present = "explain")]
    paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Leave out findings with this code (repeatable)
    #[arg(long, value_name = "CODE", value_parser = rule)]
    allow: Vec<&'static Rule>,
    /// Say what a code means and how to fix it
    #[arg(long, value_name = "CODE", value_parser = rule, conflicts_with = "paths")]
    explain: Option<&'static Rule>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Format {
    /// With the source line, for people
    Text,
    /// One JSON object
    Json,
    /// Annotations for a GitHub workflow
    Github,
}

fn rule(code: &str) -> Result<&'static Rule, String> {
    let rules = || all_rules().flat_map(|(_, rules)| rules.iter().copied());
    rules().find(|rule| rule.code == code).ok_or_else(|| {
        let unknown = rules::UNKNOWN_NAME
            .at(Place::Nowhere, "")
            .with_hint("a finding shows its code in brackets");
        let unknown = unknown.suggesting(code, rules().map(|rule| rule.code));
        format!("there is no such code; {}", unknown.hint.as_deref().unwrap_or_default())
    })
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    if let Some(rule) = args.explain {
        return report::result(&format!("{}[{}]\n\n{}\n", rule.severity, rule.code, rule.text()));
    }
    let options = Options { check: true, ..args.reading.options() };
    let (mut sprites, mut findings) = (0, Vec::new());
    for path in &args.paths {
        let (count, found) = check(path, &options, &args.allow);
        sprites += count;
        findings.extend(found);
    }

    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    let warnings = findings.len() - errors;
    let summary = format!(
        "checked {}: {}, {}\n",
        counted(sprites, "sprite"),
        counted(errors, "error"),
        counted(warnings, "warning")
    );
    if findings.len() > MOST_SHOWN {
        findings.sort_by_key(|finding| Reverse(finding.severity));
        findings.truncate(MOST_SHOWN);
        report::status(&format!("only the first {MOST_SHOWN} findings are shown, errors first"));
    }
    let lines = |each: fn(&Diagnostic) -> String, gap: &str| {
        report::result(
            &(findings.iter().map(|finding| each(finding) + gap).collect::<String>() + &summary),
        )
    };
    match if args.json { Format::Json } else { args.format } {
        Format::Text => lines(report::annotated, "\n\n"),
        Format::Github => lines(github_annotation, "\n"),
        Format::Json => json::print(
            &json!({ "diagnostics": findings.iter().map(json::diagnostic).collect::<Vec<_>>() }),
        ),
    }?;
    if errors > 0 || (args.deny_warnings && warnings > 0) { Err(Failure::Reported) } else { Ok(()) }
}

/// The number of sprites in one input, and its findings.
fn check(path: &Path, options: &Options, allowed: &[&Rule]) -> (usize, Vec<Diagnostic>) {
    let document = match kineo_formats::open(path, options) {
        Ok(document) => document,
        Err(unreadable) => return (0, vec![unreadable.with_severity(Severity::Error)]),
    };
    let mut findings = document.findings();
    if document.entries.is_empty() && findings.iter().all(|found| found.severity < Severity::Error)
    {
        findings.push(document.emptiness());
    }
    findings.retain(|finding| !allowed.contains(&finding.rule));
    (document.entries.len(), findings)
}

fn github_annotation(finding: &Diagnostic) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let mut properties = format!("title={}", finding.rule.code);
    if let Some(path) = finding.place.path() {
        let path = path.strip_prefix(".").unwrap_or(path).to_string_lossy();
        properties += &format!(",file={}", property(&path.replace(std::path::MAIN_SEPARATOR, "/")));
    }
    if let Some((line, column)) = finding.place.line_column() {
        properties += &format!(",line={line},col={column}");
    }
    let resource = match &finding.place {
        Place::Resource(_, resource) => format!("{resource}: "),
        _ => String::new(),
    };
    let hint = finding.hint.as_ref().map(|hint| format!("\nhint: {hint}")).unwrap_or_default();
    format!("::{} {properties}::{}", finding.severity, data(&(resource + &finding.message + &hint)))
}
