//! Expanding `jsonTEMPLATES`. The copies keep the positions of what they were copied from, so
//! findings point at where a value was written.

use std::collections::HashMap;
use std::sync::Arc;

use jsonc_parser::ast::{Array, Object, ObjectProp, Value};

use super::rules;
use super::value::Json;
use crate::{Diagnostic, Source, limits};

const TEMPLATES: &str = "jsonTEMPLATES";
const INSTANCE: &str = "jsonINSTANCE";

/// `root` with every instance replaced by its template; `None` if it has no instances.
pub(super) fn expand<'a>(
    source: &Arc<Source>,
    root: Json<'a>,
) -> Result<Option<Value<'a>>, Diagnostic> {
    if !source.text().contains(INSTANCE) {
        return Ok(None);
    }
    let templates = by_key(root.get(TEMPLATES));
    Expander { source, templates, open: Vec::new(), work: 0 }.copy(root, Scope::File, 0).map(Some)
}

type Members<'a> = HashMap<&'a str, Json<'a>>;

fn by_key(object: Json<'_>) -> Members<'_> {
    object.written_members().map(|member| (member.key(), member)).collect()
}

/// Where a value that is being copied was written.
#[derive(Clone, Copy)]
enum Scope<'s, 'a> {
    File,
    Template { instance: Json<'a>, arguments: &'s Members<'a> },
    Argument,
}

struct Expander<'s, 'a> {
    source: &'s Arc<Source>,
    templates: Members<'a>,
    /// The templates that are being expanded, outermost first.
    open: Vec<&'a str>,
    work: usize,
}

impl<'a> Expander<'_, 'a> {
    fn copy(
        &mut self,
        json: Json<'a>,
        scope: Scope<'_, 'a>,
        depth: usize,
    ) -> Result<Value<'a>, Diagnostic> {
        self.charge(json, depth)?;
        let (template, parameter) = (json.get(INSTANCE), json.get("jsonPARAM"));
        match (json.value(), scope) {
            (None, _) | (Some(Value::NullKeyword(_)), Scope::Template { .. }) => {
                Err(self.fault(json, "a template holds `null`").with_hint("leave the value out"))
            }
            (_, Scope::Argument) if template.truthy() => Err(self
                .fault(template, "an argument is itself an instance of a template")
                .with_hint("write the value out")),
            _ if template.truthy() => self.instantiate(json, depth),
            (_, Scope::Template { instance, arguments }) if parameter.truthy() => {
                let name = parameter.name().unwrap_or_default();
                let value = arguments.get(name).copied().unwrap_or_default();
                let value = value.or(json.get("default"));
                if !value.is_given() {
                    return Err(self
                        .fault(instance, &format!("this instance lacks the argument `{name}`"))
                        .with_hint("add it here, or give the parameter a `default`"));
                }
                self.copy(value, Scope::Argument, depth + 1)
            }
            (Some(Value::Array(list)), _) => {
                let elements = self.copy_items(json, scope, depth + 1)?;
                Ok(Value::Array(Array { range: list.range, elements }))
            }
            (Some(Value::Object(object)), _) => self.copy_members(object, scope, depth + 1),
            (Some(plain), _) => Ok(plain.clone()),
        }
    }

    fn copy_items(
        &mut self,
        list: Json<'a>,
        scope: Scope<'_, 'a>,
        depth: usize,
    ) -> Result<Vec<Value<'a>>, Diagnostic> {
        let mut items = Vec::new();
        for item in list.items() {
            match self.copy_if(item, scope, depth)? {
                Some(Value::Array(inner)) if item.get("jsonList").truthy() => {
                    items.extend(inner.elements);
                }
                copy => items.extend(copy),
            }
        }
        Ok(items)
    }

    fn copy_members(
        &mut self,
        object: &'a Object<'a>,
        scope: Scope<'_, 'a>,
        depth: usize,
    ) -> Result<Value<'a>, Diagnostic> {
        let mut properties = Vec::new();
        for ObjectProp { name, value } in &object.properties {
            self.work += cost(name.as_str());
            if ![TEMPLATES, "jsonIF", "jsonList"].contains(&name.as_str())
                && let Some(value) = self.copy_if(value.into(), scope, depth)?
            {
                properties.push(ObjectProp { name: name.clone(), value });
            }
        }
        Ok(Value::Object(Object { range: object.range, properties }))
    }

    /// Copies a member or an item, unless its `jsonIF` leaves it out.
    fn copy_if(
        &mut self,
        json: Json<'a>,
        scope: Scope<'_, 'a>,
        depth: usize,
    ) -> Result<Option<Value<'a>>, Diagnostic> {
        let then = json.get("jsonTHEN");
        let chosen = match (scope, json.get("jsonIF").name()) {
            (Scope::Template { arguments, .. }, Some(name)) if !arguments.contains_key(name) => {
                return self.charge(json, depth).map(|()| None);
            }
            (Scope::Template { .. }, Some(_)) if then.truthy() => {
                self.charge(json, depth)?;
                then
            }
            _ => json,
        };
        self.copy(chosen, scope, depth).map(Some)
    }

    fn instantiate(&mut self, instance: Json<'a>, depth: usize) -> Result<Value<'a>, Diagnostic> {
        let written = instance.get(INSTANCE);
        let name = written.name().unwrap_or_default();
        let Some(&template) = self.templates.get(name) else {
            let mut known: Vec<_> = self.templates.keys().collect();
            known.sort();
            return Err(self
                .fault(written, &format!("this file has no template `{name}`"))
                .with_hint(format!("define it under `{TEMPLATES}`"))
                .suggesting(name, known));
        };
        if self.open.contains(&name) {
            return Err(self
                .fault(written, &format!("template `{name}` contains itself"))
                .with_hint("write one of the levels out"));
        }
        self.open.push(name);
        let scope = Scope::Template { instance: written, arguments: &by_key(instance) };
        let copy = self.copy(template, scope, depth + 1);
        self.open.pop();
        copy
    }

    /// Pays for looking at `json` and for copying it, but not for what it contains.
    fn charge(&mut self, json: Json<'a>, depth: usize) -> Result<(), Diagnostic> {
        self.work += 1 + json.written_members().count() + json.text().map_or(0, cost);
        let place = self.source.place(json.range());
        limits::within(depth, limits::NESTING, "levels of nesting", &place)?;
        limits::within(self.work, limits::TEMPLATE_VALUES, "values from templates", place)
    }

    fn fault(&self, json: Json<'a>, problem: &str) -> Diagnostic {
        let message = format!("{problem}, so the game fails to load the sheet");
        rules::TEMPLATE_ERROR.at(self.source.place(json.range()), message)
    }
}

/// How many values take as much memory as a copy of `text`.
fn cost(text: &str) -> usize {
    text.len() / size_of::<Value<'_>>()
}
