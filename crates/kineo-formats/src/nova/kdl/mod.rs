//! The Kestrel Definition Language, in its dialects of 2019, 2022 and 2023. One parser reads all.
//!
//! It has nothing to do with the language at kdl.dev. Sprites and their images are assembled, and
//! all else is passed over by its brackets and counted.

mod declare;
mod fields;
mod paths;
mod tokens;
mod types;
mod values;
mod write;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use paths::{Folders, identity};
use tokens::{Kind, Tokens};
use types::{IMAGE_TYPES, SPRITE_ANIMATION, Type};
use values::Scope;
pub(super) use write::write;

use super::load::Contents;
use super::resource::{Code, Key};
use super::rules::MISSING_IMPORT;
use crate::registry::Probe;
use crate::{Diagnostic, Location, Place, Source, limits, rules};

const PATH_HINT: &str = "a path that starts with `@spath/` counts from the folder of this file";

/// Whether a file is named like KDL, or begins like it.
pub(super) fn recognises(probe: &Probe<'_>) -> bool {
    let declares = |(mut tokens, _): (Tokens, _)| {
        tokens.until(|rest| rest.peek() == "declare");
        tokens.skip();
        tokens.take(Kind::Name).is_some()
            && tokens.group("{").is_some_and(|body| body.peek() == "new")
    };
    probe.file.has_extension("kdl")
        || (probe.text.contains("declare")
            && Tokens::of(Source::new("", probe.text)).is_ok_and(declares))
}

/// Reads a file and those that it imports, which may also lie in the `given` folders.
pub(super) fn read(file: &Location, given: &[PathBuf]) -> Result<Contents, Diagnostic> {
    Project::read(file, file.text()?, given).map(|project| project.contents)
}

/// Reads each of `files` that no other imports as the top of a project.
pub(super) fn read_projects(
    files: &[&Location],
    given: &[PathBuf],
) -> Vec<Result<Contents, Diagnostic>> {
    let (mut sources, mut projects) = (Vec::new(), Vec::new());
    for file in files {
        match file.text() {
            // The other language of this name has no directives and no `declare`.
            Ok(source)
                if ["declare", "@import"].iter().any(|word| source.text().contains(word)) =>
            {
                sources.push((file, source));
            }
            Ok(_) => {}
            Err(unreadable) => projects.push((identity(file), Err(unreadable))),
        }
    }
    // Starting with the likely top files saves reading the others twice.
    sources.sort_by_cached_key(|(_, source)| {
        std::cmp::Reverse(source.text().matches("@import").count())
    });
    let mut imported = HashSet::new();
    for (file, source) in sources {
        let own = identity(file);
        if !imported.contains(&own) {
            let contents = Project::read(file, source, given).map(|project| {
                imported.extend(project.files.into_iter().filter(|other| *other != own));
                project.contents
            });
            projects.push((own, contents));
        }
    }
    projects.retain(|(top, _)| !imported.contains(top));
    projects.sort_by_cached_key(|(top, _)| top.to_string_lossy().to_lowercase());
    projects.into_iter().map(|(_, contents)| contents).collect()
}

/// A file with all that it imports, as far as it has been read.
struct Project {
    contents: Contents,
    scope: Scope,
    types: HashMap<String, Type>,
    folders: Folders,
    /// The files that have been read. Each is read once, which also ends any cycle.
    files: HashSet<PathBuf>,
    /// The index of each resource in `contents`.
    known: HashMap<Key, usize>,
    highest: HashMap<Code, i64>,
    depth: usize,
}

impl Project {
    fn read(file: &Location, source: Arc<Source>, given: &[PathBuf]) -> Result<Self, Diagnostic> {
        let mut project = Self {
            contents: Contents::default(),
            scope: Scope::default(),
            types: IMAGE_TYPES.map(|(name, code)| (name.to_owned(), Type::Image(code))).into(),
            folders: Folders::new(folder_of(file), given),
            files: HashSet::from([identity(file)]),
            known: HashMap::new(),
            highest: HashMap::new(),
            depth: 0,
        };
        project.statements(Source::new("", SPRITE_ANIMATION))?;
        project.statements(source)?;
        Ok(project)
    }

    /// Reads a file. Only a limit stops it; after any other fault it goes on at the next statement.
    fn statements(&mut self, source: Arc<Source>) -> Result<(), Diagnostic> {
        let (mut tokens, slip) = Tokens::of(source)?;
        let is_balanced = slip.is_none();
        let first_finding = self.contents.diagnostics.len();
        while !tokens.is_empty() {
            let read = self.statement(&mut tokens);
            if read.is_err() {
                tokens.until(starts_statement);
            }
            self.note(read)?;
        }
        // One unmatched bracket or quote upsets the syntax of all that follows it.
        let later = self.contents.diagnostics.split_off(first_finding);
        let later = later.into_iter().filter(|found| is_balanced || *found.rule != rules::SYNTAX);
        self.contents.diagnostics.extend(slip.into_iter().chain(later));
        Ok(())
    }

