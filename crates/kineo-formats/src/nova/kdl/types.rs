//! The types that a project declares resources of.
//!
//! ```text
//! @type Name : "code" {
//!     template { DWRD slot; ... };
//!     field("Name") { slot as Type& = default [ symbol = value, ... ]; ... };
//! };
//! ```

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::tokens::{Kind, Tokens};
use super::values::{Scope, Value, unknown};
use crate::nova::resource::Code;
use crate::{Diagnostic, rules};

/// The definition that the early dialect has built in, and that kineo writes for the later one.
pub(super) const SPRITE_ANIMATION: &str = r#"@type SpriteAnimation : "spïn" {
    template { DWRD sprites; DWRD masks; DWRD width; DWRD height; DWRD across; DWRD down; };
    field("sprites") { sprites as &; };
    field("masks") { masks as & = #-1 [ none = #-1 ]; };
    field("size") { width; height; };
    field("tiles") { across; down; };
};
"#;

/// The types of image in the assemblers' libraries. The first name of each is the one to write.
pub(super) const IMAGE_TYPES: [(&str, Code); 6] = [
    ("Picture", Code::PICT),
    ("MacintoshPicture", Code::PICT),
    ("SpriteWorldSprite16", Code::RLED),
    ("SpriteWorldSprite", Code::RLED),
    ("RLESprite", Code::RLED),
    ("SpriteSet", Code::RLEX),
];

/// The records that are assembled if their type is made of plain numbers.
const RECORDS: [Code; 6] = [Code::SPIN, Code::SHAN, Code::BOOM, Code::ROID, Code::SPOB, Code::WEAP];

#[derive(Clone)]
pub(super) enum Type {
    Record(Code, Result<Rc<Template>, Diagnostic>),
    Image(Code),
    /// One that is skipped, with the names of the types that its fields refer to.
    Other(Rc<[String]>),
}

/// How fields fill the bytes of a record.
#[derive(Default)]
pub(super) struct Template {
    pub(super) slots: Vec<Slot>,
    pub(super) fields: HashMap<String, Vec<Parameter>>,
}

/// One number of a record.
pub(super) struct Slot {
    pub(super) name: String,
    pub(super) bytes: usize,
    pub(super) range: RangeInclusive<i64>,
    /// The field that fills it, if any does.
    pub(super) field: Option<String>,
    pub(super) default: Option<i64>,
}

/// One value of a field.
pub(super) struct Parameter {
    pub(super) slot: usize,
    /// The type of the resource that it refers to.
    pub(super) target: Option<String>,
    pub(super) symbols: HashMap<String, i64>,
}

impl Type {
    /// Reads what follows `@type`, and gives the type with its name.
    pub(super) fn read(
        tokens: &mut Tokens,
        scope: &mut Scope,
    ) -> Result<(String, Self), Diagnostic> {
        let name = tokens.name("the name of a type")?;
        tokens.expect(":")?;
        let code = Code::parse(&scope.text(tokens)?);
        let body = tokens.block()?;
        let other = || {
            let targets =
                body.everywhere().filter(|rest| rest.kind() == Some(Kind::Name) && rest.then("&"));
            Self::Other(targets.map(|rest| rest.peek().to_owned()).collect())
        };
        let kind = match code {
            Some(code @ (Code::PICT | Code::RLED | Code::RLEX)) => Self::Image(code),
            Some(code) if RECORDS.contains(&code) => match Template::read(body.clone(), scope) {
                Err(_) if code != Code::SPIN => other(),
                template => Self::Record(code, template.map(Rc::new)),
            },
            _ => other(),
        };
        Ok((name, kind))
    }

    pub(super) fn code(&self) -> Option<Code> {
        match self {
            Self::Record(code, _) | Self::Image(code) => Some(*code),
            Self::Other(_) => None,
        }
    }
}

