//! The fields of a resource, which give it its bytes or its image files.

use std::collections::HashSet;

use super::Project;
use super::declare::Declaration;
use super::tokens::Tokens;
use super::types::{Parameter, Template, Type};
use super::values::unknown;
use crate::nova::codec::Art;
use crate::nova::resource::{Data, Resource};
use crate::nova::rules::{OUT_OF_RANGE, REPEATED_FIELD};
use crate::{Diagnostic, Place, rules};

/// One `name = values;`.
struct Field {
    name: Tokens,
    values: Tokens,
}

impl Project {
    /// Changes `resource` as the fields in `body` say.
    pub(super) fn fill(
        &mut self,
        declaration: &Declaration,
        resource: &mut Resource,
        body: Tokens,
    ) -> Result<(), Diagnostic> {
        resource.head()?;
        let fields = self.fields(body.clone())?;
        match &declaration.kind {
            Type::Record(_, template) => {
                let template = template.clone()?;
                self.scope.charge(template.slots.len() * (1 + fields.len() / 16), &body)?;
                self.record(&template, resource, fields)
            }
            _ => self.image(resource, fields),
        }
    }

    fn fields(&mut self, mut body: Tokens) -> Result<Vec<Field>, Diagnostic> {
        let (mut fields, mut seen) = (Vec::new(), HashSet::new());
        while !body.is_empty() {
            let at_name = body.clone();
            let name = body.name("the name of a field")?;
            body.expect("=")?;
            let values = body.until(|rest| rest.peek() == ";" || rest.then("="));
            if !body.eat(";") {
                let slip = rules::SYNTAX.at(body.last_place(), "expected `;` after this");
                self.contents.diagnostics.push(slip);
            }
            if !seen.insert(name.clone()) {
                let message = format!("`{name}` is given twice, and only this value counts");
                let finding = REPEATED_FIELD.at(at_name.place(), message);
                self.contents.diagnostics.push(finding.with_hint("remove one of them"));
            }
            fields.push(Field { name: at_name, values });
        }
        Ok(fields)
    }

    fn image(&mut self, resource: &mut Resource, mut fields: Vec<Field>) -> Result<(), Diagnostic> {
        let mut files = Vec::new();
        match fields.pop() {
            None if matches!(resource.data, Data::Art(_)) => return Ok(()),
            None => {}
            Some(Field { mut values, .. }) => {
                while values.eat("import") || values.eat("file") || !values.is_empty() {
                    let (written, place) = (self.scope.text(&mut values)?, values.last_place());
                    let found = self.folders.files(&written, &place)?;
                    self.scope.charge(found.len(), &values)?;
                    if found.is_empty() {
                        let message = format!("there is no file `{written}` for {}", resource.key);
                        return Err(rules::MISSING_IMAGE
                            .at(place, message)
                            .with_hint(super::PATH_HINT));
                    }
                    files.extend(found.into_iter().map(|file| (file, place.clone())));
                }
            }
        }
        resource.data = Data::Art(Art::new(resource.key.code, files, &resource.origin)?);
        Ok(())
    }

    /// Sets the bytes of a record, which are those of its original or none.
    fn record(
        &mut self,
        template: &Template,
        resource: &mut Resource,
        fields: Vec<Field>,
    ) -> Result<(), Diagnostic> {
        let mut given = vec![None; template.slots.len()];
        for Field { name, mut values } in fields {
            let parameters = template.fields.get(name.peek());
            let parameters = parameters
                .ok_or_else(|| unknown("field", name.peek(), &name, template.fields.keys()))?;
            let miscount = |place: Place| {
                let (field, count) = (name.peek(), parameters.len());
                let noun = if count == 1 { "value" } else { "values" };
                rules::INVALID_VALUE.at(place, format!("`{field}` takes {count} {noun}"))
            };
            for parameter in parameters {
                let start = values.clone();
                given[parameter.slot] = Some(match template.slots[parameter.slot].default {
                    _ if !values.is_empty() => {
                        (self.argument(parameter, resource, &mut values)?, values.since(&start))
                    }
                    Some(default) => (default, name.place()),
                    None => return Err(miscount(values.since(&name))),
                });
            }
            if !values.is_empty() {
                return Err(miscount(values.place()));
            }
        }

        let (original, mut bytes) = (resource.head()?.to_vec(), Vec::new());
        for (slot, given) in template.slots.iter().zip(given) {
            let offset = bytes.len();
            let (number, place) =
                match (given, original.get(offset..offset + slot.bytes), &slot.field) {
                    (Some(given), ..) => given,
                    (None, Some(kept), _) => {
                        bytes.extend(kept);
                        continue;
                    }
                    (None, None, Some(field)) if slot.default.is_none() => {
                        let message = format!("{} lacks the field `{field}`", resource.key);
                        return Err(rules::INVALID_VALUE.at(&resource.origin, message));
                    }
                    (None, None, _) => (slot.default.unwrap_or(0), resource.origin.clone()),
                };
            if !slot.range.contains(&number) {
                let message = format!(
                    "{number} does not fit `{}`, and the assembler wraps it around",
                    slot.name
                );
                let hint = format!("it holds from {} to {}", slot.range.start(), slot.range.end());
                return Err(OUT_OF_RANGE.at(place, message).with_hint(hint));
            }
            bytes.extend(&number.to_be_bytes()[8 - slot.bytes..]);
            resource.values.insert(offset, place);
        }
        resource.data = Data::Bytes(bytes);
        Ok(())
    }

    /// One value of a record. A resource that is declared in its place stands for its id.
    fn argument(
        &mut self,
        parameter: &Parameter,
        user: &Resource,
        values: &mut Tokens,
    ) -> Result<i64, Diagnostic> {
        if !["new", "{"].contains(&values.peek()) {
            return parameter.number(values, &mut self.scope);
        }
        let name = parameter
            .target
            .clone()
            .ok_or_else(|| values.expected("an id, since the field names no type"))?;
        let kind = self.types.get(&name).cloned().unwrap_or(Type::Other([].into()));
        let nested = Declaration { name, kind, attributes: user.key.attributes.clone() };
        self.deeper(values.place(), |project| project.resource(&nested, values))
    }
}
