//! `kineo pose`: what is drawn at one moment, and the boxes.

use kineo::{Blend, Picture, Player, Pose, Time, Vec2};
use kineo_formats::Images;

use crate::args::{Choice, Input, Switches};
use crate::report::{self, Failure, counted};
use crate::table::{self, BOLD, Table, number, numbers};
use crate::{json, values};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo pose golem.json -a walk --facing w --at 0.25
  kineo pose golem.json -a idle --switch punch@0.7 --at 0.9 --json")]
pub(crate) struct Args {
    /// The moment, from the start of the animation
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, default_value = "0")]
    at: Time,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    switches: Switches,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let document = args.input.open()?;
    let entry = args.choice.entry(&document)?;
    args.choice.mind_facing(entry);
    let player = args.switches.script(entry, None)?.play(&args.choice.player(entry)?, args.at)?;
    let pose = player.pose();
    if args.json {
        return json::print(&json::pose(&player, &pose, &document.images));
    }
    let mut text = draws(&player, &pose, &document.images);
    if !pose.boxes.is_empty() {
        text += &boxes(&player, &pose);
    }
    if let Some(anchor) = pose.anchor {
        text += &format!("\n{BOLD}anchor{BOLD:#}  {}\n", numbers(anchor, ","));
    }
    report::result(&text)
}

fn draws(player: &Player, pose: &Pose, images: &Images) -> String {
    let rows = pose.draws.iter().map(|draw| {
        let picture = &draw.picture;
        [
            player.sprite().parts()[draw.part].name.clone(),
            images.name(picture.image).to_owned(),
            table::rect(picture.source),
            point(picture.position),
            manner(picture),
        ]
    });
    let table = Table::new(["part", "image", "pixels", "position", "drawn"], rows);
    format!("{BOLD}{}{BOLD:#}, back to front\n{table}", counted(pose.draws.len(), "draw"))
}

/// All that is unusual about the way a picture is drawn.
fn manner(picture: &Picture) -> String {
    let turned = format!("turned {}° about {}", number(picture.angle), point(picture.pivot));
    let ways = [
        (picture.flip_x, "mirrored".to_owned()),
        (picture.flip_y, "upside down".to_owned()),
        (picture.angle != 0.0, turned),
        (picture.alpha < 1.0, format!("alpha {}", number(picture.alpha))),
        (picture.blend == Blend::Add, "additive".to_owned()),
    ];
    ways.into_iter()
        .filter_map(|(applies, way)| applies.then_some(way))
        .collect::<Vec<_>>()
        .join(", ")
}

fn boxes(player: &Player, pose: &Pose) -> String {
    let rows = pose.boxes.iter().map(|part_box| {
        let part = &player.sprite().parts()[part_box.part];
        [
            part.name.clone(),
            numbers(part_box.position, ","),
            numbers(part_box.size, "x"),
            player.collision(part_box.part).to_owned(),
            part.body.group.clone().unwrap_or_default(),
            part.body.height_shape.clone().unwrap_or_default(),
            Some(part_box.padding)
                .filter(|&padding| padding != Vec2::ZERO)
                .map(point)
                .unwrap_or_default(),
        ]
    });
    let heading = ["part", "position", "size", "collision", "group", "height shape", "padding"];
    format!("\n{BOLD}boxes{BOLD:#}\n{}", Table::new(heading, rows))
}

fn point(point: Vec2) -> String {
    numbers([point.x, point.y], ",")
}
