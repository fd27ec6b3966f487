//! Loading and posing a CrossCode boss, and checking a large mod.

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::path::Path;

use image::RgbaImage;
use kineo::{Player, Pose, Time, Vec2};
use kineo_bench::{race, report, report_race, time};
use kineo_formats::{Options, open};
use serde_json::{Map, Value, json};

const PARTS: usize = 17;
const ANIMATIONS: usize = 25;
const FRAMES: usize = 12;
const POSES: u32 = 10_000;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    boss(&folder.path().join("boss"))?;
    large_mod(&folder.path().join("mod"))
}

fn boss(assets: &Path) -> Result<(), Box<dyn Error>> {
    make_folders(assets)?;
    let path = assets.join("data/animations/boss.json");
    // The game's editor puts each number on a line of its own, as this does.
    let text = serde_json::to_string_pretty(&boss_sheet())?;
    fs::write(&path, &text)?;
    RgbaImage::new(48 * FRAMES as u32, 48 * PARTS as u32).save(assets.join("media/boss.png"))?;

    let load = || open(&path, &Options::default());
    let parse = || fs::read(&path).map(|bytes| serde_json::from_slice::<Value>(&bytes));
    let title = format!("CrossCode: load a boss of {:.1} MB / serde_json", text.len() as f64 / 1e6);
    report_race(&title, race(load, parse), 3.0);

    let mut player = Player::new(load()?.choose(None)?.sprite.clone()?);
    let mut pose = Pose::default();
    let mut play = || {
        for step in 0..POSES as usize {
            if step % 100 == 0 {
                player.face(Vec2::new(if step % 200 == 0 { 1.0 } else { -1.0 }, 0.0));
                _ = player.switch(step / 100 % ANIMATIONS);
            }
            player.advance(Time::from_millis(16));
            player.pose_into(black_box(&mut pose));
        }
        pose.draws.len()
    };
    let (each, draws) = (time(&mut play) / POSES, play());
    let title = format!("CrossCode: pose of {PARTS} parts ({draws} draws)");
    report(&title, &format!("{each:.2?}, goal 5µs"), each.as_nanos() < 5000);
    let allocations = allocation_counter::measure(|| _ = play()).count_total;
    let title = format!("CrossCode: allocations in {POSES} poses, once warm");
    report(&title, &format!("{allocations}, goal 0"), allocations == 0);
    Ok(())
}

/// Overlapping parts of every shape, some with a glow, so that faces are held back and wait.
fn boss_sheet() -> Value {
    let wobble = |seed: usize, count: usize| -> Vec<i64> {
        (0..count).map(|index| ((seed * 7 + index * 5) % 9) as i64 - 4).collect()
    };
    let layers = |part: usize, animation: usize| -> Vec<Value> {
        let layer = |layer: usize| {
            json!({
                "sheet": format!("part{part}"),
                "frames": (0..FRAMES).map(|frame| frame.to_string()).collect::<Vec<_>>(),
                "framesSpriteOffset": wobble(part + animation + layer, FRAMES * 3),
                "framesAngle": wobble(animation, FRAMES),
                "shapeType": (["Y_FLAT", "Z_EXPAND", "Y_FLAT", "YZ_EXPAND"][(part + layer) % 4]),
                "wallY": 0.25, "flipX": false, "flipY": false,
            })
        };
        (0..if part.is_multiple_of(3) { 2 } else { 1 }).map(layer).collect()
    };
    let part = |part: usize| {
        let clips = (0..ANIMATIONS).flat_map(|animation| {
            layers(part, animation).into_iter().map(move |mut layer| {
                layer["name"] = format!("_custom_{animation}").into();
                (layer["time"], layer["repeat"]) = (0.1.into(), true.into());
                layer
            })
        });
        json!({
            "collType": "BLOCK",
            "size": { "x": 32, "y": 24, "z": 16 },
            "pos": { "x": part % 5 * 20, "y": part / 5 * 14, "z": part % 3 * 16 },
            "anims": { "SUB": clips.collect::<Vec<_>>() },
        })
    };
    let animation = |animation: usize| {
        let tracks = numbered("part", PARTS, |part| {
            json!({
                "anim": format!("_custom_{animation}"), "reset": true,
                "posFrames": wobble(part * animation, FRAMES * 3),
                "customAnim": layers(part, animation),
            })
        });
        json!({
            "time": 0.1, "frameCount": FRAMES, "repeat": true, "flipDir": "LEFT", "partAnims": tracks,
        })
    };
    let sheet = |part: usize| json!({ "src": "media/boss.png", "offY": part * 48, "width": 48, "height": 48, "xCount": FRAMES });
    json!({
        "DOCTYPE": "MULTI_ENTITY_ANIMATION",
        "namedSheets": numbered("part", PARTS, sheet),
        "baseSize": { "x": 112, "y": 66, "z": 48 },
        "parts": numbered("part", PARTS, part),
        "anims": numbered("move", ANIMATIONS, animation),
    })
}

fn numbered(name: &str, count: usize, value: impl Fn(usize) -> Value) -> Map<String, Value> {
    (0..count).map(|index| (format!("{name}{index}"), value(index))).collect()
}

fn large_mod(assets: &Path) -> Result<(), Box<dyn Error>> {
    make_folders(assets)?;
    for image in 0..500 {
        RgbaImage::new(128, 160).save(assets.join(format!("media/{image}.png")))?;
    }
    for sheet in 0..1000 {
        let clip =
            |clip| json!({ "name": format!("move{clip}"), "time": 0.1, "frames": [0, 1, 2, 3] });
        let text = json!({
            "DOCTYPE": "MULTI_DIR_ANIMATION",
            "sheet": { "src": format!("media/{}.png", sheet / 2), "width": 32, "height": 32 },
            "shapeType": "Y_FLAT", "dirs": 8,
            "tileOffsets": [0, 4, 8, 12, 16, 12, 8, 4], "flipX": [0, 0, 0, 0, 0, 1, 1, 1],
            "SUB": (0..10).map(clip).collect::<Vec<_>>(),
        });
        fs::write(assets.join(format!("data/animations/{sheet}.json")), text.to_string())?;
    }
    let checking = Options { check: true, ..Options::default() };
    let check = || open(assets, &checking).map(|document| document.findings());
    let list = || open(assets, &Options::default()).map(|document| document.entries.len());
    report_race("CrossCode: check 1,000 sheets and 500 images / list them", race(check, list), 2.0);
    Ok(())
}

fn make_folders(assets: &Path) -> std::io::Result<()> {
    fs::create_dir_all(assets.join("data/animations"))?;
    fs::create_dir_all(assets.join("media"))
}
