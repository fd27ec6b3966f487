//! Small mods, built in memory.

use std::collections::BTreeMap;
use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};
use kineo_formats::{Document, Location, Options, read};

pub(crate) const SETTINGS: &str = "local cardanim_cfg = { granularity = 1,
    card_layers = { pos = {}, soul_pos = {}, soul_pos_extra = {} } }";
/// A definition's fields for a face that plays two cells.
pub(crate) const MOVING: &str = "atlas = 'cards', pos = { x = 0, y = 0 },
    animation = { macro = { type = 'skim', pos = { include = { { x1 = 0, x2 = 1, y1 = 0, y2 = 0 } } } } }";

/// A mod with the prefix `t`. Its sheet has 4 x 3 cells of 2 x 2 pixels, of which the last is empty,
/// and three atlases: `cards`, `row` (3 frames) and `states`.
pub(crate) struct Mod(pub(crate) BTreeMap<String, Vec<u8>>);

impl Mod {
    /// `code` is in `main.lua`, which runs after the atlases are declared and Cardanim is loaded.
    /// `MOVING` in any of its files stands for [`MOVING`].
    pub(crate) fn new(code: &str) -> Self {
        let start = "
            SMODS.Atlas { key = 'cards', path = 'sheet.png', px = 2, py = 2 }
            SMODS.Atlas { key = 'row', path = 'sheet.png', px = 2, py = 2,
                atlas_table = 'ANIMATION_ATLAS', frames = 3 }
            SMODS.Atlas { key = 'states', path = 'sheet.png', px = 2, py = 2,
                atlas_table = 'STATE_ATLAS' }
            SMODS.load_file('cardanim.lua')()
            SMODS.load_file('main.lua')()";
        let files = Self(BTreeMap::new()).needing("").with("start.lua", start);
        files.with("cardanim.lua", SETTINGS).with("main.lua", code).with_sheet("sheet.png")
    }

    /// A mod with one joker, `j_t_a`, that has these fields.
    pub(crate) fn joker(fields: &str) -> Self {
        Self::new(&format!("SMODS.Joker {{ key = 'a', {fields} }}"))
    }

    pub(crate) fn needing(self, dependency: &str) -> Self {
        let needs = Vec::from_iter(Some(dependency).filter(|name| !name.is_empty()));
        let fields = r#""id": "Test", "prefix": "t", "main_file": "start.lua", "priority": 1e400"#;
        self.with("mod.json", &format!(r#"{{ {fields}, "dependencies": {needs:?} }}"#))
    }

    pub(crate) fn with(self, path: &str, text: &str) -> Self {
        self.with_bytes(path, text.replace("MOVING", MOVING).into())
    }

    pub(crate) fn with_bytes(mut self, path: &str, bytes: Vec<u8>) -> Self {
        self.0.insert(path.into(), bytes);
        self
    }

    pub(crate) fn with_sheet(self, name: &str) -> Self {
        let small = self.with_bytes(&format!("assets/1x/{name}"), sheet(1));
        small.with_bytes(&format!("assets/2x/{name}"), sheet(2))
    }

    pub(crate) fn without(mut self, path: &str) -> Self {
        self.0.remove(path).expect("the file is there");
        self
    }

    pub(crate) fn read(&self) -> Document {
        self.read_part("")
    }

    pub(crate) fn read_part(&self, path: &str) -> Document {
        let options = Options { check: true, ..Options::default() };
        read(Location::in_memory(self.0.clone()).join(path), &options).unwrap()
    }
}

pub(crate) fn sheet(scale: u32) -> Vec<u8> {
    let pixel = |x, y| Rgba([200, 0, 0, if x >= 6 * scale && y >= 4 * scale { 0 } else { 255 }]);
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_fn(8 * scale, 6 * scale, pixel).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub(crate) fn ids(document: &Document) -> Vec<&str> {
    document.listed().map(|entry| entry.id.as_str()).collect()
}

/// What `check` would print, a line for each finding.
pub(crate) fn findings(document: &Document) -> String {
    document.findings().iter().map(|finding| format!("{finding}\n")).collect()
}

/// Each layer of each animation of a sprite, as `name: x,y@seconds ...`.
pub(crate) fn layers(document: &Document, id: &str) -> Vec<String> {
    let sprite = document.choose(Some(id)).unwrap().sprite.clone().unwrap();
    let spell = |(_, layer): (_, &kineo::Layer)| {
        let frames = layer.frames.iter().map(|(frame, time)| {
            let cell = frame.picture.unwrap().source;
            let (x, y) = (cell.x / cell.width as i32, cell.y / cell.height as i32);
            format!(" {x},{y}@{}", time.seconds())
        });
        format!("{}:{}", layer.name, frames.collect::<String>())
    };
    sprite.layers().map(spell).collect()
}
