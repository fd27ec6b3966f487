//! Declarations of resources.
//!
//! ```text
//! declare [space.]Type {
//!     new (id = #128, name = "early") { field = value value; }
//!     new (#129, "later") { field = new { ... }; };
//!     override (#129) { ... };
//!     duplicate (#129 as #130, "copy") { ... };
//! }
//! ```

use std::collections::HashSet;

use super::Project;
use super::tokens::Tokens;
use super::types::Type;
use super::values::{Value, unknown};
use crate::nova::load::repeated_id;
use crate::nova::resource::{Attributes, Code, Data, Key, Resource};
use crate::nova::rules::NESTED_SPRITE;
use crate::{Diagnostic, Place, limits, rules};

/// Lower ids are left to the system.
const FIRST_ID: i64 = 128;
const VERBS: [&str; 3] = ["new", "override", "duplicate"];

/// The type and the namespace that resources are declared in.
pub(super) struct Declaration {
    pub(super) name: String,
    pub(super) kind: Type,
    pub(super) attributes: Attributes,
}

impl Declaration {
    /// Whether `body` gives every field of the type.
    fn is_filled_by(&self, body: &Tokens) -> bool {
        let Type::Record(_, Ok(template)) = &self.kind else { return true };
        let given = body.everywhere().filter(|rest| rest.then("="));
        let given: HashSet<_> = given.map(|rest| rest.peek().to_owned()).collect();
        template.fields.keys().all(|field| given.contains(field))
    }
}

/// What stands before the fields of a resource.
struct Heading {
    id: Option<i64>,
    name: Option<String>,
    /// The id of the resource that it starts from.
    original: Option<i64>,
    place: Place,
}

impl Project {
    /// Reads what follows `declare`.
    pub(super) fn declare(&mut self, tokens: &mut Tokens) -> Result<(), Diagnostic> {
        let space = tokens.then(".").then(|| tokens.name("a namespace")).transpose()?;
        tokens.eat(".");
        let (at_name, name) = (tokens.clone(), tokens.name("the name of a type")?);
        let mut body = tokens.block()?;
        let kind = self.types.get(&name).cloned();
        if kind.is_none() && strsim::osa_distance(&name, "SpriteAnimation") <= 2 {
            return Err(unknown("type", &name, &at_name, self.types.keys()));
        }
        let kind = kind.unwrap_or(Type::Other([].into()));
        self.warn_of_nested_sprites(&kind, &body);
        let attributes = space.into_iter().map(|space| ("namespace".to_owned(), space)).collect();
        let declaration = Declaration { name, kind, attributes };
        while !body.is_empty() {
            let mut resource = body.clone();
            body.skip();
            body.until(|rest| VERBS.contains(&rest.peek()));
            if declaration.kind.code().is_none() {
                self.skipped(&declaration.name);
                continue;
            }
            let read = self.resource(&declaration, &mut resource).and_then(|_| {
                resource.eat(";");
                let is_over = resource.is_empty() || VERBS.contains(&resource.peek());
                if is_over { Ok(()) } else { Err(resource.expected("`new`")) }
            });
            self.note(read)?;
        }
        Ok(())
    }

    fn warn_of_nested_sprites(&mut self, kind: &Type, body: &Tokens) {
        let Type::Other(targets) = kind else { return };
        let is_sprite =
            |name: &&String| self.types.get(*name).and_then(Type::code) == Some(Code::SPIN);
        let nested = || {
            body.everywhere()
                .find(|rest| rest.peek() == "=" && (rest.then("new") || rest.then("{")))
        };
        if let Some((target, mut at)) =
            targets.iter().find(is_sprite).and_then(|name| Some((name, nested()?)))
        {
            at.skip();
            let message = format!("this may declare a `{target}`, which kineo would miss here");
            let finding = NESTED_SPRITE.at(at.place(), message);
            self.contents
                .diagnostics
                .push(finding.with_hint("declare it on its own, and give its id here"));
        }
    }

