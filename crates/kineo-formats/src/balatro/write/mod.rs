//! Writing a mod folder with a joker for each animation.

mod cardanim;
mod native;
mod sheet;

use std::path::Path;

use kineo::{Repeat, Time};
use serde_json::json;

use self::sheet::Layout;
use super::CARD_SIZE;
use super::check::BLANK_ON_PURPOSE;
use super::load::prefixed;
use crate::lua::quoted;
use crate::write::{Flat, FlatAnimation, flatten, in_ascii};
use crate::{Diagnostic, Entry, Job, Names, Output, Place, Target, file_name, json, limits};

pub(super) static TARGETS: [Target; 2] = [
    Target {
        name: "balatro",
        endings: &[],
        makes_folder: true,
        write: |job, output| write(job, output, native::plan),
    },
    Target {
        name: "cardanim",
        endings: &[],
        makes_folder: true,
        write: |job, output| write(job, output, cardanim::plan),
    },
];

/// The first build of Steamodded in which a joker can be drawn from an animated atlas.
const ROW_BUILD: &str = "1221a";

/// One loop of one animation.
struct Joker<'a> {
    entry: &'a Entry,
    flat: &'a Flat,
    animation: &'a str,
    /// Indices into the pictures of `flat`, with their durations.
    frames: Vec<(usize, Time)>,
}

/// How a joker is animated.
struct Design {
    /// The picture in each cell, in reading order.
    cells: Vec<usize>,
    layout: Layout,
    /// Lines of Lua for the table of the atlas, and for that of the joker.
    atlas: Vec<String>,
    card: Vec<String>,
}