    fn statement(&mut self, tokens: &mut Tokens) -> Result<(), Diagnostic> {
        if let Some(directive) = tokens.take(Kind::Directive) {
            self.directive(&directive, tokens)
        } else if tokens.eat("declare") {
            self.declare(tokens)
        } else if tokens.eat("component") {
            self.skipped("component");
            tokens.until(|rest| rest.peek() == "{");
            tokens.block().map(drop)
        } else if tokens.eat(";") {
            Ok(())
        } else {
            Err(tokens.expected("`declare` or a directive").suggesting(tokens.peek(), ["declare"]))
        }
    }

    fn directive(&mut self, directive: &str, tokens: &mut Tokens) -> Result<(), Diagnostic> {
        // A declaration straight after a directive belongs to it, and is passed over with it.
        tokens.eat("declare");
        let early = tokens.group("{");
        let mut rest = early
            .unwrap_or_else(|| tokens.until(|rest| rest.peek() == ";" || starts_statement(rest)));
        match directive {
            "import" => {
                // A bare name is one of the assembler's own libraries.
                while rest.take(Kind::Name).is_some() || rest.eat(",") || rest.eat(";") {}
                while !rest.is_empty() {
                    let written = self.scope.text(&mut rest)?;
                    self.import(&written, rest.last_place())?;
                    rest.eat(";");
                }
            }
            "type" => self.types.extend([Type::read(&mut rest, &mut self.scope)?]),
            "define" => self.define(rest),
            "const" | "var" | "function" => {
                let name = rest.take(Kind::Variable).map_or_else(|| rest.name("a name"), Ok)?;
                rest.expect("=")?;
                if directive == "function" {
                    self.scope.functions.insert(name, rest);
                } else {
                    let value = self.scope.whole(rest);
                    self.scope.variables.insert(name, value);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads an early `@define`, which can only give the built-in `spïn` another name.
    fn define(&mut self, body: Tokens) {
        let setting = |key: &str| {
            let mut rest = body.clone();
            rest.until(|rest| rest.peek() == key && rest.then("="));
            rest.item("=");
            rest.take(Kind::Text)
        };
        let is_spin = setting("code").and_then(|code| Code::parse(&code)) == Some(Code::SPIN);
        let built_in = self.types.get("SpriteAnimation").filter(|_| is_spin).cloned();
        self.types.extend(setting("name").zip(built_in));
    }

    fn import(&mut self, written: &str, place: Place) -> Result<(), Diagnostic> {
        let found = self.folders.files(written, &place)?;
        if found.is_empty() {
            let message =
                format!("there is no file `{written}`, so all that it declares is missing");
            self.contents.diagnostics.push(MISSING_IMPORT.at(&place, message).with_hint(PATH_HINT));
        }
        for file in found {
            if self.files.insert(identity(&file)) {
                let outer = std::mem::replace(&mut self.folders.source, folder_of(&file));
                let read = self.deeper(place.clone(), |project| project.statements(file.text()?));
                self.folders.source = outer;
                read?;
            }
        }
        Ok(())
    }

    /// Does `work` one level further into imports or nested resources.
    fn deeper<T>(
        &mut self,
        place: Place,
        work: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        limits::within(
            self.depth + 1,
            limits::KDL_DEPTH,
            "levels of imports and nested resources",
            place,
        )?;
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Keeps a fault as a finding, unless it is a limit, which ends the reading.
    fn note(&mut self, result: Result<(), Diagnostic>) -> Result<(), Diagnostic> {
        match result {
            Err(fault) if *fault.rule != rules::TOO_LARGE => {
                let faults = &mut self.contents.diagnostics;
                limits::within(faults.len() + 1, limits::KDL_FAULTS, "faults", &fault.place)?;
                faults.push(fault);
                Ok(())
            }
            result => result,
        }
    }

    fn skipped(&mut self, type_name: &str) {
        *self.contents.skipped.entry(type_name.to_owned()).or_default() += 1;
    }
}

fn starts_statement(tokens: &Tokens) -> bool {
    tokens.kind() == Some(Kind::Directive) || ["declare", "component"].contains(&tokens.peek())
}

fn folder_of(file: &Location) -> Location {
    file.parent().unwrap_or_else(|| file.join(".."))
}
