//! `kineo frames`: the resolved frames of each layer.

use kineo::{Cell, Frame, Player, Playing, Time};
use kineo_formats::{Entry, Images, Origin};
use serde_json::{Value, json};

use crate::args::{Choice, Input};
use crate::json;
use crate::report::{self, Failure, counted, printable};
use crate::table::{self, BOLD, DIM, Table};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo frames MyMod -s moth
  kineo frames sheet.png --size 71x95 --include 1,1..3,2 --timing 4,2 --periodic")]
pub(crate) struct Args {
    #[command(flatten)]
    choice: Choice,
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
    let player = args.choice.player(entry)?;
    let layers =
        player.layers().map(|playing| Listing::new(entry, &player, playing, &document.images));
    if args.json {
        return json::print(
            &json!({ "layers": layers.map(|layer| layer.json()).collect::<Vec<_>>() }),
        );
    }
    report::result(&layers.map(|layer| layer.text()).collect::<Vec<_>>().join("\n"))
}

/// One layer, with all that is needed to describe it.
struct Listing<'a> {
    player: &'a Player,
    playing: Playing<'a>,
    origin: Option<&'a Origin>,
    images: &'a Images,
}

impl<'a> Listing<'a> {
    fn new(entry: &'a Entry, player: &'a Player, playing: Playing<'a>, images: &'a Images) -> Self {
        let origin = entry.origins.iter().find(|origin| origin.layer == playing.id);
        Self { player, playing, origin, images }
    }

    fn cell(&self, frame: &Frame) -> Option<Cell> {
        Some(self.origin?.grid?.cell(frame.picture?.source))
    }

    /// How long a frame is held, in the unit that its definition counts in.
    fn hold(&self, duration: Time) -> Option<f64> {
        Some(duration.ticks() as f64 / self.origin?.unit?.ticks() as f64)
    }

    fn json(&self) -> Value {
        let layer = self.playing.layer;
        let frames = layer.frames.iter().map(|(frame, duration)| {
            json!({
                "image": frame.picture.map(|picture| self.images.name(picture.image)),
                "source": frame.picture.map(|picture| json::rect(picture.source)),
                "duration": duration.seconds(),
                "cell": self.cell(frame).map(|cell| [cell.x, cell.y]),
                "t": self.hold(duration).map(json::number),
            })
        });
        json!({
            "name": layer.name,
            "part": json::part(self.player, self.playing.id.part),
            "repeat": layer.frames.repeat().loops(),
            "frames": frames.collect::<Vec<_>>(),
        })
    }

    fn text(&self) -> String {
        let (layer, id) = (self.playing.layer, self.playing.id);
        let frames = &layer.frames;
        let name =
            if layer.name.is_empty() { format!("layer {}", id.layer) } else { layer.name.clone() };
        let title =
            printable(format!("{} {name}", self.player.sprite().parts()[id.part].name).trim());

        // An image that all frames share is named once.
        let first = layer.pictures().next().map(|picture| picture.image);
        let shared = first.filter(|&image| layer.pictures().all(|picture| picture.image == image));
        let from = shared.map(|image| format!(", from {}", printable(self.images.name(image))));
        let summary = format!(
            "{}, {}, {}{}",
            counted(frames.items().len(), "frame"),
            frames.duration(),
            table::repeat(frames.repeat()),
            from.unwrap_or_default()
        );
        let rows = frames.iter().enumerate().map(|(index, (frame, duration))| {
            let image = frame
                .picture
                .filter(|_| shared.is_none())
                .map(|picture| self.images.name(picture.image));
            [
                index.to_string(),
                self.cell(frame)
                    .map(|cell| format!("x={}, y={}", cell.x, cell.y))
                    .unwrap_or_default(),
                self.hold(duration).map(table::number).unwrap_or_default(),
                frames.start(index).to_string(),
                duration.to_string(),
                frame.picture.map_or("nothing".to_owned(), |picture| table::rect(picture.source)),
                image.unwrap_or_default().to_owned(),
            ]
        });
        let table = Table::new(["frame", "cell", "t", "starts", "lasts", "pixels", "image"], rows);
        format!("{BOLD}{title}{BOLD:#}  {DIM}{summary}{DIM:#}\n{table}")
    }
}
