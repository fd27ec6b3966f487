//! The state that is kept while one sheet is read.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use kineo::ImageId;

use super::assets::{Assets, Home};
use super::tiles::TileSheet;
use super::value::Json;
use crate::diagnostic::listed;
use crate::{Diagnostic, Document, Options, Origin, Place, Rule, Source};

/// Reads one file.
pub(super) struct Reader<'r, 'a> {
    pub(super) options: &'r Options,
    pub(super) document: &'r mut Document,
    pub(super) assets: &'r mut Assets,
    pub(super) home: &'r Home,
    pub(super) findings: Findings,
    pub(super) origins: Vec<Origin>,
    /// The root's `namedSheets`, and the same by name.
    pub(super) named_sheets: (Json<'a>, HashMap<&'a str, Json<'a>>),
    /// Each tile sheet that was met, by the address of its definition; `None` if it is unusable.
    pub(super) sheets: HashMap<usize, Option<TileSheet<'a>>>,
    /// The image of each `src`.
    pub(super) images: HashMap<&'a str, ImageId>,
    /// The number of named nodes so far.
    pub(super) layers: usize,
}

/// What is wrong with one file. A value that many nodes inherit is reported once.
pub(super) struct Findings {
    source: Arc<Source>,
    list: Vec<Diagnostic>,
    seen: HashSet<(&'static str, Option<usize>)>,
}

impl Findings {
    pub(super) fn new(source: &Arc<Source>) -> Self {
        Self { source: Arc::clone(source), list: Vec::new(), seen: HashSet::new() }
    }

    /// Where `json` was written.
    pub(super) fn place(&self, json: Json<'_>) -> Place {
        self.source.place(json.range())
    }

    /// Where the key of `json` was written.
    pub(super) fn key_place(&self, json: Json<'_>) -> Place {
        self.source.place(json.key_range())
    }

    pub(super) fn add(&mut self, finding: Diagnostic) {
        let start =
            if let Place::Text(_, bytes) = &finding.place { Some(bytes.start) } else { None };
        if self.seen.insert((finding.rule.code, start)) {
            self.list.push(finding);
        }
    }

    /// Adds a finding about `json`.
    pub(super) fn report(
        &mut self,
        rule: &'static Rule,
        json: Json<'_>,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) {
        self.add(rule.at(self.place(json), message).with_hint(hint));
    }

    /// Adds a finding about a name that is none of `known`, with the likeliest of them as its hint.
    pub(super) fn unknown<'k>(
        &mut self,
        finding: Diagnostic,
        written: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) {
        /// Keeps many unknown names among many known ones from costing their product.
        const MOST: usize = 500;
        let known: Vec<_> = known.into_iter().take(MOST).collect();
        let hint = match known.is_empty() {
            true => "none is defined".to_owned(),
            false => format!("the choices are {}", listed(&known)),
        };
        let finding = finding.with_hint(hint);
        self.add(if self.list.len() < MOST { finding.suggesting(written, known) } else { finding });
    }

    pub(super) fn into_list(self) -> Vec<Diagnostic> {
        self.list
    }
}