    /// Reads one resource, and gives its id.
    pub(super) fn resource(
        &mut self,
        declaration: &Declaration,
        tokens: &mut Tokens,
    ) -> Result<i64, Diagnostic> {
        let verb = tokens.peek().to_owned();
        let heading = self.heading(tokens)?;
        let body = tokens.block()?;
        let Some(code) = declaration.kind.code() else {
            self.skipped(&declaration.name);
            let message =
                format!("kineo cannot tell which id this `{}` will get", declaration.name);
            return heading.id.ok_or_else(|| rules::INVALID_VALUE.at(heading.place, message));
        };
        limits::within(self.known.len() + 1, limits::RESOURCES, "resources", &heading.place)?;
        let highest = self.highest.entry(code).or_insert(FIRST_ID - 1);
        let id = heading.id.unwrap_or(highest.saturating_add(1));
        *highest = id.max(*highest);

        let key = Key { code, id, attributes: declaration.attributes.clone() };
        let original = heading.original.map(|id| Key { id, ..key.clone() });
        let earlier = original.as_ref().and_then(|key| self.known.get(key));
        let mut resource = match (earlier, original) {
            (Some(&index), _) => self.contents.resources[index].clone(),
            (None, Some(original)) if verb == "duplicate" => {
                let message = format!("there is no {original} in this project to start from");
                let data = Data::Broken(rules::INVALID_VALUE.at(&heading.place, message));
                Resource::new(original, String::new(), data, Place::Nowhere)
            }
            (None, Some(_)) if !declaration.is_filled_by(&body) => {
                // The rest of it is in a plug-in that is not at hand.
                self.skipped(&declaration.name);
                return Ok(id);
            }
            _ => Resource::new(key.clone(), String::new(), Data::Bytes(Vec::new()), Place::Nowhere),
        };
        (resource.key, resource.origin) = (key, heading.place);
        resource.name = heading.name.unwrap_or(resource.name);

        self.scope.variables.insert("id".into(), Ok(Value::Number(id)));
        match self.fill(declaration, &mut resource, body) {
            Ok(()) => {}
            // Other records use much of the language that kineo does not know.
            Err(cause) if is_beside_the_point(&declaration.kind, &cause) => {
                self.skipped(&declaration.name);
                return Ok(id);
            }
            Err(cause) if *cause.rule == rules::TOO_LARGE => return Err(cause),
            Err(cause) => resource.data = Data::Broken(cause),
        }
        self.keep(resource, verb == "override");
        Ok(id)
    }

    fn keep(&mut self, resource: Resource, overrides: bool) {
        let resources = &mut self.contents.resources;
        let index = *self.known.entry(resource.key.clone()).or_insert(resources.len());
        let Some(earlier) = resources.get_mut(index) else { return resources.push(resource) };
        self.contents.diagnostics.extend((!overrides).then(|| repeated_id(&resource)));
        *earlier = resource;
    }

    fn heading(&mut self, tokens: &mut Tokens) -> Result<Heading, Diagnostic> {
        let start = tokens.clone();
        if !VERBS.iter().any(|verb| tokens.eat(verb)) && tokens.peek() != "{" {
            return Err(tokens.expected("`new`"));
        }
        let mut heading = Heading { id: None, name: None, original: None, place: start.place() };
        let mut arguments = tokens.group("(");
        while let Some(mut argument) = arguments.as_mut().and_then(|list| list.item(",")) {
            if argument.then("=") && (argument.eat("id") || argument.eat("name")) {
                argument.skip();
            }
            if argument.then("as") {
                heading.original = Some(self.scope.number(&mut argument)?);
                argument.skip();
            }
            if ["#auto", "auto"].contains(&argument.peek()) {
                continue;
            }
            let first = argument.clone();
            argument.until(|_| false);
            match self.scope.whole(first.clone())? {
                Value::Number(id) => {
                    (heading.id, heading.place) = (Some(id), argument.since(&first))
                }
                Value::Text(name) => heading.name = Some(name.to_string()),
            }
        }
        heading.original = if start.peek() == "override" { heading.id } else { heading.original };
        self.scope.charge(heading.name.as_ref().map_or(0, String::len) / 64, &start)?;
        Ok(heading)
    }
}

/// Whether `cause` only shows that a record other than a `spïn` is beyond kineo.
fn is_beside_the_point(kind: &Type, cause: &Diagnostic) -> bool {
    matches!(kind, Type::Record(code, _) if *code != Code::SPIN)
        && [&rules::SYNTAX, &rules::INVALID_VALUE].contains(&cause.rule)
}
