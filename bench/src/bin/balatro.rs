//! Times skims, and reading, checking and writing a large generated mod.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use image::{Rgba, RgbaImage};
use kineo::{Area, Cell, Skim, Timing};
use kineo_bench::{race, report, report_race, time};
use kineo_formats::{Job, Options, Target, open};
use rayon::prelude::*;

const FILES: usize = 1000;
const IMAGES: usize = 500;
/// One image in this many is the sheet of an animated card.
const ANIMATED: usize = 5;

fn main() {
    skim();
    let folder = tempfile::tempdir().expect("a scratch folder");
    let scripts = write_mod(folder.path());
    let read =
        |check| open(folder.path(), &Options { check, ..Options::default() }).expect("a mod");
    assert_eq!(read(false).listed().count(), FILES / ANIMATED);
    assert_eq!(read(true).findings(), []);

    let parse = |path: &PathBuf| {
        let text = fs::read_to_string(path).expect("a script");
        assert!(full_moon::parse(&text).is_ok());
    };
    let times = race(|| read(false), || scripts.par_iter().for_each(parse));
    report_race("info on 1,000 files and 200,000 lines / parsing on all cores", times, 1.3);
    let times = race(|| read(true).findings(), || read(false));
    report_race("check with 500 images at both scales / info", times, 2.0);
    for frames in [8, 500] {
        convert(frames);
    }
}

fn skim() {
    let area = |x1, y1, x2, y2| Area::new(Cell::new(x1, y1), Cell::new(x2, y2));
    let skim = Skim {
        include: vec![area(0, 0, 999, 999)],
        exclude: vec![area(100, 100, 299, 299), area(500, 999, 999, 999), area(0, 0, 0, 0)],
        timing: Timing::dense([2.0, 1.0, 3.0], true),
        ..Skim::default()
    };
    let frames = || skim.frames(usize::MAX).expect("no limit");
    let taken = time(|| frames().fold(0.0, |sum, (cell, hold)| sum + f64::from(cell.x) * hold));
    let each = taken.as_secs_f64() * 1e9 / frames().count() as f64;
    report(
        "skim of 1000 x 1000 cells with excludes",
        &format!("{each:.2} ns a frame, goal 5"),
        each < 5.0,
    );
}

fn convert(frames: u32) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("sheet.png");
    art(4, frames / 4, 1).save(&path).expect("a sheet");
    let mut options = Options::default();
    options.cut.size = Some((71, 95));
    let document = open(&path, &options).expect("a sheet");
    for target in Target::all().filter(|target| ["balatro", "cardanim"].contains(&target.name)) {
        let taken =
            time(|| target.write(&Job::new(&document, &options, Path::new("Mod"))).expect("a mod"));
        report(&format!("{frames} cards to {}", target.name), &format!("{taken:.2?}"), true);
    }
}

/// A sheet of cards that all differ.
fn art(columns: u32, rows: u32, scale: u32) -> RgbaImage {
    RgbaImage::from_fn(71 * columns * scale, 95 * rows * scale, |x, y| {
        let (x, y) = (x / scale, y / scale);
        Rgba([(x / 5 * 37) as u8, (y / 7 * 11) as u8, (y / 95 + x / 71 * 64) as u8, 255])
    })
}

/// Writes the mod, and returns the paths of its Lua files.
fn write_mod(root: &Path) -> Vec<PathBuf> {
    let write = |path: &str, content: &[u8]| {
        let path = root.join(path);
        fs::create_dir_all(path.parent().expect("a folder")).expect("a folder");
        fs::write(&path, content).expect("a file");
        path
    };
    for scale in [1, 2] {
        let [sheet, still] = [art(4, 3, scale), art(1, 1, scale)].map(|image| {
            let mut bytes = std::io::Cursor::new(Vec::new());
            image.write_to(&mut bytes, image::ImageFormat::Png).expect("a PNG");
            bytes.into_inner()
        });
        for number in 0..IMAGES {
            let image = if number % ANIMATED == 0 { &sheet } else { &still };
            write(&format!("assets/{scale}x/{number}.png"), image);
        }
    }
    write("mod.json", br#"{ "id": "Big", "prefix": "big", "main_file": "main.lua" }"#);
    let main = r#"
        local cardanim_cfg = { granularity = 1, card_layers = { pos = {} } }
        for _, name in ipairs(NFS.getDirectoryItems(SMODS.current_mod.path .. "cards")) do
            assert(SMODS.load_file("cards/" .. name))()
        end"#;
    let cards =
        (0..FILES).map(|number| write(&format!("cards/{number}.lua"), card(number).as_bytes()));
    cards.chain([write("main.lua", main.as_bytes())]).collect()
}

/// A joker of 200 lines, most of them in a function, as in real mods.
fn card(number: usize) -> String {
    let image = number % IMAGES;
    let animation = match number % ANIMATED {
        0 => {
            r#"{ macro = { type = "skim", pos = { include = { { x1 = 0, x2 = 3, y1 = 0, y2 = 2 } } } } }"#
        }
        _ => "nil",
    };
    let mut code = format!(
        r#"SMODS.Atlas {{ key = "art_{image}", path = "{image}.png", px = 71, py = 95 }}
SMODS.Joker {{
    key = "card_{number}",
    loc_txt = {{ name = "Card {number}", text = {{ "{{C:mult}}+#1#{{}} Mult", "for each card" }} }},
    config = {{ extra = {{ mult = 4, odds = 3 }} }},
    atlas = "art_{image}", pos = {{ x = 0, y = 0 }},
    animation = {animation},
    calculate = function(self, card, context)
"#
    );
    for rank in 0..38 {
        _ = write!(
            code,
            "        -- Scores a card of rank {rank}.
        if context.individual and context.other_card:get_id() == {rank} then
            card.ability.extra.mult = card.ability.extra.mult + {rank} * 2
            return {{ mult = card.ability.extra.mult, colour = G.C.RED }}
        end
"
        );
    }
    code + "    end,\n}\n"
}