/// How a mod is animated.
struct Plan {
    /// One for each joker.
    designs: Vec<Design>,
    /// The oldest build of Steamodded that will do.
    build: &'static str,
    /// A Lua file to load first: its path and its text.
    library: Option<(&'static str, String)>,
}

fn write(
    job: &Job<'_>,
    output: &mut Output,
    plan: fn(&[Joker<'_>], &mut Output) -> Plan,
) -> Result<(), Diagnostic> {
    let entries = job.entries()?;
    let flats = entries.iter().map(|entry| flatten(job, entry, output));
    let flats = flats.collect::<Result<Vec<_>, _>>()?;
    let mut jokers = Vec::new();
    for (entry, flat) in entries.iter().zip(&flats) {
        jokers.extend(
            flat.animations.iter().map(|animation| Joker::new(entry, flat, animation, output)),
        );
    }
    let Plan { designs, build, library } = plan(&jokers, output);

    let title = job.out.file_name().map_or("Animations".into(), |name| name.to_string_lossy());
    let id = mod_id(&title);
    let prefix = id.to_lowercase();
    let manifest = json!({
        "id": id,
        "name": title,
        "author": ["Unknown"],
        "description": "Animated jokers.",
        "prefix": prefix,
        "main_file": "main.lua",
        "version": "1.0.0",
        "dependencies": [format!("Steamodded (>=1.0.0~BETA-{build})")],
    });
    output.add(job.out.join("manifest.json"), json::pretty(&manifest));

    let (mut paragraphs, mut keys) = (Vec::new(), Names::default());
    if let Some((path, text)) = library {
        paragraphs.push(format!("assert(SMODS.load_file({}))()\n", quoted(path)));
        output.add(job.out.join(path), text);
    }
    for (joker, design) in jokers.iter().zip(&designs) {
        // Steamodded adds no prefix to a key that has it, so `a` and `prefix_a` are the same.
        let key = keys.unique(&prefixed(&prefix, &joker.key())[prefix.len() + 1..]);
        let key =
            if prefixed(&prefix, &key) == key { keys.unique(&format!("_{key}")) } else { key };
        let image = file_name(&key) + ".png";
        sheet::write(joker, design, job.out, Path::new(&image), output)?;
        paragraphs.extend(joker.code(design, &key, &image));
    }
    let code = paragraphs.join("\n");
    limits::within(code.len(), 2 * limits::LUA_FILE_TOKENS, "bytes of Lua", Place::Nowhere)?;
    output.add(job.out.join("main.lua"), code);
    Ok(())
}

/// An id that Steamodded accepts, and does not keep for the game or for its loaders.
fn mod_id(title: &str) -> String {
    const RESERVED: [&str; 4] = ["balatro", "lovely", "smods", "steamodded"];
    let id = in_ascii(title).replace(|c: char| !c.is_alphanumeric(), "");
    if id.len() < 2 || RESERVED.contains(&&*id.to_lowercase()) { id + "Cards" } else { id }
}

impl<'a> Joker<'a> {
    fn new(
        entry: &'a Entry,
        flat: &'a Flat,
        animation: &'a FlatAnimation,
        output: &mut Output,
    ) -> Self {
        let (name, frames) = (&animation.name, &animation.frames);
        let (width, height) = (flat.canvas.width, flat.canvas.height);
        if (width, height) != CARD_SIZE {
            output.lose(
                entry,
                format!("it is {width}x{height}, and the game stretches it to a card's 71x95"),
            );
        }
        if animation.anchor.is_some() {
            output.lose(entry, "its anchor is dropped");
        }
        let intro = if let Repeat::From(intro) = frames.repeat() { intro } else { 0 };
        if intro > 0 {
            output.lose(
                entry,
                format!(
                    "a card has no intro, so the first {} of `{name}` is dropped",
                    frames.start(intro)
                ),
            );
        } else if !frames.repeat().loops() && frames.items().len() > 1 {
            output.lose(entry, format!("`{name}` plays once, but on a card it loops"));
        }
        let frames = frames.iter().skip(intro).map(|(&picture, time)| (picture, time)).collect();
        Self { entry, flat, animation: name, frames }
    }

    /// What tells it from the other animations of its sprite, if there are any.
    fn suffix(&self, separator: &str) -> String {
        if self.flat.animations.len() > 1 {
            format!("{separator}{}", self.animation)
        } else {
            String::new()
        }
    }

    fn key(&self) -> String {
        /// Leaves room in a file name for letters of four bytes each.
        const LONGEST: usize = 40;
        // A card from another mod sheds the two prefixes of its key.
        let is_card = self.entry.facts.iter().any(|(label, _)| *label == "class");
        let id = self.entry.id.splitn(if is_card { 3 } else { 1 }, '_').last().unwrap_or_default();
        let name = (id.to_owned() + &self.suffix("_")).to_lowercase();
        let words: Vec<_> =
            name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        if words.is_empty() {
            "card".into()
        } else {
            words.join("_").chars().take(LONGEST).collect()
        }
    }

    /// The statements that register the atlas and the joker.
    fn code(&self, design: &Design, key: &str, image: &str) -> [String; 2] {
        let Entry { id, name, .. } = self.entry;
        let title = if name.is_empty() { id } else { name }.clone() + &self.suffix(" ");
        let key = quoted(key);
        let atlas = [
            format!("key = {key},"),
            format!("path = {},", quoted(image)),
            format!("px = {},", self.flat.canvas.width),
            format!("py = {},", self.flat.canvas.height),
        ];
        let mut card = vec![
            format!("key = {key},"),
            format!(
                "loc_txt = {{ name = {}, text = {{ \"Does nothing yet\" }} }},",
                quoted(&title)
            ),
            format!("atlas = {key},"),
            "pos = { x = 0, y = 0 },".to_owned(),
        ];
        let is_blank = |&cell: &usize| self.flat.pictures[cell].pixels().all(|pixel| pixel[3] == 0);
        card.extend(
            design
                .cells
                .iter()
                .any(is_blank)
                .then(|| format!("-- Some frames are {BLANK_ON_PURPOSE}.")),
        );
        [("Atlas", [&atlas, &design.atlas[..]]), ("Joker", [&card[..], &design.card])].map(
            |(class, lines)| {
                format!("SMODS.{class} {{\n{}\n}}\n", indented(lines.concat()).join("\n"))
            },
        )
    }
}

fn indented(lines: impl IntoIterator<Item = String>) -> Vec<String> {
    lines.into_iter().map(|line| format!("  {line}")).collect()
}

/// The field `name` as a table of `lines`.
fn table(name: &str, lines: impl IntoIterator<Item = String>) -> Vec<String> {
    [vec![format!("{name} = {{")], indented(lines), vec!["},".into()]].concat()
}

/// The field `name` as a table of `items`, with as many on each line as fit.
fn list(name: &str, items: &[String]) -> Vec<String> {
    const WIDTH: usize = 80;
    let whole = format!("{name} = {{ {} }},", items.join(", "));
    if whole.len() <= WIDTH {
        return vec![whole];
    }
    let widest = items.iter().map(String::len).max().unwrap_or(0);
    table(name, items.chunks((WIDTH / (widest + 2)).max(1)).map(|line| line.join(", ") + ","))
}

/// A quotient in Lua, exactly: as a decimal if that is short, else as a division.
fn ratio(dividend: u64, divisor: u64) -> String {
    let common = Time::from_ticks(dividend).gcd(Time::from_ticks(divisor)).ticks();
    let (dividend, divisor) = (dividend / common, divisor / common);
    match 1000 % divisor {
        0 => (dividend as f64 / divisor as f64).to_string(),
        _ => format!("{dividend} / {divisor}"),
    }
}

/// The different items in the order of their first appearance, and which of them each item is.
fn distinct<T: Copy + Eq + std::hash::Hash>(
    items: impl IntoIterator<Item = T>,
) -> (Vec<T>, Vec<usize>) {
    let (mut found, mut numbers) = (Vec::new(), std::collections::HashMap::new());
    let number = |item| {
        *numbers.entry(item).or_insert_with(|| {
            found.push(item);
            found.len() - 1
        })
    };
    let order = items.into_iter().map(number).collect();
    (found, order)
}
