//! Describing a snapshot to the page: its sprites and its findings.

use std::collections::HashMap;

use kineo_formats::{Diagnostic, Place};
use serde_json::{Value, json};

use super::snapshot::{Snapshot, Subject};
use crate::json;

/// The most findings that are listed. The worst come first.
const MOST_FINDINGS: usize = 500;

pub(super) fn describe(subject: &Subject, snapshot: &Snapshot, opening: &Value) -> Value {
    let sprites = snapshot.sprites.iter().map(|shown| {
        let mut sprite = json::sprite(shown.entry());
        sprite["listed"] = json!(shown.entry().listed);
        sprite["stale"] = json!(shown.stale);
        sprite
    });

    let concerned = sprites_by_finding(snapshot);
    let mut findings: Vec<_> = snapshot.findings().iter().collect();
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    let listed = findings.iter().take(MOST_FINDINGS).map(|&found| {
        let mut value = finding(found);
        value["sprites"] = json!(concerned.get(found).map_or(&[][..], Vec::as_slice));
        value
    });

    let whole = subject.path.canonicalize().unwrap_or_else(|_| subject.path.clone());
    json!({
        "version": snapshot.version,
        "name": whole.file_name().unwrap_or_default().to_string_lossy(),
        "path": subject.path.to_string_lossy(),
        "opening": opening,
        "sprites": sprites.collect::<Vec<_>>(),
        "findings": listed.collect::<Vec<_>>(),
        "unlisted": findings.len().saturating_sub(MOST_FINDINGS),
    })
}

/// The ids of the sprites that each finding is about.
fn sprites_by_finding(snapshot: &Snapshot) -> HashMap<Diagnostic, Vec<&str>> {
    let mut concerned = HashMap::<_, Vec<_>>::new();
    let Ok(document) = snapshot.document() else { return concerned };
    for entry in &document.entries {
        let own = entry.diagnostics.iter().chain(entry.sprite.as_ref().err()).cloned();
        for finding in own.chain(entry.check_images(&document.images)) {
            concerned.entry(finding).or_default().push(entry.id.as_str());
        }
    }
    concerned
}

/// A finding as `check --json` gives it, with the text that it points at.
pub(super) fn finding(diagnostic: &Diagnostic) -> Value {
    let mut value = json::diagnostic(diagnostic);
    value["excerpt"] = json!(excerpt(&diagnostic.place));
    value
}

/// The text before, at and after a place, within its first line.
fn excerpt(place: &Place) -> Option<[&str; 3]> {
    /// A file may be all one line, so each piece is cut to this many bytes.
    const REACH: usize = 48;
    fn head(text: &str) -> &str {
        text[..text.floor_char_boundary(REACH)].split(['\r', '\n']).next().unwrap_or_default()
    }
    let Place::Text(source, bytes) = place else { return None };
    let (before, rest) = source.text().split_at(bytes.start);
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..];
    let marked = head(&rest[..bytes.len()]);
    Some([before.rsplit('\n').next()?.trim_start(), marked, head(&rest[marked.len()..])])
}
