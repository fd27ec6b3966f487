//! Keeps the JSON Schema and the reference page in step with [`keys`].

use std::fs;
use std::path::Path;

use serde_json::{Map, Value, json};

use super::keys;
use super::shape::{Key, Shape, Table};
use crate::json::{number, pretty};

const SCHEMA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../schema/kineo.schema.json");
const REFERENCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/kineo-toml.md");
const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/native/version-1.kineo.toml");

/// The schemas of the tables and keys that were met, so that each is spelt out once.
#[derive(Default)]
struct Definitions {
    schemas: Map<String, Value>,
    keys: Vec<&'static Key>,
}

impl Definitions {
    fn shape(&mut self, shape: &'static Shape) -> Value {
        match *shape {
            Shape::Flag => json!({ "type": "boolean" }),
            Shape::Text => json!({ "type": "string" }),
            Shape::Word(words) => json!({ "enum": words }),
            Shape::Whole(least, most) => {
                json!({ "type": "integer", "minimum": least, "maximum": most })
            }
            Shape::Number(least, most) => {
                json!({ "type": "number", "minimum": number(least), "maximum": number(most) })
            }
            Shape::Tuple(item, least, most) => {
                json!({ "type": "array", "items": self.shape(item), "minItems": least, "maxItems": most })
            }
            Shape::List(item) => json!({ "type": "array", "items": self.shape(item) }),
            Shape::Named(member) => {
                json!({ "type": "object", "additionalProperties": self.shape(member) })
            }
            Shape::Table(table) => {
                let schema = self.table(table);
                self.define(&table.name.replace(['`', '\''], "").replace(' ', "-"), schema)
            }
            Shape::Either(shapes) => {
                json!({ "anyOf": shapes.iter().map(|shape| self.shape(shape)).collect::<Value>() })
            }
        }
    }

    fn table(&mut self, table: &'static Table) -> Value {
        let property = |key: &'static Key| {
            self.keys.push(key);
            let mut schema = self.shape(&key.shape);
            // Whatever stands beside a reference is ignored, so a reference is wrapped.
            if schema.get("$ref").is_some() {
                schema = json!({ "allOf": [schema] });
            }
            schema["description"] = key.help.trim().into();
            (key.name.to_owned(), self.define(&format!("key.{}", key.name), schema))
        };
        let properties: Map<_, _> = table.keys().map(property).collect();
        json!({
            "type": "object",
            "required": table.required,
            "properties": properties,
            "additionalProperties": false,
        })
    }

    /// A reference to `schema`, under `name` or, if that means something else, a longer one.
    fn define(&mut self, name: &str, schema: Value) -> Value {
        let mut names =
            std::iter::once(name.to_owned()).chain((2..).map(|n| format!("{name}.{n}")));
        let name = names.find(|name| self.schemas.get(name).is_none_or(|known| *known == schema));
        let name = name.expect("the names never run out");
        self.schemas.insert(name.clone(), schema);
        json!({ "$ref": format!("#/definitions/{name}") })
    }
}

#[test]
fn the_json_schema_is_current() {
    let mut definitions = Definitions::default();
    let mut schema = definitions.table(&keys::FILE);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "A sprite in kineo's own format, *.kineo.toml".into();
    schema["definitions"] = definitions.schemas.into();
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        fs::write(SCHEMA, pretty(&schema)).unwrap();
    }
    let saved: Value = serde_json::from_str(&fs::read_to_string(SCHEMA).unwrap()).unwrap();
    assert!(saved == schema, "run this test with INSTA_UPDATE=always to write {SCHEMA}");
}

/// The keys for which none of `spellings`, with the key in place of `KEY`, is in `file`.
fn keys_missing_from(file: &str, spellings: &[&str]) -> Vec<&'static str> {
    let text = fs::read_to_string(Path::new(file)).unwrap();
    let mut definitions = Definitions::default();
    definitions.table(&keys::FILE);
    let found = |key: &str| spellings.iter().any(|form| text.contains(&form.replace("KEY", key)));
    definitions.keys.iter().map(|key| key.name).filter(|key| !found(key)).collect()
}

#[test]
fn the_reference_names_every_key() {
    assert_eq!(keys_missing_from(REFERENCE, &["`KEY`"]), [""; 0]);
}

#[test]
fn the_version_1_fixture_uses_every_key() {
    let spellings = ["\nKEY = ", " KEY = ", "\nKEY.", "[KEY.", "[KEY]", ".KEY]", ".KEY."];
    assert_eq!(keys_missing_from(FIXTURE, &spellings), [""; 0]);
}