impl Template {
    /// Reads the body of a type. Assertions and all else beside the slots and fields are passed over.
    fn read(mut body: Tokens, scope: &mut Scope) -> Result<Self, Diagnostic> {
        let (mut template, mut slots) = (Self::default(), HashMap::new());
        while !body.is_empty() {
            if body.eat("template") {
                let mut list = body.block()?;
                while let Some(slot) = list.item(";") {
                    let slot = Slot::read(slot)?;
                    slots.insert(slot.name.clone(), template.slots.len());
                    template.slots.push(slot);
                }
            } else if body.eat("field") {
                let name = scope.text(&mut body)?.to_string();
                let (mut list, mut parameters) = (body.block()?, Vec::new());
                while let Some(parameter) = list.item(";") {
                    let (parameter, default) = Parameter::read(parameter, &slots, scope)?;
                    let slot = &mut template.slots[parameter.slot];
                    (slot.field, slot.default) = (Some(name.clone()), default);
                    parameters.push(parameter);
                }
                template.fields.insert(name, parameters);
            } else {
                body.skip();
            }
        }
        Ok(template)
    }
}

impl Slot {
    fn read(mut tokens: Tokens) -> Result<Self, Diagnostic> {
        let kind = tokens.name("a kind of slot")?;
        let (bytes, least, most) = match kind.as_str() {
            "DBYT" => (1, i8::MIN.into(), i8::MAX.into()),
            "HBYT" => (1, i8::MIN.into(), u8::MAX.into()),
            "DWRD" => (2, i16::MIN.into(), i16::MAX.into()),
            "HWRD" => (2, i16::MIN.into(), u16::MAX.into()),
            "DLNG" => (4, i32::MIN.into(), i32::MAX.into()),
            "HLNG" => (4, i32::MIN.into(), u32::MAX.into()),
            "DQAD" | "HQAD" => (8, i64::MIN, i64::MAX),
            _ => {
                let message = format!("a sprite's record holds only numbers, not `{kind}`");
                let finding = rules::INVALID_VALUE.at(tokens.last_place(), message);
                return Err(finding.with_hint("a spïn is six `DWRD` slots"));
            }
        };
        let name = tokens.name("the name of a slot")?;
        if !tokens.is_empty() {
            return Err(tokens.expected("`;`"));
        }
        Ok(Self { name, bytes, range: least..=most, field: None, default: None })
    }
}

impl Parameter {
    /// Gives the parameter and its default.
    fn read(
        mut tokens: Tokens,
        slots: &HashMap<String, usize>,
        scope: &mut Scope,
    ) -> Result<(Self, Option<i64>), Diagnostic> {
        let (start, name) = (tokens.clone(), tokens.name("the name of a slot")?);
        let slot = *slots.get(&name).ok_or_else(|| unknown("slot", &name, &start, slots.keys()))?;
        let mut parameter = Self { slot, target: None, symbols: HashMap::new() };
        if tokens.eat("as") {
            parameter.target = tokens.take(Kind::Name);
            tokens.expect("&")?;
        }
        let default = tokens.eat("=").then(|| tokens.until(|rest| rest.peek() == "["));
        let mut symbols = tokens.group("[");
        while let Some(mut symbol) = symbols.as_mut().and_then(|list| list.item(",")) {
            let name = symbol.name("the name of a symbol")?;
            symbol.expect("=")?;
            if let Value::Number(number) = scope.whole(symbol)? {
                parameter.symbols.insert(name, number);
            }
        }
        if !tokens.is_empty() {
            return Err(tokens.expected("`;`"));
        }
        let default =
            default.map(|mut default| parameter.number(&mut default, scope)).transpose()?;
        Ok((parameter, default))
    }

    /// One value, which may be one of its symbols.
    pub(super) fn number(&self, tokens: &mut Tokens, scope: &mut Scope) -> Result<i64, Diagnostic> {
        match self.symbols.get(tokens.peek()) {
            Some(&number) => {
                tokens.skip();
                Ok(number)
            }
            None => scope.number(tokens),
        }
    }
}
