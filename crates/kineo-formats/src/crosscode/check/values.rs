//! Keys and values as they are written, whatever inherits them.

use std::collections::HashSet;

use crate::crosscode::reader::Findings;
use crate::crosscode::rules;
use crate::crosscode::schema::{ANIMATION, EFFECT, Expect, NODE, PART, Schema, TILE_SHEET, TRACK};
use crate::crosscode::value::{AXES, Json};
use crate::diagnostic::nearest;

impl Findings {
    /// Checks a node and all that is written within it.
    pub(super) fn check_written_node(&mut self, node: Json<'_>) {
        self.check_object(node, NODE);
        self.check_object(node.get("sheet"), TILE_SHEET);
        node.get("fx").items().for_each(|effect| self.check_object(effect, EFFECT));
        for child in node.get("SUB").items() {
            self.check_written_node(child);
            self.check_named(child);
        }

        let (time, wall) = (node.get("time"), node.get("wallY"));
        if time.or_zero() < 0.0 {
            let message = "`time` is negative, so the game finds no frame to draw";
            self.report(&rules::WRONG_VALUE, time, message, "give the seconds of one frame");
        }
        if !(0.0..=1.0).contains(&wall.or_zero()) {
            let message = format!(
                "`wallY` is {}, which moves the picture and sorts it outside its box",
                wall.or_zero()
            );
            self.report(
                &rules::WALL_RANGE,
                wall,
                message,
                "it is a share of the depth, from 0 to 1",
            );
        }
    }

    fn check_named(&mut self, node: Json<'_>) {
        let frames = node.get("frames").or(node.get("dirFrames"));
        if frames.len() > 0 && !node.get("name").is_given() && node.get("SUB").len() == 0 {
            let message = "this node has no `name`, so the game makes no animation of its frames";
            let finding = rules::UNNAMED_NODE.at(self.key_place(frames), message);
            self.add(
                finding
                    .with_hint("name it; a name is not inherited, and a repeated one adds a layer"),
            );
        }
    }

    pub(super) fn check_object(&mut self, object: Json<'_>, schema: Schema) {
        self.check_repeated_keys(object);
        let written: HashSet<_> = object.written_members().map(Json::key).collect();
        for member in object.written_members() {
            match schema.iter().find(|(key, _)| *key == member.key()) {
                Some(&(key, expect)) => _ = self.check_value(member, key, expect),
                None => self.check_stray_key(member, schema, &written),
            }
        }
    }

    fn check_repeated_keys(&mut self, object: Json<'_>) {
        let mut seen = HashSet::new();
        for earlier in object.written_members().rev().filter(|member| !seen.insert(member.key())) {
            let message = format!("`{}` is given again below, so this one is lost", earlier.key());
            let finding = rules::REPEATED_KEY.at(self.key_place(earlier), message);
            self.add(finding.with_hint("remove or rename one of the two"));
        }
    }

    /// Other tools and mods keep keys of their own in sheets, so only a likely slip is reported.
    fn check_stray_key(&mut self, member: Json<'_>, schema: Schema, written: &HashSet<&str>) {
        let key = member.key();
        let homes = [
            (NODE, "a node with frames"),
            (TILE_SHEET, "a tile sheet"),
            (PART, "a part"),
            (ANIMATION, "a multi-entity animation"),
            (TRACK, "a member of `partAnims`"),
        ];
        let home = homes.iter().find(|(other, _)| other.iter().any(|(known, _)| *known == key));
        let lacking =
            schema.iter().map(|(known, _)| known).filter(|known| !written.contains(*known));
        let hint = match (nearest(key, lacking), home) {
            (_, Some((_, home))) if !["name", "DOCTYPE"].contains(&key) => {
                format!("it belongs in {home}")
            }
            (Some(meant), None) => format!("did you mean `{meant}`?"),
            _ => return,
        };
        let message = format!("the game reads no `{key}` here, and ignores it");
        self.add(rules::STRAY_KEY.at(self.key_place(member), message).with_hint(hint));
    }

    /// Whether `value`, which is `key` or lies within it, is in order. Of a list, only the first
    /// fault is reported.
    fn check_value(&mut self, value: Json<'_>, key: &str, expect: Expect) -> bool {
        let wanted = match expect {
            _ if !value.is_given() || (!value.truthy() && value.text().is_none()) => return true,
            Expect::Anything => return true,
            Expect::List(item) | Expect::OneOrList(item) if value.is_list() => {
                return value.items().all(|each| self.check_value(each, key, *item));
            }
            Expect::OneOrList(one) => return self.check_value(value, key, *one),
            Expect::Vector if value.is_object() => {
                return AXES
                    .iter()
                    .all(|axis| self.check_value(value.get(axis), key, Expect::Addend));
            }
            Expect::Object if value.is_object() => {
                self.check_repeated_keys(value);
                return true;
            }
            Expect::Keyword(known, fallback) => {
                return self.check_word(value, key, known(), fallback);
            }
            Expect::Flag if !value.is_list() && !value.is_object() => {
                return self.check_flag(value, key);
            }
            Expect::Number if value.number().is_some() => return true,
            Expect::Addend if value.number().is_some() => return self.check_addend(value, key),
            Expect::Flag => "`true` or `false`",
            Expect::Number | Expect::Addend => "a number",
            Expect::Vector => "an object with `x`, `y` and `z`",
            Expect::List(_) => "a list",
            Expect::Object => "an object",
        };
        let message = format!("`{key}` needs {wanted} here, so the game does not get this value");
        let hint = match key {
            "dirOffsets" => "write each direction's offset as a list, `[x, y, z]`".to_owned(),
            _ => format!("write it as {wanted}"),
        };
        self.report(&rules::WRONG_VALUE, value, message, hint);
        false
    }

    fn check_word(&mut self, value: Json<'_>, key: &str, known: Vec<&str>, fallback: &str) -> bool {
        let word = value.name().unwrap_or_default();
        let fine = !value.truthy() || known.contains(&word);
        if !fine {
            let message = format!("the game knows no `{key}` `{word}`, and {fallback}");
            self.unknown(rules::UNKNOWN_KEYWORD.at(self.place(value), message), word, known);
        }
        fine
    }

    fn check_flag(&mut self, value: Json<'_>, key: &str) -> bool {
        let Some(text) =
            value.text().filter(|text| ["false", "0"].contains(&&*text.to_lowercase()))
        else {
            return true;
        };
        let message = format!("\"{text}\" in `{key}` is text, which the game takes for true");
        self.report(&rules::QUOTED_VALUE, value, message, "remove the quotes");
        false
    }

    fn check_addend(&mut self, value: Json<'_>, key: &str) -> bool {
        // A zero that is put in front of other digits changes nothing.
        let harmless = |text: &&str| *text == "0" && ["offX", "offY"].contains(&key);
        let Some(text) = value.text().filter(|text| !harmless(text)) else { return true };
        let message = format!(
            "\"{text}\" in `{key}` is text, so the game joins its digits to a number instead of \
             adding it"
        );
        self.report(&rules::QUOTED_VALUE, value, message, "remove the quotes");
        false
    }
}
