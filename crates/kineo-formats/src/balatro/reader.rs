//! Reading evaluated tables, and saying what is wrong with them.

use std::cell::Cell;

use super::files::ModFiles;
use super::rules;
use crate::diagnostic::nearest;
use crate::limits::{self, FrameBudget};
use crate::lua::{Heap, Span, Value};
use crate::{Diagnostic, Place, Rule};

pub(super) struct Reader<'a> {
    pub(super) heap: &'a Heap,
    pub(super) files: &'a ModFiles,
    budget: FrameBudget,
    /// How many values have been looked through, since any number of cards can share a huge table.
    inspected: usize,
    /// How many times all atlases or files have been searched for a name that was meant.
    searches: Cell<usize>,
    /// The findings about the object in hand.
    pub(super) findings: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    /// For one object, since a generated table can repeat a slip without end.
    const MOST_FINDINGS: usize = 50;

    /// `budget` comes back from [`Self::finish`].
    pub(super) fn new(heap: &'a Heap, files: &'a ModFiles, budget: FrameBudget) -> Self {
        Self { heap, files, budget, inspected: 0, searches: Cell::new(0), findings: Vec::new() }
    }

    pub(super) fn finish(self) -> FrameBudget {
        self.budget
    }

    pub(super) fn place(&self, value: &Value) -> Place {
        self.files.place(value.span)
    }

    /// The field `name` of `table`, unless it is `nil` or `false`.
    pub(super) fn get(&self, table: &Value, name: &str) -> Option<&'a Value> {
        self.heap.field(table, name).given()
    }

    pub(super) fn fault(
        &self,
        rule: &'static Rule,
        at: &Value,
        message: impl Into<String>,
    ) -> Diagnostic {
        rule.at(self.place(at), message)
    }

    pub(super) fn report(
        &mut self,
        rule: &'static Rule,
        at: &Value,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) {
        self.add(self.fault(rule, at, message).with_hint(hint));
    }

    pub(super) fn add(&mut self, finding: Diagnostic) {
        if self.findings.len() < Self::MOST_FINDINGS && !self.findings.contains(&finding) {
            self.findings.push(finding);
        }
    }

    /// `candidates` for a suggestion, until so many were needed that it would cost their square.
    pub(super) fn searchable<I: Iterator>(&self, candidates: I) -> std::iter::Take<I> {
        const MOST_SEARCHES: usize = 200;
        self.searches.update(|count| count + 1);
        candidates.take(if self.searches.get() <= MOST_SEARCHES { usize::MAX } else { 0 })
    }

    /// Says that `what` cannot be shown, because of the expression at `span`.
    pub(super) fn unknown(&self, span: Span, what: &str) -> Diagnostic {
        let message = format!("{what} depends on a value that cannot be known without the game");
        rules::NOT_EVALUATED.at(self.files.place(span), message)
    }

    /// Fails unless `value`, and all in it to `depth` levels below, is known for certain.
    pub(super) fn known(
        &mut self,
        value: &Value,
        depth: usize,
        what: &str,
    ) -> Result<(), Diagnostic> {
        limits::within(
            self.inspected,
            limits::LUA_STEPS,
            "values in animations",
            self.place(value),
        )?;
        let contents = self.heap.contents(value, depth);
        self.inspected += contents.len();
        let doubt = contents.into_iter().find_map(|value| self.heap.doubt(value));
        doubt.map_or(Ok(()), |span| Err(self.unknown(span, what)))
    }

    /// Pays for a layer of `frames` frames before it is built.
    pub(super) fn charge(&mut self, frames: usize, at: &Value) -> Result<(), Diagnostic> {
        let place = self.place(at);
        self.budget.charge(frames, &place)
    }

    /// Reports the keys of `table` that are not among `options`, and so have no effect.
    pub(super) fn ignored_keys(&mut self, table: &Value, options: &[&str], owner: &str) {
        for (key, _) in self.heap.pairs(table).take(Self::MOST_FINDINGS) {
            let name = key.text().unwrap_or_default();
            if options.contains(&name) {
                continue;
            }
            // Any single letter is one slip away from any other.
            let hint = match nearest(name, options).filter(|_| name.len() > 1) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("{owner} takes {}", crate::diagnostic::listed(options)),
            };
            let what = key.text().map_or("a value without a name".into(), |it| format!("`{it}`"));
            self.report(
                &rules::IGNORED_OPTION,
                key,
                format!("{what} has no effect in {owner}"),
                hint,
            );
        }
    }
}
